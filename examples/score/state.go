package main

import (
	"context"
	"flag"
	"fmt"
	"strings"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/examples/internal/cli"
	"github.com/dialogkit/dialogkit/examples/internal/corpora"
	"github.com/dialogkit/dialogkit/internal/stream"
	"github.com/dialogkit/dialogkit/metrics"
)

func stateCommand(flags *flag.FlagSet, j *job) func(context.Context) error {
	var format corpora.Format
	gold := flags.String("gold", "", "the `path` of the labelled dialogs, a file or a folder")
	format.Declare(flags, corpora.WithStates()...)
	flags.StringVar(&j.system, "pred", "", "the `path` of the predicted states, in the form of examples/track -out, or for sgd also as dialogs")
	schema := flags.String("ontology", "", "SGD's schema `file`, if it does not lie with -gold")
	trained := flags.String("train-ontology", "", "the schema `file` of SGD's training split, to score seen and unseen services apart")
	return func(ctx context.Context) error {
		if *gold == "" || j.system == "" {
			return cli.Usagef("-gold and -pred are needed")
		}
		dialogs, err := dialog.Collect(format.Open(*gold))
		if err != nil {
			return err
		}
		if format == corpora.SGD {
			return scoreSGD(ctx, j, dialogs, *gold, *schema, *trained)
		}
		var frames metrics.Frames
		// Turns of a dialog share their mistakes, so whole dialogs are resampled.
		o, err := resample(ctx, j, func(s metrics.GoalScores) float64 { return s.Joint.Value }, func(path string) ([]*metrics.Goals, error) {
			pairs, err := corpora.PairPredictions(dialogs, path)
			if err == nil && path == j.system {
				err = addAll(&frames, pairs)
			}
			if err != nil {
				return nil, err
			}
			return metrics.GroupUnits(ctx, new(metrics.Goals), stream.Items(pairs))
		})
		if err != nil {
			return err
		}
		frameScores, err := frames.Result()
		if err != nil {
			return err
		}
		return printStates(j, outcome[stateScores]{o.Score, stateScores{o.Result, frameScores}, o.Interval, o.Comparison})
	}
}

func addAll(frames *metrics.Frames, dialogs [][]metrics.StatePair) error {
	for _, pairs := range dialogs {
		for _, p := range pairs {
			if err := frames.Add(p); err != nil {
				return err
			}
		}
	}
	return nil
}

type stateScores struct {
	Goals  metrics.GoalScores  `json:"goals"`
	Frames metrics.FrameScores `json:"frames"`
}

func printStates(j *job, o outcome[stateScores]) error {
	goals := o.Result.Goals
	for key, slot := range o.Result.Frames.Slots {
		if slot.Values.Support() == 0 && slot.Values.FalsePositives > 0 {
			_, _ = fmt.Fprintf(j.stderr, "warning: no gold state has the predicted slot %s\n", key) // there is nowhere else to report to
		}
	}
	return o.print(j, strings.Join([]string{
		fmt.Sprint("dialogs\t", o.Interval.Units),
		fmt.Sprint("labelled turns\t", goals.Joint.Total),
		"joint goal accuracy\t" + cli.Percent(goals.Joint.Value),
		"request accuracy\t" + cli.Percent(goals.Requests.Value),
		"slot-value precision\t" + cli.Percent(o.Result.Frames.All.Values.Precision),
		"slot-value recall\t" + cli.Percent(o.Result.Frames.All.Values.Recall),
		"slot-value F1\t" + cli.Percent(o.Result.Frames.All.Values.F1),
	}, "\n"), "joint goal", 100)
}
