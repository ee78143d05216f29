package gemm_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/dialogkit/dialogkit/internal/ml/gemm"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
)

var layers = map[string]func(inputs, outputs int) gemm.Layer{"f32": gemm.NewFloatLayer, "int8": gemm.NewInt8Layer}

// normal returns a block of random values, with more of them between its rows.
func normal(r *rand.Rand, rows, cols int) gemm.Block {
	b := gemm.Block{Rows: rows, Cols: cols, Stride: cols + r.IntN(5)}
	for range rows * b.Stride {
		b.Data = append(b.Data, float32(r.NormFloat64()))
	}
	return b
}

func seeded(t *rapid.T) *rand.Rand { return rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0)) }

func dot(a, b []float32) (sum float64) {
	for i := range a {
		sum += float64(a[i]) * float64(b[i])
	}
	return sum
}

func fill(l gemm.Layer, weights gemm.Block) gemm.Layer {
	for j := range weights.Rows {
		l.SetWeights(j, slices.Clone(weights.Row(j)))
		l.Bias()[j] = float32(j)
	}
	return l
}

func apply(l gemm.Layer, out, rows gemm.Block) {
	var in gemm.Input
	l.Prepare(&in, rows)
	panels := out.Cols / gemm.PanelCols
	l.Apply(out, &in, 0, panels/2)
	l.Apply(out, &in, panels/2, panels)
}

func TestLayersMultiply(t *testing.T) {
	for name, tolerance := range map[string]float64{"f32": 1e-5, "int8": 0.12} {
		t.Run(name, rapid.MakeCheck(func(t *rapid.T) {
			r := seeded(t)
			inputs, outputs := 8+r.IntN(200), 1+r.IntN(40)
			rows, weights := normal(r, 1+r.IntN(14), inputs), normal(r, outputs, inputs)
			layer := fill(layers[name](inputs, outputs), weights)
			out := normal(r, rows.Rows, gemm.Padded(outputs))
			before := slices.Clone(out.Data)
			apply(layer, out, rows)
			for i := range rows.Rows {
				for j := range outputs {
					a, w := rows.Row(i), weights.Row(j)
					usual := math.Sqrt(dot(a, a) * dot(w, w) / float64(inputs))
					want, got := float64(j)+dot(a, w), float64(out.Row(i)[j])
					if !(math.Abs(got-want) <= tolerance*usual+1e-4) {
						t.Fatalf("row %d, output %d of %d inputs: got %v, want %v", i, j, inputs, got, want)
					}
				}
				gap, end := i*out.Stride+out.Cols, (i+1)*out.Stride
				testenv.Equal(t, before[gap:end], out.Data[gap:end])

				alone := normal(r, 1, out.Cols)
				apply(layer, alone, rows.Part(i, 0, 1, inputs))
				testenv.Equal(t, alone.Row(0), out.Row(i))
			}
		}))
	}
}

func TestMul(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := seeded(t)
		rows, depth, cols := 1+r.IntN(14), 1+r.IntN(40), gemm.PanelCols*(1+r.IntN(3))
		a, b, c := normal(r, rows, depth), normal(r, depth, cols), normal(r, rows, cols)
		gemm.Mul(c, a, b)
		for j := range cols {
			column := make([]float32, depth)
			for k := range column {
				column[k] = b.Row(k)[j]
			}
			for i := range rows {
				near(t, dot(a.Row(i), column), c.Row(i)[j], 1e-4)
			}
		}
	})
}

func TestBlocksThatDoNotFitNeverReachTheAssembly(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 0))
	square := func() gemm.Block { return normal(r, 16, 16) }
	short := gemm.Block{Data: make([]float32, 255), Rows: 16, Cols: 16, Stride: 16}
	cases := map[string]func(){
		"short a":         func() { gemm.Mul(square(), short, square()) },
		"short b":         func() { gemm.Mul(square(), square(), short) },
		"short c":         func() { gemm.Mul(short, square(), square()) },
		"part of a panel": func() { gemm.Mul(normal(r, 16, 9), square(), normal(r, 16, 9)) },
		"no room to pad":  func() { gemm.Softmax(normal(r, 2, 9), 1) },
	}
	for name, newLayer := range layers {
		cases[name+" short input"] = func() { apply(newLayer(16, 16), square(), short) }
		cases[name+" short output"] = func() { apply(newLayer(16, 16), short, square()) }
		cases[name+" narrow output"] = func() { apply(newLayer(16, 32), square(), square()) }
	}
	for name, f := range cases {
		t.Run(name, func(t *testing.T) {
			defer func() {
				if recover() == nil {
					t.Error("no panic")
				}
			}()
			f()
		})
	}
}

// BenchmarkLayer with few weights, which stay in the cache, shows the most that the kernels can do.
func BenchmarkLayer(b *testing.B) {
	for _, name := range []string{"f32", "int8"} {
		for _, shape := range [][3]int{{12, 384, 64}, {12, 384, 27648}, {96, 384, 1536}, {96, 1536, 384}} {
			n, inputs, outputs := shape[0], shape[1], shape[2]
			b.Run(fmt.Sprintf("%s/%dx%dx%d", name, n, inputs, outputs), func(b *testing.B) {
				r := rand.New(rand.NewPCG(1, 0))
				layer, out := fill(layers[name](inputs, outputs), normal(r, outputs, inputs)), normal(r, n, outputs+16)
				out.Cols, out.Stride = outputs, outputs+16
				var in gemm.Input
				layer.Prepare(&in, normal(r, n, inputs))
				for b.Loop() {
					layer.Apply(out, &in, 0, outputs/gemm.PanelCols)
				}
				b.ReportMetric(2*float64(n*inputs*outputs)*float64(b.N)/b.Elapsed().Seconds()/1e9, "Gop/s")
			})
		}
	}
}
