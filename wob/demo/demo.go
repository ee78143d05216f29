// Package demo records episodes, stores them, replays them and shows them.
//
// A [Recorder] wraps any environment, and notes what an agent does in it. A person is an agent too: see
// package person. [Replay] plays a recording again and verifies it, and [WriteHTML] makes a page to step through it.
// [Read] also takes the human demonstrations of MiniWoB++.
package demo

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/dialogkit/dialogkit/wob"
	"github.com/dialogkit/dialogkit/wob/internal/secret"
)

// Env is an environment that can be recorded and replayed.
type Env = wob.Env[wob.Observation, wob.Action]

// An Episode is a demonstration.
type Episode struct {
	Task string
	By   string // who played, such as "person" or "script"
	Seed uint64
	// Unseeded marks a demonstration of MiniWoB++, which has no seed and no screenshots, and cannot be replayed.
	Unseeded bool
	Steps    []Step
	Final    wob.Observation // what the last step led to
}

// A Step is what the player saw, what they did, and what that earned.
type Step struct {
	Observation wob.Observation
	Action      wob.Action
	// Secret names the password for which REDACTED stands in the action's text.
	Secret string
	wob.Outcome
}

// Summary tells how the episode went.
func (e Episode) Summary() wob.Summary {
	s := wob.Summary{Seed: e.Seed, Steps: len(e.Steps)}
	for _, step := range e.Steps {
		step.Reward += s.Reward
		step.RawReward += s.RawReward
		s.Outcome = step.Outcome
	}
	return s
}

// ErrDiverged is wrapped by the error of a replay that went otherwise than its recording.
var ErrDiverged = errors.New("the replay differs from the recording")

// ReplayOptions are the settings of [Replay]. Nil or zero means the default.
type ReplayOptions struct {
	Secrets map[string]string // the passwords to type, by [Step.Secret]
	// Strict also wants each element to have its recorded tag, text, value and box. That takes the same fonts and browser.
	Strict bool
}

// Replay plays an episode's actions in env, and verifies that the instruction, each reward and the ending are as recorded.
func Replay(ctx context.Context, env Env, e Episode, opts *ReplayOptions) (wob.Summary, error) {
	if opts == nil {
		opts = &ReplayOptions{}
	}
	if e.Unseeded {
		return wob.Summary{}, errors.New("the demonstration has no seed, so its problem cannot be set up again")
	}
	for i, step := range e.Steps {
		if _, ok := opts.Secrets[step.Secret]; step.Secret != "" && !ok {
			return wob.Summary{}, fmt.Errorf("step %d types the secret %q, which was not supplied", i+1, step.Secret)
		}
	}
	seen, err := env.Reset(ctx, e.Seed)
	played := Episode{Seed: e.Seed}
	for i := 0; i < len(e.Steps) && err == nil; i++ {
		var result wob.Result[wob.Observation]
		if result, err = replayStep(ctx, env, seen, e.Steps[i], opts); err != nil {
			err = fmt.Errorf("step %d (%s): %w", i+1, e.Steps[i].Action, err)
		}
		seen, played.Steps = result.Observation, append(played.Steps, Step{Outcome: result.Outcome})
	}
	return played.Summary(), err
}

func replayStep(ctx context.Context, env Env, seen wob.Observation, step Step, opts *ReplayOptions) (result wob.Result[wob.Observation], err error) {
	if want := step.Observation.Utterance; !secret.Matches(want, seen.Utterance) {
		return result, fmt.Errorf("%w: the instruction is %q, and was %q", ErrDiverged, seen.Utterance, want)
	}
	if opts.Strict {
		if err := sameElements(step.Observation.Elements, seen.Elements); err != nil {
			return result, err
		}
	}
	if step.Secret != "" {
		step.Action.Text = strings.Replace(step.Action.Text, secret.Mark, opts.Secrets[step.Secret], 1)
	}
	if result, err = env.Step(ctx, step.Action); err != nil {
		return result, err
	}
	// The scaled reward depends on the clock and the rule, and a step limit is the recorder's own affair.
	sameEnd := result.Terminated == step.Terminated && (!result.Truncated || step.Truncated)
	if result.Missed {
		sameEnd = step.Done() // a recording may have a miss as either kind of end
	}
	if math.Abs(result.RawReward-step.RawReward) > 1e-9 || !sameEnd {
		return result, fmt.Errorf("%w: it gave %s, and had given %s", ErrDiverged, describe(result.Outcome), describe(step.Outcome))
	}
	return result, nil
}

func describe(o wob.Outcome) string {
	text := fmt.Sprintf("the reward %v", o.RawReward)
	if o.Done() {
		text += " and the end"
	}
	if o.Reason != "" {
		text += " (" + o.Reason + ")"
	}
	return text
}

func sameElements(want, got []wob.Element) error {
	for i, w := range want[:min(len(want), len(got))] {
		g := got[i]
		if w.Tag == passwordTag {
			g.Value = w.Value
		}
		if w.Tag != g.Tag || w.Text != g.Text || w.Value != g.Value || w.Box != g.Box || !slices.Equal(w.Options, g.Options) {
			return fmt.Errorf("%w: an element is %s %q %q at %v, and was %s %q %q at %v", ErrDiverged, g.Tag, g.Text, g.Value, g.Box, w.Tag, w.Text, w.Value, w.Box)
		}
	}
	if len(want) != len(got) {
		return fmt.Errorf("%w: the page has %d elements, and had %d", ErrDiverged, len(got), len(want))
	}
	return nil
}
