// Track trains or loads a dialog state tracker, runs it over a corpus, and scores it.
package main

import (
	"context"
	"flag"
	"io"
	"slices"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/examples/internal/cli"
	"github.com/dialogkit/dialogkit/examples/internal/corpora"
	"github.com/dialogkit/dialogkit/internal/atomicfile"
	"github.com/dialogkit/dialogkit/internal/suggest"
	"github.com/dialogkit/dialogkit/ontology"
	"github.com/dialogkit/dialogkit/track"
)

const help = `
Track trains or loads a dialog state tracker, runs it over a corpus, and scores it.
Without -ontology it uses a small hotel domain and its model-written dialogs.

  track -format woz -ontology ontology.json -train train.json -test dev.json -html errors.html`

type config struct {
	format                                       corpora.Format
	ontology, train, test, save, load, out, html string
	tracker                                      string
	folds                                        int
	json                                         bool
}

func main() { cli.Main(run) }

func parse(args []string, stdout io.Writer) (config, error) {
	c := config{format: corpora.JSONL}
	flags := flag.NewFlagSet("track", flag.ContinueOnError)
	flags.Var(&c.format, "format", corpora.FormatHelp)
	flags.StringVar(&c.ontology, "ontology", "", "the domain `file`")
	flags.StringVar(&c.train, "train", "", "the `path` of the dialogs to learn from, a file or a folder")
	flags.StringVar(&c.test, "test", "", "the `path` of the dialogs to track, with or without labels")
	flags.StringVar(&c.tracker, "tracker", "learned", "the `kind` of tracker: exact, fuzzy or learned")
	flags.StringVar(&c.save, "save", "", "write the learned model to this `file`")
	flags.StringVar(&c.load, "load", "", "read the learned model from this `file` instead of training")
	flags.StringVar(&c.out, "out", "", "write the state after each user turn to this `file`, as JSON Lines")
	flags.StringVar(&c.html, "html", "", "write an error report to this `file`")
	flags.IntVar(&c.folds, "folds", 0, "cross-validate on -train in this `number` of folds, instead of using -test")
	flags.BoolVar(&c.json, "json", false, "print the scores as JSON")
	if err := cli.Parse(flags, args, help, stdout); err != nil {
		return c, err
	}
	return c, c.check()
}

func (c config) check() error {
	trackers, learned := []string{"exact", "fuzzy", "learned"}, c.tracker == "learned"
	switch {
	case !slices.Contains(trackers, c.tracker):
		return cli.Usage(suggest.Unknown("tracker", c.tracker, trackers))
	case !learned && (c.save+c.load != "" || c.folds != 0):
		return cli.Usagef("-save, -load and -folds need -tracker learned")
	case c.load != "" && c.train != "":
		return cli.Usagef("give -train or -load, not both")
	case c.folds != 0 && (c.folds < 2 || c.test+c.save+c.load+c.out+c.html != ""):
		return cli.Usagef("-folds needs a number from 2 up, and goes without -test, -save, -load, -out and -html")
	case c.ontology == "" && c.train+c.test != "":
		return cli.Usagef("-train and -test need -ontology")
	case c.ontology != "" && learned && c.train+c.load == "":
		return cli.Usagef("the learned tracker needs -train or -load; -tracker fuzzy needs neither")
	case c.ontology != "" && c.test == "" && c.folds == 0 && (c.save == "" || c.out+c.html != ""):
		return cli.Usagef("-test is missing")
	}
	return nil
}

func run(ctx context.Context, args []string, stdout, stderr io.Writer) error {
	c, err := parse(args, stdout)
	if err != nil {
		return err
	}
	domains, train, test, err := c.open()
	if err != nil {
		return err
	}
	if c.folds > 0 {
		return c.crossValidate(ctx, domains, train, stdout, stderr)
	}
	tracker, err := c.build(ctx, domains, train, stderr)
	if err != nil {
		return err
	}
	if test == nil {
		return c.printSaved(stdout)
	}
	return c.evaluate(ctx, tracker, domains, test, stdout, stderr)
}

func (c config) open() (domains ontology.Domains, train, test corpora.Corpus, err error) {
	if c.ontology == "" {
		return corpora.Demo()
	}
	if c.test != "" {
		test = c.format.Open(c.test)
	}
	domains, err = corpora.Domains(c.ontology)
	return domains, c.format.Open(c.train), test, err
}

func (c config) build(ctx context.Context, domains ontology.Domains, train corpora.Corpus, stderr io.Writer) (dialog.Tracker[track.State], error) {
	var learned *track.Learned
	var err error
	switch {
	case c.tracker == "exact":
		return track.NewExact(domains, nil)
	case c.tracker == "fuzzy":
		return track.NewFuzzy(domains, nil)
	case c.load != "":
		learned, err = corpora.ReadFile(c.load, func(r io.Reader) (*track.Learned, error) { return track.Load(r, domains, nil) })
	default:
		progress := cli.NewProgress(stderr, "training")
		learned, err = track.Train(ctx, domains, train, &track.TrainOptions{Progress: progress.Set})
		progress.Close()
	}
	if err == nil && c.save != "" {
		err = atomicfile.Write(c.save, learned.Save)
	}
	return learned, err
}
