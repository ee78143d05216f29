package main

import (
	"context"
	"fmt"
	"io"
	"math"

	"github.com/dialogkit/dialogkit/examples/internal/cli"
	"github.com/dialogkit/dialogkit/track/slu"
)

// intentScores are shares from 0 to 1: Refused of the texts out of scope, and the others of those in scope.
type intentScores struct {
	InScope    int      `json:"in_scope"`
	Right      float64  `json:"right"`
	Wrong      float64  `json:"wrong"`
	Close      float64  `json:"close"`
	Forced     float64  `json:"forced"` // the likeliest intent is right, whatever the verdict
	OutOfScope int      `json:"out_of_scope"`
	Refused    *float64 `json:"refused,omitempty"`
	// CalibrationError is the mean gap, over all texts, between the likeliest intent's probability
	// and how often it is right, in ten bins.
	CalibrationError float64 `json:"calibration_error"`
}

type intentTally struct {
	inScope, right, wrong, closeCalls, forced int
	outOfScope, refused                       int
	gaps                                      [10]float64
}

func (t *intentTally) add(truth string, got slu.Classification) {
	best, taken := got.Scores[0], got.Verdict == slu.OneIntent
	gap := &t.gaps[min(int(best.Probability*10), 9)]
	*gap += best.Probability
	if truth == slu.OutOfScope {
		t.outOfScope++
		if !taken {
			t.refused++
		}
		return
	}
	t.inScope++
	if best.Intent == truth {
		t.forced++
		*gap--
	}
	switch {
	case taken && best.Intent == truth:
		t.right++
	case taken:
		t.wrong++
	case got.Verdict == slu.TwoIntents:
		t.closeCalls++
	}
}

func (t *intentTally) result() intentScores {
	share := func(n int) float64 { return float64(n) / float64(max(t.inScope, 1)) }
	s := intentScores{
		InScope: t.inScope, OutOfScope: t.outOfScope,
		Right: share(t.right), Wrong: share(t.wrong), Close: share(t.closeCalls), Forced: share(t.forced),
	}
	if t.outOfScope > 0 {
		s.Refused = new(float64(t.refused) / float64(t.outOfScope))
	}
	for _, gap := range t.gaps {
		s.CalibrationError += math.Abs(gap) / float64(t.inScope+t.outOfScope)
	}
	return s
}

func (c config) evaluateIntents(ctx context.Context, m *slu.IntentModel, test []slu.Example, stdout io.Writer) error {
	var tally intentTally
	runAll := func(out io.Writer) error {
		for _, ex := range test {
			got, err := m.Classify(ctx, ex.Text)
			if err != nil {
				return fmt.Errorf("%s: %.40q: %w", c.test, ex.Text, err)
			}
			tally.add(ex.Intent, got)
			got.Scores = got.Scores[:min(len(got.Scores), 3)]
			if err := cli.JSON(out, got); err != nil {
				return err
			}
		}
		return nil
	}
	if err := c.writeOut(runAll); err != nil {
		return err
	}
	s := tally.result()
	if c.json {
		return cli.JSON(stdout, s)
	}
	rows := [][]string{
		{"texts in scope", fmt.Sprint(s.InScope)},
		{"  right", cli.Percent(s.Right)},
		{"  wrong", cli.Percent(s.Wrong)},
		{"  two are close", cli.Percent(s.Close)},
		{"  right if forced to answer", cli.Percent(s.Forced)},
	}
	if s.Refused != nil {
		rows = append(rows, []string{"texts out of scope", fmt.Sprint(s.OutOfScope)}, []string{"  refused", cli.Percent(*s.Refused)})
	}
	return cli.Table(stdout, append(rows, []string{"calibration error", cli.Percent(s.CalibrationError)})...)
}
