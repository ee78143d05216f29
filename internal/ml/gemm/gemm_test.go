package gemm_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/dialogkit/dialogkit/internal/ml/gemm"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
)

func TestMain(m *testing.M) { testenv.RunSeeded(m) }

// whole returns a matrix of small whole numbers, whose products are exact in any order of summing.
func whole(r *rand.Rand, rows, cols int, transposed bool) gemm.Matrix {
	data := make([]float32, rows*cols, rows*cols+16)
	for i := range cap(data) {
		data[:cap(data)][i] = float32(r.IntN(9) - 4)
	}
	return gemm.Matrix{Rows: rows, Cols: cols, Data: data, Transposed: transposed}
}

func TestKnownProduct(t *testing.T) {
	a := gemm.Matrix{Rows: 2, Cols: 3, Data: []float32{1, 2, 3, 4, 5, 6}}
	for _, kernel := range []gemm.Kernel{gemm.Fastest(), gemm.Portable} {
		c := gemm.Matrix{Rows: 2, Cols: 2, Data: []float32{100, 0, 0, 0}}
		kernel(c, a, a.T())
		testenv.Equal(t, []float32{114, 32, 32, 77}, c.Data)
	}
}

func TestKernelAgreesWithGonum(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		rows, cols, depth := r.IntN(14), r.IntN(40), r.IntN(1<<r.IntN(10))
		a, b := whole(r, rows, depth, rapid.Bool().Draw(t, "aT")), whole(r, depth, cols, rapid.Bool().Draw(t, "bT"))
		got := whole(r, rows, cols, false)
		want := slices.Clone(got.Data[:cap(got.Data)]) // with what lies past the end, which is to stay
		gemm.Portable(gemm.Matrix{Rows: rows, Cols: cols, Data: want[:rows*cols]}, a, b)
		gemm.Fastest()(got, a, b)
		if !slices.Equal(want, got.Data[:cap(got.Data)]) {
			t.Fatalf("%dx%dx%d: got %v, want %v", rows, depth, cols, got.Data, want)
		}
	})
}

func TestShortDataNeverReachesTheAssembly(t *testing.T) {
	defer func() {
		if recover() == nil {
			t.Error("no panic")
		}
	}()
	square := gemm.Matrix{Rows: 16, Cols: 16, Data: make([]float32, 256)}
	gemm.Fastest()(square, gemm.Matrix{Rows: 16, Cols: 16, Data: make([]float32, 255)}, square)
}
