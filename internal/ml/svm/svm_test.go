package svm_test

import (
	"testing"

	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/dialogkit/dialogkit/internal/ml/linear"
	"github.com/dialogkit/dialogkit/internal/ml/svm"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
)

func input(features ...string) (values []linear.Value) {
	for _, f := range features {
		values = append(values, linear.Value{Feature: linear.Hash(f), Amount: 1})
	}
	return values
}

// The wanted scores minimise |w|²/2 plus the cost times the squared misses, solved on paper.
func TestWeightsAreTheOptimum(t *testing.T) {
	var set svm.Set
	set.Add(0, input("a", "b"))
	set.Add(1, input("b"))
	set.Add(2, input("c", "c"))
	all := testenv.Must(set.Train(t.Context(), 3, svm.Settings{Cost: 0.5}))
	apart := testenv.Must(set.Train(t.Context(), 3, svm.Settings{Cost: 0.5, Competes: func(_, _ int) bool { return false }}))
	for _, c := range []struct {
		weights *linear.Matrix
		feature string
		want    []float32
	}{
		{all, "a", []float32{0.4, -0.2, 0}},
		{all, "b", []float32{0.2, 0.4, 0}},
		{all, "c", []float32{0, 0, 0.4}},
		{all, "unknown", []float32{0, 0, 0}},
		{apart, "b", []float32{1.0 / 3, 0.5, 0}},
	} {
		got := make([]float32, 3)
		c.weights.AddValues(got, input(c.feature))
		testenv.Equal(t, c.want, got, cmpopts.EquateApprox(0, 0.01))
	}
}
