package gemm

import (
	"bytes"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
)

func TestAssemblyRoundsAsGoDoes(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 0))
	values := make([]float32, 3*rotationSize)
	for i := range values {
		values[i] = float32(r.NormFloat64())
	}
	want, got := make([]float32, len(values)), make([]float32, len(values))
	least, most := rotatePortable(want, values)
	gotLeast, gotMost := rotate(got, values)
	testenv.Equal(t, append(want, least, most), append(got, gotLeast, gotMost))

	wantLevels, gotLevels := make([]uint8, len(values)), make([]uint8, len(values))
	toLevelsPortable(wantLevels, want, least, maxLevel/(most-least))
	toLevels(gotLevels, want, least, maxLevel/(most-least))
	testenv.Equal(t, wantLevels, gotLevels)
}

// The worst case has every level at its highest, and rotated weights that all have one sign.
func TestNoGroupOverflows(t *testing.T) {
	for _, sign := range []float32{1, -1} {
		weights := make([]float32, rotationSize)
		weights[0] = sign
		l := NewInt8Layer(rotationSize, 1).(*int8Layer)
		l.SetWeights(0, weights)
		tile := int8Tile{
			c: make([]float32, PanelCols), bias: l.bias, a: bytes.Repeat([]byte{maxLevel}, rotationSize),
			ranges: []rowRange{{0, 1}}, b: l.weights, scale: &l.scales[0], rows: 1, depth: rotationSize,
		}
		tile.run()
		if want := maxLevel * l.scales[0].sum[0]; math.Abs(float64(tile.c[0]/want)-1) > 1e-6 || want*sign < 100 {
			t.Errorf("got %v, want %v", tile.c[0], want)
		}
	}
}
