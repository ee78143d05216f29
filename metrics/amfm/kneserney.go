package amfm

import "math"

// neverLog stands for the logarithm of 0, as in other ARPA files.
const neverLog = -99

// kneserNey counts a lower order's n-gram once for each word that it follows, unless it starts
// a sentence. Each history passes what its discounts take on to the order below.
func kneserNey(texts [][]string) *LanguageModel {
	orders := [3]map[gram]int{{gramOf(unknownWord): 0}, {}, {}}
	for _, tokens := range texts {
		orders[1][gramOf(sentenceStart, tokens[0])]++
		g := gramOf(sentenceStart, tokens[0])
		for _, word := range tokens[1:] {
			g = gram{g[1], g[2], word}
			orders[2][g]++
		}
		orders[2][gram{g[1], g[2], sentenceEnd}]++
	}
	for order := 2; order > 0; order-- {
		for g := range orders[order] {
			orders[order-1][g.shorter()]++
		}
	}
	m := &LanguageModel{grams: map[gram]weights{gramOf(sentenceStart): {probability: neverLog}}, unigrams: len(orders[0]) + 1}
	for _, counts := range orders {
		m.addOrder(counts)
	}
	return m
}

func (g gram) shorter() gram { return gramOf(g.words()[1:]...) }
func (g gram) history() gram { return gramOf(g[0], g[1]) }

func (m *LanguageModel) addOrder(counts map[gram]int) {
	type followers struct{ kinds, total float64 }
	histories := map[gram]followers{}
	var once, twice float64
	for g, count := range counts {
		f := histories[g.history()]
		histories[g.history()] = followers{f.kinds + float64(min(count, 1)), f.total + float64(count)}
		switch count {
		case 1:
			once++
		case 2:
			twice++
		}
	}
	// The added ones keep the discount strictly between 0 and 1 on any text.
	discount := (once + 1) / (once + 1 + 2*(twice+1))
	for g, count := range counts {
		f, lower := histories[g.history()], 1/float64(len(counts))
		passed := discount * f.kinds / f.total
		if g[1] != "" {
			lower = math.Pow(10, m.grams[g.shorter()].probability)
			m.grams[g.history()] = weights{m.grams[g.history()].probability, math.Log10(passed)}
		}
		m.grams[g] = weights{probability: math.Log10(max(float64(count)-discount, 0)/f.total + passed*lower)}
	}
}
