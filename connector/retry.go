package connector

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http"
	"time"
)

// RetryOptions are the settings of [WithRetry]. Nil or zero means the default.
type RetryOptions struct {
	Attempts int // in all; 3
	// Wait is the pause before the second attempt, which then doubles up to MaxWait. Each pause is
	// drawn from its upper half, so that callers spread out. The defaults are 50 ms and 5 s.
	Wait, MaxWait time.Duration
	// Retryable says whether another attempt may help. By default it may, unless the error is a panic,
	// an open breaker, or a status below 500 other than 408 and 429.
	Retryable func(error) bool
}

// WithRetry calls c again where it fails, so c must be safe to repeat. It waits as long as a server's
// Retry-After says, and gives up at once if that is over MaxWait or past the context's deadline.
func WithRetry[In, Out any](c Connector[In, Out], opts *RetryOptions) Connector[In, Out] {
	o := *cmp.Or(opts, &RetryOptions{})
	o.Attempts, o.Wait, o.MaxWait = orDefault(o.Attempts, 3), orDefault(o.Wait, 50*time.Millisecond), orDefault(o.MaxWait, 5*time.Second)
	if o.Retryable == nil {
		o.Retryable = retryable
	}
	return Func(func(ctx context.Context, in In) (Out, error) {
		for attempt, wait := 1, min(o.Wait, o.MaxWait); ; attempt, wait = attempt+1, min(2*wait, o.MaxWait) {
			out, err := c.Call(ctx, in)
			if err == nil || ctx.Err() != nil || !o.Retryable(err) {
				return out, err
			}
			pause := wait/2 + rand.N(wait/2+1)
			if status, ok := errors.AsType[*StatusError](err); ok {
				pause = max(pause, status.RetryAfter)
			}
			if deadline, ok := ctx.Deadline(); attempt >= o.Attempts || pause > o.MaxWait || ok && time.Until(deadline) <= pause {
				return out, fmt.Errorf("attempt %d of %d: %w", attempt, o.Attempts, err)
			}
			select {
			case <-time.After(pause):
			case <-ctx.Done():
				return out, errors.Join(context.Cause(ctx), err)
			}
		}
	})
}

func retryable(err error) bool {
	_, panicked := errors.AsType[*PanicError](err)
	return !panicked && !errors.Is(err, ErrBreakerOpen) && !refused(err)
}

// refused reports whether a working service turned down this one call.
func refused(err error) bool {
	status, ok := errors.AsType[*StatusError](err)
	return ok && status.Code < http.StatusInternalServerError && status.Code != http.StatusRequestTimeout && status.Code != http.StatusTooManyRequests
}

func orDefault[T int | time.Duration](v, standard T) T {
	if v > 0 {
		return v
	}
	return standard
}
