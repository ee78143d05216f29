package nn

import "github.com/dialogkit/dialogkit/internal/ml/gemm"

// A Conv is a convolution with a square window. It pads with zeros, so that a side of n places gives n/stride, rounded up.
type Conv struct {
	window, stride int
	weights, bias  block
}

// Conv adds a convolution from in channels to out. The window is no smaller than the stride.
func (l *Layout) Conv(in, out, window, stride int, gain float64) Conv {
	return Conv{window, stride, l.add(window*window*in, out, gain), l.add(1, out, 0)}
}

// Apply runs the convolution as one matrix product: a row for each window, times the weights.
func (c Conv) Apply(t *Tape, x Tensor) Tensor {
	w := t.weights(c.weights)
	y := t.output((x.Height+c.stride-1)/c.stride, (x.Width+c.stride-1)/c.stride, w.Channels)
	windows := x.values()
	if c.window > 1 {
		windows = gemm.Matrix{Rows: y.places(), Cols: w.Height, Data: t.zeros(y.places() * w.Height)}
		c.eachRun(x, y, func(inWindows, inX, n int) { copy(windows.Data[inWindows:], x.Data[inX:][:n]) })
	}
	t.Kernel(y.values(), windows, w.values())
	t.record(func() {
		t.Kernel(w.grads(), windows.T(), y.grads())
		switch {
		case x.Grad == nil:
		case c.window == 1:
			t.Kernel(x.grads(), y.grads(), w.values().T())
		default:
			spread := gemm.Matrix{Rows: windows.Rows, Cols: windows.Cols, Data: cleared(&t.scratch, len(windows.Data))}
			t.Kernel(spread, y.grads(), w.values().T())
			c.eachRun(x, y, func(inWindows, inX, n int) { addScaled(x.Grad[inX:][:n], 1, spread.Data[inWindows:]) })
		}
	})
	t.AddTo(y, t.weights(c.bias))
	return y
}

// eachRun visits the part of each row of each window that lies within x: where it starts, and how many numbers it has.
func (c Conv) eachRun(x, y Tensor, visit func(inWindows, inX, n int)) {
	pad := (c.window - c.stride) / 2
	for row := range y.Height {
		top := row*c.stride - pad
		for col := range y.Width {
			left := col*c.stride - pad
			from, to := max(left, 0), min(left+c.window, x.Width)
			for line := max(top, 0); line < min(top+c.window, x.Height); line++ {
				inWindows := ((row*y.Width+col)*c.window+line-top)*c.window + from - left
				visit(inWindows*x.Channels, (line*x.Width+from)*x.Channels, (to-from)*x.Channels)
			}
		}
	}
}
