package tracktest

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"sync"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/ontology"
)

type checker[S dialog.State] struct {
	tracker dialog.Tracker[S]
	domains ontology.Domains
	broken  []*Violation
}

func (c *checker[S]) report(v *Violation) {
	if v != nil && !slices.ContainsFunc(c.broken, func(known *Violation) bool { return known.Rule == v.Rule }) {
		c.broken = append(c.broken, v)
	}
}

func place(d dialog.Dialog, turn int) string {
	t := d.Turns[turn]
	return fmt.Sprintf("dialog %q, turns[%d] (%s: %.60q)", d.ID, turn, t.Speaker, t.Text)
}

// inspect checks each turn of d, and returns a snapshot of the state after each.
func (c *checker[S]) inspect(ctx context.Context, d dialog.Dialog) (run []string) {
	where := "the start"
	fail := func(rule Rule, format string, args ...any) {
		c.report(&Violation{rule, where, fmt.Sprintf(format, args...)})
	}
	defer func() {
		if p := recover(); p != nil {
			fail(NoPanic, "%v", p)
		}
	}()
	st := c.tracker.Start()
	checkState(st, c.domains, fail)
	for i, t := range d.Inputs() {
		where = place(d, i)
		before, given := snapshot(st), cloneTurn(t)
		restored, restoreErr := c.roundTrip(st)
		next, err := c.tracker.Update(ctx, st, given)
		if err != nil {
			fail(AcceptsTurns, "%v", err)
			return run
		}
		after := snapshot(next)
		if now := snapshot(st); now != before {
			fail(LeavesState, "it was %s, and is now %s; copy a map or slice before you change it", before, now)
			return run
		}
		if was, now := turnText(t), turnText(given); was != now {
			fail(LeavesTurn, "it was %s, and is now %s", was, now)
		}
		if again := c.outcome(ctx, st, t); again != after {
			fail(Repeatable, "the first call gave %s, and the second %s", after, again)
		} else if restoreErr != nil {
			fail(SurvivesJSON, "%v", restoreErr)
		} else if resumed := c.outcome(ctx, restored, t); resumed != after {
			fail(SurvivesJSON, "the state led to %s, and its copy to %s; are all of its fields exported?", after, resumed)
		}
		if c.branchSpoils(ctx, st, next, d) {
			fail(LeavesState, "another Update of the same previous state changed this result; clone a slice before you append to it")
		}
		checkState(next, c.domains, fail)
		st, run = next, append(run, after)
	}
	return run
}

// branchSpoils finds two results that share the spare capacity of a slice.
func (c *checker[S]) branchSpoils(ctx context.Context, prev, next S, d dialog.Dialog) bool {
	before := snapshot(next)
	c.outcome(ctx, prev, d.Turns[0].Turn)
	return snapshot(next) != before
}

func (c *checker[S]) outcome(ctx context.Context, prev S, t dialog.Turn) string {
	next, err := c.tracker.Update(ctx, prev, cloneTurn(t))
	if err != nil {
		return "the error " + err.Error()
	}
	return snapshot(next)
}

func (c *checker[S]) roundTrip(st S) (restored S, err error) {
	data, err := dialog.MarshalState(st)
	if err != nil {
		return restored, err
	}
	if restored, err = dialog.UnmarshalState(c.tracker, data); err == nil && snapshot(restored) != snapshot(st) {
		err = fmt.Errorf("%s came back as %s; are all of its fields exported?", snapshot(st), snapshot(restored))
	}
	return restored, err
}

// replay tracks d again, and blames a rule if the states differ from those of its first run.
func (c *checker[S]) replay(ctx context.Context, d dialog.Dialog, run []string, rule Rule) (v *Violation) {
	defer func() {
		if p := recover(); p != nil {
			v = &Violation{rule, fmt.Sprintf("dialog %q", d.ID), fmt.Sprintf("panic: %v", p)}
		}
	}()
	st := c.tracker.Start()
	for i, t := range d.Inputs() {
		var err error
		if st, err = c.tracker.Update(ctx, st, cloneTurn(t)); err != nil {
			return &Violation{rule, place(d, i), err.Error()}
		}
		if got := snapshot(st); got != run[i] {
			return &Violation{rule, place(d, i), fmt.Sprintf("the first run gave %s, and this one %s", run[i], got)}
		}
	}
	return nil
}

func (c *checker[S]) overlap(ctx context.Context, dialogs []dialog.Dialog, runs [][]string) {
	found := make([]*Violation, 8)
	var running sync.WaitGroup
	for worker := range found {
		running.Go(func() {
			for step := 0; step < len(dialogs) && found[worker] == nil; step++ {
				i := (worker + step) % len(dialogs)
				found[worker] = c.replay(ctx, dialogs[i], runs[i], Concurrent)
			}
		})
	}
	running.Wait()
	for _, v := range found {
		c.report(v)
	}
}

// snapshot is all that can be seen of a state: its JSON, and what its methods say.
func snapshot(st dialog.State) string {
	stored, _ := json.Marshal(st) // the round trip reports a failure
	var values []string
	for key, v := range st.All() {
		values = append(values, fmt.Sprintf("%s=%s", key, v))
	}
	slices.Sort(values)
	s := st.Summary()
	return fmt.Sprintf("%s %v", stored, []string{fmt.Sprint(values), fmt.Sprint(s.Intents, s.Requested, s.Candidates, s.Calibrated, s.Goals), s.Pending.String()})
}

func turnText(t dialog.Turn) string {
	text, _ := json.Marshal([]*dialog.Turn{&t, t.Previous}) // Check has passed them
	return string(text)
}

func cloneTurn(t dialog.Turn) dialog.Turn {
	t.Hypotheses, t.Translations = slices.Clone(t.Hypotheses), slices.Clone(t.Translations)
	t.Domains, t.Actions = slices.Clone(t.Domains), slices.Clone(t.Actions)
	if t.Previous != nil {
		t = t.After(cloneTurn(*t.Previous))
	}
	return t
}
