package linear_test

import (
	"encoding/json"
	"math"
	"testing"

	"github.com/dialogkit/dialogkit/internal/ml/linear"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
)

// Weights take memory in proportion to their bytes, whatever sizes they declare, and are finite.
func FuzzWeights(f *testing.F) {
	const feature = "\x07\x00\x00\x00\x00\x00\x00\x00"
	f.Add([]byte("\x02\x00\x00\x00" + feature + "\x01\x00\x00\x00" + "\x01\x00\x00\x00\x00\x00\x80\x3f"))
	f.Add([]byte("\x00\x00\x40\x00" + feature + "\xff\xff\xff\xff"))
	f.Add([]byte("\xff\xff\xff\xff"))
	f.Add([]byte(feature + "\x00\x00\x80\x3f"))
	f.Fuzz(func(t *testing.T, data []byte) {
		text := testenv.Must(json.Marshal(data))
		var matrix linear.Matrix
		var model, again linear.Model
		var matrixErr, modelErr error
		testenv.Allocates(t, 1<<20+100*uint64(len(data)), func() { matrixErr, modelErr = matrix.UnmarshalJSON(text), model.UnmarshalJSON(text) })
		if matrixErr == nil && matrix.Labels() < 1000 {
			scores := make([]float32, matrix.Labels())
			matrix.Add(scores, []linear.Feature{7}, nil)
			for _, score := range scores {
				testenv.Equal(t, true, math.Abs(float64(score)) <= 1e6)
			}
		}
		if modelErr == nil {
			want := testenv.Must(model.MarshalJSON())
			testenv.OK(t, again.UnmarshalJSON(want))
			testenv.Equal(t, want, testenv.Must(again.MarshalJSON()))
		}
	})
}
