package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/examples/internal/cli"
	"github.com/dialogkit/dialogkit/examples/internal/corpora"
	"github.com/dialogkit/dialogkit/metrics"
	"github.com/dialogkit/dialogkit/metrics/multiwoz"
	"github.com/dialogkit/dialogkit/metrics/sgd"
	"github.com/dialogkit/dialogkit/ontology"
	"github.com/dialogkit/dialogkit/track"
)

func (c config) evaluate(ctx context.Context, tracker dialog.Tracker[dialog.State], t task, stdout, stderr io.Writer) error {
	domains, test := t.domains, c.shown(t.test)
	r := newReport(c.tracker, c.format.Bare(domains))
	official, err := sgd.New(domains, &sgd.Options{Seen: t.seen})
	if err != nil {
		return err
	}
	var rule multiwoz.Scorer
	follow := func(out io.Writer) (err error) {
		progress, done := cli.NewProgress(stderr, "tracking"), 0
		defer progress.Close()
		r.Evaluation, err = track.Evaluate(ctx, tracker, test, &track.EvaluateOptions{Each: func(tracked track.Tracked) error {
			done++
			progress.Set(done, 0)
			if c.html != "" {
				r.add(tracked)
			}
			var err error
			// Slots that were taken from the training labels may lack a rare one.
			if c.ontology != "" || c.format == corpora.SGD {
				err = checkSlots(domains, tracked)
			}
			for _, p := range tracked.Pairs() {
				if c.format == corpora.SGD && err == nil {
					err = official.Add(official.TurnOf(p))
				}
				if c.format.MayBeMultiWOZ() && err == nil {
					err = rule.Add(p)
				}
			}
			return errors.Join(err, writePredictions(out, tracked, r.bare))
		}})
		return err
	}
	if c.out == "" {
		err = follow(io.Discard)
	} else {
		err = cli.WriteFile(c.out, follow)
	}
	// MultiWOZ 2.2 has a frame for every service, mostly empty, so that SGD's mean over frames says little.
	r.MultiWOZ = c.format.MultiWOZScores(&rule)
	if scores, empty := official.Result(); empty == nil && r.MultiWOZ == nil {
		r.SGD = &scores
	}
	if err == nil && c.html != "" {
		err = cli.WriteFile(c.html, r.write)
	}
	if err != nil {
		return err
	}
	return c.print(stdout, r)
}

// checkSlots catches dialogs labelled for another ontology, which would only score badly.
func checkSlots(domains ontology.Domains, tracked track.Tracked) error {
	for _, p := range tracked.Pairs() {
		for key := range p.Gold.All() {
			if _, err := domains.Slot(key); err != nil {
				return fmt.Errorf("the labels of dialog %q do not fit the ontology: %w", tracked.Dialog.ID, err)
			}
		}
	}
	return nil
}

func writePredictions(out io.Writer, tracked track.Tracked, bare bool) error {
	for _, line := range corpora.Predictions(tracked, bare) {
		if err := cli.JSON(out, line); err != nil {
			return err
		}
	}
	return nil
}

// crossValidate scores each run of consecutive dialogs with a model trained on all others.
func (c config) crossValidate(ctx context.Context, t task, stdout, stderr io.Writer) error {
	dialogs, err := dialog.Collect(t.train)
	if err != nil {
		return err
	}
	if len(dialogs) < c.folds {
		return fmt.Errorf("%d dialogs are too few for %d folds", len(dialogs), c.folds)
	}
	r := newReport(c.tracker, c.format.Bare(t.domains))
	var goals metrics.Goals
	var frames metrics.Frames
	var rule multiwoz.Scorer
	score := func(tracked track.Tracked) (err error) {
		for _, p := range tracked.Pairs() {
			err = errors.Join(err, goals.Add(p), frames.Add(p))
			if c.format.MayBeMultiWOZ() {
				err = errors.Join(err, rule.Add(p))
			}
		}
		return err
	}
	for fold := range c.folds {
		from, to := fold*len(dialogs)/c.folds, (fold+1)*len(dialogs)/c.folds
		t.train = dialog.Stream(slices.Concat(dialogs[:from], dialogs[to:])...)
		tracker, err := c.build(ctx, t, stderr)
		if err == nil {
			_, err = track.Evaluate(ctx, tracker, c.shown(dialog.Stream(dialogs[from:to]...)), &track.EvaluateOptions{Each: score})
		}
		if err != nil {
			return err
		}
	}
	var goalsErr, framesErr error
	r.Goals, goalsErr = goals.Result()
	r.Frames, framesErr = frames.Result()
	r.Dialogs, r.Scored, r.MultiWOZ = len(dialogs), r.Goals.Joint.Total, c.format.MultiWOZScores(&rule)
	if err := errors.Join(goalsErr, framesErr); err != nil {
		return err
	}
	return c.print(stdout, r)
}

func (c config) printSaved(stdout io.Writer) error {
	if c.json {
		return cli.JSON(stdout, map[string]string{"tracker": c.tracker, "saved": c.save})
	}
	return cli.Table(stdout, []string{"saved", c.save})
}

func (c config) print(stdout io.Writer, r *report) error {
	r.Goals = r.Goals.Labelled()
	if c.json {
		return cli.JSON(stdout, struct {
			Tracker string `json:"tracker"`
			track.Evaluation
			SGD      *sgd.Scores      `json:"sgd,omitempty"`
			MultiWOZ *multiwoz.Scores `json:"multiwoz,omitempty"`
		}{c.tracker, r.Evaluation, r.SGD, r.MultiWOZ})
	}
	rows := [][]string{{"tracker", c.tracker}, {"dialogs", fmt.Sprint(r.Dialogs)}, {"labelled turns", fmt.Sprint(r.Scored)}}
	if r.Scored > 0 {
		rows = slices.Concat(rows, r.Headline(), corpora.RuleRows(r.MultiWOZ), corpora.SGDRows(r.SGD),
			[][]string{nil, {"slot", "accuracy", "precision", "recall", "F1"}}, r.SlotRows())
	}
	return cli.Table(stdout, rows...)
}

// Headline lists the overall scores by name.
func (r *report) Headline() [][]string {
	rows := corpora.StateRows(r.Goals, r.Frames, r.MultiWOZ)
	if c := r.Calibration; c.Forecasts > 0 {
		rows = append(rows, []string{"Brier score", fmt.Sprintf("%.3f", c.Brier)}, []string{"calibration error", fmt.Sprintf("%.3f", c.ECE)})
	}
	return rows
}

// SlotRows lists each slot with its accuracy over all turns, precision, recall and F1.
func (r *report) SlotRows() [][]string {
	var rows [][]string
	for _, key := range slices.SortedFunc(maps.Keys(r.Goals.Slots), ontology.Key.Compare) {
		values := r.Frames.Slots[key].Values
		rows = append(rows, []string{
			r.Name(key), cli.Percent(r.Goals.Slots[key].Value), cli.Percent(values.Precision), cli.Percent(values.Recall), cli.Percent(values.F1),
		})
	}
	return rows
}
