package gemm_test

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/dialogkit/dialogkit/internal/ml/gemm"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
)

func near(t testenv.T, want float64, got float32, tolerance float64) {
	t.Helper()
	if !(math.Abs(float64(got)-want) <= tolerance) {
		t.Fatalf("got %v, want %v", got, want)
	}
}

func TestGELU(t *testing.T) {
	values := []float32{-1e10, -3e4, -100, -20, 20, 100, 3e4, 1e10}
	for i := range 1608 {
		values = append(values, float32(i-800)/100)
	}
	for _, skipped := range []int{0, 1} { // a length that suits the assembly, and one that does not
		row := slices.Clone(values[skipped:])
		gemm.GELU(row)
		for i, x := range values[skipped:] {
			near(t, float64(x)*math.Erfc(-float64(x)/math.Sqrt2)/2, row[i], 1e-6)
		}
	}
}

func TestSoftmax(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := seeded(t)
		cols, scale := 1+r.IntN(50), rapid.SampledFrom([]float32{0.17, 1, 300}).Draw(t, "scale")
		scores := normal(r, 3, gemm.Padded(cols)).Part(0, 0, 3, cols)
		got := scores
		got.Data = slices.Clone(scores.Data)
		gemm.Softmax(got, scale)
		for i := range scores.Rows {
			for j, x := range scores.Row(i) {
				var sum float64
				for _, y := range scores.Row(i) {
					sum += math.Exp(float64(scale) * (float64(y) - float64(x)))
				}
				near(t, 1/sum, got.Row(i)[j], 1e-6)
			}
		}
	})
}

func TestNorm(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := seeded(t)
		n := 4 * (1 + r.IntN(20))
		b := normal(r, 4, n)
		row, other, norm := b.Row(0), b.Row(1), gemm.Norm{Gain: b.Row(2), Bias: b.Row(3), Epsilon: 0.01}
		sums := make([]float64, n)
		var mean, variance float64
		for i := range sums {
			sums[i] = float64(row[i]) + float64(other[i])
			mean += sums[i] / float64(n)
		}
		for _, x := range sums {
			variance += (x - mean) * (x - mean) / float64(n)
		}
		norm.AddAndApply(row, other)
		for i, x := range sums {
			near(t, (x-mean)/math.Sqrt(variance+0.01)*float64(norm.Gain[i])+float64(norm.Bias[i]), row[i], 1e-5)
		}
	})
}
