package linear_test

import (
	"encoding/json"
	"math"
	"testing"

	"github.com/dialogkit/dialogkit/internal/ml/linear"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
)

func TestHashesNeverChange(t *testing.T) {
	testenv.Equal(t, []linear.Feature{0xaf63dc4c8601ec8c, 0x32e9f6c058d1532c}, []linear.Feature{linear.Hash("a"), linear.Hash("a").With(linear.Hash("b")).If(true)})
}

func TestTrainFindsTheFrequency(t *testing.T) {
	sheets := make([]*linear.Sheet, 200)
	for i := range sheets {
		s := new(linear.Sheet)
		s.Choice()
		s.Option(0)
		s.Option(0)
		s.Use(s.Bag(linear.Hash("bias")), linear.Hash("second"))
		s.MarkRight(min(i%4, 1))
		sheets[i] = s
	}
	trained := testenv.Must(linear.Train(t.Context(), sheets, linear.Settings{Epochs: 20, Rate: 0.2, Damping: 1}))
	var loaded linear.Model
	testenv.OK(t, json.Unmarshal(testenv.Must(json.Marshal(trained)), &loaded))
	if got := loaded.Probabilities(nil, sheets[0], 1); math.Abs(got[1]-0.75) > 0.02 {
		t.Errorf("the probabilities are %v, want 0.25 and 0.75", got)
	}
}
