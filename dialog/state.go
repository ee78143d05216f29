package dialog

import (
	"iter"

	"github.com/dialogkit/dialogkit/ontology"
)

// A State is what is known of a dialog so far. [Frame] and [Belief] are ready-made; embed one
// to add fields of your own. A state is not changed once a tracker has returned it, and callers
// do not change what its methods return.
type State interface {
	// Value returns the best value of a slot, or the zero Value.
	Value(ontology.Key) ontology.Value
	// All yields the best value of every slot that is not unset, in a repeatable order.
	All() iter.Seq2[ontology.Key, ontology.Value]
	Summary() Summary
}

// A Summary is what a state knows besides its best values.
type Summary struct {
	Intents    map[string]string            `json:"intents,omitempty"`    // the active intent of each domain that has one
	Requested  []ontology.Key               `json:"requested,omitempty"`  // the slots that the user's last turn asked for
	Candidates map[ontology.Key][]Candidate `json:"candidates,omitempty"` // best first; nil if the state keeps no scores
	Calibrated bool                         `json:"calibrated,omitempty"` // the scores are probabilities
	Pending    Actions                      `json:"pending,omitempty"`    // results from tools that the system has yet to tell
	Goals      []Goal                       `json:"goals,omitempty"`      // nil if the state does not follow them from turn to turn
}

// A Goal is a fact that the user may want told: a requestable slot, or [SlotDefault].
type Goal struct {
	Key       ontology.Key   `json:"slot"`
	Score     float64        `json:"score,omitempty"` // how sure it is that they asked
	Delivered bool           `json:"delivered,omitempty"`
	Value     ontology.Value `json:"value,omitzero"`    // the database's last answer
	Expected  ontology.Value `json:"expected,omitzero"` // what a yes-or-no question proposed
}

// A Candidate is a value that a slot may have. It may be unset.
type Candidate struct {
	Value ontology.Value `json:"value"`
	Score float64        `json:"score"`
}

// A Status says what [Get] found.
type Status uint8

// The statuses.
const (
	Unset    Status = iota // nothing was said
	Filled                 // the slot has the value returned
	DontCare               // any value will do
	Ranged                 // it holds a range: read it through [ontology.Ranges]
	Invalid                // it holds something that the slot refuses
)

func (s Status) String() string {
	return [...]string{"unset", "filled", "don't care", "ranged", "invalid"}[min(s, Invalid)]
}

// Get reads a slot's best value. Unless the status is Filled, the T is its zero value.
func Get[T any](st State, s ontology.Typed[T]) (T, Status) {
	var zero T
	v := st.Value(s.Key())
	switch {
	case v.IsUnset():
		return zero, Unset
	case v.IsDontCare():
		return zero, DontCare
	}
	decoded, err := s.Decode(v)
	switch {
	case err == nil:
		return decoded, Filled
	case v.IsRange() && s.Info().Kind.Ordered() && s.Check(v) == nil:
		return zero, Ranged
	}
	return zero, Invalid
}

// Set returns a copy of f in which a slot has the value v. A value of another type does not compile.
func Set[T any](f Frame, s ontology.Typed[T], v T) Frame { return f.With(s.Key(), s.Encode(v)) }

// GetArg reads the last value that actions of an act give a slot, as [Get] reads a state.
func GetArg[T any](actions Actions, act Act, s ontology.Typed[T]) (T, Status) {
	var given Frame
	for arg := range actions.Args(act) {
		if arg.Key == s.Key() {
			given = given.With(arg.Key, arg.Value)
		}
	}
	return Get(given, s)
}

// Confidence returns the score of a slot's best value, unset included.
// It is 1 where the state keeps no scores.
func Confidence(st State, key ontology.Key) float64 {
	if candidates := st.Summary().Candidates[key]; len(candidates) > 0 {
		return candidates[0].Score
	}
	return 1
}
