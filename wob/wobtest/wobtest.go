// Package wobtest checks that a custom environment keeps the rules of [wob.Env].
package wobtest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"

	"github.com/dialogkit/dialogkit/wob"
)

// Options are the settings of [Check]. Nil or zero means the default.
type Options struct {
	Episodes int // with the seeds from 0; 3
	MaxSteps int // at which an episode is abandoned; 200
}

// Check plays a few episodes, on two environments that it opens and closes, and returns an error that
// names the rule that was broken. The agent may play well or at random.
func Check[E wob.Env[O, A], O, A any](ctx context.Context, open func(context.Context) (E, error), agent func(seed uint64) wob.Agent[O, A], opts *Options) (err error) {
	opts = cmp.Or(opts, &Options{})
	c := checker[O, A]{agent: agent, maxSteps: cmp.Or(opts.MaxSteps, 200)}
	for i := range c.envs {
		env, openErr := open(ctx)
		if openErr != nil {
			return openErr
		}
		c.envs[i] = env
		defer func() {
			if closeErr := errors.Join(env.Close(), env.Close()); closeErr != nil {
				err = errors.Join(err, fmt.Errorf("an environment must close without an error, also twice: %w", closeErr))
			}
		}()
	}
	var none A
	if _, err := c.envs[0].Step(ctx, none); !errors.Is(err, wob.ErrNoEpisode) {
		return fmt.Errorf("a Step before the first Reset must give wob.ErrNoEpisode, and gave %w", cmp.Or(err, errNone))
	}
	var played []episode[O, A]
	for seed := range wob.Seeds(0, cmp.Or(opts.Episodes, 3)) {
		e, err := c.play(ctx, seed)
		if err != nil {
			return fmt.Errorf("seed %d: %w", seed, err)
		}
		played = append(played, e)
	}
	// Backwards, so that each episode has another past than it had.
	for _, e := range slices.Backward(played) {
		for _, env := range []wob.Env[O, A]{c.envs[1], c.envs[0]} {
			if err := e.repeat(ctx, env); err != nil {
				return fmt.Errorf("seed %d: %w", e.seed, err)
			}
		}
	}
	return nil
}

var errNone = errors.New("no error")

type checker[O, A any] struct {
	envs     [2]wob.Env[O, A]
	agent    func(seed uint64) wob.Agent[O, A]
	maxSteps int
}

type episode[O, A any] struct {
	seed    uint64
	first   O
	actions []A
	results []wob.Result[O]
}

func (c checker[O, A]) play(ctx context.Context, seed uint64) (e episode[O, A], err error) {
	e.seed = seed
	env, agent := c.envs[0], c.agent(seed)
	untouched, err := c.envs[1].Reset(ctx, seed)
	if err != nil {
		return e, err
	}
	if e.first, err = env.Reset(ctx, seed); err != nil {
		return e, err
	}
	if !reflect.DeepEqual(untouched, e.first) {
		return e, errors.New("the same seed must give the same first observation, whatever was played before")
	}
	for observation := e.first; len(e.actions) < c.maxSteps; {
		action, err := agent.Act(ctx, observation)
		if errors.Is(err, wob.ErrStop) {
			break
		}
		if err != nil {
			return e, err
		}
		result, err := env.Step(ctx, action)
		if err == nil {
			err = checkOutcome(result.Outcome)
		}
		if err != nil {
			return e, fmt.Errorf("step %d: %w", len(e.actions)+1, err)
		}
		observation, e.actions, e.results = result.Observation, append(e.actions, action), append(e.results, result)
		if !reflect.DeepEqual(untouched, e.first) {
			return e, errors.New("a Step must not change an observation that was returned before")
		}
		if result.Done() {
			if _, err := env.Step(ctx, action); !errors.Is(err, wob.ErrNoEpisode) {
				return e, fmt.Errorf("a Step after the end must give wob.ErrNoEpisode, and gave %w", cmp.Or(err, errNone))
			}
			break
		}
	}
	return e, nil
}

func checkOutcome(o wob.Outcome) error {
	if sum := o.Reward + o.RawReward; math.IsNaN(sum) || math.IsInf(sum, 0) {
		return fmt.Errorf("rewards must be finite, and were %v and %v", o.Reward, o.RawReward)
	}
	if o.Terminated && o.Truncated {
		return errors.New("an episode must end as terminated or as truncated, not as both")
	}
	return nil
}

func (e episode[O, A]) repeat(ctx context.Context, env wob.Env[O, A]) error {
	first, err := env.Reset(ctx, e.seed)
	if err != nil {
		return err
	}
	if !reflect.DeepEqual(first, e.first) {
		return errors.New("the same seed must give the same first observation, whatever was played before")
	}
	for i, action := range e.actions {
		result, err := env.Step(ctx, action)
		if err != nil {
			return fmt.Errorf("step %d: %w", i+1, err)
		}
		if want := e.results[i]; result.Outcome != want.Outcome {
			return fmt.Errorf("the same seed and actions must give the same outcome: step %d (%v) gave %+v, then %+v", i+1, action, want.Outcome, result.Outcome)
		} else if !reflect.DeepEqual(result.Observation, want.Observation) {
			return fmt.Errorf("the same seed and actions must give the same observation: step %d (%v) did not", i+1, action)
		}
	}
	return nil
}
