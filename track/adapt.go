package track

import (
	"context"
	"encoding/json"
	"maps"
	"math"
	"slices"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/ontology"
)

// Adapt lets a tracker with a state of its own serve where a [State] is needed, as in a bot. It need not read
// a turn's actions, nor know that others change the values: what the actions give is taken first, and then each
// value that the tracker changes. Its own state is kept in [State].Own. A tracker of State is used as it is.
func Adapt[S dialog.State](t dialog.Tracker[S]) dialog.Tracker[State] { return adapt(t, "") }

func adapt[S dialog.State](t dialog.Tracker[S], name string) dialog.Tracker[State] {
	if ours, ok := t.(dialog.Tracker[State]); ok {
		return ours
	}
	return adapted[S]{t, name}
}

type adapted[S dialog.State] struct {
	own  dialog.Tracker[S]
	name string // of its state in Own
}

func (a adapted[S]) Start() State {
	start, _ := dialog.State(a.own.Start()).(State)
	return start
}

func (a adapted[S]) Update(ctx context.Context, prev State, t dialog.Turn) (State, error) {
	// An erased tracker of ours has the very state that is needed.
	if _, isOurs := dialog.State(a.own.Start()).(State); isOurs {
		given, _ := dialog.State(prev).(S)
		next, err := a.own.Update(ctx, given, t)
		if ours, ok := dialog.State(next).(State); ok && err == nil {
			return ours, nil
		}
		return prev, err
	}
	// A state that no longer fits the tracker starts afresh, since the values are not lost with it.
	before, err := dialog.UnmarshalState(a.own, prev.Own[a.name])
	if err != nil {
		before = a.own.Start()
	}
	after, err := a.own.Update(ctx, before, t)
	if err != nil {
		return prev, err
	}
	saved, err := dialog.MarshalState(after)
	if err != nil {
		return prev, err
	}
	next, err := update(ctx, prev, t, math.MaxInt, func(st *State, t dialog.Turn) error {
		st.applyPlainly(t.Actions)
		st.takeChanges(before, after)
		return a.takeRestated(ctx, st, after, t)
	})
	next.Own = withOwn(prev.Own, a.name, saved)
	return next, err
}

func withOwn(own map[string]json.RawMessage, name string, saved json.RawMessage) map[string]json.RawMessage {
	all := map[string]json.RawMessage{}
	maps.Copy(all, own)
	all[name] = saved
	return all
}

// applyPlainly is what is left of [Rules] without a domain: it gives, confirms and takes away values.
func (s *State) applyPlainly(actions dialog.Actions) {
	for _, a := range actions {
		args := a.Args()
		if len(args) == 0 {
			args = slices.Collect(s.Prompt.Actions.Args(dialog.ActExplicitConfirm))
		}
		for _, arg := range args {
			switch act := a.Act(); {
			case arg.IsBuiltIn():
			case act == dialog.ActInform, act == dialog.ActConfirm && !arg.Value.IsUnset():
				s.setValue(arg.Key, arg.Value, dialog.Score(a))
			case act == dialog.ActDisconfirm:
				s.setValue(arg.Key, without(s.Value(arg.Key), arg.Value, true), dialog.Confidence(s, arg.Key))
			}
		}
	}
}

func (s *State) takeChanges(before, after dialog.State) {
	for key := range before.All() {
		if after.Value(key).IsUnset() {
			s.set(key)
		}
	}
	for key, v := range after.All() {
		if v != before.Value(key) {
			s.setValue(key, v, dialog.Confidence(after, key))
		}
	}
	was := before.Summary()
	for domain, intent := range after.Summary().Intents {
		if intent != was.Intents[domain] {
			s.setIntent(domain, intent)
		}
	}
	s.Requested = after.Summary().Requested
}

// takeRestated finds a value that the user gives again after someone else has taken it away. The tracker still
// has it, and so shows no change: only a run from the start tells whether this turn says it.
func (a adapted[S]) takeRestated(ctx context.Context, st *State, after S, t dialog.Turn) error {
	var lost []ontology.Key
	for key := range after.All() {
		if st.Value(key).IsUnset() {
			lost = append(lost, key)
		}
	}
	if lost == nil {
		return nil
	}
	alone, err := a.own.Update(ctx, a.own.Start(), t)
	for _, key := range lost {
		isRejected := slices.ContainsFunc(slices.Collect(t.Actions.Args(dialog.ActDisconfirm)), func(arg dialog.Arg) bool { return arg.Key == key })
		if err == nil && !isRejected {
			st.setValue(key, alone.Value(key), dialog.Confidence(alone, key))
		}
	}
	return err
}
