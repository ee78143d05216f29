package slu

import (
	"cmp"
	"math"

	"github.com/dialogkit/dialogkit/internal/ml/linear"
)

// A vocabulary weighs n-grams: the fewer examples have one, the more it counts.
type vocabulary struct {
	Rarity *linear.Matrix `json:"rarity"` // with one label
	// Unknown is the rarity of an n-gram that no example has. It lowers the share of all the others.
	Unknown float32            `json:"unknown"`
	Shares  [gramKinds]float32 `json:"shares"` // the squared length of each kind's part of a vector
}

// newVocabulary makes vectors whose squared length is share.
func newVocabulary(texts []ngrams, share float32) vocabulary {
	counts := map[linear.Feature]int{}
	for _, g := range texts {
		for _, values := range g {
			for _, v := range values {
				counts[v.Feature]++
			}
		}
	}
	rarity := func(count int) float32 {
		return float32(leastRarity + math.Log(float64(1+len(texts))/float64(1+count)))
	}
	b := linear.NewMatrixBuilder(1)
	for f, count := range counts {
		b.Set(f, 0, rarity(count))
	}
	return vocabulary{b.Matrix(), rarity(0), [gramKinds]float32{
		wordGrams:  share * wordShare,
		pairGrams:  share * pairShare,
		pieceGrams: share * pieceShare,
	}}
}

// weigh appends the vector of a text, less its unknown n-grams.
func (v *vocabulary) weigh(dst []linear.Value, g *ngrams) []linear.Value {
	for kind, values := range g {
		from := len(dst)
		var squares float64
		for _, value := range values {
			rarity := v.Rarity.First(value.Feature)
			value.Amount *= cmp.Or(rarity, v.Unknown)
			squares += float64(value.Amount) * float64(value.Amount)
			if rarity != 0 && value.Amount != 0 {
				dst = append(dst, value)
			}
		}
		scale := math.Sqrt(float64(v.Shares[kind]) / squares)
		for i := from; i < len(dst); i++ {
			dst[i].Amount = float32(float64(dst[i].Amount) * scale)
		}
	}
	return dst
}

// known returns the share of a text that the examples have too, given the vector that weigh made of it.
func (v *vocabulary) known(vector []linear.Value) float64 {
	var squares, whole float64
	for _, value := range vector {
		squares += float64(value.Amount) * float64(value.Amount)
	}
	for _, share := range v.Shares {
		whole += float64(share)
	}
	if whole == 0 {
		return 0
	}
	return squares / whole
}
