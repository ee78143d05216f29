package text

import (
	"hash/maphash"
	"math/bits"
	"slices"
)

// An overlap counts the n-grams that a hypothesis shares with references, in linear time and
// without allocating. It names each n-gram by the name of its first n-1 symbols and its last,
// and extends only those that matched.
type overlap struct {
	symbols [][]uint32 // the hypothesis, then each reference; 0 matches nothing
	alive   [][]gram   // likewise
	cells   []cell
	tokens  [][]string
	words   []uint32 // a hash table of places in the hypothesis, from 1
	seed    maphash.Seed
	masks   masks
	hits    []uint8 // by place in the hypothesis: the orders whose n-gram there has a match
}

// A gram is an n-gram of a text: where its next symbol is, and its cell.
type gram struct{ next, name uint32 }

type cell struct {
	key                  uint64
	count, seen, matched uint32 // in the hypothesis; in the current reference; at most, in any one
	reference            uint32 // the one that seen is of
}

func resized[T any](s []T, length int) []T { return slices.Grow(s[:0], length)[:length] }

// tableFor returns an empty hash table for so many keys, and the shift from a hash to a place.
func tableFor[T any](table []T, keys int) ([]T, int) {
	power := bits.Len(uint(2 * keys))
	table = resized(table, 1<<power)
	clear(table)
	return table, 64 - power
}

// expect makes room for a hypothesis and its references.
func (o *overlap) expect(texts int) {
	o.symbols, o.alive, o.tokens = resized(o.symbols, texts), resized(o.alive, texts), resized(o.tokens, texts)
}

// nameTokens makes the symbols from the tokens.
func (o *overlap) nameTokens() {
	var shift int
	hypothesis := o.tokens[0]
	o.words, shift = tableFor(o.words, len(hypothesis))
	for i, tokens := range o.tokens {
		symbols := resized(o.symbols[i], len(tokens))
		for at, token := range tokens {
			place := maphash.String(o.seed, token) >> shift
			for o.words[place] != 0 && hypothesis[o.words[place]-1] != token {
				place = (place + 1) & uint64(len(o.words)-1)
			}
			if i == 0 && o.words[place] == 0 {
				o.words[place] = uint32(at + 1)
			}
			symbols[at] = o.words[place]
		}
		o.symbols[i] = symbols
	}
}

// match counts the matches of each order from 1: into pooled with the best reference for each
// n-gram, or into each with each reference, by order and then reference. Either may be nil.
func (o *overlap) match(orders int, pooled, each []int) {
	if o.fitsMasks(orders) {
		o.matchByMasks(orders, pooled, each)
		return
	}
	for i, symbols := range o.symbols {
		o.alive[i] = resized(o.alive[i], len(symbols))
		for at := range symbols {
			o.alive[i][at] = gram{next: uint32(at)}
		}
	}
	references := len(o.symbols) - 1
	for order := 0; order < orders && len(o.alive[0]) > 0; order++ {
		shift := o.extendHypothesis()
		for i := range references {
			own, beyondOthers := o.extendReference(i+1, shift)
			if pooled != nil {
				pooled[order] += beyondOthers
			}
			if each != nil {
				each[order*references+i] = own
			}
		}
	}
}

func find(cells []cell, key uint64, shift int) uint32 {
	place := key * 0x9E3779B97F4A7C15 >> shift
	for cells[place].key != key && cells[place].key != 0 {
		place = (place + 1) & uint64(len(cells)-1)
	}
	return uint32(place)
}

func (o *overlap) extendHypothesis() (shift int) {
	symbols, alive := o.symbols[0], o.alive[0][:0]
	for _, g := range o.alive[0] {
		if int(g.next) < len(symbols) && (g.name == 0 || o.cells[g.name-1].matched > 0) {
			alive = append(alive, g)
		}
	}
	o.cells, shift = tableFor(o.cells, len(alive))
	for i, g := range alive {
		key := uint64(g.name)<<32 | uint64(symbols[g.next])
		place := find(o.cells, key, shift)
		o.cells[place].key = key
		o.cells[place].count++
		alive[i] = gram{g.next + 1, place + 1}
	}
	o.alive[0] = alive
	return shift
}

func (o *overlap) extendReference(i, shift int) (own, beyondOthers int) {
	symbols, alive := o.symbols[i], o.alive[i][:0]
	for _, g := range o.alive[i] {
		if int(g.next) == len(symbols) {
			break
		}
		place := find(o.cells, uint64(g.name)<<32|uint64(symbols[g.next]), shift)
		c := &o.cells[place]
		if c.count == 0 {
			continue
		}
		if c.reference != uint32(i) {
			c.reference, c.seen = uint32(i), 0
		}
		if c.seen++; c.seen <= c.count {
			if own++; c.seen > c.matched {
				c.matched, beyondOthers = c.seen, beyondOthers+1
			}
		}
		alive = append(alive, gram{g.next + 1, place + 1})
	}
	o.alive[i] = alive
	return own, beyondOthers
}

// grams is how many n-grams of an order a text has.
func grams(length, order int) int { return max(length-order+1, 0) }
