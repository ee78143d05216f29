package track

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/dialogkit/dialogkit/internal/lexicon"
	"github.com/dialogkit/dialogkit/internal/spot"
	"github.com/dialogkit/dialogkit/internal/words"
	"github.com/dialogkit/dialogkit/ontology"
)

// memory is the wording that training dialogs have and the domain lacks.
type memory struct {
	slots   []slotMemory
	phrases *lexicon.Lexicon[*alias]
}

type slotMemory struct {
	Aliases []*alias `json:"aliases,omitempty"`
	// Leads are the words that came just before open text, in order. "" is the start of a turn.
	Leads []string `json:"leads,omitempty"`
}

// An alias is a phrase by which users gave a value.
type alias struct {
	Phrase   string         `json:"phrase"`
	Value    ontology.Value `json:"value"`
	Strength uint8          `json:"strength"`
	slot     int
}

func newMemory(slots []slotMemory) *memory {
	m := &memory{slots, lexicon.New[*alias](true)}
	for i, s := range slots {
		for _, a := range s.Aliases {
			a.slot = i
			m.phrases.Add(a.Phrase, a)
		}
	}
	return m
}

func (m *memory) leadsTo(slot int, word string) bool {
	_, found := slices.BinarySearch(m.slots[slot].Leads, word)
	return found
}

// A link is a guess that a phrase gives a slot a value.
type link struct {
	slot   int
	value  ontology.Value
	phrase string
}

// remember mines examples for wording. A value that a turn gave without any known wording is
// linked to the turn's phrase that best predicts it over all examples.
func remember(sp *spot.Spotter, examples []*example) *memory {
	slots := make([]slotMemory, len(sp.Slots))
	var puzzles [][]link
	guessed := map[string][]link{}
	chosen := map[link]int{}
	for _, ex := range examples {
		for _, given := range ex.given {
			if start, end, ok := findWording(ex.said, given.value); ok && sp.Slots[given.slot].Kind == ontology.KindText {
				slots[given.slot].Leads = append(slots[given.slot].Leads, wordBefore(ex.said, start))
				chosen[link{given.slot, given.value, joinTokens(ex.said.Tokens[start:end])}]++
			} else if !ex.mentions(given) && len(ex.phrases) > 0 {
				puzzle := make([]link, len(ex.phrases))
				for i, phrase := range ex.phrases {
					if puzzle[i] = (link{given.slot, given.value, phrase}); !slices.Contains(guessed[phrase], puzzle[i]) {
						guessed[phrase] = append(guessed[phrase], puzzle[i])
					}
				}
				puzzles = append(puzzles, puzzle)
			}
		}
	}
	seen, agreed := map[string]int{}, map[link]int{}
	for _, ex := range examples {
		for _, phrase := range ex.phrases {
			seen[phrase]++
			for _, l := range guessed[phrase] {
				if holds(valueOf(ex.after, &sp.Slots[l.slot]), l.value) {
					agreed[l]++
				}
			}
		}
	}
	for _, puzzle := range puzzles {
		fit := func(l link) float64 { return float64(agreed[l]) / (float64(seen[l.phrase]) + 1) }
		l := slices.MaxFunc(puzzle, func(a, b link) int {
			return cmp.Or(cmp.Compare(fit(a), fit(b)), cmp.Compare(strings.Count(b.phrase, " "), strings.Count(a.phrase, " ")), cmp.Compare(len(a.phrase), len(b.phrase)))
		})
		if fit(l) >= 0.4 {
			chosen[l]++
		}
	}
	for _, l := range slices.SortedFunc(maps.Keys(chosen), link.compare) {
		slots[l.slot].Aliases = append(slots[l.slot].Aliases, &alias{Phrase: l.phrase, Value: l.value, Strength: uint8(min(chosen[l], 3))})
	}
	for i := range slots {
		slices.Sort(slots[i].Leads)
		slots[i].Leads = slices.Compact(slots[i].Leads)
	}
	return newMemory(slots)
}

func (l link) compare(other link) int {
	return cmp.Or(cmp.Compare(l.slot, other.slot), strings.Compare(l.phrase, other.phrase), slices.Compare(l.value.Items(), other.value.Items()))
}

func holds(v, part ontology.Value) bool {
	item, single := part.One()
	return v == part || single && slices.Contains(v.Items(), item)
}

func findWording(u *spot.Utterance, v ontology.Value) (start, end int, ok bool) {
	item, _ := v.One()
	wanted := words.Split(nil, item)
	for start = 0; len(wanted) > 0 && start+len(wanted) <= len(u.Tokens); start++ {
		if slices.EqualFunc(u.Tokens[start:start+len(wanted)], wanted, func(a, b words.Token) bool { return a.Text == b.Text }) {
			return start, start + len(wanted), true
		}
	}
	return 0, 0, false
}

func joinTokens(tokens []words.Token) string {
	texts := make([]string, len(tokens))
	for i, t := range tokens {
		texts[i] = t.Text
	}
	return strings.Join(texts, " ")
}

// loosePhrases lists the short phrases of u that no exact value accounts for.
func loosePhrases(u *spot.Utterance) []string {
	var phrases []string
	for start, t := range u.Tokens[:min(len(u.Tokens), maxBagTokens)] {
		shortest, longest := 1, 2
		if t.Class == words.Character {
			shortest, longest = 2, 4
		}
		for end := start + 1; end <= min(start+longest, len(u.Tokens)); end++ {
			if m := u.Notes[end-1].Mention; u.Tokens[end-1].Class == words.Mark || m != nil && !m.IsName() && m.Quality == lexicon.Exact {
				break
			}
			if end-start >= shortest {
				phrases = append(phrases, joinTokens(u.Tokens[start:end]))
			}
		}
	}
	slices.Sort(phrases)
	return slices.Compact(phrases)
}
