// Generate trains or loads a generator, words the inputs of a corpus, and scores the sentences.
package main

import (
	"context"
	"flag"
	"fmt"
	"io"
	"runtime"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/examples/internal/cli"
	"github.com/dialogkit/dialogkit/examples/internal/corpora"
	"github.com/dialogkit/dialogkit/nlg"
	"github.com/dialogkit/dialogkit/ontology/builtin"
	"github.com/dialogkit/dialogkit/track/simdial"
)

const help = `
Generate trains or loads a generator, words the system's turns of a corpus, and scores the sentences
beside a plain list of the values. Without -train or -load it uses simulated dialogs.

  generate -format e2e -train trainset.csv -test devset.csv -out sentences.txt
  generate -format rnnlg -train laptop/train.json -test laptop/valid.json -keywords detect.pair`

type config struct {
	format                                 corpora.Format
	train, test, save, load, out, keywords string
	json                                   bool
}

func main() { cli.Main(run) }

func parse(args []string, stdout io.Writer) (c config, err error) {
	flags := flag.NewFlagSet("generate", flag.ContinueOnError)
	c.format.Declare(flags, corpora.JSONL, corpora.E2E, corpora.RNNLG, corpora.SGD, corpora.CrossWOZ)
	flags.StringVar(&c.train, "train", "", "the `path` of the sentences to learn from")
	flags.StringVar(&c.test, "test", "", "the `path` of the inputs to word, with or without sentences")
	flags.StringVar(&c.save, "save", "", "write the model to this `file`")
	flags.StringVar(&c.load, "load", "", "read the model from this `file` instead of training")
	flags.StringVar(&c.out, "out", "", "write a sentence for each distinct input to this `file`, in the order first seen")
	flags.StringVar(&c.keywords, "keywords", "", "a `file` such as RNNLG's detect.pair, by which yes-or-no slots count in the slot error rate")
	flags.BoolVar(&c.json, "json", false, "print the scores as JSON")
	switch err := cli.Parse(flags, args, help, stdout); {
	case err != nil:
		return c, err
	case c.load != "" && c.train != "":
		return c, cli.Usagef("give -train or -load, not both")
	case c.train+c.load == "" && c.test != "":
		return c, cli.Usagef("-train or -load is missing")
	case c.train != "" && c.test == "" && (c.save == "" || c.out != ""):
		return c, cli.Usagef("-test is missing")
	}
	return c, nil
}

func run(ctx context.Context, args []string, stdout, stderr io.Writer) error {
	c, err := parse(args, stdout)
	if err != nil {
		return err
	}
	train, test := c.format.Open(c.train), c.format.Open(c.test)
	if c.train+c.test == "" {
		if train, test, err = demo(ctx); err != nil {
			return err
		}
	}
	g, err := c.build(ctx, train, stderr)
	switch {
	case err != nil:
		return err
	case c.train != "" && c.test == "" && c.json:
		return cli.JSON(stdout, map[string]string{"saved": c.save})
	case c.train != "" && c.test == "":
		return cli.Table(stdout, []string{"saved", c.save})
	}
	inputs, err := c.readInputs(test)
	if err == nil {
		err = generate(ctx, g, inputs, stderr)
	}
	if err == nil && c.out != "" {
		err = cli.WriteFile(c.out, func(w io.Writer) error {
			for _, in := range inputs {
				_, _ = fmt.Fprintln(w, strings.Join(strings.Fields(in.text), " ")) // the buffer keeps its first error
			}
			return nil
		})
	}
	if err != nil {
		return err
	}
	return c.report(inputs, stdout)
}

func demo(ctx context.Context) (train, test corpora.Corpus, err error) {
	d, err := builtin.Load("flight")
	if err != nil {
		return nil, nil, err
	}
	simulator, err := simdial.New(ctx, d, nil)
	if err != nil {
		return nil, nil, err
	}
	return corpora.HoldOut(simulator.Generate(ctx, 150, nil), 5)
}

func (c config) build(ctx context.Context, train corpora.Corpus, stderr io.Writer) (g *nlg.Learned, err error) {
	if c.load != "" {
		g, err = corpora.ReadFile(c.load, func(r io.Reader) (*nlg.Learned, error) { return nlg.Load(r, nil) })
	} else {
		progress := cli.NewProgress(stderr, "training")
		g, err = nlg.Train(ctx, train, &nlg.TrainOptions{Speaker: dialog.System, Progress: progress.Set})
		progress.Close()
	}
	if err == nil && c.save != "" {
		err = cli.WriteFile(c.save, g.Save)
	}
	return g, err
}

func generate(ctx context.Context, g dialog.Generator, inputs []*input, stderr io.Writer) error {
	progress := cli.NewProgress(stderr, "generating")
	defer progress.Close()
	workers, ctx := errgroup.WithContext(ctx)
	workers.SetLimit(runtime.GOMAXPROCS(0))
	for started, in := range inputs {
		workers.Go(func() error {
			said, err := g.Generate(ctx, dialog.SystemTurn("", in.actions...), 0)
			if in.text = said.Text; err != nil {
				return fmt.Errorf("%s: %w", in.actions, err)
			}
			return nil
		})
		progress.Set(started+1, len(inputs))
	}
	return workers.Wait()
}
