package metricstest

import (
	"errors"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/metrics"
)

// Score adds examples to a and returns its result.
func Score[A metrics.Accumulator[A, E, R], E, R any](a A, examples ...E) R {
	for _, e := range examples {
		if err := a.Add(e); err != nil {
			panic(err)
		}
	}
	return testenv.Must(a.Result())
}

// CheckLaws holds any accumulator to its contract.
func CheckLaws[A metrics.Accumulator[A, E, R], E, R any](t *testing.T, empty A, example *rapid.Generator[E]) {
	t.Helper()
	if _, err := empty.Result(); !errors.Is(err, metrics.ErrEmpty) {
		t.Errorf("the result of nothing has the error %v; want ErrEmpty", err)
	}
	near := cmp.Options{cmpopts.EquateApprox(0, 1e-12), cmpopts.EquateNaNs()}
	rapid.Check(t, func(t *rapid.T) {
		examples := rapid.SliceOfN(example, 2, 8).Draw(t, "examples")
		whole := Score(empty.Empty(), examples...)
		shuffled := Score(empty.Empty(), rapid.Permutation(examples).Draw(t, "order")...)
		if diff := cmp.Diff(whole, shuffled, near); diff != "" {
			t.Fatalf("the order matters:\n%s", diff)
		}
		cut := rapid.IntRange(1, len(examples)-1).Draw(t, "cut")
		merged, left, right := empty.Empty(), empty.Empty(), empty.Empty()
		before := Score(left, examples[:cut]...)
		Score(right, examples[cut:]...)
		if err := errors.Join(merged.Merge(left), merged.Merge(right)); err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(whole, testenv.Must(merged.Result()), near); diff != "" {
			t.Fatalf("merged shards differ from the whole:\n%s", diff)
		}
		if diff := cmp.Diff(before, testenv.Must(left.Result()), cmpopts.EquateNaNs()); diff != "" {
			t.Fatalf("merging changed a shard:\n%s", diff)
		}
	})
}
