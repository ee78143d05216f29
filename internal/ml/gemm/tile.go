package gemm

const (
	tileRows = 6

	// PanelCols is the width of the strips in which every product is worked out.
	PanelCols = 16
)

// A tile is the product c = start + a·b for up to tileRows rows and PanelCols columns, which stay in registers.
// The assembly reads it by field, and checks no bounds. Strides count elements.
type tile struct {
	c, start, a, b       []float32
	cRow, startRow, bRow int
	aRow, aCol           int
	rows, depth          int // at least 1

	// The kernel asks for ahead to be brought into the cache, aheadStep bytes for each step of depth.
	// With few rows, a product otherwise spends half of its time waiting for weights.
	ahead     []float32
	aheadStep int
}

func (t *tile) run() {
	if hasFloatKernel() {
		floatKernel(t)
		return
	}
	t.runPortable()
}

func (t *tile) runPortable() {
	for r := range t.rows {
		for x := 0; x < PanelCols; x += 8 {
			s := t.start[r*t.startRow+x:][:8]
			s0, s1, s2, s3, s4, s5, s6, s7 := s[0], s[1], s[2], s[3], s[4], s[5], s[6], s[7]
			for k := range t.depth {
				a, b := t.a[r*t.aRow+k*t.aCol], t.b[k*t.bRow+x:][:8]
				s0, s1, s2, s3 = s0+a*b[0], s1+a*b[1], s2+a*b[2], s3+a*b[3]
				s4, s5, s6, s7 = s4+a*b[4], s5+a*b[5], s6+a*b[6], s7+a*b[7]
			}
			*(*[8]float32)(t.c[r*t.cRow+x:]) = [8]float32{s0, s1, s2, s3, s4, s5, s6, s7}
		}
	}
}

// A rowSplit deals rows out to the fewest tiles, evenly: 13 become 5, 4 and 4, since a tile of one row
// takes as long as one of four.
type rowSplit struct{ tiles, least, longer int }

func splitRows(rows int) rowSplit {
	tiles := max(1, divideUp(rows, tileRows))
	return rowSplit{tiles, rows / tiles, rows % tiles}
}

// tile returns the first row of tile i, and how many it has.
func (s rowSplit) tile(i int) (first, rows int) {
	if i < s.longer {
		return i * (s.least + 1), s.least + 1
	}
	return i*s.least + s.longer, s.least
}

func divideUp(n, by int) int { return (n + by - 1) / by }

// Padded rounds a number of columns up to whole panels.
func Padded(cols int) int { return divideUp(cols, PanelCols) * PanelCols }
