// Package tracktest checks that a tracker keeps the rules of [dialog.Tracker].
// It does not judge accuracy: track.Evaluate does.
package tracktest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/ontology"
)

// A Rule is something that every tracker must do. Its text says what.
type Rule string

// The rules.
const (
	NoPanic        Rule = "a tracker does not panic"
	AcceptsTurns   Rule = "Update accepts every valid turn of the user, the system or a tool"
	LeavesState    Rule = "Update leaves the previous state as it was"
	LeavesTurn     Rule = "Update leaves the turn as it was"
	Repeatable     Rule = "the same arguments give the same state, so a tracker holds no conversation"
	Concurrent     Rule = "calls may overlap"
	SurvivesJSON   Rule = "a state carries on the same after a JSON round trip"
	ValidValues    Rule = "a state has only the domains' slots and intents, and values that the slots accept"
	ConsistentView Rule = "Value, All and Summary agree"
	SoundScores    Rule = "candidates are distinct and best first, and calibrated scores are probabilities"
)

// A Violation is a rule that a tracker broke. Find it in [Check]'s error with [errors.As].
type Violation struct {
	Rule   Rule
	Where  string // the dialog and turn
	Detail string
}

func (v *Violation) Error() string {
	return fmt.Sprintf("broken rule: %s: %s: %s", v.Rule, v.Where, v.Detail)
}

// Options are the settings of [Check]. Nil or zero means the default.
type Options struct {
	// Dialogs are tracked besides those that Check makes up from the domains. Give some
	// that reach every part of your tracker.
	Dialogs []dialog.Dialog
}

// Check runs a tracker over dialogs made up from its domains, and returns the first violation
// of each rule that it breaks, joined. Run it under the race detector to test Concurrent fully.
func Check[S dialog.State](ctx context.Context, tracker dialog.Tracker[S], domains ontology.Domains, opts *Options) error {
	if err := domains.Check(); err != nil {
		return err
	}
	dialogs := slices.Concat(madeUp(domains), cmp.Or(opts, &Options{}).Dialogs)
	c := checker[S]{tracker: tracker, domains: domains}
	runs := make([][]string, len(dialogs))
	for i, d := range dialogs {
		if err := d.Check(); err != nil {
			return err
		}
		runs[i] = c.inspect(ctx, d)
	}
	// A tracker that is already at fault may crash the process when calls overlap.
	if len(c.broken) == 0 {
		for i, d := range slices.Backward(dialogs) {
			c.report(c.replay(ctx, d, runs[i], Repeatable))
		}
	}
	if len(c.broken) == 0 {
		c.overlap(ctx, dialogs, runs)
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	var faults []error
	for _, v := range c.broken {
		faults = append(faults, v)
	}
	return errors.Join(faults...)
}
