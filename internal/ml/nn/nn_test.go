package nn

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"github.com/dialogkit/dialogkit/internal/ml/gemm"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
)

func TestMain(m *testing.M) { testenv.RunSeeded(m) }

type layer func(t *Tape, x Tensor) Tensor

// checkGradient compares the gradient of a loss, by its input and by its layers' weights, with central differences.
func checkGradient(t *testing.T, build func(l *Layout) func(t *Tape, x Tensor) float32) {
	const height, width, channels, step = 5, 4, 3, 1.0 / 256
	var l Layout
	in, loss := l.add(height*width, channels, 0), build(&l)
	weights := make([]float32, l.Size())
	// Inputs that are apart from each other and from 0 keep the differences clear of the kinks of Max and ReLU.
	for i, rank := range rand.New(rand.NewPCG(1, 2)).Perm(len(weights)) {
		weights[i] = (float32(rank)+0.5)/float32(len(weights)) - 0.5
	}
	for _, kernel := range []gemm.Kernel{gemm.Fastest(), gemm.Portable} {
		tape := &Tape{Kernel: kernel, Weights: weights, Gradient: make([]float32, len(weights))}
		forward := func() float32 {
			tape.Reset()
			x := tape.output(height, width, channels)
			tape.AddTo(x, tape.weights(in))
			return loss(tape, x)
		}
		forward()
		tape.Backward()
		want := make([]float32, len(weights))
		for i, w := range weights {
			weights[i] = w + step
			above := forward()
			weights[i] = w - step
			want[i], weights[i] = (above-forward())/(2*step), w
		}
		largest := float64(max(slices.Max(want), -slices.Min(want)))
		if largest < 1e-3 {
			t.Errorf("the loss is flat: %v", want)
		}
		testenv.Equal(t, want, tape.Gradient, cmpopts.EquateApprox(0, largest/200))
	}
}

func TestLayersGradients(t *testing.T) {
	fixed := func(f layer) func(*Layout) layer { return func(*Layout) layer { return f } }
	for name, build := range map[string]func(*Layout) layer{
		"conv":         func(l *Layout) layer { return l.Conv(3, 17, 3, 1, 1).Apply },
		"strided conv": func(l *Layout) layer { return l.Conv(3, 2, 6, 4, 1).Apply },
		"1x1 conv":     func(l *Layout) layer { return l.Conv(3, 2, 1, 1, 1).Apply },
		"dense":        func(l *Layout) layer { return l.Dense(60, 4, 1).Apply },
		"relu":         fixed((*Tape).ReLU),
		"max":          fixed((*Tape).Max),
		"softmax":      fixed((*Tape).Softmax),
		"sum": func(l *Layout) layer {
			conv, dense := l.Conv(3, 3, 1, 1, 1), l.Dense(60, 3, 1)
			return func(t *Tape, x Tensor) Tensor {
				y := conv.Apply(t, x)
				t.AddTo(y, x)
				t.AddTo(y, dense.Apply(t, x))
				return y
			}
		},
		"attention": func(l *Layout) layer {
			conv := l.Conv(3, 1, 1, 1, 1)
			return func(t *Tape, x Tensor) Tensor { return t.Weigh(x, t.Softmax(conv.Apply(t, x))) }
		},
	} {
		t.Run(name, func(t *testing.T) {
			checkGradient(t, func(l *Layout) func(*Tape, Tensor) float32 {
				apply := build(l)
				return func(t *Tape, x Tensor) float32 {
					y, sum := apply(t, x), 0.0
					for i, v := range y.Data {
						y.Grad[i] = float32(i*7%5) - 1.5
						sum += float64(y.Grad[i]) * float64(v)
					}
					return float32(sum)
				}
			})
		})
	}
}

func TestLossesGradients(t *testing.T) {
	for name, loss := range map[string]func(*Tape, Tensor) float32{
		"surprise":      func(t *Tape, x Tensor) float32 { return t.Categorical(x).Surprise(7, -0.5) },
		"certainty":     func(t *Tape, x Tensor) float32 { return t.Categorical(sharpened(t, x)).Certainty(2) },
		"squared error": func(_ *Tape, x Tensor) float32 { return SquaredError(x, 2, 0.5) },
	} {
		t.Run(name, func(t *testing.T) { checkGradient(t, func(*Layout) func(*Tape, Tensor) float32 { return loss }) })
	}
}

// sharpened returns 8 times x, since the entropy is flat where a distribution is even.
func sharpened(t *Tape, x Tensor) Tensor {
	y := t.output(x.Height, x.Width, x.Channels)
	for range 8 {
		t.AddTo(y, x)
	}
	return y
}

func TestConvIsTheSumOverItsWindow(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		size := func(name string, most int) int { return rapid.IntRange(1, most).Draw(t, name) }
		stride, in, out := size("stride", 4), size("in", 3), size("out", 3)
		window := stride + size("overlap", 4) - 1
		var l Layout
		conv, r := l.Conv(in, out, window, stride, 1), rand.New(rand.NewPCG(3, 4))
		tape := &Tape{Kernel: gemm.Fastest(), Weights: l.Random(r)}
		bias := conv.bias.of(tape.Weights)
		bias[0] = 3
		x := tape.Input(size("height", 7), size("width", 7), in)
		for i := range x.Data {
			x.Data[i] = r.Float32()
		}
		var want []float32
		for top := 0; top < x.Height; top += stride {
			for left := 0; left < x.Width; left += stride {
				sums := slices.Clone(bias)
				for i, w := range conv.weights.of(tape.Weights) {
					tap, pad := i/out/in, (window-stride)/2
					if row, col := top+tap/window-pad, left+tap%window-pad; row >= 0 && row < x.Height && col >= 0 && col < x.Width {
						sums[i%out] += w * x.Data[(row*x.Width+col)*in+i/out%in]
					}
				}
				want = append(want, sums...)
			}
		}
		testenv.Equal(t, want, conv.Apply(tape, x).Data, cmpopts.EquateApprox(0, 1e-4))
	})
}

func TestSamplesFollowTheLogits(t *testing.T) {
	c := new(Tape).Categorical(Tensor{Data: []float32{1000, 1000 + float32(math.Log(3)), -1000}})
	shares, r := make([]float64, 3), rand.New(rand.NewPCG(5, 6))
	for range 4000 {
		shares[c.Sample(r)] += 1.0 / 4000
	}
	testenv.Equal(t, []float64{0.25, 0.75, 0}, shares, cmpopts.EquateApprox(0.1, 0))
	testenv.Equal(t, 1, c.Mode())
}

func TestAdam(t *testing.T) {
	var adam Adam
	weights, gradient := []float32{1, 1, 1}, []float32{30, -40, 0}
	testenv.OK(t, adam.Update(weights, gradient, 0.1, 5))
	near := cmpopts.EquateApprox(0, 1e-5)
	testenv.Equal(t, []float32{0.9, 1.1, 1}, weights, near)
	testenv.Equal(t, Numbers{0.3, -0.4, 0}, adam.Mean, near)
	testenv.Equal(t, []float32{0, 0, 0}, gradient)
	testenv.WantError(t, adam.Update(weights, []float32{1, float32(math.NaN()), 1}, 0.1, 5), "diverged")
	testenv.Equal(t, []float32{0.9, 1.1, 1}, weights, near)
}

func TestNumbersAreStoredExactly(t *testing.T) {
	var got Numbers
	rapid.Check(t, func(t *rapid.T) {
		want := Numbers(rapid.SliceOf(rapid.Float32()).Draw(t, "numbers"))
		testenv.OK(t, got.UnmarshalText(testenv.Must(want.MarshalText())))
		testenv.Equal(t, want, got, cmpopts.EquateEmpty())
	})
	testenv.WantError(t, got.UnmarshalText(testenv.Must(Numbers{float32(math.Inf(1))}.MarshalText())), "not finite")
	testenv.WantError(t, got.UnmarshalText([]byte("AAAA")), "3 bytes")
}
