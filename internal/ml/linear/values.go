package linear

import "slices"

// A Value is a feature that is present to some degree.
type Value struct {
	Feature Feature
	Amount  float32
}

// AddValues adds each feature's weights, times its amount, to the scores of all labels.
func (m *Matrix) AddValues(scores []float32, values []Value) {
	// Finding the rows first lets the processor overlap their cache misses.
	var found [32]span
	for chunk := range slices.Chunk(values, len(found)) {
		for i, v := range chunk {
			found[i] = m.rows.find(v.Feature).value
		}
		for i, v := range chunk {
			for _, e := range m.entries[found[i].from:found[i].to] {
				scores[e.label] += e.weight * v.Amount
			}
		}
	}
}

// First returns a feature's weight under the label 0.
func (m *Matrix) First(f Feature) float32 {
	if at := m.rows.find(f).value; at.from < at.to && m.entries[at.from].label == 0 {
		return m.entries[at.from].weight
	}
	return 0
}

// A MatrixBuilder makes a [Matrix] of weights that are known.
type MatrixBuilder struct {
	labels int
	rows   table[[]entry]
}

// NewMatrixBuilder starts with all weights at 0.
func NewMatrixBuilder(labels int) *MatrixBuilder { return &MatrixBuilder{labels: labels} }

// Set gives a feature its weight under a label. Each feature's labels must come in rising order.
func (b *MatrixBuilder) Set(f Feature, label int, weight float32) {
	b.rows.reserve(1)
	row := b.rows.claim(f)
	*row = append(*row, entry{int32(label), weight})
}

// Matrix returns the weights that were set.
func (b *MatrixBuilder) Matrix() *Matrix {
	m := &Matrix{labels: b.labels}
	m.rows.reserve(b.rows.used)
	for _, c := range b.rows.cells {
		if c.key != 0 {
			m.addRow(c.key, c.value)
		}
	}
	return m
}

// Select returns a matrix of some of the labels, which are in rising order, numbered anew from 0.
func (m *Matrix) Select(labels []int32) *Matrix {
	b := NewMatrixBuilder(len(labels))
	for _, c := range m.rows.cells {
		for _, e := range m.entries[c.value.from:c.value.to] {
			if place, kept := slices.BinarySearch(labels, e.label); kept && e.weight != 0 {
				b.Set(c.key, place, e.weight)
			}
		}
	}
	return b.Matrix()
}
