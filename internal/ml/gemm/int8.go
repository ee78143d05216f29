package gemm

import (
	"math"
	"slices"
)

// An int8 layer rounds its inputs to the levels 0 to maxLevel, row by row, and its weights to signed bytes,
// output by output. Both are rotated first, which keeps their product and evens out the few huge values
// that would otherwise take up the whole range.
//
// AVX2 multiplies bytes into 16-bit sums, and widening those costs as much as multiplying. So each output's
// weights are scaled such that a whole group of them cannot overflow, and the kernel widens once for each group.
// A group has two 16-bit sums: of the first two weights of each quad, and of the last two.
const (
	maxLevel  = 127
	groupSize = 32

	// maxGroupSum bounds the positive weights in one sum, and the negative ones. It leaves room for each to round up.
	maxGroupSum = math.MaxInt16/maxLevel - groupSize/4

	// quad is how many consecutive weights of one output lie side by side, to make one 32-bit lane.
	quad = 4
)

type rowRange struct{ least, step float32 }

// A panelScale turns the whole-number sums of a panel back into values. The assembly reads it by field.
type panelScale struct {
	step [PanelCols]float32 // the value of a weight of 1
	sum  [PanelCols]float32 // of the rounded weights' values
}

type int8Layer struct {
	inputs, depth int // depth is inputs, padded for the rotation
	weights       []int8
	scales        []panelScale
	bias          []float32
}

// NewInt8Layer returns a layer that computes in bytes. It takes a quarter of the memory, and its results
// are off by some 2% of their usual size.
func NewInt8Layer(inputs, outputs int) Layer {
	depth, padded := divideUp(inputs, rotationSize)*rotationSize, Padded(outputs)
	return &int8Layer{
		inputs: inputs, depth: depth,
		weights: NewWeights[int8](depth * padded), scales: make([]panelScale, padded/PanelCols), bias: make([]float32, padded),
	}
}

func (l *int8Layer) panel(p int) []int8 {
	size := l.depth * PanelCols
	return l.weights[p*size : (p+1)*size]
}

func (l *int8Layer) SetWeights(output int, weights []float32) {
	weights = append(weights[:l.inputs:l.inputs], make([]float32, l.depth-l.inputs)...)
	least, most := rotate(weights, weights)
	step := max(most/math.MaxInt8, -least/math.MaxInt8, largestGroupSum(weights)/maxGroupSum, smallestStep)

	p, x := output/PanelCols, output%PanelCols
	column, inverse, sum := l.panel(p)[x*quad:], 1/step, 0
	for k, w := range weights {
		rounded := int8(Round(w * inverse))
		column[k/quad*quad*PanelCols+k%quad] = rounded
		sum += int(rounded)
	}
	step /= rotationSize // by which rotating both sides has grown their product
	l.scales[p].step[x], l.scales[p].sum[x] = step, step*float32(sum)
}

// largestGroupSum returns the greatest size that the weights of one sign in one 16-bit sum add up to.
func largestGroupSum(weights []float32) float32 {
	var largest float64
	for group := range slices.Chunk(weights, groupSize) {
		for _, pair := range [...]int{0, quad / 2} {
			var sum, sizes float64
			for k := pair; k < groupSize; k += quad {
				a, b := float64(group[k]), float64(group[k+1])
				sum, sizes = sum+(a+b), sizes+(math.Abs(a)+math.Abs(b))
			}
			largest = max(largest, (sizes+math.Abs(sum))/2)
		}
	}
	return float32(largest)
}

func (l *int8Layer) Bias() []float32 { return l.bias }

func (l *int8Layer) Prepare(in *Input, rows Block) {
	rows.mustBe(rows.Rows, l.inputs)
	in.rows = rows
	in.levels = slices.Grow(in.levels[:0], rows.Rows*l.depth)[:rows.Rows*l.depth]
	in.ranges = slices.Grow(in.ranges[:0], rows.Rows)[:rows.Rows]
	in.rotated = slices.Grow(in.rotated[:0], l.depth)[:l.depth]
	for r := range rows.Rows {
		row := rows.Row(r)
		if l.depth > l.inputs {
			clear(in.rotated[copy(in.rotated, row):])
			row = in.rotated
		}
		least, most := rotate(in.rotated, row)
		step := max((most-least)/maxLevel, smallestStep)
		toLevels(in.levels[r*l.depth:][:l.depth], in.rotated, least, 1/step)
		in.ranges[r] = rowRange{least, step}
	}
}

func (l *int8Layer) Apply(out Block, in *Input, first, end int) {
	in.rows.mustBe(out.Rows, l.inputs)
	out.mustBe(len(in.levels)/l.depth, len(l.bias))
	split := splitRows(out.Rows)
	t := int8Tile{cRow: out.Stride, depth: l.depth, aheadStep: divideUp(groupSize*PanelCols, split.tiles)}
	for p := first; p < end; p++ {
		t.b, t.scale, t.bias = l.panel(p), &l.scales[p], l.bias[p*PanelCols:]
		next := l.panel(min(p+1, end-1))
		share := len(next) / split.tiles
		for i := range split.tiles {
			var row int
			row, t.rows = split.tile(i)
			t.c, t.a, t.ranges = out.Data[row*out.Stride+p*PanelCols:], in.levels[row*l.depth:], in.ranges[row:]
			t.ahead = next[i*share:]
			t.run()
		}
	}
}

// An int8Tile is a tile of an int8 layer. The assembly reads it by field, and checks no bounds.
type int8Tile struct {
	c, bias           []float32
	a                 []uint8
	ranges            []rowRange
	b                 []int8
	scale             *panelScale
	cRow, rows, depth int

	// As in a tile, but aheadStep is for each group.
	ahead     []int8
	aheadStep int
}

func (t *int8Tile) run() {
	if hasInt8Kernel() {
		int8Kernel(t)
		return
	}
	t.runPortable()
}

func (t *int8Tile) runPortable() {
	for r := range t.rows {
		var sums [PanelCols]int32
		for k := 0; k < t.depth; k += quad {
			a, b := t.a[r*t.depth+k:][:quad], (*[quad * PanelCols]int8)(t.b[k*PanelCols:])
			a0, a1, a2, a3 := int32(a[0]), int32(a[1]), int32(a[2]), int32(a[3])
			for x := range sums {
				w := b[x*quad:][:quad]
				sums[x] += a0*int32(w[0]) + a1*int32(w[1]) + a2*int32(w[2]) + a3*int32(w[3])
			}
		}
		row := t.ranges[r]
		for x, sum := range sums {
			t.c[r*t.cRow+x] = t.bias[x] + row.least*t.scale.sum[x] + row.step*t.scale.step[x]*float32(sum)
		}
	}
}
