package main

import (
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/dialogkit/dialogkit/dialog/corpus"
	"github.com/dialogkit/dialogkit/examples/internal/cli"
	"github.com/dialogkit/dialogkit/examples/internal/corpora"
	"github.com/dialogkit/dialogkit/ontology"
	"github.com/dialogkit/dialogkit/track/slu"
)

// intentLines is the format with an intent, a tab and a text on each line.
const intentLines corpora.Format = "intents"

func (c config) checkIntents() error {
	switch {
	case c.holdOut != 0:
		return cli.Usagef("-format intents goes without -hold-out; -review cross-validates")
	case c.load != "" && c.train+c.ontology != "":
		return cli.Usagef("give -load, or -train and -ontology, not both")
	case c.load+c.train+c.ontology == "":
		return cli.Usagef("-train, -ontology or -load is missing")
	case c.test == "" && (c.save == "" || c.out != ""):
		return cli.Usagef("-test is missing")
	}
	return nil
}

func (c config) runIntents(ctx context.Context, stdout io.Writer) error {
	test, err := readExamples(c.test)
	if err != nil {
		return err
	}
	m, err := c.buildIntents(ctx)
	if err == nil && c.save != "" {
		err = cli.WriteFile(c.save, m.Save)
	}
	switch {
	case err != nil:
		return err
	case c.test == "":
		return c.printSaved(stdout)
	}
	return c.evaluateIntents(ctx, m, test, stdout)
}

func (c config) buildIntents(ctx context.Context) (*slu.IntentModel, error) {
	opts := &slu.IntentOptions{Encoder: c.encoder}
	if c.load != "" {
		return corpora.ReadFile(c.load, func(r io.Reader) (*slu.IntentModel, error) { return slu.LoadIntents(r, opts) })
	}
	examples, err := readExamples(c.train)
	if err != nil {
		return nil, err
	}
	domain, err := c.domainFor(examples)
	if err != nil {
		return nil, err
	}
	return slu.TrainIntents(ctx, domain, examples, opts)
}

// domainFor returns the domain of -ontology or else, since an intent's name says something too, one
// that has the examples' intents.
func (c config) domainFor(examples []slu.Example) (ontology.Domain, error) {
	if c.ontology != "" {
		domains, err := corpora.Domains(c.ontology)
		if err != nil {
			return nil, err
		}
		if len(domains) != 1 {
			return nil, fmt.Errorf("%s has %d domains; an intent model learns one", c.ontology, len(domains))
		}
		return domains[0], nil
	}
	b, added := ontology.NewBuilder("intents"), map[string]bool{slu.OutOfScope: true}
	for _, ex := range examples {
		if !added[ex.Intent] {
			added[ex.Intent] = true
			b.AddIntent(ontology.Intent{Name: ex.Intent})
		}
	}
	if len(added) == 1 {
		return nil, fmt.Errorf("%s has no text with an intent", c.train)
	}
	return b.Build()
}

// readExamples reads a file of intentLines, if one is named.
func readExamples(path string) ([]slu.Example, error) {
	if path == "" {
		return nil, nil
	}
	return corpora.ReadFile(path, func(r io.Reader) (examples []slu.Example, _ error) {
		const maxLineBytes = 1 << 20
		number := 0
		for line, err := range corpus.ReadLines(r, &corpus.Options{MaxRecordBytes: maxLineBytes}) {
			if err != nil {
				return nil, err
			}
			number++
			intent, text, _ := strings.Cut(line, "\t")
			ex := slu.Example{Intent: strings.TrimSpace(intent), Text: strings.TrimSpace(text)}
			switch {
			case ex == slu.Example{}:
			case ex.Intent == "" || ex.Text == "":
				return nil, fmt.Errorf("%s: line %d: expected an intent, a tab and a text", path, number)
			default:
				examples = append(examples, ex)
			}
		}
		if examples == nil {
			return nil, fmt.Errorf("%s: the file is empty", path)
		}
		return examples, nil
	})
}
