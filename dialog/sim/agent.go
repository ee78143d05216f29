package sim

import (
	"context"
	"errors"
	"fmt"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/text/draw"
)

// An Agent is one side of one dialog, the user or the system. Its calls never overlap.
type Agent interface {
	// Step answers what the agent has just heard, which is the zero Turn when the system opens.
	// The simulator words a turn that has only Actions, and passes a user's through the channels.
	// A turn with Text is taken as it is. A system may add its Belief, and a user the true State.
	Step(ctx context.Context, heard dialog.Turn) (dialog.LabelledTurn, error)
}

// A Reporter is a user that can say, once the dialog is over, what it wanted and what it got.
type Reporter interface {
	Report() ([]dialog.Search, dialog.Outcome)
}

// A NewAgent makes the agent for one dialog, from the only source of randomness that it may use.
// Calls may overlap.
type NewAgent func(seed uint64) Agent

// System returns the system that tracks what it hears and does what a policy decides.
func System[S dialog.State](tracker dialog.Tracker[S], policy dialog.Policy) NewAgent {
	return func(seed uint64) Agent { return &system[S]{tracker: tracker, policy: policy, seed: seed} }
}

type system[S dialog.State] struct {
	tracker dialog.Tracker[S]
	policy  dialog.Policy
	seed    uint64
	state   S
	said    dialog.Turn
}

func (s *system[S]) Step(ctx context.Context, heard dialog.Turn) (dialog.LabelledTurn, error) {
	if s.tracker == nil || s.policy == nil {
		return dialog.LabelledTurn{}, errors.New("the tracker or the policy is nil")
	}
	if err := s.track(ctx, heard); err != nil {
		return dialog.LabelledTurn{}, fmt.Errorf("track: %w", err)
	}
	s.seed = draw.Mix(s.seed)
	actions, err := s.policy.Decide(ctx, dialog.Situation{State: s.state, Last: heard, Seed: s.seed})
	if err != nil {
		return dialog.LabelledTurn{}, fmt.Errorf("decide: %w", err)
	}
	s.said = dialog.SystemTurn("", actions...)
	belief := s.state.Summary()
	return dialog.LabelledTurn{Turn: s.said, Belief: &belief}, nil
}

// track takes in the system's own last turn only now, when it has been worded.
func (s *system[S]) track(ctx context.Context, heard dialog.Turn) (err error) {
	if s.said.Speaker == "" {
		s.state = s.tracker.Start()
	} else {
		if heard.Previous != nil {
			s.said = *heard.Previous
		}
		s.state, err = s.tracker.Update(ctx, s.state, s.said)
	}
	if err == nil && heard.Speaker != "" {
		s.state, err = s.tracker.Update(ctx, s.state, heard)
	}
	return err
}
