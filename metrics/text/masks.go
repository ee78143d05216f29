package text

import (
	"math/bits"
	"slices"
)

// References of up to this many symbols, as nearly all sentences are, are matched by bit masks.
// That is several times faster than hashing each n-gram.
const (
	maskBits   = 128
	maskOrders = 8
)

// A mask has a bit for each place in a reference.
type mask struct{ low, high uint64 }

// A position is a place in the hypothesis, as it compares with one reference.
type position struct {
	symbol mask  // where its symbol stands
	gram   mask  // where the n-gram that starts with it does
	hits   uint8 // the orders whose n-gram has a match in any reference so far
}

func (o *overlap) fitsMasks(orders int) bool {
	tooLong := func(reference []uint32) bool { return len(reference) > maskBits }
	return orders <= maskOrders && !slices.ContainsFunc(o.symbols[1:], tooLong)
}

func (o *overlap) matchByMasks(orders int, pooled, each []int) {
	hypothesis, references := o.symbols[0], o.symbols[1:]
	o.positions = resized(o.positions, len(hypothesis))
	clear(o.positions)
	for i, reference := range references {
		o.locate(reference)
		for order := range min(orders, len(hypothesis)) {
			own := matchOrder(o.positions[:len(hypothesis)-order], 1<<order)
			if each != nil {
				each[order*len(references)+i] = own
			}
			if pooled != nil && len(references) == 1 {
				pooled[order] += own
			}
		}
	}
	for order := 0; order < len(pooled) && len(references) > 1; order++ {
		for _, p := range o.positions {
			pooled[order] += int(p.hits >> order & 1)
		}
	}
}

// locate finds each symbol of the hypothesis in a reference.
func (o *overlap) locate(reference []uint32) {
	positions, places := o.positions, resized(o.places, o.alphabet)
	for at, symbol := range reference {
		places[symbol][at>>6&1] |= 1 << (at & 63)
	}
	for at, symbol := range o.symbols[0] {
		p, found := &positions[at], mask{places[symbol][0], places[symbol][1]}
		p.symbol, p.gram = found, found
	}
	for _, symbol := range reference {
		places[symbol] = [2]uint64{}
	}
	o.places = places
}

// matchOrder lets each n-gram take the first equal one of the reference that is still free, and
// counts those taken. It leaves the places of the next order's n-grams, each of which is a symbol
// followed by the n-gram after it.
func matchOrder(positions []position, orderBit uint8) int {
	var taken, later mask
	for at := len(positions) - 1; at >= 0; at-- {
		p := &positions[at]
		free := mask{p.gram.low &^ taken.low, p.gram.high &^ taken.high}
		// Negating leaves only the lowest bit in common, and borrows only if there is one.
		low, borrow := bits.Sub64(0, free.low, 0)
		high, found := bits.Sub64(0, free.high, borrow)
		taken = mask{taken.low | free.low&low, taken.high | free.high&high}
		p.hits |= orderBit & -uint8(found)
		later, p.gram = p.gram, mask{p.symbol.low & (later.low>>1 | later.high<<63), p.symbol.high & (later.high >> 1)}
	}
	return bits.OnesCount64(taken.low) + bits.OnesCount64(taken.high)
}
