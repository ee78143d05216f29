// Package guard runs other people's code, which may panic, exit its goroutine or never return.
package guard

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
)

// A Panic is a panic that was recovered.
type Panic struct {
	Value string
	Stack []byte
}

func (p *Panic) Error() string { return "panic: " + p.Value }

// Call returns a panic of f as a [Panic].
func Call[T any](f func() (T, error)) (v T, err error) {
	defer func() {
		if value := recover(); value != nil {
			err = &Panic{fmt.Sprint(value), debug.Stack()}
		}
	}()
	return f()
}

// ErrExited is the error of a function that ended its goroutine.
var ErrExited = errors.New("the call ended its goroutine")

// Report is [Call] that hands the result to done, also if f ends its goroutine.
func Report[T any](f func() (T, error), done func(T, error)) {
	var v T
	err := ErrExited
	defer func() { done(v, err) }()
	v, err = Call(f)
}

// Wait is [Call] that returns when ctx ends, even if f goes on.
func Wait[T any](ctx context.Context, f func() (T, error)) (v T, err error) {
	type result struct {
		v   T
		err error
	}
	if ctx.Err() != nil {
		return v, context.Cause(ctx)
	}
	done := make(chan result, 1)
	go Report(f, func(v T, err error) { done <- result{v, err} })
	select {
	case r := <-done:
		return r.v, r.err
	case <-ctx.Done():
		return v, context.Cause(ctx)
	}
}
