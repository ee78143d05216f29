// Package nn is what a small convolutional network needs: layers whose gradients a [Tape] works out, losses, and Adam.
// It takes one example at a time, as the places of an image already make matrices of a good size.
package nn

import (
	"slices"

	"github.com/dialogkit/dialogkit/internal/ml/gemm"
)

// A Tensor is a map of Height by Width places, each with its Channels side by side. A vector has one place.
type Tensor struct {
	Height, Width, Channels int
	Data                    []float32
	Grad                    []float32 // of the loss; nil where none is wanted
}

func (x Tensor) places() int { return x.Height * x.Width }

func (x Tensor) values() gemm.Matrix {
	return gemm.Matrix{Rows: x.places(), Cols: x.Channels, Data: x.Data}
}

func (x Tensor) grads() gemm.Matrix {
	return gemm.Matrix{Rows: x.places(), Cols: x.Channels, Data: x.Grad}
}

// A Tape runs layers, and remembers them so as to run them backward. It is not safe for concurrent use.
type Tape struct {
	Kernel  gemm.Kernel
	Weights []float32 // of all layers, as their [Layout] has them
	// Gradient is as long as Weights, and Backward adds to it. A tape without one only runs forward.
	Gradient []float32

	backward []func()
	buffers  [][]float32 // a network asks for the same sizes in the same order each time
	used     int
	scratch  []float32
}

// Reset starts another example. The tensors of the last one are no longer valid.
func (t *Tape) Reset() { t.backward, t.used = t.backward[:0], 0 }

// Backward carries the gradients that losses have left on the outputs to the weights.
func (t *Tape) Backward() {
	for _, step := range slices.Backward(t.backward) {
		step()
	}
}

// Input returns a tensor of zeros for the caller to fill. It takes no gradient.
func (t *Tape) Input(height, width, channels int) Tensor {
	return Tensor{height, width, channels, t.zeros(height * width * channels), nil}
}

func (t *Tape) output(height, width, channels int) Tensor {
	y := t.Input(height, width, channels)
	if t.Gradient != nil {
		y.Grad = t.zeros(len(y.Data))
	}
	return y
}

func (t *Tape) zeros(n int) []float32 {
	if t.used == len(t.buffers) {
		t.buffers = append(t.buffers, nil)
	}
	t.used++
	return cleared(&t.buffers[t.used-1], n)
}

func cleared(buffer *[]float32, n int) []float32 {
	*buffer = slices.Grow((*buffer)[:0], n)[:n]
	clear(*buffer)
	return *buffer
}

func (t *Tape) record(backward func()) {
	if t.Gradient != nil {
		t.backward = append(t.backward, backward)
	}
}
