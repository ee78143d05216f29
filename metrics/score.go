package metrics

import (
	"context"
	"errors"
	"fmt"
	"iter"

	"github.com/dialogkit/dialogkit/internal/stream"
)

// ErrMisaligned is in the error for gold and predicted inputs that do not line up.
var ErrMisaligned = errors.New("the inputs do not line up")

// A Pair is a right answer with its prediction.
type Pair[T any] struct{ Gold, Predicted T }

// Zip pairs two lists. If their lengths differ it yields only [ErrMisaligned].
func Zip[T any](gold, predicted []T) iter.Seq2[Pair[T], error] {
	return func(yield func(Pair[T], error) bool) {
		if len(gold) != len(predicted) {
			yield(Pair[T]{}, fmt.Errorf("%w: %d gold and %d predicted", ErrMisaligned, len(gold), len(predicted)))
			return
		}
		for i := range gold {
			if !yield(Pair[T]{gold[i], predicted[i]}, nil) {
				return
			}
		}
	}
}

// Batches have a fixed size, so that floats are summed in the same order on any number of cores.
const batchSize = 512

// Score scores a stream of examples with the settings of metric, which it leaves as it was.
// It uses all cores, and its memory does not grow with the stream. The stream must not reuse
// an example's memory.
func Score[A Accumulator[A, E, R], E, R any](ctx context.Context, metric A, examples iter.Seq2[E, error]) (R, error) {
	total := metric.Empty()
	for part, err := range accumulate(ctx, metric, stream.Batches(examples, batchSize)) {
		if err == nil {
			err = total.Merge(part)
		}
		if err != nil {
			var none R
			return none, err
		}
	}
	return total.Result()
}

// Units gives each example an accumulator of its own, for [Estimate] and [Compare] to resample.
// Where examples depend on each other, as the turns of a dialog do, use [GroupUnits].
func Units[A Accumulator[A, E, R], E, R any](ctx context.Context, metric A, examples iter.Seq2[E, error]) ([]A, error) {
	return GroupUnits(ctx, metric, stream.Batches(examples, 1))
}

// GroupUnits gives each group of examples an accumulator, so that a group is resampled whole.
// It leaves out an empty group.
func GroupUnits[A Accumulator[A, E, R], E, R any](ctx context.Context, metric A, groups iter.Seq2[[]E, error]) ([]A, error) {
	return stream.Collect(accumulate(ctx, metric, groups))
}

func accumulate[A Accumulator[A, E, R], E, R any](ctx context.Context, metric A, groups iter.Seq2[[]E, error]) iter.Seq2[A, error] {
	type numbered struct {
		first    int
		examples []E
	}
	counted := func(yield func(numbered, error) bool) {
		next := 1
		for group, err := range groups {
			if (err != nil || len(group) > 0) && !yield(numbered{next, group}, err) {
				return
			}
			next += len(group)
		}
	}
	return stream.Map(ctx, counted, 0, func(_ context.Context, group numbered) (A, error) {
		part := metric.Empty()
		for i, example := range group.examples {
			if err := part.Add(example); err != nil {
				return part, fmt.Errorf("example %d: %w", group.first+i, err)
			}
		}
		return part, nil
	})
}

// Total returns the result of all units together.
func Total[A Accumulator[A, E, R], E, R any](units []A) (result R, err error) {
	if len(units) == 0 {
		return result, ErrEmpty
	}
	total := units[0].Empty()
	for _, unit := range units {
		if err := total.Merge(unit); err != nil {
			return result, err
		}
	}
	return total.Result()
}
