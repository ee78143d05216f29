package fuzzy

import (
	"math/bits"
	"slices"
	"sync"
)

// An Index finds the strings whose [ClassicPartialRatio] with a text is above a threshold.
// It is safe for concurrent use.
//
// That ratio is 2c/(m+k) for some window of the longer string, where m is the shorter's length, k
// the window's, and c their longest common subsequence. Two bounds rule most strings out, and keep
// every result. First, the m-c and k-c unmatched characters can part no more than as many of the
// c-1 neighbouring pairs of matches, so the strings have at least 3c-m-k-1 pairs of characters in
// common. Second, the ratio is no more than the best over all windows, which is quick to find by bits.
type Index struct {
	threshold int
	strings   [][]rune
	letters   [][]int32 // the same, by place in the alphabet
	alphabet  map[rune]int32
	pairs     map[[2]rune][]int32 // the strings with a pair, once for each place
	// leastPairs is the first bound, by the shorter length.
	leastPairs [wordBits + 1]int32
	scratch    sync.Pool
}

const wordBits = 64

// NewIndex indexes strings.
func NewIndex(texts []string, threshold int) *Index {
	x := &Index{threshold: threshold, alphabet: map[rune]int32{}, pairs: map[[2]rune][]int32{}}
	for i, text := range texts {
		runes := []rune(text)
		letters := make([]int32, len(runes))
		for at, r := range runes {
			if _, known := x.alphabet[r]; !known {
				x.alphabet[r] = int32(len(x.alphabet))
			}
			if letters[at] = x.alphabet[r]; at > 0 {
				x.pairs[[2]rune{runes[at-1], r}] = append(x.pairs[[2]rune{runes[at-1], r}], int32(i))
			}
		}
		x.strings, x.letters = append(x.strings, runes), append(x.letters, letters)
	}
	for m := 1; m <= wordBits; m++ {
		x.leastPairs[m] = int32(m)
		for k := 1; k <= m; k++ {
			if c := x.leastCommon(m, k); c <= k {
				x.leastPairs[m] = min(x.leastPairs[m], int32(3*c-m-k-1))
			}
		}
	}
	return x
}

// leastCommon is the least c that rounds to above the threshold, in exact arithmetic. The ratio's
// own floats can only fall short of an exact half.
func (x *Index) leastCommon(m, k int) int { return ((2*x.threshold+1)*(m+k) + 399) / 400 }

// A probe is a text made ready for the bounds.
type probe struct {
	runes  []rune
	shared []int32  // by string: its pairs that the text has
	places []uint64 // by letter, in words of bits: where the text has it
	words  int
	pairs  [][2]rune
}

// Above appends the places of the strings that are like the text, in order.
func (x *Index) Above(dst []int, text string) []int {
	p, ok := x.scratch.Get().(*probe)
	if !ok {
		p = &probe{shared: make([]int32, len(x.strings))}
	}
	defer x.scratch.Put(p)
	x.prepare(p, text)
	for i, s := range x.strings {
		if m := min(len(s), len(p.runes)); m > 0 && m <= wordBits && (p.shared[i] < x.leastPairs[m] || !x.someWindowPasses(p, x.letters[i])) {
			continue
		}
		if ClassicPartialRatio(s, p.runes) > x.threshold {
			dst = append(dst, i)
		}
	}
	return dst
}

func (x *Index) prepare(p *probe, text string) {
	p.runes, p.pairs = append(p.runes[:0], []rune(text)...), p.pairs[:0]
	p.words = len(p.runes)/wordBits + 2
	p.places = slices.Grow(p.places[:0], p.words*len(x.alphabet))[:p.words*len(x.alphabet)]
	clear(p.places)
	clear(p.shared)
	for at, r := range p.runes {
		if letter, known := x.alphabet[r]; known {
			p.places[int(letter)*p.words+at/wordBits] |= 1 << (at % wordBits)
		}
		// Beyond the first few hundred a pair may count twice, which only weakens the bound.
		if pair := [2]rune{p.runes[max(at-1, 0)], r}; at > 0 && !slices.Contains(p.pairs[:min(len(p.pairs), 300)], pair) {
			p.pairs = append(p.pairs, pair)
			for _, i := range x.pairs[pair] {
				p.shared[i]++
			}
		}
	}
}

func (x *Index) someWindowPasses(p *probe, letters []int32) bool {
	m, n := min(len(letters), len(p.runes)), max(len(letters), len(p.runes))
	for start := 0; start < n; {
		k := min(m, n-start)
		least := x.leastCommon(m, k)
		var c int
		switch {
		case least > k:
			return false
		case len(letters) <= len(p.runes):
			c = p.common(start, k, letters)
		default:
			c = p.common(0, m, letters[start:start+k])
		}
		if c >= least {
			return true
		}
		// A step gains at most one match. The shorter windows at the end are each tried.
		start += max(min(least-c, n-m-start), 1)
	}
	return false
}

// common returns the longest common subsequence of some letters and a stretch of the text.
func (p *probe) common(start, length int, letters []int32) int {
	word, shift, window := start/wordBits, uint(start%wordBits), ^uint64(0)>>(wordBits-length)
	row := ^uint64(0)
	for _, letter := range letters {
		at := int(letter)*p.words + word
		matches := row & (p.places[at]>>shift | p.places[at+1]<<(wordBits-shift)) & window
		row = (row + matches) | (row - matches)
	}
	return bits.OnesCount64(^row & window)
}
