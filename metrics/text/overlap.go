package text

// An overlap counts the n-grams that a hypothesis shares with references, in linear time and
// without allocating. It names each n-gram by the name of its first n-1 symbols and its last,
// and extends only those that matched.
type overlap struct {
	symbols  [][]uint32 // the hypothesis, then each reference
	alive    [][]gram   // likewise
	alphabet int        // symbols are above 0 and below this
	cells    []cell

	// For matching by masks.
	places    [][2]uint64 // by symbol, the halves of a mask; all zero between uses
	positions []position
}

// A gram is an n-gram of a text: where its next symbol is, and its cell.
type gram struct{ next, name uint32 }

type cell struct {
	key                  uint64
	count, seen, matched uint32 // in the hypothesis; in the current reference; at most, in any one
	reference            uint32 // the one that seen is of
}

// match counts the matches of each order from 1: into pooled with the best reference for each
// n-gram, or into each with each reference, by order and then reference. Either may be nil.
func (o *overlap) match(orders int, pooled, each []int) {
	if o.fitsMasks(orders) {
		o.matchByMasks(orders, pooled, each)
		return
	}
	o.alive = resized(o.alive, len(o.symbols))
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
	place := spread(key, shift)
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
