package main

import (
	"cmp"
	"context"
	"fmt"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/examples/internal/corpora"
	"github.com/dialogkit/dialogkit/ontology"
	"github.com/dialogkit/dialogkit/track"
)

// A glossary leads from the slots and values of one ontology to those of its translation.
type glossary struct {
	domains ontology.Domains // the translation
	keys    map[ontology.Key]ontology.Key
	items   map[ontology.Key]map[string]string
}

func newGlossary(from, to ontology.Domains) *glossary {
	g := &glossary{to, map[ontology.Key]ontology.Key{}, map[ontology.Key]map[string]string{}}
	for i, d := range from {
		for j, s := range d.Slots() {
			other := to[i].Slots()[j]
			g.keys[s.Key()], g.items[s.Key()] = other.Key(), map[string]string{}
			for k, item := range s.Values() {
				g.items[s.Key()][item] = other.Values()[k]
			}
		}
	}
	return g
}

func (t *task) translate(path string) error {
	translated, err := corpora.Domains(path)
	if err == nil && len(translated) != len(t.domains) {
		err = fmt.Errorf("%s has %d domains, and -ontology %d", path, len(translated), len(t.domains))
	}
	for i := 0; err == nil && i < len(translated); i++ {
		var d ontology.Domain
		d, err = ontology.Translate(t.domains[i], translated[i], "test")
		t.worded = append(t.worded, d)
	}
	if err == nil && !labelledOnlyFor(t.domains, translated, t.test) {
		t.glossary = newGlossary(t.domains, translated)
	}
	return err
}

// labelledOnlyFor reports whether a test in another language has kept the labels of the first.
func labelledOnlyFor(first, second ontology.Domains, test corpora.Corpus) bool {
	for d, err := range test {
		for _, t := range d.Turns {
			for key := range cmp.Or(t.Labels.State, &dialog.Frame{}).All() {
				_, notFirst := first.Slot(key)
				if _, notSecond := second.Slot(key); (notFirst == nil) != (notSecond == nil) {
					return notFirst == nil
				}
			}
		}
		if err != nil {
			break // it is reported when the test is run
		}
	}
	return false
}

func (g *glossary) value(key ontology.Key, v ontology.Value) (ontology.Key, ontology.Value) {
	items := v.Items()
	for i, item := range items {
		items[i] = cmp.Or(g.items[key][item], item)
	}
	if len(items) > 0 {
		v = ontology.Of(items...)
	}
	return cmp.Or(g.keys[key], key), v
}

// An interpreter tracks in the language of training, and reports in that of the test.
type interpreter struct {
	inner     dialog.Tracker[track.State]
	out, back *glossary
}

type interpreted struct {
	dialog.Belief
	Inner track.State
}

func (i interpreter) Start() interpreted { return interpreted{Inner: i.inner.Start()} }

func (i interpreter) Update(ctx context.Context, prev interpreted, t dialog.Turn) (interpreted, error) {
	actions := t.Actions
	t.Actions = nil
	for _, a := range actions {
		var args []dialog.Arg
		for _, arg := range a.Args() {
			arg.Key, arg.Value = i.back.value(arg.Key, arg.Value)
			args = append(args, arg)
		}
		t.Actions = append(t.Actions, dialog.NewAction(a.Act(), args...))
	}
	inner, err := i.inner.Update(ctx, prev.Inner, t)
	next := interpreted{dialog.Belief{Candidates: map[ontology.Key][]dialog.Candidate{}, Calibrated: inner.Calibrated, Intents: inner.Intents}, inner}
	for key, candidates := range inner.Candidates {
		for _, c := range candidates {
			to, v := i.out.value(key, c.Value)
			next.Candidates[to] = append(next.Candidates[to], dialog.Candidate{Value: v, Score: c.Score})
		}
	}
	for _, key := range inner.Requested {
		next.Requested = append(next.Requested, cmp.Or(i.out.keys[key], key))
	}
	return next, err
}
