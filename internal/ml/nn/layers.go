package nn

import (
	"math"

	"gonum.org/v1/gonum/blas/gonum"
)

// A Dense layer connects each number of its input to each of its outputs.
type Dense struct{ weights, bias block }

// Dense adds a dense layer.
func (l *Layout) Dense(in, out int, gain float64) Dense {
	return Dense{l.add(in, out, gain), l.add(1, out, 0)}
}

// Apply runs the layer, on a tensor of any shape.
func (d Dense) Apply(t *Tape, x Tensor) Tensor {
	y := t.Weigh(t.weights(d.weights), x)
	t.AddTo(y, t.weights(d.bias))
	return y
}

// Bias returns the layer's biases among the weights of its network.
func (d Dense) Bias(all []float32) []float32 { return d.bias.of(all) }

// Weigh returns the sum of the places of x, each times its share.
func (t *Tape) Weigh(x, shares Tensor) Tensor {
	n := x.Channels
	y := t.output(1, 1, n)
	for i, share := range shares.Data {
		if share != 0 { // as about half are, after a ReLU
			addScaled(y.Data, share, x.Data[i*n:])
		}
	}
	t.record(func() {
		for i, share := range shares.Data {
			if x.Grad != nil && share != 0 {
				addScaled(x.Grad[i*n:][:n], share, y.Grad)
			}
			if shares.Grad != nil {
				shares.Grad[i] += gonum.Implementation{}.Sdot(n, y.Grad, 1, x.Data[i*n:], 1)
			}
		}
	})
	return y
}

// AddTo adds x to y in place, before any other layer has read y. A vector is added at every place.
func (t *Tape) AddTo(y, x Tensor) {
	n := len(x.Data)
	for i := 0; i < len(y.Data); i += n {
		addScaled(y.Data[i:][:n], 1, x.Data)
	}
	t.record(func() {
		for i := 0; i < len(y.Grad) && x.Grad != nil; i += n {
			addScaled(x.Grad, 1, y.Grad[i:])
		}
	})
}

// ReLU zeroes the negative numbers of a layer's output in place, before any other layer has read it, and returns it.
func (t *Tape) ReLU(x Tensor) Tensor {
	// Signs are as good as random, so masks beat branches.
	for i, v := range x.Data {
		bits := math.Float32bits(v)
		x.Data[i] = math.Float32frombits(bits &^ uint32(int32(bits)>>31))
	}
	t.record(func() {
		grad := x.Grad[:len(x.Data)]
		for i, v := range x.Data {
			positive := uint32(-int32(math.Float32bits(v)) >> 31)
			grad[i] = math.Float32frombits(math.Float32bits(grad[i]) & positive)
		}
	})
	return x
}

// Max returns the largest value of each channel.
func (t *Tape) Max(x Tensor) Tensor {
	n := x.Channels
	y, winners := t.output(1, 1, n), make([]int, n)
	copy(y.Data, x.Data)
	for i := n; i < len(x.Data); i += n {
		for c, v := range x.Data[i:][:n] {
			if v > y.Data[c] {
				y.Data[c], winners[c] = v, i
			}
		}
	}
	t.record(func() {
		for c, i := range winners {
			x.Grad[i+c] += y.Grad[c]
		}
	})
	return y
}

// Softmax turns all the numbers of x into one distribution.
func (t *Tape) Softmax(x Tensor) Tensor {
	y := t.output(x.Height, x.Width, x.Channels)
	softmax(y.Data, x.Data)
	t.record(func() {
		mean := gonum.Implementation{}.Sdot(len(y.Data), y.Data, 1, y.Grad, 1)
		for i, p := range y.Data {
			x.Grad[i] += p * (y.Grad[i] - mean)
		}
	})
	return y
}

// addScaled adds scale times the start of x to y.
func addScaled(y []float32, scale float32, x []float32) {
	gonum.Implementation{}.Saxpy(len(y), scale, x, 1, y, 1)
}
