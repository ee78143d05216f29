package track

import (
	"slices"

	"github.com/dialogkit/dialogkit/internal/lexicon"
	"github.com/dialogkit/dialogkit/internal/spot"
	"github.com/dialogkit/dialogkit/ontology"
)

// memory is the wording that training dialogs have and the domain lacks.
type memory struct {
	slots                  []slotMemory
	phrases, systemPhrases *lexicon.Lexicon[*alias]
}

type slotMemory struct {
	Aliases       []*alias `json:"aliases,omitempty"`
	SystemAliases []*alias `json:"system_aliases,omitempty"`
	// Leads are the words that came just before open text, in order. "" is the start of a turn.
	Leads []string `json:"leads,omitempty"`
}

// An alias is a phrase that stood for a value.
type alias struct {
	Phrase   string         `json:"phrase"`
	Value    ontology.Value `json:"value"`
	Strength uint8          `json:"strength"`
	slot     int
}

func newMemory(slots []slotMemory) *memory {
	m := &memory{slots, lexicon.New[*alias](true), lexicon.New[*alias](false)}
	for i, s := range slots {
		for _, a := range s.Aliases {
			a.slot = i
			m.phrases.Add(a.Phrase, a)
		}
		for _, a := range s.SystemAliases {
			a.slot = i
			m.systemPhrases.Add(a.Phrase, a)
		}
	}
	return m
}

func (m *memory) leadsTo(slot int, word string) bool {
	_, found := slices.BinarySearch(m.slots[slot].Leads, word)
	return found
}

func remember(sp *spot.Spotter, examples []*example) *memory {
	slots := make([]slotMemory, len(sp.Slots))
	user, system := make([]*sighting, len(examples)), make([]*sighting, len(examples))
	for i, ex := range examples {
		user[i], system[i] = &ex.user, &ex.system
		for _, given := range ex.user.news {
			if start, _, ok := findWording(ex.user.said, given.value); ok && sp.Slots[given.slot].Kind == ontology.KindText {
				slots[given.slot].Leads = append(slots[given.slot].Leads, wordBefore(ex.user.said, start))
			}
		}
	}
	for _, a := range mineAliases(sp, user) {
		slots[a.slot].Aliases = append(slots[a.slot].Aliases, a)
	}
	for _, a := range mineAliases(sp, system) {
		if !a.Value.IsDontCare() {
			slots[a.slot].SystemAliases = append(slots[a.slot].SystemAliases, a)
		}
	}
	for i := range slots {
		slices.Sort(slots[i].Leads)
		slots[i].Leads = slices.Compact(slots[i].Leads)
	}
	return newMemory(slots)
}
