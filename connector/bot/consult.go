package bot

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/dialog/policy"
	"github.com/dialogkit/dialogkit/internal/text/draw"
	"github.com/dialogkit/dialogkit/ontology"
)

// consult lets the caller's policy decide, and answers its query if it makes one.
func (t *turn) consult() error {
	if t.form() != nil && t.form().needsHandler() && t.consents() {
		return t.carryOut()
	}
	if t.Agenda.Reopened = nil; t.Agenda.Intent != "" && t.state.Summary().Intents[t.domain.Name()] != t.Agenda.Intent {
		if err := t.amend(dialog.InformIntent(t.domain, t.Agenda.Intent)); err != nil {
			return err
		}
	}
	last, seed := dialog.UserTurn("", t.heard...), draw.Seed(t.opts.Training.Seed, t.domain.Name())
	for range 2 {
		actions, err := t.opts.Policy.Decide(t.ctx, dialog.Situation{State: t.state, Last: last, Seed: seed + uint64(t.Turns)})
		if err = cmp.Or(err, dialog.SystemTurn("", actions...).Check()); err != nil {
			return fmt.Errorf("decide: %w", err)
		}
		query := actions.Find(dialog.ActQuery)
		if t.said = append(t.said, slices.DeleteFunc(slices.Clone(actions), func(a dialog.Action) bool { return a.Act() == dialog.ActQuery })...); query == nil {
			break
		}
		result, err := policy.Searcher{Database: t.opts.Database}.Answer(t.ctx, query, seed)
		if err != nil {
			return t.fail(err, dialog.ActUnavailable)
		}
		t.noteOffer(result)
		last = dialog.Turn{Speaker: dialog.Tool, Actions: dialog.Actions{result}}
		if t.state, err = t.tracker.Update(t.ctx, t.state, last); err != nil {
			return fmt.Errorf("track: %w", err)
		}
	}
	var err error
	if t.opts.Tracker == nil && last.Speaker == dialog.Tool {
		// The result has been told, and is no longer pending.
		t.state, err = t.tracker.Update(t.ctx, t.state, dialog.SystemTurn(""))
	}
	return err
}

// noteOffer keeps the item of a result for the task: its id, and what the query asked of it.
func (t *turn) noteOffer(result dialog.Action) {
	item, _ := dialog.FindArg(result, dialog.SlotDefault)
	if id, ok := item.Value.One(); ok {
		t.Agenda.Offer = &ontology.Row{ID: id, Values: map[string]ontology.Value{}}
		for _, arg := range result.Args() {
			if arg.Role == dialog.RoleGoal && !arg.IsBuiltIn() {
				t.Agenda.Offer.Values[arg.Key.Slot] = arg.Value
			}
		}
	}
}
