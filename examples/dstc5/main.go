// Dstc5 runs, checks and scores the tasks of the Fifth Dialog State Tracking Challenge.
package main

import (
	"context"
	"flag"
	"io"
	"maps"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/examples/internal/cli"
	"github.com/dialogkit/dialogkit/examples/internal/pretrained"
	"github.com/dialogkit/dialogkit/track/dstc5"
)

const help = `
Dstc5 runs, checks and scores the tasks of the Fifth Dialog State Tracking Challenge. With no command
it runs every task on a small embedded corpus, which is model-written.

  dstc5 baseline -dataset dstc5_dev -dataroot data -ontology config/ontology.json -method 1 -trackfile out.json
  dstc5 train    -dataset dstc5_train -dataroot data -ontology F [-task T -role R] -modelfile model
  dstc5 run      -dataset dstc5_dev -dataroot data -ontology F -modelfile model -trackfile out.json
  dstc5 check    -dataset dstc5_dev -dataroot data -ontology F -trackfile out.json
  dstc5 score    -dataset dstc5_dev -dataroot data -ontology F -trackfile out.json -scorefile out.csv
  dstc5 report   -scorefile out.csv
  dstc5 convert  -dataset dstc5_dev -dataroot data -ontology F -task sap

The flists lie beside the ontology. For a pilot task, baseline trains our own system on -trainset and runs it.`

type job struct {
	task                                      dstc5.Task
	role                                      dstc5.Role
	dataset, trainset, dataroot, ontologyFile string
	trackfile, scorefile, modelfile, lm, am   string
	encoderName                               string
	encoder                                   dialog.Encoder // nil without -encoder
	method                                    int
	reference, corrected, json                bool
	stdout, stderr                            io.Writer
}

func main() {
	// Most of what is read stays in use to the end, so collecting early would only cost time.
	debug.SetGCPercent(400)
	cli.Main(run)
}

func (j *job) declare(flags *flag.FlagSet) {
	text := func(value *string, usage string, names ...string) {
		flags.StringVar(value, names[0], "", usage)
		for _, alias := range names[1:] {
			flags.StringVar(value, alias, "", "the same as -"+names[0])
		}
	}
	text((*string)(&j.task), "the `task`: main, slu, sap, slg or e2e (default main)", "task")
	text((*string)(&j.role), "the `role` of a pilot task: GUIDE or TOURIST", "role", "roletype")
	text(&j.dataset, "the `name` of the dataset's flist, or a JSON list of names", "dataset", "testset")
	text(&j.trainset, "the `name` of a dataset to train on, in the place of -modelfile", "trainset")
	text(&j.dataroot, "the `folder` with the dialogs' folders", "dataroot")
	text(&j.ontologyFile, "the ontology `file`", "ontology")
	text(&j.trackfile, "the `file` with a system's output (written to standard output by default)", "trackfile", "jsonfile", "outfile")
	text(&j.scorefile, "the CSV `file` of scores (written to standard output by default)", "scorefile")
	text(&j.modelfile, "the `file` of a trained system", "modelfile")
	text(&j.encoderName, pretrained.Help, "encoder")
	text(&j.lm, "AM-FM's language model: an ARPA `file`", "lm")
	text(&j.am, "AM-FM's matrix: a `file` with a word and its numbers on each line", "am")
	flags.IntVar(&j.method, "method", 1, "the baseline's `method`: 1 reads the translation, 2 the transcript")
	flags.BoolVar(&j.reference, "reference", false, "as the official scripts do: score misaligned output, exit 0 from a check that finds errors, and give no frame under an unknown topic")
	flags.BoolVar(&j.corrected, "corrected", false, "add the scores without the official quirks; convert without repeating spans")
	flags.BoolVar(&j.json, "json", false, "print the result as JSON")
}

func run(ctx context.Context, args []string, stdout, stderr io.Writer) (err error) {
	j := &job{stdout: stdout, stderr: stderr}
	commands := map[string]func(context.Context) error{
		"baseline": j.baseline, "train": j.train, "run": j.runSystem, "check": j.check, "score": j.score, "report": j.report, "convert": j.convert,
	}
	command := j.demo
	if len(args) > 0 && !strings.HasPrefix(args[0], "-") {
		if command = commands[args[0]]; command == nil {
			return cli.Usage(cli.Unknown("command", args[0], slices.Sorted(maps.Keys(commands))))
		}
		args = args[1:]
	}
	flags := flag.NewFlagSet("dstc5", flag.ContinueOnError)
	j.declare(flags)
	if err := cli.Parse(flags, args, help, stdout); err != nil {
		return err
	}
	if j.task == "" {
		j.task = dstc5.Main
	} else if j.task, err = dstc5.ParseTask(string(j.task)); err != nil {
		return cli.Usage(err)
	}
	if j.role != "" {
		if j.role, err = dstc5.ParseRole(string(j.role)); err != nil {
			return cli.Usage(err)
		}
	}
	if j.encoderName != "" && j.task != dstc5.Main {
		return cli.Usagef("-encoder is for the main task")
	}
	if j.encoder, err = pretrained.Open(ctx, j.encoderName, stderr); err != nil {
		return err
	}
	return command(ctx)
}
