package track

import (
	"slices"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/ml/linear"
	"github.com/dialogkit/dialogkit/internal/scan"
	"github.com/dialogkit/dialogkit/ontology"
)

// An Offer is a value that the system has put forward.
type Offer struct {
	Key   ontology.Key   `json:"slot"`
	Value ontology.Value `json:"value"`
	Act   dialog.Act     `json:"act"`
	Age   int            `json:"age,omitempty"` // in turns of the system, up to 3
}

const oldestOffer = 3

func (s *State) noteOffers(sp *scan.Index, t dialog.Turn) {
	if t.Speaker != dialog.System {
		return
	}
	s.Offers = slices.Clone(s.Offers)
	for i := range s.Offers {
		s.Offers[i].Age = min(s.Offers[i].Age+1, oldestOffer)
	}
	for _, a := range t.Actions {
		for _, arg := range a.Args() {
			slot, known := sp.Place(arg.Key)
			_, single := arg.Value.One()
			if known && single && a.Act() != dialog.ActRequest && arg.Role != dialog.RoleConstraint && !arg.IsBuiltIn() && sp.Slots[slot].Accepts(arg.Value) {
				s.Offers = append(slices.DeleteFunc(s.Offers, func(o Offer) bool { return o.Key == arg.Key }), Offer{arg.Key, arg.Value, a.Act(), 0})
			}
		}
	}
}

// knownValues appends what another domain could take over: the state's values, and else the system's offers.
func (s *State) knownValues(dst []outcome, sp *scan.Index) []outcome {
	add := func(key ontology.Key, v ontology.Value) {
		slot, declared := sp.Place(key)
		if _, single := v.One(); declared && single {
			dst = append(dst, outcome{slot, assign, v})
		}
	}
	for key, v := range s.All() {
		add(key, v)
	}
	for _, o := range s.Offers {
		if s.Value(o.Key).IsUnset() {
			add(o.Key, o.Value)
		}
	}
	return dst
}

// proposeEarlier adds the system's earlier offer, and the values of those slots in other domains
// that have fed this one in training, or that have a word of its name.
func (b *board) proposeEarlier(i int, s *scan.Slot) {
	for _, o := range b.state.Offers {
		if o.Key == s.Key && o.Age > 0 && o.Value != b.current && s.Accepts(o.Value) {
			if p := b.proposal(o.Value); p.prompted == 0 {
				p.prompted = linear.Hash(string(o.Act)).With(linear.Hash("earlier"))
			}
		}
	}
	if b.traits == nil || s.IsIntent() || s.Multi {
		return
	}
	for _, other := range b.others {
		from := &b.spotter.Slots[other.slot]
		akin := sharedWords(b.memory.profiles[other.slot], b.memory.profiles[i]) > 0
		if from.Key.Domain != s.Key.Domain && (akin || !b.isNew && b.memory.slots[i].hasSource(from.Key)) && other.value != b.current && s.Accepts(other.value) {
			if p := b.proposal(other.value); p.carried == nil || akin {
				p.carried = from
			}
		}
	}
}
