package linear

// A table maps features to values by open addressing. Features are hashes already,
// which makes it several times faster than a map. The feature 0 marks a free cell.
type table[V any] struct {
	cells []cell[V]
	used  int
}

type cell[V any] struct {
	key   Feature
	value V
}

// find returns the cell of f, or else the free one where it would go, whose value is zero.
func (t *table[V]) find(f Feature) *cell[V] {
	mask := uint64(len(t.cells) - 1)
	for i := uint64(f) & mask; ; i = (i + 1) & mask {
		if c := &t.cells[i]; c.key == f || c.key == 0 {
			return c
		}
	}
}

// reserve makes room for more entries. Until they are used up, pointers to cells stay valid.
func (t *table[V]) reserve(more int) {
	size := max(len(t.cells), 16)
	for size < 2*(t.used+more) {
		size *= 2
	}
	if size == len(t.cells) {
		return
	}
	old := t.cells
	t.cells = make([]cell[V], size)
	for _, c := range old {
		if c.key != 0 {
			*t.find(c.key) = c
		}
	}
}

// claim returns the value of f, adding it if need be. The room must have been reserved.
func (t *table[V]) claim(f Feature) *V {
	c := t.find(f)
	if c.key == 0 {
		c.key = f
		t.used++
	}
	return &c.value
}
