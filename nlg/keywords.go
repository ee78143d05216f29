package nlg

import (
	"maps"
	"slices"
	"unicode"
	"unicode/utf8"

	"github.com/dialogkit/dialogkit/ontology"
)

func wordCounts(samples []sample, chosen func(sample) bool) (counts map[string]float64, total float64) {
	counts = map[string]float64{}
	for _, s := range samples {
		if !chosen(s) {
			continue
		}
		total++
		for i, word := range s.plain {
			if first, _ := utf8.DecodeRuneInString(word); unicode.IsLetter(first) && len(word) > 1 && !slices.Contains(s.plain[:i], word) {
				counts[word]++
			}
		}
	}
	return counts, max(total, 1)
}

// keywordsOf picks words until they cover the sentences that take a stance on a slot. Each must be
// rare without the slot, also where the same stance is taken on another: "care" names no slot.
func keywordsOf(key ontology.Key, samples []sample) []string {
	keywords, taken := []string{}, [stances]bool{}
	stands := func(s sample) bool {
		return slices.ContainsFunc(s.items, func(it item) bool { return it.key == key && it.stance != verbatim })
	}
	for _, s := range samples {
		for _, it := range s.items {
			taken[it.stance] = taken[it.stance] || it.key == key && it.stance != verbatim
		}
	}
	all, total := wordCounts(samples, stands)
	others, otherTotal := wordCounts(samples, func(s sample) bool { return !s.has(key) })
	alike, alikeTotal := wordCounts(samples, func(s sample) bool {
		return !s.has(key) && slices.ContainsFunc(s.items, func(it item) bool { return taken[it.stance] })
	})
	for {
		left, _ := wordCounts(samples, func(s sample) bool {
			return stands(s) && !slices.ContainsFunc(s.plain, func(word string) bool { return slices.Contains(keywords, word) })
		})
		best, most := "", leastCoverGain
		for _, word := range slices.Sorted(maps.Keys(left)) {
			elsewhere := max(others[word]/otherTotal, alike[word]/alikeTotal)
			if gain := left[word]/total - 2*elsewhere; gain > most && all[word]/total >= keywordOdds*elsewhere && (all[word] > 1 || total < 4) {
				best, most = word, gain
			}
		}
		if best == "" {
			return keywords
		}
		keywords = append(keywords, best)
	}
}

func boundWords(samples []sample) map[string][]ontology.Key {
	all, total := wordCounts(samples, func(sample) bool { return true })
	keys, bound := map[ontology.Key]bool{}, map[string][]ontology.Key{}
	for _, s := range samples {
		for _, it := range s.items {
			keys[it.key] = true
		}
	}
	for _, key := range slices.SortedFunc(maps.Keys(keys), ontology.Key.Compare) {
		with, count := wordCounts(samples, func(s sample) bool { return s.has(key) })
		for word, n := range with {
			// By chance the word would have come at least four times without the slot.
			if expected := all[word] * (1 - count/total); expected >= 4 && all[word]-n <= 0.1*expected {
				bound[word] = append(bound[word], key)
			}
		}
	}
	return bound
}
