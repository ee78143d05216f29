// Understand trains or loads a model that turns text into actions, or one that predicts the next acts.
package main

import (
	"context"
	_ "embed"
	"flag"
	"io"
	"runtime/debug"
	"strings"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/dialog/corpus"
	"github.com/dialogkit/dialogkit/dialog/policy"
	"github.com/dialogkit/dialogkit/examples/internal/cli"
	"github.com/dialogkit/dialogkit/examples/internal/corpora"
	"github.com/dialogkit/dialogkit/ontology"
	"github.com/dialogkit/dialogkit/track/encoder"
	"github.com/dialogkit/dialogkit/track/slu"
)

const help = `
Understand trains or loads a model that turns text into actions, runs it over a corpus, and scores it
beside a trivial baseline. With -next the model predicts a speaker's next acts instead. With -format
intents it learns intents alone, from lines of an intent, a tab and a text, and may answer that none
fits. With -review it says which intents are confused, and which need examples. A path is a file, a
folder or a pattern. Without -train or -load it uses a few model-written sentences.

  understand -format snips -train snips/train -test snips/valid -out tags.jsonl
  understand -format crosswoz -train val.json -hold-out 5
  understand -format sgd -next -train sgd/train -test 'sgd/dev/dialogues_00[1-7].json'
  understand -format intents -train train.tsv -test valid.tsv -encoder sentence-transformers/all-MiniLM-L6-v2
  understand -review -ontology bank.yaml -format rasa -train nlu.yml`

//go:embed demo.yml
var demo string

type config struct {
	format                                 corpora.Format
	ontology, train, test, save, load, out string
	speaker                                dialog.Speaker
	holdOut                                int
	next, review, json                     bool
	encoderName                            string
	encoder                                dialog.Encoder // nil without -encoder
}

func main() {
	// Training keeps its corpus in memory, which the default would let double.
	debug.SetGCPercent(50)
	cli.Main(run)
}

func parse(args []string, stdout io.Writer) (c config, err error) {
	flags := flag.NewFlagSet("understand", flag.ContinueOnError)
	c.format.Declare(flags, corpora.JSONL, corpora.SNIPS, corpora.SGD, corpora.CrossWOZ, corpora.MultiWOZ, corpora.Rasa, intentLines)
	flags.StringVar(&c.ontology, "ontology", "", "a domain `file`, for intents' phrases, gazetteers and typed values; SGD's schemas are found with the dialogs")
	flags.StringVar(&c.train, "train", "", "the `path` of the dialogs to learn from")
	flags.StringVar(&c.test, "test", "", "the `path` of the dialogs to run on, with or without labels")
	flags.IntVar(&c.holdOut, "hold-out", 0, corpora.HoldOutHelp)
	flags.StringVar(&c.save, "save", "", "write the model to this `file`")
	flags.StringVar(&c.load, "load", "", "read the model from this `file` instead of training")
	flags.StringVar(&c.out, "out", "", "write each turn's actions to this `file`, as JSON Lines; for snips its intent and tags; for intents its verdict and three scores")
	flags.StringVar((*string)(&c.speaker), "speaker", "", "`whose` turns to take: user, system or both (default: user; both for crosswoz; system for -next)")
	flags.BoolVar(&c.next, "next", false, "predict the acts and slots of the next turn, from the true earlier ones and the state")
	flags.BoolVar(&c.review, "review", false, "cross-validate the intents of -train and -ontology, and say which are confused and which need examples")
	flags.StringVar(&c.encoderName, "encoder", "", "add meaning from this sentence `model`: a name on the Hugging Face Hub, or a folder")
	flags.BoolVar(&c.json, "json", false, "print the scores as JSON")
	if err := cli.Parse(flags, args, help, stdout); err != nil {
		return c, err
	}
	switch {
	case c.speaker == "" && c.next:
		c.speaker = dialog.System
	case c.speaker == "" && c.format != corpora.CrossWOZ:
		c.speaker = dialog.User
	case c.speaker == "both" && !c.next:
		c.speaker = ""
	case c.speaker != "" && c.speaker != dialog.User && c.speaker != dialog.System:
		return c, cli.Usagef("-speaker is %q; expected user, system or, without -next, both", c.speaker)
	}
	return c, c.check()
}

func (c config) check() error {
	switch {
	case c.next && (c.review || c.encoderName != "" || c.format == intentLines):
		return cli.Usagef("-next reads no text, and goes without -review, -encoder and -format intents")
	case c.review && (c.test+c.load+c.save+c.out != "" || c.holdOut != 0):
		return cli.Usagef("-review makes its own folds, and goes without -test, -hold-out, -load, -save and -out")
	case c.review:
		return nil
	case c.format == intentLines:
		return c.checkIntents()
	case c.load != "" && c.train != "":
		return cli.Usagef("give -train or -load, not both")
	case c.holdOut != 0 && (c.holdOut < 2 || c.train == "" || c.test != ""):
		return cli.Usagef("-hold-out needs a number from 2 up and -train, and goes without -test")
	case c.train+c.load == "" && (c.test != "" || c.next):
		return cli.Usagef("-train or -load is missing")
	case c.train != "" && c.test == "" && c.holdOut == 0 && (c.save == "" || c.out != ""):
		return cli.Usagef("-test is missing")
	}
	return nil
}

// A model is either kind.
type model interface{ Save(io.Writer) error }

func run(ctx context.Context, args []string, stdout, stderr io.Writer) error {
	c, err := parse(args, stdout)
	if err != nil {
		return err
	}
	if c.encoderName != "" {
		if c.encoder, err = openEncoder(ctx, c.encoderName, stderr); err != nil {
			return err
		}
	}
	switch {
	case c.review:
		return c.runReview(ctx, stdout, stderr)
	case c.format == intentLines:
		return c.runIntents(ctx, stdout)
	}
	domains, train, test, err := c.open(stderr)
	if err != nil {
		return err
	}
	base := newBaseline(c)
	m, err := c.build(ctx, domains, base.learn(train), stderr)
	if err == nil && c.save != "" {
		err = cli.WriteFile(c.save, m.Save)
	}
	switch {
	case err != nil:
		return err
	case test == nil:
		return c.printSaved(stdout)
	}
	return c.evaluate(ctx, m, base, test, stdout)
}

func openEncoder(ctx context.Context, nameOrDir string, stderr io.Writer) (*encoder.Model, error) {
	downloads := cli.NewDownloads(stderr)
	defer downloads.Close()
	return encoder.Open(ctx, nameOrDir, &encoder.Options{Progress: downloads.Set})
}

func (c config) printSaved(stdout io.Writer) error {
	if c.json {
		return cli.JSON(stdout, map[string]string{"saved": c.save})
	}
	return cli.Table(stdout, []string{"saved", c.save})
}

func (c config) open(stderr io.Writer) (domains ontology.Domains, train, test corpora.Corpus, err error) {
	if c.train+c.test == "" {
		data, err := corpora.ReadRasa(strings.NewReader(demo))
		if err != nil {
			return nil, nil, nil, err
		}
		train, test, err = corpora.HoldOut(dialog.Stream(data.Dialogs...), 5)
		return nil, train, test, err
	}
	if domains, err = c.format.AllDomains([]string{c.ontology}, c.train, c.test); err != nil {
		return nil, nil, nil, err
	}
	if train = c.format.Open(c.train); c.test != "" {
		test = c.format.Open(c.test)
	}
	if c.format == corpora.Rasa && c.train != "" {
		var data corpus.Rasa
		if data, err = corpora.RasaAt(c.train, "rasa", stderr); err != nil {
			return nil, nil, nil, err
		}
		train = dialog.Stream(data.Dialogs...)
		if domains == nil {
			domains = ontology.Domains{data.Domain}
		}
	}
	if c.holdOut > 0 {
		train, test, err = corpora.HoldOut(train, c.holdOut)
	}
	return domains, train, test, err
}

func (c config) build(ctx context.Context, domains ontology.Domains, train corpora.Corpus, stderr io.Writer) (model, error) {
	opts := slu.Options{Encoder: c.encoder}
	if c.format == corpora.SNIPS {
		opts.IntentThreshold = 0.05 // every text there has an intent, so a weak guess beats none
	}
	if c.load != "" {
		return corpora.ReadFile(c.load, func(r io.Reader) (model, error) {
			if c.next {
				return policy.LoadPredictor(r, domains, nil)
			}
			return slu.Load(r, domains, &opts)
		})
	}
	progress := cli.NewProgress(stderr, "training")
	defer progress.Close()
	if c.next {
		return policy.TrainPredictor(ctx, domains, train, &policy.TrainOptions{Speaker: c.speaker, Progress: progress.Set})
	}
	return slu.Train(ctx, domains, train, &slu.TrainOptions{Options: opts, Speaker: c.speaker, Progress: progress.Set})
}
