package connector

import (
	"cmp"
	"context"
	"errors"
	"sync"
	"time"
)

// ErrBreakerOpen is the error of a call that a circuit breaker did not pass on.
var ErrBreakerOpen = errors.New("the circuit breaker is open")

// BreakerOptions are the settings of [WithBreaker]. Nil or zero means the default.
type BreakerOptions struct {
	Failures int           // in a row that open it; 5
	Rest     time.Duration // after which one call may try again; 10 s
}

// WithBreaker fails calls at once while c keeps failing. A call that its caller cancels does not count,
// and a status that blames the request, such as 400, counts as a success.
func WithBreaker[In, Out any](c Connector[In, Out], opts *BreakerOptions) Connector[In, Out] {
	o := cmp.Or(opts, &BreakerOptions{})
	b := &breaker{limit: orDefault(o.Failures, 5), rest: orDefault(o.Rest, 10*time.Second)}
	return Func(func(ctx context.Context, in In) (out Out, err error) {
		if !b.admit() {
			return out, ErrBreakerOpen
		}
		failed := true // also if c panics
		defer func() {
			if !failed || !errors.Is(ctx.Err(), context.Canceled) {
				b.record(failed)
			}
		}()
		out, err = c.Call(ctx, in)
		failed = err != nil && !refused(err)
		return out, err
	})
}

type breaker struct {
	limit int
	rest  time.Duration

	mu        sync.Mutex
	failures  int
	nextTrial time.Time
}

// admit passes one call for each rest while open, so a trial that hangs does not keep it open for good.
func (b *breaker) admit() bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.failures < b.limit {
		return true
	}
	due := !time.Now().Before(b.nextTrial)
	if due {
		b.nextTrial = time.Now().Add(b.rest)
	}
	return due
}

func (b *breaker) record(failed bool) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if !failed {
		b.failures = 0
	} else if b.failures++; b.failures >= b.limit {
		b.nextTrial = time.Now().Add(b.rest)
	}
}
