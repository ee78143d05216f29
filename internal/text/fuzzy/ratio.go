package fuzzy

import (
	"math"
	"slices"
	"strings"

	"github.com/dialogkit/dialogkit/internal/python/pytext"
)

// A Backend is one of the two ways in which fuzzywuzzy compares strings. Its ratios run from 0 to 100.
type Backend uint8

// The back ends.
const (
	Levenshtein Backend = iota // by the longest common subsequence
	Difflib                    // by recursively taking the longest common substring
)

// Ratio compares two whole strings.
func (k Backend) Ratio(a, b string) int {
	if a == b {
		return 100
	}
	return percent(k.similarity([]rune(a), []rune(b)))
}

// TokenSortRatio compares the strings' [SortedTokens].
func (k Backend) TokenSortRatio(a, b string) int { return k.Ratio(SortedTokens(a), SortedTokens(b)) }

// SortedTokens returns the words of text in lower case and in order. It drops the letters of
// Latin-1 and keeps all others, as fuzzywuzzy does.
func SortedTokens(text string) string {
	tokens := strings.Fields(pytext.Lower(strings.Map(func(r rune) rune {
		switch {
		case 0x80 <= r && r <= 0xFF:
			return -1
		case pytext.IsWord(r):
			return r
		}
		return ' '
	}, text)))
	slices.Sort(tokens)
	return strings.Join(tokens, " ")
}

// PartialRatio compares the shorter string with the stretches of the longer that its matching blocks point to.
func (k Backend) PartialRatio(a, b string) int {
	if a == b {
		return 100
	}
	short, long := []rune(a), []rune(b)
	if len(short) > len(long) {
		short, long = long, short
	}
	blocks := editBlocks
	if k == Difflib {
		blocks = substringBlocks
	}
	best, tried := 0.0, make([]bool, len(long)+1)
	for _, m := range append(blocks(short, long), block{a: len(short), b: len(long)}) {
		from := max(m.b-m.a, 0)
		if tried[from] {
			continue
		}
		tried[from] = true
		if best = max(best, k.similarity(short, long[from:min(from+len(short), len(long))])); best > 0.995 {
			return 100
		}
	}
	return percent(best)
}

func percent(similarity float64) int { return int(math.RoundToEven(100 * similarity)) }

// similarity keeps each back end's own arithmetic, on which the rounding of a half depends.
func (k Backend) similarity(a, b []rune) float64 {
	total := len(a) + len(b)
	switch {
	case len(a) == 0 || len(b) == 0:
		return 0
	case k == Levenshtein:
		return 1 - float64(total-2*commonSubsequence(a, b))/float64(total)
	}
	matched := 0
	for _, m := range substringBlocks(a, b) {
		matched += m.length
	}
	return 2 * float64(matched) / float64(total)
}
