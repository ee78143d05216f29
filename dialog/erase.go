package dialog

import (
	"context"
	"fmt"
)

// Erase hides a tracker's type of state, so that a program can choose one at run time.
// Its Update returns an error for a state that came from another kind of tracker.
func Erase[S State](t Tracker[S]) Tracker[State] {
	if already, ok := t.(Tracker[State]); ok {
		return already
	}
	return erased[S]{t}
}

type erased[S State] struct{ typed Tracker[S] }

func (e erased[S]) Start() State { return e.typed.Start() }

func (e erased[S]) Update(ctx context.Context, prev State, t Turn) (State, error) {
	typed, ok := prev.(S)
	if !ok {
		return prev, fmt.Errorf("the tracker needs a state of type %T, and was given %T", typed, prev)
	}
	next, err := e.typed.Update(ctx, typed, t)
	if err != nil {
		return prev, err
	}
	return next, nil
}

func (e erased[S]) unmarshalState(data []byte) (State, error) { return UnmarshalState(e.typed, data) }
