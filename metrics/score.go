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

// A unit is too little work to hand to a goroutine alone.
const unitsAtOnce = 64

// Score scores a stream of examples with the settings of metric, which it leaves as it was.
// It uses all cores, and its memory does not grow with the stream. The stream must not reuse
// an example's memory.
func Score[A Accumulator[A, E, R], E, R any](ctx context.Context, metric A, examples iter.Seq2[E, error]) (R, error) {
	total := metric.Empty()
	for part, err := range accumulate(ctx, metric, stream.Batches(examples, batchSize), 1) {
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
	return stream.Collect(accumulate(ctx, metric, groups, unitsAtOnce))
}

// A group is the examples of one accumulator.
type group[E any] struct {
	first    int // the number of its first example in the stream, from 1
	examples []E
}

// accumulate yields an accumulator for each group that is not empty. A goroutine takes atOnce at a time.
func accumulate[A Accumulator[A, E, R], E, R any](
	ctx context.Context, metric A, groups iter.Seq2[[]E, error], atOnce int,
) iter.Seq2[A, error] {
	numbered := func(yield func(group[E], error) bool) {
		next := 1
		for examples, err := range groups {
			if (err != nil || len(examples) > 0) && !yield(group[E]{next, examples}, err) {
				return
			}
			next += len(examples)
		}
	}
	count := func(_ context.Context, batch []group[E]) ([]A, error) {
		parts := make([]A, len(batch))
		for k, g := range batch {
			parts[k] = metric.Empty()
			for i, example := range g.examples {
				if err := parts[k].Add(example); err != nil {
					return nil, fmt.Errorf("example %d: %w", g.first+i, err)
				}
			}
		}
		return parts, nil
	}
	return func(yield func(A, error) bool) {
		for parts, err := range stream.Map(ctx, stream.Batches(numbered, atOnce), 0, count) {
			if err != nil {
				var none A
				yield(none, err)
				return
			}
			for _, part := range parts {
				if !yield(part, nil) {
					return
				}
			}
		}
	}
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
