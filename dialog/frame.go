package dialog

import (
	"iter"
	"maps"
	"slices"

	"github.com/dialogkit/dialogkit/ontology"
)

// A Frame is a State with one value a slot. The zero Frame is empty.
//
// Frame and Belief have no JSON methods on purpose: a state that embeds one would inherit
// them and lose its own fields.
type Frame struct {
	Values    map[ontology.Key]ontology.Value `json:"values,omitempty"`
	Intents   map[string]string               `json:"intents,omitempty"` // by domain
	Requested []ontology.Key                  `json:"requested,omitempty"`
}

// FrameOf returns a copy of the best values, intents and requests of any state.
func FrameOf(st State) Frame {
	summary := st.Summary()
	f := Frame{Intents: maps.Clone(summary.Intents), Requested: slices.Clone(summary.Requested)}
	for key, v := range st.All() {
		if f.Values == nil {
			f.Values = map[ontology.Key]ontology.Value{}
		}
		f.Values[key] = v
	}
	return f
}

// With returns a copy of f in which a slot has the value v. The zero Value unsets it.
func (f Frame) With(key ontology.Key, v ontology.Value) Frame {
	f.Values = withEntry(f.Values, key, v)
	return f
}

// WithIntent returns a copy of f in which a domain has that active intent, or none if it is "".
func (f Frame) WithIntent(domain, intent string) Frame {
	f.Intents = withEntry(f.Intents, domain, intent)
	return f
}

// withEntry keeps no zero values and no empty map, so that equal frames are deeply equal.
func withEntry[K, V comparable](m map[K]V, key K, v V) map[K]V {
	if m[key] == v {
		return m
	}
	changed := make(map[K]V, len(m)+1)
	maps.Copy(changed, m)
	if changed[key] = v; v == *new(V) {
		delete(changed, key)
	}
	if len(changed) == 0 {
		return nil
	}
	return changed
}

// Value implements [State].
func (f Frame) Value(key ontology.Key) ontology.Value { return f.Values[key] }

// All implements [State]. It yields in the order of the keys.
func (f Frame) All() iter.Seq2[ontology.Key, ontology.Value] { return allSet(f.Values, f.Value) }

// Summary implements [State].
func (f Frame) Summary() Summary { return Summary{Intents: f.Intents, Requested: f.Requested} }

// A Belief is a State with scored candidates for each slot. The zero Belief is empty.
type Belief struct {
	// Candidates are listed best first, and the first is the slot's value.
	Candidates map[ontology.Key][]Candidate `json:"candidates,omitempty"`
	// Calibrated says that the scores are probabilities. Those of a slot then sum to at most 1.
	Calibrated bool              `json:"calibrated,omitempty"`
	Intents    map[string]string `json:"intents,omitempty"` // by domain
	Requested  []ontology.Key    `json:"requested,omitempty"`
}

// Value implements [State].
func (b Belief) Value(key ontology.Key) ontology.Value {
	if candidates := b.Candidates[key]; len(candidates) > 0 {
		return candidates[0].Value
	}
	return ontology.Value{}
}

// All implements [State]. It yields in the order of the keys.
func (b Belief) All() iter.Seq2[ontology.Key, ontology.Value] { return allSet(b.Candidates, b.Value) }

// Summary implements [State].
func (b Belief) Summary() Summary {
	return Summary{Intents: b.Intents, Requested: b.Requested, Candidates: b.Candidates, Calibrated: b.Calibrated}
}

func allSet[V any](slots map[ontology.Key]V, value func(ontology.Key) ontology.Value) iter.Seq2[ontology.Key, ontology.Value] {
	return func(yield func(ontology.Key, ontology.Value) bool) {
		keys := make([]ontology.Key, 0, 8) // most states fit, and need no allocation
		for key := range slots {
			keys = append(keys, key)
		}
		slices.SortFunc(keys, ontology.Key.Compare)
		for _, key := range keys {
			if v := value(key); !v.IsUnset() && !yield(key, v) {
				return
			}
		}
	}
}
