package track

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/stream"
	"github.com/dialogkit/dialogkit/metrics"
)

// EvaluateOptions are the settings of [Evaluate]. Nil or zero means the default.
type EvaluateOptions struct {
	// GoldActions gives the tracker the labelled actions of each user turn, which scores
	// tracking apart from understanding.
	GoldActions bool
	// Schedule picks the turns to score. The default is every labelled one.
	Schedule metrics.Schedule
	// Workers is how many dialogs are tracked at once. The default is one for each core.
	Workers int
	// Each is called with every tracked dialog, one at a time and in the corpus's order, to
	// store predictions or show progress. An error from it ends the evaluation.
	Each func(Tracked) error
}

// Tracked is a dialog with what a tracker made of it.
type Tracked struct {
	Dialog   dialog.Dialog
	States   []dialog.State // after each of its turns
	schedule metrics.Schedule
}

// Pairs yields each turn of the schedule, by its place in the dialog, ready to be scored.
func (t Tracked) Pairs() iter.Seq2[int, metrics.StatePair] {
	return func(yield func(int, metrics.StatePair) bool) {
		for i := range t.schedule.Turns(t.Dialog) {
			turn := &t.Dialog.Turns[i]
			p := metrics.StatePair{Gold: *turn.Labels.State, Predicted: t.States[i], Alternatives: turn.Labels.Alternatives, Domains: turn.Domains}
			if !yield(i, p) {
				return
			}
		}
	}
}

// An Evaluation is the result of [Evaluate].
type Evaluation struct {
	Dialogs int `json:"dialogs"`
	// Scored counts the turns with a labelled state. If there is none, the scores are zero.
	Scored int                 `json:"scored"`
	Goals  metrics.GoalScores  `json:"goals,omitzero"`
	Frames metrics.FrameScores `json:"frames,omitzero"`
	// Calibration covers the states whose scores are probabilities. It is zero if there are none.
	Calibration metrics.CalibrationScores `json:"calibration,omitzero"`
}

// Evaluate runs a tracker over a corpus and scores it. The tracker sees no label, and always
// carries on from its own state. The result does not depend on the number of workers.
func Evaluate[S dialog.State](ctx context.Context, tracker dialog.Tracker[S], corpus iter.Seq2[dialog.Dialog, error], opts *EvaluateOptions) (Evaluation, error) {
	o := cmp.Or(opts, &EvaluateOptions{})
	var e Evaluation
	var goals metrics.Goals
	var frames metrics.Frames
	var calibration metrics.Calibration
	run := func(ctx context.Context, d dialog.Dialog) (Tracked, error) {
		return follow(ctx, tracker, d, o)
	}
	for tracked, err := range stream.Map(ctx, corpus, o.Workers, run) {
		if err != nil {
			return Evaluation{}, err
		}
		for i, p := range tracked.Pairs() {
			err := cmp.Or(goals.Add(p), frames.Add(p))
			if err == nil && p.Predicted.Summary().Calibrated {
				err = calibration.Add(p)
			}
			if err != nil {
				return Evaluation{}, inTurn(tracked.Dialog, i, err)
			}
			e.Scored++
		}
		if e.Dialogs++; o.Each != nil {
			if err := o.Each(tracked); err != nil {
				return Evaluation{}, err
			}
		}
	}
	if e.Dialogs == 0 {
		return e, errors.New("the corpus has no dialog")
	}
	if e.Scored == 0 {
		return e, nil
	}
	e.Calibration, _ = calibration.Result() // it can only be empty
	var goalsErr, framesErr error
	e.Goals, goalsErr = goals.Result()
	e.Frames, framesErr = frames.Result()
	return e, cmp.Or(goalsErr, framesErr)
}

func follow[S dialog.State](ctx context.Context, tracker dialog.Tracker[S], d dialog.Dialog, o *EvaluateOptions) (Tracked, error) {
	tracked, st := Tracked{d, make([]dialog.State, len(d.Turns)), o.Schedule}, tracker.Start()
	for i, t := range d.Inputs() {
		if o.GoldActions && t.Speaker == dialog.User {
			t.Actions = d.Turns[i].Labels.Actions
		}
		var err error
		if st, err = tracker.Update(ctx, st, t); err != nil {
			return Tracked{}, inTurn(d, i, err)
		}
		tracked.States[i] = st
	}
	return tracked, nil
}

func inTurn(d dialog.Dialog, turn int, err error) error {
	return fmt.Errorf("dialog %q: turns[%d]: %w", d.ID, turn, err)
}
