// Package gemm multiplies matrices, in assembly where the processor has AVX2 and FMA or NEON, and otherwise in Go.
// A Kernel takes matrices that change, as in training. A Layer packs its weights once, as float32 or int8.
package gemm

import (
	"fmt"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/gonum"
)

// A Matrix has its elements row by row, or if it is Transposed column by column.
type Matrix struct {
	Rows, Cols int
	Data       []float32
	Transposed bool
}

// T returns the transpose of m, on the same data.
func (m Matrix) T() Matrix { return Matrix{m.Cols, m.Rows, m.Data, !m.Transposed} }

// strides returns the distances from an element to that of the next row, and of the next column.
func (m Matrix) strides() (row, col int) {
	if m.Transposed {
		return 1, m.Rows
	}
	return m.Cols, 1
}

func (m Matrix) layout() (blas.Transpose, int) {
	if m.Transposed {
		return blas.Trans, m.Rows
	}
	return blas.NoTrans, m.Cols
}

// A Kernel adds the product of a and b to c, which is not transposed and overlaps neither.
// It panics if the shapes do not fit.
type Kernel func(c, a, b Matrix)

// Fastest returns the best kernel for this processor.
func Fastest() Kernel {
	if hasFloatKernel() {
		return tiled
	}
	return Portable
}

// Portable is gonum's kernel.
func Portable(c, a, b Matrix) {
	if !hasWork(c, a, b) {
		return
	}
	ta, lda := a.layout()
	tb, ldb := b.layout()
	gonum.Implementation{}.Sgemm(ta, tb, c.Rows, c.Cols, a.Cols, 1, a.Data, lda, b.Data, ldb, 1, c.Data, c.Cols)
}

// hasWork checks the shapes, on which the memory safety of the assembly rests.
func hasWork(c, a, b Matrix) bool {
	whole := func(m Matrix) bool { return m.Rows >= 0 && m.Cols >= 0 && len(m.Data) == m.Rows*m.Cols }
	if c.Transposed || a.Rows != c.Rows || a.Cols != b.Rows || b.Cols != c.Cols || !whole(a) || !whole(b) || !whole(c) {
		panic(fmt.Sprintf("gemm: %dx%d times %dx%d into %dx%d, with %d, %d and %d elements",
			a.Rows, a.Cols, b.Rows, b.Cols, c.Rows, c.Cols, len(a.Data), len(b.Data), len(c.Data)))
	}
	return len(c.Data) > 0 && a.Cols > 0
}
