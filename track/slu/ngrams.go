package slu

import (
	"math"
	"slices"
	"unicode"
	"unicode/utf8"

	"github.com/dialogkit/dialogkit/internal/ml/linear"
	"github.com/dialogkit/dialogkit/internal/text/words"
)

// Saved weights belong to these very n-grams. Changing one calls for a new model version.

// The kinds of n-gram.
const (
	wordGrams  = iota // words, and each word with the next
	pairGrams         // two words near each other, in either order
	pieceGrams        // runs of letters, by which a misspelt or inflected word counts as the known one
	gramKinds
)

// ngrams are the distinct features of a text, by kind.
type ngrams [gramKinds][]linear.Feature

// read replaces the n-grams by those of a text. Punctuation does not count.
func (g *ngrams) read(tokens []words.Token) {
	for kind := range g {
		g[kind] = g[kind][:0]
	}
	var recent [8]linear.Feature // the words before, the latest first; 0 where there is none
	for _, token := range tokens {
		if isPunctuation(token) {
			continue
		}
		word := linear.Hash(token.Text)
		g[wordGrams] = append(g[wordGrams], word.With(wordGrams))
		if recent[0] != 0 {
			g[wordGrams] = append(g[wordGrams], recent[0].With(word).With(wordGrams))
		}
		for _, before := range recent[:int(pairReach)] {
			if before != 0 {
				g[pairGrams] = append(g[pairGrams], min(before, word).With(max(before, word)).With(pairGrams))
			}
		}
		if token.Class != words.Character {
			g.addPieces(token.Text)
		} else if g[pieceGrams] = append(g[pieceGrams], word.With(pieceGrams)); recent[0] != 0 {
			g[pieceGrams] = append(g[pieceGrams], recent[0].With(word).With(pieceGrams))
		}
		copy(recent[1:], recent[:])
		recent[0] = word
	}
	for kind := range g {
		slices.Sort(g[kind])
		g[kind] = slices.Compact(g[kind])
	}
}

func isPunctuation(token words.Token) bool {
	r, _ := utf8.DecodeRuneInString(token.Text)
	return token.Class == words.Mark && unicode.IsPunct(r)
}

// addPieces takes a space to stand at each end of the word.
func (g *ngrams) addPieces(word string) {
	letters := append(make([]rune, 0, 32), ' ')
	for _, r := range word {
		letters = append(letters, r)
	}
	letters = append(letters, ' ')
	for start := range letters {
		piece := linear.Feature(pieceGrams)
		for i, r := range letters[start:min(start+int(longestPiece), len(letters))] {
			piece = piece.With(linear.Feature(r))
			if i+1 >= int(shortestPiece) {
				g[pieceGrams] = append(g[pieceGrams], piece)
			}
		}
	}
}

// A vocabulary weighs n-grams: the fewer examples have one, the more it counts.
type vocabulary struct {
	Rarity *linear.Matrix `json:"rarity"` // with one label
	// Unknown is the weight of an n-gram that no example has. It lowers the share of all the others.
	Unknown float32            `json:"unknown"`
	Shares  [gramKinds]float32 `json:"shares"` // the squared length of each kind's part of a vector
}

func newVocabulary(texts []ngrams, share float64) vocabulary {
	counts := map[linear.Feature]int{}
	for _, g := range texts {
		for _, features := range g {
			for _, f := range features {
				counts[f]++
			}
		}
	}
	rarity := func(count int) float32 { return float32(idfBase + math.Log(float64(1+len(texts))/float64(1+count))) }
	b := linear.NewMatrixBuilder(1)
	for f, count := range counts {
		b.Set(f, 0, rarity(count))
	}
	shares := [gramKinds]float32{float32(share * wordShare), float32(share * pairShare), float32(share * pieceShare)}
	return vocabulary{b.Matrix(), rarity(0) * float32(unknownWeight), shares}
}

// weigh appends the vector of a text, less its unknown n-grams.
func (v *vocabulary) weigh(dst []linear.Value, g *ngrams) []linear.Value {
	for kind, features := range g {
		from := len(dst)
		var square float32
		for _, f := range features {
			weight := v.Rarity.First(f)
			if weight > 0 {
				dst = append(dst, linear.Value{Feature: f, Amount: weight})
			} else {
				weight = v.Unknown
			}
			square += weight * weight
		}
		scale := float32(math.Sqrt(float64(v.Shares[kind] / square)))
		for i := range dst[from:] {
			dst[from+i].Amount *= scale
		}
	}
	return dst
}
