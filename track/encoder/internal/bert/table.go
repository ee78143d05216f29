package bert

import (
	"math"

	"github.com/dialogkit/dialogkit/internal/ml/gemm"
)

// A table holds the vector of each word, which in a small model is half of the weights or more.
type table interface {
	set(index int, row []float32)
	get(index int, row []float32)
}

func newBlock(rows, cols int) gemm.Block {
	return gemm.Block{Data: gemm.NewWeights[float32](rows * cols), Rows: rows, Cols: cols, Stride: cols}
}

type floatTable struct{ gemm.Block }

func newFloatTable(rows, cols int) table { return floatTable{newBlock(rows, cols)} }

func (t floatTable) set(index int, row []float32) { copy(t.Row(index), row) }

func (t floatTable) get(index int, row []float32) { copy(row, t.Row(index)) }

// An int8Table stores a row as multiples of a step of its own.
type int8Table struct {
	values []int8
	steps  []float32
}

func newInt8Table(rows, cols int) table {
	return int8Table{gemm.NewWeights[int8](rows * cols), make([]float32, rows)}
}

func (t int8Table) set(index int, row []float32) {
	const sign, smallest = 1 << 31, 1e-15
	largest := math.Float32bits(smallest) // sizes are in the order of their bits, which compare faster
	for _, v := range row {
		largest = max(largest, math.Float32bits(v)&^sign)
	}
	t.steps[index] = math.Float32frombits(largest) / math.MaxInt8
	values, inverse := t.values[index*len(row):][:len(row)], 1/t.steps[index]
	for k, v := range row {
		values[k] = int8(gemm.Round(v * inverse))
	}
}

func (t int8Table) get(index int, row []float32) {
	step := t.steps[index]
	for k, v := range t.values[index*len(row):][:len(row)] {
		row[k] = step * float32(v)
	}
}
