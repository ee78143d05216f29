package metrics

import (
	"errors"
	"slices"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/ontology"
)

// A StatePair is one scored turn.
type StatePair struct {
	Gold, Predicted dialog.State
	// Alternatives are further wordings of a gold value, each as right as the first.
	Alternatives map[ontology.Key][]string
	// Domains limits the scoring to these domains. Empty means all.
	Domains []string
}

// A Mistake is a slot whose predicted value is wrong. Either value may be unset.
type Mistake struct {
	Key       ontology.Key   `json:"slot"`
	Gold      ontology.Value `json:"gold"`
	Predicted ontology.Value `json:"predicted"`
}

// Mistakes lists the slots that cost p its joint goal, in the order of their keys.
// The order of a value's items does not matter.
func (p StatePair) Mistakes() []Mistake {
	if p.check() != nil {
		return nil
	}
	var wrong []Mistake
	for _, key := range p.keys() {
		if gold, predicted := p.values(key); gold.Sorted() != predicted.Sorted() {
			wrong = append(wrong, Mistake{key, gold, predicted})
		}
	}
	return wrong
}

func (p StatePair) check() error {
	switch {
	case isNil(p.Gold):
		return errors.New("the gold state is nil")
	case isNil(p.Predicted):
		return errors.New("the predicted state is nil")
	}
	return nil
}

// isNil also knows the State of an unlabelled turn, a nil *Frame.
func isNil(st dialog.State) bool {
	frame, isFrame := st.(*dialog.Frame)
	return st == nil || isFrame && frame == nil
}

func (p StatePair) scores(domain string) bool {
	return len(p.Domains) == 0 || slices.Contains(p.Domains, domain)
}

// keys lists the scored slots that either state has set.
func (p StatePair) keys() []ontology.Key {
	keys := make([]ontology.Key, 0, 8)
	for _, st := range []dialog.State{p.Gold, p.Predicted} {
		for key := range st.All() {
			keys = append(keys, key)
		}
	}
	return p.scoredSet(keys)
}

// scoredSet filters, sorts and compacts keys in place.
func (p StatePair) scoredSet(keys []ontology.Key) []ontology.Key {
	keys = slices.DeleteFunc(keys, func(key ontology.Key) bool { return !p.scores(key.Domain) })
	slices.SortFunc(keys, ontology.Key.Compare)
	return slices.Compact(keys)
}

// values gives an alternative wording the gold one, so that the two compare equal.
func (p StatePair) values(key ontology.Key) (gold, predicted ontology.Value) {
	gold, predicted = p.Gold.Value(key), p.Predicted.Value(key)
	if !gold.IsUnset() && p.isAlternative(key, predicted) {
		return gold, gold
	}
	return gold, predicted
}

func (p StatePair) isAlternative(key ontology.Key, v ontology.Value) bool {
	item, single := v.One()
	return single && slices.Contains(p.Alternatives[key], item)
}

// accepts reports whether v would be a right prediction.
func (p StatePair) accepts(key ontology.Key, v ontology.Value) bool {
	gold := p.Gold.Value(key)
	return gold.Sorted() == v.Sorted() || !gold.IsUnset() && p.isAlternative(key, v)
}
