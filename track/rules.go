package track

import (
	"context"
	"fmt"
	"slices"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/text/suggest"
	"github.com/dialogkit/dialogkit/ontology"
)

// Rules is a tracker that applies the actions of the user's turns, in order, and reads no text.
//
//   - Inform and confirm give a slot its value, or add to a multi-valued slot.
//   - Disconfirm takes a value away if the slot has it.
//   - A confirm or disconfirm without arguments applies to what the system just confirmed.
//   - Request and a yes-or-no question list a slot as requested, until the user's next turn.
//   - New search forgets every constraint, and keeps what the user only supplied. With
//     [dialog.SlotDefault] it asks for another item, and forgets nothing.
//
// Other acts change nothing. A value's score is that of its action. An unknown slot, or a
// value that its slot refuses, is an error.
type Rules struct {
	domains ontology.Domains
	limit   int
}

var _ dialog.Tracker[State] = (*Rules)(nil)

// NewRules returns a rule tracker for domains.
func NewRules(domains ontology.Domains, opts *Options) (*Rules, error) {
	if err := domains.Check(); err != nil {
		return nil, err
	}
	return &Rules{slices.Clone(domains), opts.maxUtteranceBytes()}, nil
}

// Start implements [dialog.Tracker].
func (*Rules) Start() State { return State{} }

// Update implements [dialog.Tracker].
func (r *Rules) Update(ctx context.Context, prev State, t dialog.Turn) (State, error) {
	return update(ctx, prev, t, r.limit, func(st *State, t dialog.Turn) error { return r.apply(st, t.Actions) })
}

func (r *Rules) apply(st *State, actions dialog.Actions) error {
	for _, a := range actions {
		act, args := a.Act(), a.Args()
		switch {
		case act == dialog.ActNewSearch && len(args) == 0:
			r.forgetConstraints(st)
		case len(args) == 0 && (act == dialog.ActConfirm || act == dialog.ActDisconfirm):
			args = r.answered(st.Prompt, act, actions)
		}
		for _, arg := range args {
			if err := r.applyArg(st, act, arg, dialog.Score(a)); err != nil {
				return fmt.Errorf("the user's %s: %w", act, err)
			}
		}
	}
	return nil
}

// answered lists what a bare yes or no refers to. The system may speak of values outside
// the domain, which is no fault of the user's turn. In "no, on Friday" only the day was wrong.
func (r *Rules) answered(prompt Prompt, act dialog.Act, turn dialog.Actions) []dialog.Arg {
	var args []dialog.Arg
	corrected := false
	for arg := range prompt.Actions.Args(dialog.ActExplicitConfirm, dialog.ActImplicitConfirm) {
		if s, err := r.domains.Slot(arg.Key); err == nil && s.Info().Role.Informable() && s.Check(arg.Value) == nil && !arg.Value.IsUnset() {
			args = append(args, arg)
		}
		for given := range turn.Args(dialog.ActInform, dialog.ActDisconfirm) {
			corrected = corrected || given.Key == arg.Key
		}
	}
	if act == dialog.ActDisconfirm && corrected {
		return nil
	}
	return args
}

func (r *Rules) forgetConstraints(st *State) {
	for s := range r.domains.Slots() {
		if s.Info().Role.Has(ontology.Constraint) {
			st.set(s.Key())
		}
	}
}

func (r *Rules) applyArg(st *State, act dialog.Act, arg dialog.Arg, score float64) error {
	isRequest := act == dialog.ActRequest || act == dialog.ActYesNoQuestion
	switch {
	case !isRequest && act != dialog.ActInform && act != dialog.ActConfirm && act != dialog.ActDisconfirm:
		return nil
	case arg.Key.Slot == dialog.SlotPurpose && !isRequest:
		return r.applyIntent(st, act, arg)
	case arg.IsBuiltIn():
		return nil
	}
	s, err := r.domains.Slot(arg.Key)
	if err != nil {
		return err
	}
	current := st.Value(arg.Key)
	switch {
	case isRequest:
		st.request(arg.Key)
	case act == dialog.ActDisconfirm:
		if left := without(current, arg.Value, s.Info().Multi); left != current {
			st.setValue(arg.Key, left, dialog.Confidence(st, arg.Key))
		}
	default:
		if err := checkGiven(s, arg.Value); err != nil {
			return err
		}
		if !arg.Value.IsUnset() || act != dialog.ActConfirm {
			current = with(current, arg.Value, s.Info())
		}
		st.setValue(arg.Key, current, score)
	}
	return nil
}

func checkGiven(s ontology.Slot, v ontology.Value) error {
	if !s.Info().Role.Informable() {
		return fmt.Errorf("slot %s can only be asked for, and takes no value from the user", s.Key())
	}
	return s.Check(v)
}

func (r *Rules) applyIntent(st *State, act dialog.Act, arg dialog.Arg) error {
	d, err := r.domains.Domain(arg.Key.Domain)
	if err != nil {
		return err
	}
	name, _ := arg.Value.One()
	var known []string
	for _, intent := range d.Info().Intents {
		known = append(known, intent.Name)
	}
	switch {
	case name != "" && !slices.Contains(known, name):
		return suggest.Unknown("intent", name, known)
	case act != dialog.ActDisconfirm:
		st.setIntent(d.Name(), name)
	case name == "" || st.Intents[d.Name()] == name:
		st.setIntent(d.Name(), "")
	}
	return nil
}

func (s *State) request(key ontology.Key) {
	if !slices.Contains(s.Requested, key) {
		s.Requested = append(s.Requested, key)
	}
}

func (s *State) setValue(key ontology.Key, v ontology.Value, score float64) {
	if v.IsUnset() {
		s.set(key)
	} else {
		s.set(key, dialog.Candidate{Value: v, Score: score})
	}
}

// with adds to the items of a multi-valued slot, and replaces anything else.
func with(current, given ontology.Value, info ontology.SlotInfo) ontology.Value {
	if !info.Multi || len(given.Items()) == 0 || info.Kind.Ordered() && (current.IsRange() || given.IsRange()) {
		return given
	}
	items := current.Items()
	for _, item := range given.Items() {
		if !slices.Contains(items, item) {
			items = append(items, item)
		}
	}
	return ontology.Of(items...)
}

// without takes away a rejected value, or everything if none is named.
func without(current, rejected ontology.Value, multi bool) ontology.Value {
	if rejected.IsUnset() || rejected == current {
		return ontology.Value{}
	}
	items, unwanted := current.Items(), rejected.Items()
	left := slices.DeleteFunc(slices.Clone(items), func(item string) bool { return slices.Contains(unwanted, item) })
	switch {
	case !multi || len(left) == len(items):
		return current
	case len(left) == 0:
		return ontology.Value{}
	}
	return ontology.Of(left...)
}
