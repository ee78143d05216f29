package fuzzy

import (
	"math"
	"slices"
)

// ClassicPartialRatio is fuzzywuzzy's partial ratio on python-Levenshtein 0.12 and Python 2,
// which take another path through the edit table than later versions, and round a half up.
func ClassicPartialRatio(a, b []rune) int {
	switch {
	case slices.Equal(a, b):
		return 100
	case len(a) == 0 || len(b) == 0:
		return 0
	case len(a) > len(b):
		a, b = b, a
	}
	best := 0.0
	for _, offset := range classicOffsets(a, b) {
		window := b[max(offset, 0):]
		window = window[:min(len(a), len(window))]
		if best = max(best, float64(2*commonSubsequence(a, window))/float64(len(a)+len(window))); best > 0.995 {
			return 100
		}
	}
	return int(math.Round(100 * best))
}

func classicOffsets(short, long []rune) []int {
	offsets, prefix := []int{len(long) - len(short)}, CommonPrefix(short, long)
	if prefix > 0 {
		offsets = append(offsets, 0)
	}
	short, long = short[prefix:], long[prefix:]
	for len(short) > 0 && short[len(short)-1] == long[len(long)-1] {
		short, long = short[:len(short)-1], long[:len(long)-1]
	}
	cost := editTable(short, long)
	var wentLeft, wentUp bool
	for i, j := len(short), len(long); i > 0 && j > 0; {
		left, up, diagonal := cost[i][j] == cost[i][j-1]+1, cost[i][j] == cost[i-1][j]+1, cost[i][j]-cost[i-1][j-1]
		switch {
		case wentLeft && left:
			j--
		case wentUp && up:
			i--
		case diagonal == 0 && short[i-1] == long[j-1], diagonal == 1:
			if diagonal == 0 && !slices.Contains(offsets, j-i) {
				offsets = append(offsets, j-i)
			}
			i, j, wentLeft, wentUp = i-1, j-1, false, false
		case left:
			j, wentLeft, wentUp = j-1, true, false
		default:
			i, wentLeft, wentUp = i-1, false, true
		}
	}
	return offsets
}
