package explain

import (
	"context"
	"slices"
	"sync"
)

// A Recording gathers explanations. It is safe for concurrent use.
type Recording struct {
	mu    sync.Mutex
	turns []Turn
}

type contextKey struct{}

// Record returns a context that asks for explanations. They go to the new recording, and to none that ctx had.
func Record(ctx context.Context) (context.Context, *Recording) {
	r := &Recording{}
	return context.WithValue(ctx, contextKey{}, r), r
}

// From returns the recording of a context, or nil if no explanation is wanted.
func From(ctx context.Context) *Recording {
	r, _ := ctx.Value(contextKey{}).(*Recording)
	return r
}

// Add records a turn. One with the session and number of an earlier one goes on from it, as when a bot has
// run the handler: its steps and calls are added, and its stack and reply stand. A nil recording takes nothing.
func (r *Recording) Add(t Turn) {
	if r == nil {
		return
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	for i := range slices.Backward(r.turns) {
		if old := &r.turns[i]; t.continues(*old) {
			old.Steps, old.Calls = slices.Concat(old.Steps, t.Steps), slices.Concat(old.Calls, t.Calls)
			old.Notes, old.Stack, old.Said = slices.Concat(old.Notes, t.Notes), t.Stack, t.Said
			return
		}
	}
	r.turns = append(r.turns, t)
}

// continues is false of a second try at a turn, which brings a text or actions again.
func (t Turn) continues(old Turn) bool {
	return t.Session != "" && t.Session == old.Session && t.Number == old.Number && t.Text == "" && t.Heard == nil
}

// Turns returns what has been recorded so far.
func (r *Recording) Turns() []Turn {
	if r == nil {
		return nil
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.Clone(r.turns)
}
