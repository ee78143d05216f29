package track

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/lexicon"
	"github.com/dialogkit/dialogkit/internal/spot"
	"github.com/dialogkit/dialogkit/internal/words"
	"github.com/dialogkit/dialogkit/ontology"
)

// A sighting is an utterance with the values that it is likely to speak of.
type sighting struct {
	said    *spot.Utterance
	phrases []string
	news    []outcome    // values, or items of values, that have just entered the state
	state   dialog.State // gold
}

func newSighting(said *spot.Utterance, news []outcome, state dialog.State) sighting {
	return sighting{said, loosePhrases(said), news, state}
}

// explains reports whether the domain's own wording accounts for a value.
func (s *sighting) explains(given outcome) bool {
	return slices.ContainsFunc(s.said.Mentions, func(m spot.Mention) bool {
		return m.Slot == given.slot && m.Value == given.value && m.IsFirm()
	})
}

// A link is a guess that a phrase gives a slot a value.
type link struct {
	slot   int
	value  ontology.Value
	phrase string
}

// A phrase must go with its value at least this often, after smoothing, to be an alias.
const leastFit = 0.4

// mineAliases links each value that was given without any known wording to the phrase of its
// utterance that best predicts it over all sightings. Open text is an alias of itself.
func mineAliases(sp *spot.Spotter, sightings []*sighting) []*alias {
	var puzzles [][]link
	guessed, chosen := map[string][]link{}, map[link]int{}
	for _, s := range sightings {
		for _, given := range s.news {
			if start, end, ok := findWording(s.said, given.value); ok && sp.Slots[given.slot].Kind == ontology.KindText {
				chosen[link{given.slot, given.value, joinTokens(s.said.Tokens[start:end])}]++
			} else if !s.explains(given) && len(s.phrases) > 0 {
				puzzle := make([]link, len(s.phrases))
				for i, phrase := range s.phrases {
					if puzzle[i] = (link{given.slot, given.value, phrase}); !slices.Contains(guessed[phrase], puzzle[i]) {
						guessed[phrase] = append(guessed[phrase], puzzle[i])
					}
				}
				puzzles = append(puzzles, puzzle)
			}
		}
	}
	fit := fitOf(sp, sightings, guessed)
	for _, puzzle := range puzzles {
		l := slices.MaxFunc(puzzle, func(a, b link) int {
			// Of equally good phrases, fewer and longer words carry over better.
			return cmp.Or(cmp.Compare(fit(a), fit(b)), cmp.Compare(strings.Count(b.phrase, " "), strings.Count(a.phrase, " ")), cmp.Compare(len(a.phrase), len(b.phrase)))
		})
		if fit(l) >= leastFit {
			chosen[l]++
		}
	}
	var aliases []*alias
	for _, l := range slices.SortedFunc(maps.Keys(chosen), link.compare) {
		aliases = append(aliases, &alias{l.phrase, l.value, uint8(min(chosen[l], 3)), l.slot})
	}
	return aliases
}

// fitOf counts how often each guessed link's value held when its phrase was said.
func fitOf(sp *spot.Spotter, sightings []*sighting, guessed map[string][]link) func(link) float64 {
	seen, agreed := map[string]int{}, map[link]int{}
	for _, s := range sightings {
		for _, phrase := range s.phrases {
			seen[phrase]++
			for _, l := range guessed[phrase] {
				if holds(valueOf(s.state, &sp.Slots[l.slot]), l.value) {
					agreed[l]++
				}
			}
		}
	}
	return func(l link) float64 { return float64(agreed[l]) / float64(seen[l.phrase]+1) }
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
