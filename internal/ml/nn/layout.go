package nn

import (
	"math"
	"math/rand/v2"
)

// A Layout places the weights of a network's layers in one slice, so that copying, saving and optimising need know no layer.
type Layout struct {
	blocks []block
	size   int
}

// A block is a matrix of weights, with a row for each input.
type block struct {
	offset, rows, cols int
	gain               float64
}

func (l *Layout) add(rows, cols int, gain float64) block {
	b := block{l.size, rows, cols, gain}
	l.blocks, l.size = append(l.blocks, b), l.size+rows*cols
	return b
}

func (b block) of(all []float32) []float32 { return all[b.offset:][:b.rows*b.cols] }

func (t *Tape) weights(b block) Tensor {
	w := Tensor{b.rows, 1, b.cols, b.of(t.Weights), nil}
	if t.Gradient != nil {
		w.Grad = b.of(t.Gradient)
	}
	return w
}

// Size returns the number of weights.
func (l *Layout) Size() int { return l.size }

// Random returns weights to start from: He's initialisation times each layer's gain, and biases of 0.
func (l *Layout) Random(r *rand.Rand) []float32 {
	all := make([]float32, l.size)
	for _, b := range l.blocks {
		spread, weights := b.gain*math.Sqrt(2/float64(b.rows)), b.of(all)
		for i := range weights {
			weights[i] = float32(spread * r.NormFloat64())
		}
	}
	return all
}
