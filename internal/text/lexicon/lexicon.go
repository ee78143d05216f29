// Package lexicon finds known phrases in text, also misspelt or inflected ones.
// A search costs about the same however many phrases there are.
package lexicon

import (
	"slices"
	"strings"

	"github.com/dialogkit/dialogkit/internal/text/words"
)

// Quality is how closely text matches a phrase. Lower is closer.
type Quality uint8

// The qualities.
const (
	Exact     Quality = iota // but for case, accents and spacing
	Inflected                // the ending differs: cheaper for cheap
	Near                     // a typo
	Inside                   // one end of a compound word
	Partial                  // one word of a longer phrase
	Faint                    // too loose to act on without other evidence
)

// A Match is a phrase found at the tokens from Start up to End.
type Match[E comparable] struct {
	Entry      E
	Start, End int
	Quality    Quality
}

// A Lexicon maps phrases to entries of type E. Once filled it is safe for concurrent use.
type Lexicon[E comparable] struct {
	tolerant bool
	vocabulary
	children map[edge]int32 // a trie of words, whose root is node 0
	entries  [][]E          // by node
	parts    [][]E          // by word: the longer phrases that it is part of
}

type edge struct{ node, word int32 }

// A word that is part of more phrases than this says nothing about any of them.
const maxPartOf = 3

// New returns an empty lexicon. One that is not tolerant finds exact matches alone.
func New[E comparable](tolerant bool) *Lexicon[E] {
	return &Lexicon[E]{tolerant, newVocabulary(), map[edge]int32{}, make([][]E, 1), nil}
}

// Add adds a phrase. One without any token is never found.
func (l *Lexicon[E]) Add(phrase string, entry E) {
	tokens := words.Split(nil, phrase)
	if len(tokens) == 0 {
		return
	}
	ids, allWords := make([]int32, len(tokens)), true
	var joined strings.Builder
	for i, t := range tokens {
		ids[i], allWords = l.intern(t.Text, l.tolerant && isSpelt(t)), allWords && t.Class == words.Word
		joined.WriteString(t.Text)
		l.coverWords()
		if known := l.parts[ids[i]]; l.tolerant && len(tokens) > 1 && isSpelt(t) && len(known) <= maxPartOf && !slices.Contains(known, entry) {
			l.parts[ids[i]] = append(known, entry)
		}
	}
	l.insert(ids, entry)
	if len(tokens) == 2 && allWords {
		l.insert([]int32{l.intern(joined.String(), false)}, entry)
		l.coverWords()
	}
}

// coverWords gives each new word its place in parts.
func (l *Lexicon[E]) coverWords() {
	l.parts = append(l.parts, make([][]E, len(l.letters)-len(l.parts))...)
}

func (l *Lexicon[E]) insert(ids []int32, entry E) {
	var node int32
	for _, word := range ids {
		child, ok := l.children[edge{node, word}]
		if !ok {
			child, l.entries = int32(len(l.entries)), append(l.entries, nil)
			l.children[edge{node, word}] = child
		}
		node = child
	}
	if !slices.Contains(l.entries[node], entry) {
		l.entries[node] = append(l.entries[node], entry)
	}
}

// Find appends every match in tokens to dst, ordered by where they start.
// An entry is found once for a stretch of tokens, at its best quality.
func (l *Lexicon[E]) Find(dst []Match[E], tokens []words.Token) []Match[E] {
	if len(l.children) == 0 {
		return dst
	}
	// These stay on the stack for an utterance of ordinary length.
	readings, first := make([]reading, 0, 32), make([]int32, 1, 64)
	for i := range tokens {
		readings = l.read(readings, tokens[i:], l.tolerant)
		first = append(first, int32(len(readings)))
	}
	s := search[E]{readings: readings, first: first}
	for s.start = range tokens {
		here := s.readingsAt(s.start)
		if len(here) == 0 {
			continue
		}
		s.fromStart = len(dst)
		dst = l.walk(dst, &s, 0, s.start, Exact)
		for _, r := range here {
			if of := l.parts[r.word]; len(of) <= maxPartOf && r.quality <= Near {
				dst = s.report(dst, of, s.start+int(r.tokens), Partial)
			}
		}
	}
	return dst
}

type search[E comparable] struct {
	readings  []reading
	first     []int32 // by token: where its readings begin
	start     int
	fromStart int // where the matches that begin at start begin
}

func (s *search[E]) readingsAt(token int) []reading {
	return s.readings[s.first[token]:s.first[token+1]]
}

func (l *Lexicon[E]) walk(found []Match[E], s *search[E], node int32, token int, quality Quality) []Match[E] {
	if token == len(s.first)-1 {
		return found
	}
	for _, r := range s.readingsAt(token) {
		if child, ok := l.children[edge{node, r.word}]; ok {
			end, worst := token+int(r.tokens), max(quality, r.quality)
			found = l.walk(s.report(found, l.entries[child], end, worst), s, child, end, worst)
		}
	}
	return found
}

func (s *search[E]) report(found []Match[E], entries []E, end int, quality Quality) []Match[E] {
	for _, entry := range entries {
		here := found[s.fromStart:]
		if i := slices.IndexFunc(here, func(m Match[E]) bool { return m.End == end && m.Entry == entry }); i >= 0 {
			here[i].Quality = min(here[i].Quality, quality)
		} else {
			found = append(found, Match[E]{entry, s.start, end, quality})
		}
	}
	return found
}
