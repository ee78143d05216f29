package dialog

import (
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/dialogkit/dialogkit/internal/file/textio"
)

// Actions are the actions of a turn, in order. An Action of your own type comes back from
// JSON as the ready-made one, with the same act, arguments and score.
type Actions []Action

// Has reports whether any action has that act.
func (as Actions) Has(act Act) bool {
	return slices.ContainsFunc(as, func(a Action) bool { return a.Act() == act })
}

// Find returns the first action that has that act, or nil.
func (as Actions) Find(act Act) Action {
	if i := slices.IndexFunc(as, func(a Action) bool { return a.Act() == act }); i >= 0 {
		return as[i]
	}
	return nil
}

// Args yields the arguments of every action that has one of acts.
func (as Actions) Args(acts ...Act) iter.Seq[Arg] {
	return func(yield func(Arg) bool) {
		for _, a := range as {
			if !slices.Contains(acts, a.Act()) {
				continue
			}
			for _, arg := range a.Args() {
				if !yield(arg) {
					return
				}
			}
		}
	}
}

// Equal compares acts, arguments and scores, whatever types implement the actions.
func (as Actions) Equal(other Actions) bool {
	return slices.EqualFunc(as, other, func(a, b Action) bool {
		return a.Act() == b.Act() && slices.Equal(a.Args(), b.Args()) && Score(a) == Score(b)
	})
}

// String is for people to read: inform(restaurant/food=thai) request(restaurant/phone).
func (as Actions) String() string {
	parts := make([]string, len(as))
	for i, a := range as {
		args := make([]string, len(a.Args()))
		for j, arg := range a.Args() {
			if args[j] = arg.Key.String(); !arg.Value.IsUnset() {
				args[j] += "=" + arg.Value.String()
			}
		}
		parts[i] = fmt.Sprintf("%s(%s)", a.Act(), strings.Join(args, "; "))
	}
	return strings.Join(parts, " ")
}

type storedAction struct {
	Act   Act      `json:"act"`
	Args  []Arg    `json:"args,omitempty"`
	Score *float64 `json:"score,omitempty"`
}

// MarshalJSON implements [encoding/json.Marshaler].
func (as Actions) MarshalJSON() ([]byte, error) {
	if err := as.check(); err != nil {
		return nil, err
	}
	stored := make([]storedAction, len(as))
	for i, a := range as {
		stored[i] = storedAction{Act: a.Act(), Args: a.Args()}
		if score := Score(a); score != 1 {
			stored[i].Score = &score
		}
	}
	return textio.Marshal(stored)
}

// UnmarshalJSON implements [encoding/json.Unmarshaler].
func (as *Actions) UnmarshalJSON(data []byte) error {
	var stored []storedAction
	if err := textio.Strict(data, &stored); err != nil {
		return fmt.Errorf("actions: %w", textio.Reword(err))
	}
	var read Actions
	for _, s := range stored {
		a := &action{s.Act, s.Args, 1}
		if s.Score != nil {
			a.score = *s.Score
		}
		read = append(read, a)
	}
	if err := read.check(); err != nil {
		return err
	}
	*as = read
	return nil
}

func (as Actions) check() error {
	for i, a := range as {
		if err := checkAction(a); err != nil {
			return fmt.Errorf("actions[%d]: %w", i, err)
		}
	}
	return nil
}

func checkAction(a Action) error {
	own, ok := a.(*action)
	if !ok && a != nil {
		own = &action{a.Act(), a.Args(), Score(a)}
	}
	if own == nil || own.act == "" {
		return errors.New("the action has no act")
	}
	if !isProbability(own.score) {
		return fmt.Errorf("the score is %v; expected 0 to 1", own.score)
	}
	for i := range own.args {
		arg := &own.args[i]
		if arg.Key.Slot == "" {
			return errors.New("an argument names no slot")
		}
		if arg.Span.Start < 0 || arg.Span.End < arg.Span.Start {
			return fmt.Errorf("slot %s: the span runs from %d to %d", arg.Key, arg.Span.Start, arg.Span.End)
		}
	}
	return nil
}

// isProbability is false for NaN.
func isProbability(p float64) bool { return p >= 0 && p <= 1 }
