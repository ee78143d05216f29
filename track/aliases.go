package track

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/scan"
	"github.com/dialogkit/dialogkit/internal/text/lexicon"
	"github.com/dialogkit/dialogkit/internal/text/words"
	"github.com/dialogkit/dialogkit/ontology"
)

// A sighting is an utterance with the values that it is likely to speak of.
type sighting struct {
	said  *scan.Utterance
	news  []outcome    // values, or items of values, that have just entered the state
	state dialog.State // gold
}

// explains reports whether the domain's own wording accounts for a value.
func (s *sighting) explains(given outcome) bool {
	return slices.ContainsFunc(s.said.Mentions, func(m scan.Mention) bool {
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
func mineAliases(sp *scan.Index, sightings []*sighting) []*alias {
	var puzzles [][]link
	guessed, chosen := map[link]bool{}, map[link]int{}
	phrases := make([][]string, len(sightings))
	for k, s := range sightings {
		phrases[k] = loosePhrases(s.said)
		for _, given := range s.news {
			if start, end, ok := findWording(s.said, given.value); ok && sp.Slots[given.slot].Kind == ontology.KindText {
				chosen[link{given.slot, given.value, s.said.Phrase(start, end)}]++
			} else if !s.explains(given) && len(phrases[k]) > 0 {
				puzzle := make([]link, len(phrases[k]))
				for i, phrase := range phrases[k] {
					puzzle[i] = link{given.slot, given.value, phrase}
					guessed[puzzle[i]] = true
				}
				puzzles = append(puzzles, puzzle)
			}
		}
	}
	fit := fitOf(sp, sightings, phrases, guessed)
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
func fitOf(sp *scan.Index, sightings []*sighting, phrases [][]string, guessed map[link]bool) func(link) float64 {
	seen, agreed := map[string]int{}, map[link]int{}
	for k, s := range sightings {
		held := newsOf(sp, State{}, s.state)
		for _, phrase := range phrases[k] {
			seen[phrase]++
			for _, o := range held {
				if l := (link{o.slot, o.value, phrase}); guessed[l] {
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

func findWording(u *scan.Utterance, v ontology.Value) (start, end int, ok bool) {
	item, _ := v.One()
	return u.Find(item)
}

// loosePhrases lists the short phrases of u that no exact value accounts for.
func loosePhrases(u *scan.Utterance) []string {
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
				phrases = append(phrases, u.Phrase(start, end))
			}
		}
	}
	slices.Sort(phrases)
	return slices.Compact(phrases)
}
