package track

import (
	"context"
	"slices"

	"github.com/dialogkit/dialogkit/internal/ml/tagger"
	"github.com/dialogkit/dialogkit/internal/text/lexicon"
	"github.com/dialogkit/dialogkit/ontology"
)

// memory is what training dialogs say of the slots, and their domains do not.
type memory struct {
	slots                  []slotMemory
	phrases, systemPhrases *lexicon.Lexicon[*alias]
	tagger                 *tagger.Tagger // nil without open text
}

type slotMemory struct {
	Aliases       []*alias `json:"aliases,omitempty"`
	SystemAliases []*alias `json:"system_aliases,omitempty"`
	// Sources are the slots of other domains whose values it has taken over.
	Sources []ontology.Key `json:"sources,omitempty"`
}

// An alias is a phrase that stood for a value.
type alias struct {
	Phrase   string         `json:"phrase"`
	Value    ontology.Value `json:"value"`
	Strength uint8          `json:"strength"`
	slot     int
}

func newMemory(slots []slotMemory, t *tagger.Tagger) *memory {
	m := &memory{slots, lexicon.New[*alias](true), lexicon.New[*alias](false), t}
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

// More turns than these would slow training, and add little.
const mostMined = 10_000

func (l *Learned) remember(ctx context.Context, examples []*example, steps int, seed uint64) (*memory, error) {
	sp := l.spotter
	slots, carried := make([]slotMemory, len(sp.Slots)), map[carry]int{}
	for _, ex := range examples {
		for _, c := range ex.carried {
			if carried[c]++; carried[c] == 2 {
				slots[c.to].Sources = append(slots[c.to].Sources, c.from)
			}
		}
	}
	var user, system []*sighting
	for _, ex := range atMost(examples, mostMined) {
		user, system = append(user, &ex.user), append(system, &ex.system)
	}
	for _, a := range mineAliases(sp, user) {
		slots[a.slot].Aliases = append(slots[a.slot].Aliases, a)
	}
	for _, a := range mineAliases(sp, system) {
		if !a.Value.IsDontCare() {
			slots[a.slot].SystemAliases = append(slots[a.slot].SystemAliases, a)
		}
	}
	t, err := l.trainTagger(ctx, atMost(examples, steps*3/4), steps, seed)
	return newMemory(slots, t), err
}

// atMost takes whole dialogs from all over the corpus, with about so many turns.
func atMost(examples []*example, count int) []*example {
	const scatter, scale = 40_503, 1 << 16 // near the golden ratio, so that any run of dialogs is thinned evenly
	return slices.DeleteFunc(slices.Clone(examples), func(ex *example) bool { return ex.dialog*scatter%scale >= scale*count/len(examples) })
}
