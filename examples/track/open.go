package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/dialog/corpus"
	"github.com/dialogkit/dialogkit/examples/internal/cli"
	"github.com/dialogkit/dialogkit/examples/internal/corpora"
	"github.com/dialogkit/dialogkit/ontology"
	"github.com/dialogkit/dialogkit/track"
)

// A task is the data of a run.
type task struct {
	domains     ontology.Domains // in which to train and track
	seen        []string         // the domains of training
	train, test corpora.Corpus
	options     track.Options
	// With a test in another language: the domains with its wording, and the way to its labels.
	worded   ontology.Domains
	glossary *glossary
}

func (c config) open() (t task, err error) {
	if c.ontology+c.train+c.test == "" {
		t.domains, t.train, t.test, err = corpora.Demo()
		return t, err
	}
	if c.test == "" {
		t.train = c.format.OpenSplit(c.train, cmp.Or(c.split, corpora.Train))
	} else {
		t.train, t.test = c.format.OpenSplit(c.train, corpora.Train), c.format.OpenSplit(c.test, cmp.Or(c.split, corpora.Validation))
	}
	if c.translation != "" {
		t.train = withTranslations(t.train, c.format.OpenSplit(c.translation, corpora.Train))
	}
	if c.holdOut > 0 {
		t.train, t.test, err = corpora.HoldOut(t.train, c.holdOut)
	} else if c.format == corpora.MultiWOZ && c.train != "" && c.test != "" {
		t.train, err = without(t.train, t.test)
	}
	if err != nil {
		return t, err
	}
	return t, c.openDomains(&t)
}

func (c config) openDomains(t *task) (err error) {
	beside := c.train
	if c.format == corpora.ConvLab {
		beside = "" // so that -ontology stands alone
	}
	if t.domains, err = c.format.AllDomains([]string{c.ontology}, beside); err != nil {
		return err
	}
	for _, d := range t.domains {
		t.seen = append(t.seen, d.Name())
	}
	switch {
	case c.format == corpora.SGD:
		if t.domains, err = c.format.AllDomains([]string{c.ontology, c.testOntology}, c.train, c.test); err == nil && t.domains == nil {
			err = errors.New("there is no schema.json with the dialogs; give -ontology")
		}
	case c.format == corpora.ConvLab && c.ontology == "":
		t.domains, err = c.format.AllDomains(nil, c.train, c.test)
	case c.ontology == "":
		t.domains, err = corpus.InferDomains(t.train)
	case c.testOntology != "":
		err = t.translate(c.testOntology)
	}
	return err
}

// readNames reads the databases of -db.
func readNames(databases []string, domains ontology.Domains) (map[ontology.Key][]string, error) {
	all := map[ontology.Key][]string{}
	for _, given := range databases {
		name, path, ok := strings.Cut(given, "=")
		if !ok {
			return nil, cli.Usagef("-db %s: expected a domain and a file, as in hotel=hotels.csv", given)
		}
		d, err := domains.Domain(name)
		if err != nil {
			return nil, fmt.Errorf("-db: %w", err)
		}
		names, err := corpora.ReadFile(path, func(r io.Reader) (map[ontology.Key][]string, error) { return ontology.ReadNames(r, d, nil) })
		if err != nil {
			return nil, err
		}
		for key, own := range names {
			all[key] = append(all[key], own...)
		}
	}
	return all, nil
}

// shown returns dialogs as the tracker is to see them.
func (c config) shown(dialogs corpora.Corpus) corpora.Corpus {
	if !c.textOnly {
		return dialogs
	}
	return func(yield func(dialog.Dialog, error) bool) {
		for d, err := range dialogs {
			d.Turns = slices.Clone(d.Turns)
			for i := range d.Turns {
				d.Turns[i].Actions = nil
			}
			if !yield(d, err) {
				return
			}
		}
	}
}

// without leaves out the training dialogs that the test has, in whatever language.
func without(train, test corpora.Corpus) (corpora.Corpus, error) {
	ids := map[string]bool{}
	for d, err := range test {
		if ids[d.ID] = true; err != nil {
			return nil, err
		}
	}
	dialogs, err := dialog.Collect(train)
	return dialog.Stream(slices.DeleteFunc(dialogs, func(d dialog.Dialog) bool { return ids[d.ID] })...), err
}

// withTranslations gives each turn the text that it has in another corpus with the same ids.
func withTranslations(dialogs, translated corpora.Corpus) corpora.Corpus {
	return func(yield func(dialog.Dialog, error) bool) {
		twins := map[string]dialog.Dialog{}
		for d, err := range translated {
			if twins[d.ID] = d; err != nil {
				yield(d, err)
				return
			}
		}
		for d, err := range dialogs {
			if twin := twins[d.ID]; err == nil && len(twin.Turns) != len(d.Turns) {
				err = fmt.Errorf("dialog %q has %d turns, and its translation %d", d.ID, len(d.Turns), len(twin.Turns))
			}
			for i := 0; err == nil && i < len(d.Turns); i++ {
				d.Turns[i].Translations = []dialog.Translation{{Text: twins[d.ID].Turns[i].Text}}
			}
			if !yield(d, err) || err != nil {
				return
			}
		}
	}
}
