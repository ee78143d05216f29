package wob

import (
	"context"
	"errors"
)

// ErrNoEpisode is the error of a Step before the first Reset, or after the episode has ended or failed.
var ErrNoEpisode = errors.New("no episode is running: call Reset")

// ErrStop is what an [Agent] returns to end its episode where it stands.
var ErrStop = errors.New("the agent stopped")

// An Env is a task that an agent plays in episodes, seeing O and doing A. Its calls do not overlap.
// It never changes an observation that it has returned, and the same seed and actions give the same episode.
// Package wobtest checks one.
type Env[O, A any] interface {
	// Reset abandons any running episode and starts another. It works after any error.
	Reset(ctx context.Context, seed uint64) (O, error)
	// Step takes one action. After an error the episode may be lost, and then Step gives [ErrNoEpisode].
	Step(ctx context.Context, action A) (Result[O], error)
	// Close frees what the environment holds. It may be called twice.
	Close() error
}

// A Result is what a step led to.
type Result[O any] struct {
	Observation O
	Outcome
}

// An Outcome is the reward of a step, and whether the episode ended there.
type Outcome struct {
	Reward     float64 `json:"reward"`
	RawReward  float64 `json:"raw_reward"`           // before any scaling by time or [RewardRule]
	Terminated bool    `json:"terminated,omitempty"` // the task ended, well or badly
	Truncated  bool    `json:"truncated,omitempty"`  // time or steps ran out first
	Reason     string  `json:"reason,omitempty"`     // why it ended, if the task says

	// Missed marks an episode that was truncated because a replay lacked a request. It says nothing of the agent.
	Missed bool `json:"missed,omitempty"`
	// Stale names a read that a replay has answered in this episode, though it was not recorded after the same writes.
	Stale string `json:"stale,omitempty"`
}

// Done reports whether the episode has ended, in either way.
func (o Outcome) Done() bool { return o.Terminated || o.Truncated }

// Success reports whether the task ended with the full raw reward. A positive reward alone is no success.
func (o Outcome) Success() bool { return o.Terminated && o.RawReward >= 1 }

// An Agent plays one episode, and may remember what it has seen of it.
type Agent[O, A any] interface {
	Act(ctx context.Context, observation O) (A, error)
}

// AgentFunc makes an [Agent] of a function.
type AgentFunc[O, A any] func(ctx context.Context, observation O) (A, error)

// Act implements [Agent].
func (f AgentFunc[O, A]) Act(ctx context.Context, observation O) (A, error) {
	return f(ctx, observation)
}

// A Summary tells how an episode went. Its outcome is that of the last step, with the rewards of all steps summed.
type Summary struct {
	Seed  uint64 `json:"seed"`
	Steps int    `json:"steps"`
	Outcome
}

// Play runs an episode to its end. If the agent returns [ErrStop], the episode counts as truncated.
func Play[O, A any](ctx context.Context, env Env[O, A], agent Agent[O, A], seed uint64) (Summary, error) {
	summary := Summary{Seed: seed}
	observation, err := env.Reset(ctx, seed)
	if err != nil {
		return summary, err
	}
	for !summary.Done() {
		if err := ctx.Err(); err != nil {
			return summary, err
		}
		action, err := agent.Act(ctx, observation)
		if errors.Is(err, ErrStop) {
			summary.Truncated, summary.Reason = true, err.Error()
			break
		}
		if err != nil {
			return summary, err
		}
		result, err := env.Step(ctx, action)
		if err != nil {
			return summary, err
		}
		result.Reward += summary.Reward
		result.RawReward += summary.RawReward
		observation, summary.Outcome = result.Observation, result.Outcome
		summary.Steps++
	}
	return summary, nil
}

// WithStepLimit returns env with its episodes truncated after so many steps.
func WithStepLimit[O, A any](env Env[O, A], steps int) Env[O, A] {
	return &limited[O, A]{Env: env, limit: steps}
}

type limited[O, A any] struct {
	Env[O, A]
	limit, taken int
	cut          bool
}

func (l *limited[O, A]) Reset(ctx context.Context, seed uint64) (O, error) {
	l.taken, l.cut = 0, false
	return l.Env.Reset(ctx, seed)
}

func (l *limited[O, A]) Step(ctx context.Context, action A) (Result[O], error) {
	if l.cut {
		return Result[O]{}, ErrNoEpisode
	}
	result, err := l.Env.Step(ctx, action)
	if err != nil {
		return result, err
	}
	if l.taken++; l.taken >= l.limit && !result.Done() {
		l.cut, result.Truncated, result.Reason = true, true, "out of steps"
	}
	return result, nil
}
