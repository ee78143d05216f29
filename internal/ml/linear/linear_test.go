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

func TestVectorsAreLearnedAndSaved(t *testing.T) {
	sheet := func(vector ...float32) *linear.Sheet {
		var s linear.Sheet
		s.Choice()
		s.Option(0)
		s.Option(0)
		s.Use(s.WithVector(s.Bag(), vector), linear.Hash("salt"))
		return &s
	}
	yes, no := sheet(1, 0), sheet(0, 1)
	yes.MarkRight(1)
	no.MarkRight(0)
	trained := testenv.Must(linear.Train(t.Context(), []*linear.Sheet{yes, no}, linear.Settings{Epochs: 50, VectorRate: 1, Damping: 0.3}))
	var loaded linear.Model
	testenv.OK(t, json.Unmarshal(testenv.Must(json.Marshal(trained)), &loaded))
	near, far := loaded.Probabilities(nil, sheet(0.9, 0.1), 1), loaded.Probabilities(nil, sheet(0.1, 0.9), 1)
	if near[1] < 0.8 || far[1] > 0.2 {
		t.Errorf("the probabilities are %v and %v; want the second option, and then the first", near, far)
	}
	testenv.Equal(t, trained.Probabilities(nil, yes, 1), loaded.Probabilities(nil, yes, 1))
	testenv.WantError(t, json.Unmarshal([]byte(`{"salts":[1,2],"rows":"AAAAAA=="}`), &loaded), "cut short")
}
