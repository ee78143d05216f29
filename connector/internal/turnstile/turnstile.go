// Package turnstile lets callers with the same key through one at a time, in the order of arrival.
package turnstile

import (
	"context"
	"slices"
	"sync"
)

// Set has a turnstile for each key in use. The zero Set is ready.
type Set struct {
	mu      sync.Mutex
	waiting map[string][]chan struct{} // a key is present while it is held
}

// Enter waits for the key. After it succeeds the caller must call [Set.Leave].
func (s *Set) Enter(ctx context.Context, key string) error {
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	s.mu.Lock()
	if s.waiting == nil {
		s.waiting = map[string][]chan struct{}{}
	}
	line, held := s.waiting[key]
	if !held {
		s.waiting[key] = nil
		s.mu.Unlock()
		return nil
	}
	called := make(chan struct{})
	s.waiting[key] = append(line, called)
	s.mu.Unlock()
	select {
	case <-called:
		return nil
	case <-ctx.Done():
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if at := slices.Index(s.waiting[key], called); at >= 0 {
		s.waiting[key] = slices.Delete(s.waiting[key], at, at+1)
	} else {
		s.pass(key) // it was called just as it gave up
	}
	return context.Cause(ctx)
}

// Leave lets the next caller through.
func (s *Set) Leave(key string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.pass(key)
}

func (s *Set) pass(key string) {
	line := s.waiting[key]
	if len(line) == 0 {
		delete(s.waiting, key)
		return
	}
	close(line[0])
	s.waiting[key] = line[1:]
}
