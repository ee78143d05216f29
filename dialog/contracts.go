package dialog

import "context"

// A Tracker follows a dialog. It holds no conversation itself, so calls may overlap.
// The package track/tracktest checks a tracker against these rules.
type Tracker[S State] interface {
	// Start returns the state before the first turn.
	Start() S
	// Update returns the state after t, which may be a turn of the user, the system or a tool.
	// It leaves prev and t as they were, and gives the same result for the same arguments.
	Update(ctx context.Context, prev S, t Turn) (S, error)
}

// An Understander finds the actions in a turn's words. Calls may overlap.
type Understander interface {
	Understand(ctx context.Context, t Turn) (Actions, error)
}

// A Reviser gives a second opinion on what an [Understander] has read in a turn. It returns all the actions
// that are to stand, and changes none of its arguments. Calls may overlap.
type Reviser interface {
	Revise(ctx context.Context, t Turn, reading Actions) (Actions, error)
}

// A Policy decides what a speaker does next. Calls may overlap, and it changes no state:
// the tracker does that when it sees the turn.
type Policy interface {
	Decide(ctx context.Context, s Situation) (Actions, error)
}

// A Situation is what a policy decides from.
type Situation struct {
	State State
	Last  Turn // the zero Turn at the start of a dialog
	// Earlier are the turns before Last, in order, for a policy that looks further back. It may be nil.
	Earlier []Turn
	Seed    uint64 // the only source of randomness
}

// A Generator words the actions of a turn. It returns the turn with its Text, and with each
// value's wording and span in its Actions. Calls may overlap, and a seed repeats its result.
type Generator interface {
	Generate(ctx context.Context, t Turn, seed uint64) (Turn, error)
}
