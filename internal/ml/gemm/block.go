package gemm

import "fmt"

// A Block is a matrix whose rows start Stride elements apart, such as a part of a wider one.
type Block struct {
	Data               []float32
	Rows, Cols, Stride int
}

// Row returns row i.
func (b Block) Row(i int) []float32 { return b.Data[i*b.Stride:][:b.Cols] }

// Part returns the block that starts at a row and column of b, on the same data.
func (b Block) Part(row, col, rows, cols int) Block {
	return Block{b.Data[row*b.Stride+col:], rows, cols, b.Stride}
}

// mustBe checks a shape, on which the memory safety of the assembly rests.
func (b Block) mustBe(rows, cols int) {
	shaped := b.Rows == rows && b.Cols == cols && rows > 0 && cols > 0 && b.Stride >= cols
	if !shaped || len(b.Data) < (rows-1)*b.Stride+cols {
		panic(fmt.Sprintf("gemm: a block of %dx%d, with stride %d and %d elements, where %dx%d is needed",
			b.Rows, b.Cols, b.Stride, len(b.Data), rows, cols))
	}
}

// Mul sets c to the product of a and b, whose columns fill whole panels. It panics if the shapes do not fit.
func Mul(c, a, b Block) {
	a.mustBe(c.Rows, b.Rows)
	b.mustBe(a.Cols, c.Cols)
	c.mustBe(a.Rows, Padded(b.Cols))
	var zeros [PanelCols]float32
	t := tile{start: zeros[:], ahead: b.Data, cRow: c.Stride, aRow: a.Stride, aCol: 1, bRow: b.Stride, depth: a.Cols}
	split := splitRows(a.Rows)
	for j := 0; j < c.Cols; j += PanelCols {
		t.b = b.Data[j:]
		for i := range split.tiles {
			var row int
			row, t.rows = split.tile(i)
			t.c, t.a = c.Data[row*c.Stride+j:], a.Data[row*a.Stride:]
			t.run()
		}
	}
}
