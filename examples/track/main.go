// Track trains or loads a dialog state tracker, runs it over a corpus, and scores it.
package main

import (
	"cmp"
	"context"
	"flag"
	"fmt"
	"io"
	"runtime/debug"
	"slices"

	"github.com/dialogkit/dialogkit/connector/bot"
	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/examples/internal/cli"
	"github.com/dialogkit/dialogkit/examples/internal/corpora"
	"github.com/dialogkit/dialogkit/examples/internal/pretrained"
	"github.com/dialogkit/dialogkit/track"
)

const help = `
Track trains or loads a dialog state tracker, runs it over a corpus, and scores it.
A path is a file, a folder or a pattern. Without any it uses a small hotel domain and its
model-written dialogs. Without -ontology, those of SGD and ConvLab are found with the dialogs, and for other
formats the slots are taken from the training labels. Of a whole data set, such as ConvLab's data.zip or a
release of MultiWOZ, -train takes the train split and -test the validation split. MultiWOZ dialogs that the test has are not trained on.

  track -format woz -ontology ontology.json -train train.json -test dev.json -html errors.html
  track -format convlab -train data.zip -test data.zip
  track -format sgd -train sgd/train -test 'sgd/dev/dialogues_00[1-7].json' -text-only
  track -format multiwoz -train val.json -hold-out 5 -db hotel=hotel_db.json -encoder sentence-transformers/all-MiniLM-L6-v2`

type config struct {
	format                                       corpora.Format
	ontology, train, test, save, load, out, html string
	tracker, testOntology, translation, split    string
	encoder                                      string
	databases                                    []string
	textOnly                                     bool
	folds, holdOut                               int
	json                                         bool
}

func main() {
	// Training keeps its corpus in memory, which the default would let double.
	debug.SetGCPercent(25)
	cli.Main(run)
}

func parse(args []string, stdout io.Writer) (config, error) {
	var c config
	flags := flag.NewFlagSet("track", flag.ContinueOnError)
	c.format.Declare(flags, corpora.WithStates()...)
	flags.StringVar(&c.ontology, "ontology", "", "the domain `file`")
	flags.StringVar(&c.testOntology, "test-ontology", "", "the `file` with the translated ontology of a test in another language, or the test's SGD schema")
	flags.StringVar(&c.translation, "train-translation", "", "the `path` of the training dialogs in another language, to learn from as well")
	flags.IntVar(&c.holdOut, "hold-out", 0, corpora.HoldOutHelp)
	flags.StringVar(&c.train, "train", "", "the `path` of the dialogs to learn from, a file or a folder")
	flags.StringVar(&c.test, "test", "", "the `path` of the dialogs to track, with or without labels")
	flags.StringVar(&c.split, "split", "", "the `split` that -test takes of a whole data set of convlab or multiwoz (default validation); without -test, that of -train")
	flags.StringVar(&c.tracker, "tracker", "learned", "the `kind` of tracker: exact, fuzzy, learned, or bot for that of a bot made from the ontology alone")
	flags.StringVar(&c.encoder, "encoder", "", pretrained.Help)
	flags.Func("db", "give the learned tracker the names in a domain's database, as `domain=file`, in CSV or JSON; may be repeated", func(text string) error {
		c.databases = append(c.databases, text)
		return nil
	})
	flags.BoolVar(&c.textOnly, "text-only", false, "take the system's actions out of the dialogs that are tracked, so that only its words are read")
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
	trackers, learned := []string{"exact", "fuzzy", "learned", "bot"}, c.tracker == "learned"
	switch {
	case !slices.Contains(trackers, c.tracker):
		return cli.Usage(cli.Unknown("tracker", c.tracker, trackers))
	case !learned && (c.save+c.load != "" || c.folds != 0):
		return cli.Usagef("-save, -load and -folds need -tracker learned")
	case !learned && (c.encoder != "" || c.databases != nil):
		return cli.Usagef("-encoder and -db need -tracker learned")
	case c.load != "" && c.train != "":
		return cli.Usagef("give -train or -load, not both")
	case c.folds != 0 && (c.folds < 2 || c.test+c.save+c.load+c.out+c.html != ""):
		return cli.Usagef("-folds needs a number from 2 up, and goes without -test, -save, -load, -out and -html")
	case c.holdOut != 0 && (c.holdOut < 2 || c.train == "" || c.test != "" || c.folds != 0):
		return cli.Usagef("-hold-out needs a number from 2 up and -train, and goes without -test and -folds")
	case c.ontology+c.train == "" && c.test != "" && c.format != corpora.SGD && c.format != corpora.ConvLab:
		return cli.Usagef("-test needs -ontology, or -train to take the slots from")
	case c.split != "" && !c.format.HasSplits(cmp.Or(c.test, c.train)):
		return cli.Usagef("-split needs a whole data set, with -format convlab or multiwoz")
	case c.testOntology != "" && (c.test == "" || c.ontology == "" && c.format != corpora.SGD):
		return cli.Usagef("-test-ontology needs -ontology and -test")
	case c.ontology+c.test != "" && learned && c.train+c.load == "":
		return cli.Usagef("the learned tracker needs -train or -load; -tracker fuzzy needs neither")
	case c.ontology+c.train != "" && c.test == "" && c.folds+c.holdOut == 0 && (c.save == "" || c.out+c.html != ""):
		return cli.Usagef("-test is missing")
	}
	return nil
}

func run(ctx context.Context, args []string, stdout, stderr io.Writer) error {
	c, err := parse(args, stdout)
	if err != nil {
		return err
	}
	t, err := c.open()
	if err != nil {
		return err
	}
	if t.options.Names, err = readNames(c.databases, t.domains); err != nil {
		return err
	}
	if t.options.Encoder, err = pretrained.Open(ctx, c.encoder, stderr); err != nil {
		return err
	}
	if c.folds > 0 {
		return c.crossValidate(ctx, t, stdout, stderr)
	}
	tracker, err := c.build(ctx, t, stderr)
	switch {
	case err != nil:
		return err
	case t.test == nil:
		return c.printSaved(stdout)
	case t.glossary == nil:
		return c.evaluate(ctx, dialog.Erase(tracker), t, stdout, stderr)
	}
	wrapped := interpreter{tracker, t.glossary, newGlossary(t.glossary.domains, t.domains)}
	t.domains = t.glossary.domains
	return c.evaluate(ctx, dialog.Erase(wrapped), t, stdout, stderr)
}

func (c config) build(ctx context.Context, t task, stderr io.Writer) (dialog.Tracker[track.State], error) {
	domains := t.domains
	if t.worded != nil {
		domains = t.worded
	}
	load := func(r io.Reader) (*track.Learned, error) {
		t.options.OtherDomains = c.format == corpora.SGD
		return track.Load(r, domains, &t.options)
	}
	var learned *track.Learned
	var err error
	switch {
	case c.tracker == "exact":
		return track.NewExact(domains, nil)
	case c.tracker == "fuzzy":
		return track.NewFuzzy(domains, nil)
	case c.tracker == "bot" && len(domains) > 1:
		return nil, fmt.Errorf("-tracker bot: a bot has one domain, and the ontology has %d", len(domains))
	case c.tracker == "bot":
		return bot.Train(ctx, domains[0], nil)
	case c.load != "":
		learned, err = corpora.ReadFile(c.load, load)
	default:
		progress := cli.NewProgress(stderr, "training")
		learned, err = track.Train(ctx, domains, t.train, &track.TrainOptions{Options: t.options, Foreign: t.worded != nil, Progress: progress.Set})
		progress.Close()
	}
	if err == nil && c.save != "" {
		err = cli.WriteFile(c.save, learned.Save)
	}
	return learned, err
}
