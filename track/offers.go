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
	// Doubt is the probability that the system's words were misread. It is 0 for a value from its actions.
	Doubt float64 `json:"doubt,omitempty"`
}

const oldestOffer = 3

func (s *State) noteOffers(l *Learned, actions dialog.Actions) {
	sp := l.spotter
	s.Offers = slices.Clone(s.Offers)
	for i := range s.Offers {
		s.Offers[i].Age = min(s.Offers[i].Age+1, oldestOffer)
	}
	for _, a := range actions {
		for _, arg := range a.Args() {
			slot, known := sp.Place(arg.Key)
			_, single := arg.Value.One()
			if known && single && a.Act() != dialog.ActRequest && arg.Role != dialog.RoleConstraint && !arg.IsBuiltIn() && sp.Slots[slot].Accepts(arg.Value) {
				s.addOffer(Offer{Key: arg.Key, Value: l.spell(slot, arg.Value), Act: a.Act(), Doubt: 1 - dialog.Score(a)})
			}
		}
	}
}

// addOffer replaces the slot's last offer, unless the new one is a mere guess beside it.
func (s *State) addOffer(o Offer) {
	at := slices.IndexFunc(s.Offers, func(earlier Offer) bool { return earlier.Key == o.Key })
	switch {
	case at < 0:
		s.Offers = append(s.Offers, o)
	case o.Doubt <= s.Offers[at].Doubt+0.5:
		s.Offers = append(slices.Delete(s.Offers, at, at+1), o)
	}
}

// doubtOf describes how sure the reading of a system's value is. It is 0 for a value that was given.
func doubtOf(doubt float64) linear.Feature {
	if doubt == 0 {
		return 0
	}
	return linear.Hash("doubt").With(level(doubt, 0.1, 0.4, 0.7))
}

// findEchoes notes where the user repeats open text that the system has said.
func (b *board) findEchoes(i int, s *scan.Slot) {
	if s.Kind != ontology.KindText || b.revision < 2 {
		return
	}
	for k := range b.proposals {
		p := &b.proposals[k]
		if p.prompted == 0 {
			continue
		}
		if start, end, found := findWording(b.user, p.value); found {
			p.echoed, p.span = true, &scan.Mention{Slot: i, Value: p.value, Start: start, End: end}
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
				p.prompted, p.doubt = linear.Hash(string(o.Act)).With(linear.Hash("earlier")), doubtOf(o.Doubt)
			}
		}
	}
	if b.traits == nil || s.IsIntent() || s.Multi {
		return
	}
	for _, other := range b.others {
		from := &b.spotter.Slots[other.slot]
		akin := sharedWords(b.profiles[other.slot], b.profiles[i]) > 0
		if from.Key.Domain != s.Key.Domain && (akin || !b.isNew && b.memory.slots[i].hasSource(from.Key)) && other.value != b.current && s.Accepts(other.value) {
			if p := b.proposal(b.spell(i, other.value)); p.carried == nil || akin {
				p.carried = from
			}
		}
	}
}
