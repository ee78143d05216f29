package slu

import (
	"slices"

	"github.com/dialogkit/dialogkit/internal/ml/linear"
)

// phrases are each class's shortest examples. A long message that holds all of "book a table" has
// little else in common with it, and so a low score. Its coverage of the phrase is whole all the same.
type phrases struct {
	Classes []int          `json:"classes"` // by phrase
	Shares  *linear.Matrix `json:"shares"`  // of each n-gram in each phrase; a phrase's add up to 1
}

func newPhrases(v *vocabulary, texts []ngrams, samples []sample) phrases {
	order := make([]int, len(texts))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return len(texts[a][pieceGrams]) - len(texts[b][pieceGrams]) })
	var p phrases
	var chosen []int
	counts := map[int]int{}
	for _, i := range order {
		if class := samples[i].class; counts[class] < phrasesPerClass {
			counts[class]++
			chosen, p.Classes = append(chosen, i), append(p.Classes, class)
		}
	}
	b := linear.NewMatrixBuilder(len(chosen))
	for phrase, i := range chosen {
		pieces := v.weigh(nil, &ngrams{pieceGrams: texts[i][pieceGrams]})
		for _, piece := range pieces {
			b.Set(piece.Feature, phrase, piece.Amount*piece.Amount/v.Shares[pieceGrams])
		}
	}
	p.Shares = b.Matrix()
	return p
}

// cover finds, for each class, the largest share of one of its phrases that the text holds.
func (p *phrases) cover(e *evidence) {
	e.vector = e.vector[:0]
	for _, piece := range e.grams[pieceGrams] {
		e.vector = append(e.vector, linear.Value{Feature: piece.Feature, Amount: 1})
	}
	clear(e.byPhrase)
	p.Shares.AddValues(e.byPhrase, e.vector)
	clear(e.coverage)
	for phrase, class := range p.Classes {
		e.coverage[class] = max(e.coverage[class], e.byPhrase[phrase])
	}
}
