package main

import (
	"context"
	"flag"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/examples/internal/cli"
	"github.com/dialogkit/dialogkit/examples/internal/corpora"
	"github.com/dialogkit/dialogkit/metrics"
	"github.com/dialogkit/dialogkit/metrics/multiwoz"
	"github.com/dialogkit/dialogkit/ontology"
)

func stateCommand(flags *flag.FlagSet, j *job) func(context.Context) error {
	var format corpora.Format
	gold := flags.String("gold", "", "the `path` of the labelled dialogs: a file, a folder, or a data set's zip file")
	split := flags.String("split", corpora.Validation, "the `split` of -gold, if it is a whole data set of convlab or multiwoz")
	format.Declare(flags, corpora.WithStates()...)
	flags.StringVar(&j.system, "pred", "", "the `path` of the predicted states, in the form of examples/track -out, or for sgd also as dialogs")
	schema := flags.String("ontology", "", "SGD's schema `file`, if it does not lie with -gold")
	trained := flags.String("train-ontology", "", "the schema `file` of SGD's training split, to score seen and unseen services apart")
	return func(ctx context.Context) error {
		if *gold == "" || j.system == "" {
			return cli.Usagef("-gold and -pred are needed")
		}
		dialogs, err := dialog.Collect(format.OpenSplit(*gold, *split))
		if err != nil {
			return err
		}
		// MultiWOZ 2.2 has a frame for every service, mostly empty, so that SGD's mean over frames says little.
		if isMultiWOZ(format, dialogs) {
			return scoreMultiWOZ(ctx, j, dialogs)
		}
		if format == corpora.SGD {
			return scoreSGD(ctx, j, dialogs, *gold, *schema, *trained)
		}
		o, plain, err := scoreStates(ctx, j, dialogs, corpora.PairPredictions, new(metrics.Goals), func(s metrics.GoalScores) float64 { return s.Joint.Value })
		if err != nil {
			return err
		}
		return printStates(j, outcome[stateScores]{o.Score, plain, o.Interval, o.Comparison})
	}
}

func isMultiWOZ(format corpora.Format, dialogs []dialog.Dialog) bool {
	var rule multiwoz.Scorer
	for _, d := range dialogs {
		for _, t := range d.Turns {
			_ = rule.Add(metrics.StatePair{Gold: t.Labels.State, Predicted: dialog.Frame{}}) // it refuses a turn without a state
		}
	}
	return format.MultiWOZScores(&rule) != nil
}

func scoreMultiWOZ(ctx context.Context, j *job, dialogs []dialog.Dialog) error {
	rule := &multiwoz.Scorer{Literal: j.reference}
	o, scores, err := scoreStates(ctx, j, dialogs, corpora.PairSGD, rule, func(s multiwoz.Scores) float64 { return s.Joint.Value })
	if err != nil {
		return err
	}
	scores.MultiWOZ = &o.Result
	return printStates(j, outcome[stateScores]{o.Score, scores, o.Interval, o.Comparison})
}

// A pairer reads the predictions at a path.
type pairer func(dialogs []dialog.Dialog, path string) ([][]metrics.StatePair, error)

// scoreStates gives the outcome of a metric, and beside it the scores that any corpus has.
func scoreStates[A metrics.Accumulator[A, metrics.StatePair, R], R any](
	ctx context.Context, j *job, dialogs []dialog.Dialog, pair pairer, metric A, figure func(R) float64,
) (o outcome[R], plain stateScores, err error) {
	// Turns of a dialog share their mistakes, so whole dialogs are resampled.
	o, err = resample(ctx, j, figure, func(path string) ([]A, error) {
		pairs, err := pair(dialogs, path)
		if err == nil && path == j.system {
			plain, err = plainScores(ctx, pairs)
		}
		if err != nil {
			return nil, err
		}
		return metrics.GroupUnits(ctx, metric, cli.Stream(pairs))
	})
	return o, plain, err
}

func plainScores(ctx context.Context, dialogs [][]metrics.StatePair) (stateScores, error) {
	pairs := cli.Stream(slices.Concat(dialogs...))
	goals, err := metrics.Score(ctx, new(metrics.Goals), pairs)
	if err != nil {
		return stateScores{}, err
	}
	frames, err := metrics.Score(ctx, new(metrics.Frames), pairs)
	return stateScores{Goals: goals.Labelled(), Frames: frames}, err
}

type stateScores struct {
	Goals    metrics.GoalScores  `json:"goals"`
	Frames   metrics.FrameScores `json:"frames"`
	MultiWOZ *multiwoz.Scores    `json:"multiwoz,omitempty"`
}

func printStates(j *job, o outcome[stateScores]) error {
	goals := o.Result.Goals
	for _, key := range slices.SortedFunc(maps.Keys(o.Result.Frames.Slots), ontology.Key.Compare) {
		if slot := o.Result.Frames.Slots[key]; slot.Values.Support() == 0 && slot.Values.FalsePositives > 0 {
			_, _ = fmt.Fprintf(j.stderr, "warning: no gold state has a slot spelt as the predicted %s\n", key) // there is nowhere else to report to
		}
	}
	rows := [][]string{{"dialogs", fmt.Sprint(o.Interval.Units)}, {"labelled turns", fmt.Sprint(goals.Joint.Total)}}
	rows = slices.Concat(rows, corpora.StateRows(goals, o.Result.Frames, o.Result.MultiWOZ), corpora.RuleRows(o.Result.MultiWOZ))
	return o.print(j, tabbed(rows), "joint goal", 100)
}

func tabbed(rows [][]string) string {
	lines := make([]string, len(rows))
	for i, row := range rows {
		lines[i] = strings.Join(row, "\t")
	}
	return strings.Join(lines, "\n")
}
