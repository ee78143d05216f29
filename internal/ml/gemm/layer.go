package gemm

// A Layer multiplies rows by fixed weights, and adds a bias. Once it is filled, goroutines may share it.
// Its methods panic if a shape does not fit.
type Layer interface {
	// SetWeights packs the weights of one output. It may overwrite its argument.
	SetWeights(output int, weights []float32)

	// Bias returns the bias of each output, for the caller to fill. It is padded to whole panels.
	Bias() []float32

	// Prepare makes in stand for rows, which must then not change until the last Apply.
	Prepare(in *Input, rows Block)

	// Apply works out the panels first to end-1 of out, which has a column for each element of Bias.
	// A row's result does not depend on the other rows, not even in its last bit.
	Apply(out Block, in *Input, first, end int)
}

// An Input is rows in the form that a Layer reads. Its zero value is ready, and it reuses its memory.
type Input struct {
	rows Block

	// For an int8 layer, element k of row r is about ranges[r].least + ranges[r].step*levels[r*depth+k].
	levels  []uint8
	ranges  []rowRange
	rotated []float32
}

// floatLayer stores each panel in the order in which the kernel reads it.
type floatLayer struct {
	inputs        int
	weights, bias []float32
}

// NewFloatLayer returns a layer that computes in float32.
func NewFloatLayer(inputs, outputs int) Layer {
	return &floatLayer{inputs, NewWeights[float32](inputs * Padded(outputs)), make([]float32, Padded(outputs))}
}

func (l *floatLayer) panel(p int) []float32 {
	size := l.inputs * PanelCols
	return l.weights[p*size : (p+1)*size]
}

func (l *floatLayer) SetWeights(output int, weights []float32) {
	column := l.panel(output / PanelCols)[output%PanelCols:]
	for k, w := range weights[:l.inputs] {
		column[k*PanelCols] = w
	}
}

func (l *floatLayer) Bias() []float32 { return l.bias }

func (l *floatLayer) Prepare(in *Input, rows Block) { in.rows = rows }

func (l *floatLayer) Apply(out Block, in *Input, first, end int) {
	a := in.rows
	a.mustBe(out.Rows, l.inputs)
	out.mustBe(a.Rows, len(l.bias))
	split := splitRows(a.Rows)
	t := tile{cRow: out.Stride, aRow: a.Stride, aCol: 1, bRow: PanelCols, depth: l.inputs}
	t.aheadStep = divideUp(4*PanelCols, split.tiles)
	for p := first; p < end; p++ {
		t.b, t.start = l.panel(p), l.bias[p*PanelCols:]
		next := l.panel(min(p+1, end-1))
		share := len(next) / split.tiles // each tile fetches its share of the next panel
		for i := range split.tiles {
			var row int
			row, t.rows = split.tile(i)
			t.c, t.a, t.ahead = out.Data[row*out.Stride+p*PanelCols:], a.Data[row*a.Stride:], next[i*share:]
			t.run()
		}
	}
}

// NewWeights returns zeroed memory for weights, in huge pages where the system offers them. A product of few rows
// runs through megabytes at the memory's speed, and loses a fifth of its time to looking up small pages.
func NewWeights[T float32 | int8](n int) []T {
	weights := make([]T, n)
	adviseHugePages(weights)
	return weights
}
