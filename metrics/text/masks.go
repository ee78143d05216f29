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

// masks says where each symbol stands in a reference. It is a hash table.
type masks [2 * maskBits]struct {
	symbol uint32
	places mask
}

func (m *masks) find(symbol uint32) uint8 {
	at := uint8(symbol)
	for m[at].symbol != symbol && m[at].symbol != 0 {
		at++
	}
	return at
}

func (m *masks) fill(reference []uint32) {
	clear(m[:])
	for place, symbol := range reference {
		if cell := &m[m.find(symbol)]; symbol != 0 {
			cell.symbol, cell.places = symbol, mask{cell.places.low | 1<<place, cell.places.high | 1<<uint(place-64)}
		}
	}
}

func (o *overlap) fitsMasks(orders int) bool {
	return orders <= maskOrders && !slices.ContainsFunc(o.symbols[1:], func(reference []uint32) bool { return len(reference) > maskBits })
}

// matchByMasks lets each n-gram of the hypothesis take the first equal one of the reference that is
// still free. Going backwards, the places of an n-gram follow from those of the (n-1)-gram after it.
func (o *overlap) matchByMasks(orders int, pooled, each []int) {
	hypothesis, references := o.symbols[0], o.symbols[1:]
	o.hits = resized(o.hits, len(hypothesis))
	clear(o.hits)
	for i, reference := range references {
		o.masks.fill(reference)
		var places, taken [maskOrders]mask
		for at := len(hypothesis) - 1; at >= 0; at-- {
			first := o.masks[o.masks.find(hypothesis[at])].places
			current, hits := first, o.hits[at]
			for order := range places[:orders] {
				free := mask{current.low &^ taken[order].low, current.high &^ taken[order].high}
				// Negating leaves only the lowest bit in common, and borrows only if there is one.
				low, borrow := bits.Sub64(0, free.low, 0)
				high, found := bits.Sub64(0, free.high, borrow)
				taken[order] = mask{taken[order].low | free.low&low, taken[order].high | free.high&high}
				hits |= uint8(found) << (order & 7)
				later := places[order]
				places[order], current = current, mask{first.low & (later.low>>1 | later.high<<63), first.high & (later.high >> 1)}
			}
			o.hits[at] = hits
		}
		for order := 0; each != nil && order < orders; order++ {
			each[order*len(references)+i] = bits.OnesCount64(taken[order].low) + bits.OnesCount64(taken[order].high)
		}
	}
	for order := range pooled {
		for _, hits := range o.hits {
			pooled[order] += int(hits >> order & 1)
		}
	}
}
