package connector

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/dialogkit/dialogkit/internal/guard"
)

// A PanicError is the error of a call that panicked. It has the panic's Value and its Stack.
type PanicError = guard.Panic

// WithRecover returns a panic of c as a [PanicError].
func WithRecover[In, Out any](c Connector[In, Out]) Connector[In, Out] {
	return Func(func(ctx context.Context, in In) (Out, error) {
		return guard.Call(func() (Out, error) { return c.Call(ctx, in) })
	})
}

// WithTimeout ends a call after d with a [context.DeadlineExceeded], even if c ignores its context.
// It recovers a panic too. With a d of 0 or less it returns c.
func WithTimeout[In, Out any](c Connector[In, Out], d time.Duration) Connector[In, Out] {
	if d <= 0 {
		return c
	}
	late := fmt.Errorf("no reply within %v: %w", d, context.DeadlineExceeded)
	return Func(func(ctx context.Context, in In) (Out, error) {
		ctx, cancel := context.WithTimeoutCause(ctx, d, late)
		defer cancel()
		return guard.Wait(ctx, func() (Out, error) { return c.Call(ctx, in) })
	})
}

// WithFallback calls fallback where c fails. Give c a timeout, so that time is left for that.
func WithFallback[In, Out any](c, fallback Connector[In, Out]) Connector[In, Out] {
	return Func(func(ctx context.Context, in In) (Out, error) {
		out, err := c.Call(ctx, in)
		if err == nil || ctx.Err() != nil {
			return out, err
		}
		out, second := fallback.Call(ctx, in)
		if second != nil {
			return out, errors.Join(err, fmt.Errorf("fallback: %w", second))
		}
		return out, nil
	})
}
