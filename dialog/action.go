package dialog

import (
	"slices"
	"strings"

	"github.com/dialogkit/dialogkit/internal/text/words"
	"github.com/dialogkit/dialogkit/ontology"
)

// An Action is one thing that a turn does. Actions are immutable: callers do not change
// what Args returns. An action may also have a method Score() float64; see [Score].
type Action interface {
	Act() Act
	Args() []Arg
}

// An Arg is a slot that an action concerns, with its value if it has one.
type Arg struct {
	Key   ontology.Key   `json:"slot"`
	Value ontology.Value `json:"value,omitzero"`
	Role  Role           `json:"role,omitempty"`
	Text  string         `json:"text,omitempty"` // the value as it was worded
	Span  Span           `json:"span,omitzero"`  // where that wording stands in the turn's text
}

// IsBuiltIn reports whether the argument is a built-in slot, such as [SlotPurpose].
func (a Arg) IsBuiltIn() bool { return strings.HasPrefix(a.Key.Slot, "#") }

// A Role tells apart the arguments of an action that has several sorts. Most need none.
type Role string

// The roles.
const (
	RoleConstraint Role = "constraint" // what a search was, or is to be, narrowed by
	RoleGoal       Role = "goal"       // what is asked for, or its answer
	RoleExpected   Role = "expected"   // the value that a yes-or-no question proposed
	RoleLine       Role = "line"       // a value of the line that the last [SlotLine] started
)

// A Span is a stretch of text, in code points from 0. End is exclusive. The zero Span is none.
type Span struct {
	Start int `json:"start"`
	End   int `json:"end"`
}

// In returns the part of text that s covers.
func (s Span) In(text string) string { return words.Slice(text, s.Start, s.End) }

// action is the ready-made Action.
type action struct {
	act   Act
	args  []Arg
	score float64
}

func (a *action) Act() Act       { return a.act }
func (a *action) Args() []Arg    { return a.args }
func (a *action) Score() float64 { return a.score }
func (a *action) String() string { return Actions{a}.String() }

// NewAction returns an action of any act.
func NewAction(act Act, args ...Arg) Action {
	if len(args) != 1 {
		return &action{act, slices.Clone(args), 1}
	}
	// Most actions have one argument, and so take one allocation.
	a := &struct {
		action
		arg [1]Arg
	}{action{act: act, score: 1}, [1]Arg(args)}
	a.args = a.arg[:]
	return &a.action
}

// FindArg returns the first argument of a for a slot's name, such as [SlotNearest].
func FindArg(a Action, slot string) (Arg, bool) {
	for _, arg := range a.Args() {
		if arg.Key.Slot == slot {
			return arg, true
		}
	}
	return Arg{}, false
}

// Score returns how sure whoever heard a is of it, from 0 to 1. It is 1 for an action
// without a Score method.
func Score(a Action) float64 {
	if scored, ok := a.(interface{ Score() float64 }); ok {
		return scored.Score()
	}
	return 1
}

// WithScore returns the act and arguments of a with that score.
func WithScore(a Action, score float64) Action { return &action{a.Act(), a.Args(), score} }

// Inform gives a slot a value. A value of another type does not compile.
func Inform[T any](s ontology.Typed[T], v T) Action { return withValue(ActInform, s, v) }

// ExplicitConfirm is the system asking whether v is right.
func ExplicitConfirm[T any](s ontology.Typed[T], v T) Action {
	return withValue(ActExplicitConfirm, s, v)
}

// Confirm is the user saying that v is right.
func Confirm[T any](s ontology.Typed[T], v T) Action { return withValue(ActConfirm, s, v) }

// Disconfirm is the user saying that v is wrong.
func Disconfirm[T any](s ontology.Typed[T], v T) Action { return withValue(ActDisconfirm, s, v) }

func withValue[T any](act Act, s ontology.Typed[T], v T) Action {
	return NewAction(act, Arg{Key: s.Key(), Value: s.Encode(v)})
}

// InformDontCare is the user saying that any value will do.
func InformDontCare(s ontology.Slot) Action {
	return NewAction(ActInform, Arg{Key: s.Key(), Value: ontology.DontCare()})
}

// InformIntent is the user choosing an intent of d.
func InformIntent(d ontology.Domain, intent string) Action {
	return NewAction(ActInform, Arg{Key: ontology.Key{Domain: d.Name(), Slot: SlotPurpose}, Value: ontology.Of(intent)})
}

// Request asks the other speaker for a slot's value.
func Request(s ontology.Slot) Action { return NewAction(ActRequest, Arg{Key: s.Key()}) }
