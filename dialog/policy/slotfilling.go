// Package policy decides what the system does next.
//
// [SlotFilling] needs only a domain: it asks for slots, confirms doubtful values and makes a query,
// which a [Searcher] answers from a database. A [Predictor] learns the next acts from dialogs.
package policy

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/text/draw"
	"github.com/dialogkit/dialogkit/internal/vocab"
	"github.com/dialogkit/dialogkit/ontology"
)

// SlotFilling is SimDial's policy. It greets, asks for each slot in turn, confirms those that it
// is unsure of, makes a query, and tells the answer. A value's score decides:
//
//	from 0.95  it is settled
//	from 0.6   it is repeated in passing (implicit_confirm)
//	from 0.2   it is asked about (explicit_confirm)
//	below      the slot is asked for (request)
//
// With an active intent it asks only for that intent's required slots. Give each query to a
// [Searcher], track the answer as a tool's turn, and call Decide again. It works with any state,
// and best with that of track.Confidence, which remembers what the user has asked.
type SlotFilling struct {
	domain ontology.Domain
	opts   SlotFillingOptions
	// The slots in play, by intent. Without an intent they are all that the user can give.
	forms    map[string][]field
	requests map[string]dialog.Action // by slot
}

type field struct {
	key                  ontology.Key
	required, constraint bool
}

// SlotFillingOptions are the settings of [NewSlotFilling]. Nil or zero means the default.
type SlotFillingOptions struct {
	// AskIntent has the system ask for an intent, if the domain has any and none is active.
	AskIntent bool
	// Repairs are the weights of the answers to a user's turn without any action.
	// If all are 0, the system goes on as usual.
	Repairs Repairs
	// EarlyAnswer stops the questions about constraints once at most this many rows of Database fit.
	EarlyAnswer int
	Database    ontology.Database
}

// Repairs weigh the ways to say that a turn was not understood.
type Repairs struct{ Clarify, AskRepeat, AskRephrase float64 }

var _ dialog.Policy = (*SlotFilling)(nil)

const (
	settled    = 0.95
	likely     = 0.6
	possible   = 0.2
	clearlyAsk = 0.7

	// A list of this size needs no allocation.
	usualArgs = 8
)

// NewSlotFilling returns the policy for a domain.
func NewSlotFilling(d ontology.Domain, opts *SlotFillingOptions) (*SlotFilling, error) {
	if err := (ontology.Domains{d}).Check(); err != nil {
		return nil, err
	}
	p := &SlotFilling{d, *cmp.Or(opts, &SlotFillingOptions{}), map[string][]field{}, map[string]dialog.Action{}}
	if p.opts.EarlyAnswer > 0 && p.opts.Database == nil {
		return nil, errors.New("EarlyAnswer needs a Database")
	}
	add := func(intent string, s ontology.Slot, required bool) {
		p.forms[intent] = append(p.forms[intent], field{s.Key(), required, s.Info().Role.Has(ontology.Constraint)})
	}
	for _, name := range []string{dialog.SlotNeed, vocab.SlotHappy, dialog.SlotPurpose} {
		p.requests[name] = dialog.NewAction(dialog.ActRequest, dialog.Arg{Key: ontology.Key{Domain: d.Name(), Slot: name}})
	}
	for _, s := range d.Slots() {
		if p.requests[s.Key().Slot] = dialog.Request(s); s.Info().Role.Informable() {
			add("", s, true)
		}
	}
	for _, intent := range d.Info().Intents {
		for i, name := range slices.Concat(intent.Required, intent.Optional) {
			s, _ := d.Slot(name) // Check has found it
			add(intent.Name, s, i < len(intent.Required))
		}
	}
	return p, nil
}

// Decide implements [dialog.Policy].
func (p *SlotFilling) Decide(ctx context.Context, s dialog.Situation) (dialog.Actions, error) {
	if err := cmp.Or(ctx.Err(), checkSituation(s)); err != nil {
		return nil, err
	}
	summary, repairs := s.State.Summary(), p.opts.Repairs
	switch {
	case s.Last.Speaker == "":
		return dialog.Actions{dialog.NewAction(dialog.ActGreet), p.requests[dialog.SlotNeed]}, nil
	case s.Last.Actions.Has(dialog.ActGoodbye):
		return dialog.Actions{dialog.NewAction(dialog.ActGoodbye)}, nil
	case summary.Pending.Has(dialog.ActKBReturn):
		return p.tell(summary.Pending.Find(dialog.ActKBReturn), summary.Goals), nil
	case s.Last.Speaker == dialog.Tool && s.Last.Actions.Has(dialog.ActKBReturn): // the state keeps no pending results
		return p.tell(s.Last.Actions.Find(dialog.ActKBReturn), summary.Goals), nil
	case s.Last.Speaker == dialog.User && len(s.Last.Actions) == 0 && repairs != Repairs{}:
		return dialog.Actions{dialog.NewAction(repairs.pick(s.Seed))}, nil
	case p.opts.AskIntent && len(p.domain.Info().Intents) > 0 && summary.Intents[p.domain.Name()] == "":
		return dialog.Actions{p.requests[dialog.SlotPurpose]}, nil
	}
	return p.fill(ctx, s.State, summary)
}

func checkSituation(s dialog.Situation) error {
	switch {
	case s.State == nil:
		return errors.New("the state is nil")
	case s.Last.Speaker == "":
		return nil
	}
	return s.Last.Check()
}

func (r Repairs) pick(seed uint64) dialog.Act {
	switch at := float64(draw.Mix(seed)>>11) / (1 << 53) * (r.Clarify + r.AskRepeat + r.AskRephrase); {
	case at < r.Clarify:
		return dialog.ActClarify
	case at < r.Clarify+r.AskRepeat:
		return dialog.ActAskRepeat
	}
	return dialog.ActAskRephrase
}

func (p *SlotFilling) tell(result dialog.Action, goals []dialog.Goal) dialog.Actions {
	args := append(make([]dialog.Arg, 0, usualArgs), result.Args()...)
	if !slices.ContainsFunc(args, func(arg dialog.Arg) bool { return arg.Role == dialog.RoleGoal }) {
		return dialog.Actions{dialog.NewAction(dialog.ActNoMatch, args...)}
	}
	for _, goal := range goals {
		if !goal.Expected.IsUnset() && slices.ContainsFunc(args, func(arg dialog.Arg) bool { return arg.Key == goal.Key && arg.Role == dialog.RoleGoal }) {
			args = append(args, dialog.Arg{Key: goal.Key, Value: goal.Expected, Role: dialog.RoleExpected})
		}
	}
	return dialog.Actions{dialog.NewAction(dialog.ActInform, args...), p.requests[vocab.SlotHappy]}
}

func (p *SlotFilling) fill(ctx context.Context, st dialog.State, summary dialog.Summary) (dialog.Actions, error) {
	var actions dialog.Actions
	var missing []field
	var doubtful dialog.Action
	known := make([]dialog.Arg, 0, usualArgs)
	for _, f := range p.forms[summary.Intents[p.domain.Name()]] {
		arg, score := dialog.Arg{Key: f.key, Value: st.Value(f.key)}, 1.0
		if candidates := summary.Candidates[f.key]; len(candidates) > 0 {
			score = candidates[0].Score
		}
		switch {
		case arg.Value.IsUnset() || score < possible:
			if f.required {
				missing = append(missing, f)
			}
		case score < likely:
			if doubtful == nil {
				doubtful = dialog.NewAction(dialog.ActExplicitConfirm, arg)
			}
		default:
			if score < settled {
				actions = append(actions, dialog.NewAction(dialog.ActImplicitConfirm, arg))
			}
			if f.constraint {
				arg.Role = dialog.RoleConstraint
			}
			known = append(known, arg)
		}
	}
	missing, err := p.worthAsking(ctx, missing, known)
	switch {
	case err != nil:
		return nil, err
	case len(missing) > 0:
		return append(actions, p.requests[missing[0].key.Slot]), nil
	case doubtful != nil:
		return append(actions, doubtful), nil
	}
	if args, ok := p.withGoals(known, summary); ok {
		return append(actions, dialog.NewAction(dialog.ActQuery, args...)), nil
	}
	return append(actions, p.requests[dialog.SlotNeed]), nil
}

func (p *SlotFilling) worthAsking(ctx context.Context, missing []field, known []dialog.Arg) ([]field, error) {
	isConstraint := func(f field) bool { return f.constraint }
	if p.opts.EarlyAnswer <= 0 || len(known) == 0 || !slices.ContainsFunc(missing, isConstraint) {
		return missing, nil
	}
	rows, err := p.opts.Database.Lookup(ctx, ontology.Query{Constraints: constraintsOf(known), Limit: p.opts.EarlyAnswer + 1})
	if err != nil {
		return nil, fmt.Errorf("count the rows that fit: %w", err)
	}
	if len(rows) > 0 && len(rows) <= p.opts.EarlyAnswer {
		return slices.DeleteFunc(missing, isConstraint), nil
	}
	return missing, nil
}

// withGoals adds the open goals to args. It fails if there is none, or if one is unclear.
func (p *SlotFilling) withGoals(args []dialog.Arg, summary dialog.Summary) ([]dialog.Arg, bool) {
	goals, count := summary.Goals, len(args)
	if goals == nil {
		for _, key := range summary.Requested {
			goals = append(goals, dialog.Goal{Key: key, Score: 1})
		}
	}
	if goals == nil {
		goals = []dialog.Goal{{Key: ontology.Key{Domain: p.domain.Name(), Slot: dialog.SlotDefault}, Score: 1}}
	}
	for _, goal := range goals {
		switch {
		case goal.Key.Domain != p.domain.Name() || goal.Score == 0 || goal.Delivered:
		case goal.Score < clearlyAsk:
			return nil, false
		default:
			args = append(args, dialog.Arg{Key: goal.Key, Role: dialog.RoleGoal})
		}
	}
	return args, len(args) > count
}
