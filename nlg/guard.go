package nlg

import (
	"context"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/dialogkit/dialogkit/internal/ml/linear"
	"github.com/dialogkit/dialogkit/ontology"
)

// A guard reads a delexicalised sentence back, and says whether it means what it should and no more.
// It picks the sentences to learn from, and has the last word on those that are generated.
type guard struct {
	// Keywords name a slot whose value does not stand in the text, as "kids" does for kids_allowed.
	Keywords map[ontology.Key][]string `json:"keywords"`
	// Stances tells from the words around a keyword what is said of its slot.
	Stances *linear.Matrix `json:"stances"`
	// Values are those of training. Outside a placeholder, one would be an invention.
	Values map[string]bool `json:"values"`
	// Bound are the words that come only with certain slots.
	Bound map[string][]ontology.Key `json:"bound"`
}

// A sample is a training sentence, delexicalised.
type sample struct {
	meaning
	speaker       linear.Feature
	tokens, plain []string
}

const (
	// Keywords this close belong to one mention: "family friendly".
	mentionReach   = 3
	longestValue   = 8 // in tokens; a longer one is not guarded against
	leastSureness  = 0.9
	keywordOdds    = 5
	leastCoverGain = 0.02
)

func newGuard(ctx context.Context, samples []sample, values map[ontology.Key]map[string]int, seed uint64) (*guard, error) {
	g := &guard{Keywords: map[ontology.Key][]string{}, Values: guardedValues(values, samples), Bound: boundWords(samples)}
	type mention struct {
		features []linear.Feature
		stance   stance
	}
	var cases []mention
	for _, s := range samples {
		for _, it := range s.items {
			if _, known := g.Keywords[it.key]; !known && it.stance != verbatim {
				g.Keywords[it.key] = keywordsOf(it.key, samples)
			}
		}
		g.eachMention(s.meaning, s.plain, func(it item, at int) bool {
			if at >= 0 {
				cases = append(cases, mention{around(it, s.plain, at), it.stance})
			}
			return true
		})
	}
	trainer := linear.NewMatrixTrainer(int(stances), linear.Settings{Epochs: linear.EpochsFor(len(cases), 30_000, 3, 60), Rate: 0.3, Damping: 0.3, Prune: 0.01, Seed: seed})
	var err error
	g.Stances, err = trainer.Run(ctx, len(cases), func(i int) {
		var gradient [stances]float32
		for k, p := range stanceChances(trainer, cases[i].features) {
			gradient[k] = float32(p)
		}
		gradient[cases[i].stance]--
		trainer.Step(cases[i].features, gradient[:], allStances)
	})
	return g, err
}

// guardedValues leaves out those that are ordinary words as well: a slot's only value, a single
// character, or one that stands ten times as often without being meant, like a cafe called Range.
func guardedValues(values map[ontology.Key]map[string]int, samples []sample) map[string]bool {
	meant, guarded := map[string]int{}, map[string]bool{}
	for _, own := range values {
		for text, count := range own {
			if len(own) > 1 && utf8.RuneCountInString(text) > 1 {
				meant[strings.Join(bareAll(split(text)), " ")] += count
			}
		}
	}
	plain, _ := wordCounts(samples, func(sample) bool { return true })
	for phrase, count := range meant {
		if plain[phrase] < 10*float64(count) {
			guarded[phrase] = true
		}
	}
	return guarded
}

var allStances = []int32{0, 1, 2, 3, 4, 5}

func stanceChances(weights linear.Scorer, features []linear.Feature) (chances [stances]float64) {
	var scores [stances]float32
	weights.Add(scores[:], features, allStances)
	for k, score := range scores {
		chances[k] = float64(score)
	}
	linear.Softmax(chances[:])
	return chances
}

func around(it item, plain []string, at int) []linear.Feature {
	slot := linear.Hash(it.key.String())
	features := []linear.Feature{slot, slot.With(linear.Hash(string(it.act))), linear.Hash(string(it.act)), slot.With(linear.Hash(plain[at]))}
	for _, step := range []int{-1, 1} {
		for distance := 1; distance <= 8-3*step; distance++ {
			k := at + step*distance
			if k < 0 || k >= len(plain) || plain[k] == "." || plain[k] == "。" {
				break
			}
			f := linear.Hash(plain[k]).If(step > 0).If(distance <= 4)
			features = append(features, f, slot.With(f))
		}
	}
	return features
}

func (g *guard) allows(m meaning, word string) bool {
	return !slices.ContainsFunc(g.Bound[word], func(key ontology.Key) bool { return !m.has(key) })
}

func (g *guard) mentions(key ontology.Key, plain []string) (starts []int) {
	last := -mentionReach - 1
	for at, word := range plain {
		if slices.Contains(g.Keywords[key], word) {
			if at-last > mentionReach {
				starts = append(starts, at)
			}
			last = at
		}
	}
	return starts
}

// eachMention visits each item that needs a keyword with where that stands, or with -1. It stops at false.
func (g *guard) eachMention(m meaning, plain []string, visit func(it item, at int) bool) bool {
	used := map[ontology.Key]int{}
	for _, it := range m.items {
		if it.stance == verbatim || len(g.Keywords[it.key]) == 0 {
			continue
		}
		at, starts := -1, g.mentions(it.key, plain)
		if used[it.key]++; used[it.key] <= len(starts) {
			at = starts[used[it.key]-1]
		}
		if !visit(it, at) {
			return false
		}
	}
	return true
}

func (g *guard) passes(m meaning, plain []string) bool {
	for at, word := range plain {
		if !isPlaceholder(word) && (strings.ContainsFunc(word, unicode.IsDigit) || !g.allows(m, word)) {
			return false
		}
		for end := at + 1; end <= min(at+longestValue, len(plain)); end++ {
			if g.Values[strings.Join(plain[at:end], " ")] {
				return false
			}
		}
	}
	return g.eachMention(m, plain, func(it item, at int) bool {
		said := len(slices.DeleteFunc(slices.Clone(m.items), func(other item) bool { return other.key != it.key }))
		least, twice := leastSureness, (it.stance == affirmed || it.stance == denied) && len(g.mentions(it.key, plain)) > said
		if it.stance == asked || it.stance == unknown {
			least = 0.5 // the act says as much
		}
		return at >= 0 && !twice && stanceChances(g.Stances, around(it, plain, at))[it.stance] >= least
	})
}
