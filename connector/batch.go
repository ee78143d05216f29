package connector

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/dialogkit/dialogkit/internal/guard"
)

// ErrQueueFull is the error of a call that a batching connector had no room for.
var ErrQueueFull = errors.New("the batch queue is full")

// ItemErrors is the error of a batch that failed in part. It has an entry for each input, which is
// nil where the output is good.
type ItemErrors []error

func (e ItemErrors) Error() string { return fmt.Sprint(errors.Join(e...)) }

// Unwrap returns the errors that are not nil.
func (e ItemErrors) Unwrap() []error {
	return slices.DeleteFunc(slices.Clone(e), func(err error) bool { return err == nil })
}

// BatchOptions are the settings of [Batch]. Nil or zero means the default.
type BatchOptions struct {
	MaxSize int // of a batch; 16
	// Wait is how long a call may wait for others to fill its batch. By default a free replica takes
	// what is there, so batches form only under load.
	Wait     time.Duration
	MaxQueue int // calls that wait for a replica; 1,024
	// Rest is how long a replica that failed is passed over, while another has not; 1 s.
	Rest time.Duration
}

// Batch gathers overlapping calls into batches, in the order of arrival, and gives each caller its
// own result. A replica works on one batch at a time: list it twice to give it two. It returns an
// output for each input, or an error that fails them all, or [ItemErrors].
//
// A batch's context has the values of its first caller's, and ends once all of its callers have left.
// No goroutine runs while there are no calls.
func Batch[In, Out any](opts *BatchOptions, first Connector[[]In, []Out], others ...Connector[[]In, []Out]) Connector[In, Out] {
	o := *cmp.Or(opts, &BatchOptions{})
	o.MaxSize, o.MaxQueue, o.Rest = orDefault(o.MaxSize, 16), orDefault(o.MaxQueue, 1024), orDefault(o.Rest, time.Second)
	b := &batcher[In, Out]{BatchOptions: o}
	for _, c := range slices.Concat([]Connector[[]In, []Out]{first}, others) {
		b.replicas = append(b.replicas, &replica[In, Out]{Connector: c})
	}
	return Func(b.call)
}

// Each makes a batch connector of c, which it calls for all inputs at once.
func Each[In, Out any](c Connector[In, Out]) Connector[[]In, []Out] {
	return Func(func(ctx context.Context, ins []In) ([]Out, error) {
		outs, errs := make([]Out, len(ins)), make(ItemErrors, len(ins))
		var calls sync.WaitGroup
		for i, in := range ins {
			calls.Go(func() {
				guard.Report(func() (Out, error) { return c.Call(ctx, in) }, func(out Out, err error) { outs[i], errs[i] = out, err })
			})
		}
		if calls.Wait(); cmp.Or(errs...) != nil {
			return outs, errs
		}
		return outs, nil
	})
}

type batcher[In, Out any] struct {
	BatchOptions

	mu       sync.Mutex
	queue    []*queued[In, Out]
	replicas []*replica[In, Out] // the one that has had no batch for longest comes first
	alarm    *time.Timer
}

type replica[In, Out any] struct {
	Connector[[]In, []Out]
	busy      bool
	restUntil time.Time
}

type queued[In, Out any] struct {
	ctx     context.Context
	in      In
	arrival time.Time
	leave   func() // tells its batch that the caller has gone

	done chan struct{}
	out  Out
	err  error
}

func (b *batcher[In, Out]) call(ctx context.Context, in In) (out Out, err error) {
	q := &queued[In, Out]{ctx: ctx, in: in, arrival: time.Now(), done: make(chan struct{})}
	b.mu.Lock()
	full := len(b.queue) >= b.MaxQueue
	if !full {
		b.queue = append(b.queue, q)
		b.dispatch()
	}
	b.mu.Unlock()
	if full {
		return out, fmt.Errorf("%w at %d calls (MaxQueue)", ErrQueueFull, b.MaxQueue)
	}
	select {
	case <-q.done:
		return q.out, q.err
	case <-ctx.Done():
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	if q.leave != nil {
		q.leave()
	} else {
		b.queue = slices.DeleteFunc(b.queue, func(other *queued[In, Out]) bool { return other == q })
	}
	return out, context.Cause(ctx)
}

// dispatch starts every batch that is due. The caller holds the lock.
func (b *batcher[In, Out]) dispatch() {
	for len(b.queue) > 0 {
		size := min(len(b.queue), b.MaxSize)
		wait := b.Wait - time.Since(b.queue[0].arrival)
		var r *replica[In, Out]
		if wait <= 0 || size == min(b.MaxSize, b.MaxQueue) {
			r, wait = b.take()
		}
		if r == nil {
			b.wakeIn(wait)
			return
		}
		batch := slices.Clone(b.queue[:size])
		b.queue = slices.Delete(b.queue, 0, size)
		ctx, cancel := context.WithCancel(context.WithoutCancel(batch[0].ctx))
		var left atomic.Int64
		for _, q := range batch {
			q.leave = func() {
				if left.Add(1) == int64(size) {
					cancel()
				}
			}
		}
		go func() {
			defer cancel()
			b.run(ctx, r, batch)
		}()
	}
}

func (b *batcher[In, Out]) wakeIn(wait time.Duration) {
	switch {
	case wait <= 0:
	case b.alarm != nil:
		b.alarm.Reset(wait)
	default:
		b.alarm = time.AfterFunc(wait, func() {
			b.mu.Lock()
			defer b.mu.Unlock()
			b.dispatch()
		})
	}
}

// take returns a free replica, or else how long it is until one has rested.
func (b *batcher[In, Out]) take() (_ *replica[In, Out], wait time.Duration) {
	now := time.Now()
	anyHealthy := slices.ContainsFunc(b.replicas, func(r *replica[In, Out]) bool { return !r.restUntil.After(now) })
	for i, r := range b.replicas {
		switch rest := r.restUntil.Sub(now); {
		case r.busy:
		case rest <= 0 || !anyHealthy:
			r.busy, b.replicas = true, append(slices.Delete(b.replicas, i, i+1), r)
			return r, 0
		case wait == 0 || rest < wait:
			wait = rest
		}
	}
	return nil, wait
}

func (b *batcher[In, Out]) run(ctx context.Context, r *replica[In, Out], batch []*queued[In, Out]) {
	ins := make([]In, len(batch))
	for i, q := range batch {
		ins[i] = q.in
	}
	outs, err := guard.Wait(ctx, func() ([]Out, error) { return r.Call(ctx, ins) })
	errs := errorsByItem(len(ins), len(outs), err)
	b.mu.Lock()
	if r.busy, r.restUntil = false, (time.Time{}); !slices.Contains(errs, nil) && !refused(errs[0]) {
		r.restUntil = time.Now().Add(b.Rest)
	}
	b.dispatch()
	b.mu.Unlock()
	for i, q := range batch {
		if q.err = errs[i]; q.err == nil {
			q.out = outs[i]
		}
		close(q.done)
	}
}

func errorsByItem(inputs, outputs int, err error) []error {
	if items, ok := errors.AsType[ItemErrors](err); ok && len(items) == inputs && outputs == inputs {
		return items
	}
	if err == nil && outputs != inputs {
		err = fmt.Errorf("a batch of %d got %d results", inputs, outputs)
	}
	return slices.Repeat([]error{err}, inputs)
}
