package slu

import (
	"cmp"
	"math"
	"slices"
	"unicode"
	"unicode/utf8"

	"github.com/dialogkit/dialogkit/internal/ml/linear"
	"github.com/dialogkit/dialogkit/internal/text/words"
)

// Saved weights belong to these very n-grams. Changing one calls for new model versions.

// The kinds of n-gram.
const (
	wordGrams  = iota // words, and each word with the one before
	pairGrams         // two words near each other, in either order
	pieceGrams        // runs of letters, by which a misspelt or inflected word counts as the known one
	gramKinds
)

const (
	pairReach                   = 3 // words
	shortestPiece, longestPiece = 2, 4
	longWord                    = 5 // letters
)

// ngrams are the distinct features of a text, by kind.
type ngrams [gramKinds][]linear.Value

// wordsOf returns the tokens of a text, less its punctuation.
func wordsOf(text string) []words.Token {
	return slices.DeleteFunc(words.Split(nil, text), func(token words.Token) bool {
		r, _ := utf8.DecodeRuneInString(token.Text)
		return token.Class == words.Mark && unicode.IsPunct(r)
	})
}

// read replaces the n-grams by those of a text's words.
func (g *ngrams) read(tokens []words.Token) {
	for kind := range g {
		g[kind] = g[kind][:0]
	}
	var recent [pairReach]linear.Value // the words before, the latest first
	for i, token := range tokens {
		word, last := wordValue(token), recent[0]
		g.add(wordGrams, word.Feature, word.Amount)
		g.add(wordGrams, last.Feature.With(word.Feature), (last.Amount+word.Amount)/2)
		for _, near := range recent[:min(i, pairReach)] {
			g.add(pairGrams, min(near.Feature, word.Feature).With(max(near.Feature, word.Feature)), near.Amount*word.Amount)
		}
		if token.Class != words.Character {
			g.addPieces(token.Text, word.Amount)
		} else {
			g.addCharacter(last.Feature, word.Feature)
		}
		copy(recent[1:], recent[:])
		recent[0] = word
	}
	for kind := range g {
		g[kind] = distinct(g[kind])
	}
}

// wordValue lets a short word count for less. In every language the commonest words are short, and a
// few examples cannot show which they are. A number counts only by its length.
func wordValue(token words.Token) linear.Value {
	switch token.Class {
	case words.Word:
		letters := min(utf8.RuneCountInString(token.Text), longWord)
		return linear.Value{Feature: linear.Hash(token.Text), Amount: float32(math.Sqrt(float64(letters) / longWord))}
	case words.Number:
		return linear.Value{Feature: linear.Hash("0").With(linear.Feature(len(token.Text))), Amount: 1}
	}
	return linear.Value{Feature: linear.Hash(token.Text), Amount: 1}
}

func (g *ngrams) add(kind int, f linear.Feature, amount float32) {
	g[kind] = append(g[kind], linear.Value{Feature: f.With(linear.Feature(kind)), Amount: amount})
}

// addPieces takes a space to stand at each end of the word. A long word does not count for more by
// having more pieces.
func (g *ngrams) addPieces(word string, amount float32) {
	letters := append(make([]rune, 0, 32), ' ')
	for _, r := range word {
		letters = append(letters, r)
	}
	letters = append(letters, ' ')
	amount /= float32(math.Sqrt(float64(len(letters))))
	for start := range letters {
		piece := linear.Hash("")
		for i, r := range letters[start:min(start+longestPiece, len(letters))] {
			piece = piece.With(linear.Feature(r))
			if i+1 >= shortestPiece {
				g.add(pieceGrams, piece, amount)
			}
		}
	}
}

// addCharacter adds the pieces of a script without spaces: a character, and it with the one before.
// The start of a text is no piece, since a phrase may stand anywhere in a message.
func (g *ngrams) addCharacter(last, character linear.Feature) {
	g.add(pieceGrams, character, 1)
	if last != 0 {
		g.add(pieceGrams, last.With(character), 1)
	}
}

// distinct keeps each feature once, with its largest amount.
func distinct(values []linear.Value) []linear.Value {
	slices.SortFunc(values, func(a, b linear.Value) int {
		if a.Feature != b.Feature {
			return cmp.Compare(a.Feature, b.Feature)
		}
		return cmp.Compare(b.Amount, a.Amount)
	})
	return slices.CompactFunc(values, func(a, b linear.Value) bool { return a.Feature == b.Feature })
}
