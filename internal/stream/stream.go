// Package stream works on fallible sequences, on all cores where it can, and keeps their order.
package stream

import (
	"context"
	"iter"
	"runtime"
	"sync"
)

// Map yields f of each item of in, in order, and stops at the first error. It runs f on
// workers goroutines (all cores if 0) and holds only a few items at a time.
// The input is read on the caller's goroutine, and no goroutine outlives the loop.
func Map[In, Out any](ctx context.Context, in iter.Seq2[In, error], workers int, f func(context.Context, In) (Out, error)) iter.Seq2[Out, error] {
	if workers <= 0 {
		workers = runtime.GOMAXPROCS(0)
	}
	type job struct {
		in   In
		out  Out
		err  error
		done chan struct{}
	}
	return func(yield func(Out, error) bool) {
		ctx, cancel := context.WithCancel(ctx)
		window := 4 * workers
		jobs := make(chan *job, window)
		var running sync.WaitGroup
		defer running.Wait()
		defer close(jobs)
		defer cancel()
		for range workers {
			running.Go(func() {
				for j := range jobs {
					if j.err = ctx.Err(); j.err == nil {
						j.out, j.err = f(ctx, j.in)
					}
					close(j.done)
				}
			})
		}

		var queue []*job
		drainTo := func(size int) bool {
			for len(queue) > size {
				j := queue[0]
				queue = queue[1:]
				<-j.done
				if !yield(j.out, j.err) || j.err != nil {
					return false
				}
			}
			return true
		}
		for item, err := range in {
			if err != nil {
				if drainTo(0) {
					var none Out
					yield(none, err)
				}
				return
			}
			j := &job{in: item, done: make(chan struct{})}
			queue = append(queue, j)
			jobs <- j
			if !drainTo(window - 1) {
				return
			}
		}
		drainTo(0)
	}
}

// Batches groups the items of in, for work too small to hand over one item at a time.
func Batches[T any](in iter.Seq2[T, error], size int) iter.Seq2[[]T, error] {
	return func(yield func([]T, error) bool) {
		batch := make([]T, 0, size)
		for item, err := range in {
			if err != nil {
				if len(batch) == 0 || yield(batch, nil) {
					yield(nil, err)
				}
				return
			}
			if batch = append(batch, item); len(batch) == size {
				if !yield(batch, nil) {
					return
				}
				batch = make([]T, 0, size)
			}
		}
		if len(batch) > 0 {
			yield(batch, nil)
		}
	}
}

// Items streams a slice.
func Items[T any](items []T) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		for _, item := range items {
			if !yield(item, nil) {
				return
			}
		}
	}
}

// Collect reads a stream to its end or first error.
func Collect[T any](in iter.Seq2[T, error]) ([]T, error) {
	var items []T
	for item, err := range in {
		if err != nil {
			return nil, err
		}
		items = append(items, item)
	}
	return items, nil
}
