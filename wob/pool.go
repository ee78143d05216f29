package wob

import (
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"sync"

	"github.com/dialogkit/dialogkit/internal/stream"
)

// A Pool lends out environments of type E, each to one caller at a time. It is safe for concurrent use.
type Pool[E io.Closer] struct {
	idle   chan E
	size   int
	closed chan struct{}
	close  func() error
}

// NewPool opens size environments, all at once.
func NewPool[E io.Closer](ctx context.Context, size int, open func(context.Context) (E, error)) (*Pool[E], error) {
	if size < 1 {
		return nil, fmt.Errorf("a pool of %d environments: expected at least 1", size)
	}
	p := &Pool[E]{idle: make(chan E, size), closed: make(chan struct{})}
	p.close = sync.OnceValue(p.drain)
	failures := make(chan error, size)
	var opening sync.WaitGroup
	for range size {
		opening.Go(func() {
			if env, err := open(ctx); err != nil {
				failures <- err
			} else {
				p.idle <- env
			}
		})
	}
	opening.Wait()
	if p.size = len(p.idle); p.size < size {
		return nil, errors.Join(<-failures, p.Close())
	}
	return p, nil
}

// Size returns the number of environments.
func (p *Pool[E]) Size() int { return p.size }

// Do waits for a free environment and lends it to use, for one episode or for many.
func (p *Pool[E]) Do(ctx context.Context, use func(E) error) error {
	select {
	case env := <-p.idle:
		defer func() { p.idle <- env }()
		return use(env)
	case <-p.closed:
		return errors.New("the pool is closed")
	case <-ctx.Done():
		return ctx.Err()
	}
}

// Close waits for the environments that are lent out, and closes all.
func (p *Pool[E]) Close() error { return p.close() }

func (p *Pool[E]) drain() error {
	close(p.closed)
	errs := make([]error, p.size)
	var closing sync.WaitGroup
	for i := range errs {
		closing.Go(func() { errs[i] = (<-p.idle).Close() })
	}
	closing.Wait()
	return errors.Join(errs...)
}

// Run calls play for each job, such as a seed, on all of the pool's environments at once.
// It yields the results in the order of the jobs, and stops at the first error.
func Run[E io.Closer, Job, R any](ctx context.Context, p *Pool[E], jobs iter.Seq[Job], play func(context.Context, E, Job) (R, error)) iter.Seq2[R, error] {
	infallible := func(yield func(Job, error) bool) {
		jobs(func(job Job) bool { return yield(job, nil) })
	}
	return stream.Map(ctx, infallible, p.size, func(ctx context.Context, job Job) (result R, err error) {
		err = p.Do(ctx, func(env E) (err error) {
			result, err = play(ctx, env, job)
			return err
		})
		return result, err
	})
}

// Seeds yields n seeds, counting up from first.
func Seeds(first uint64, n int) iter.Seq[uint64] {
	return func(yield func(uint64) bool) {
		for i := range n {
			if !yield(first + uint64(i)) {
				return
			}
		}
	}
}
