package demo

import (
	"context"
	"slices"

	"github.com/dialogkit/dialogkit/wob"
)

// A Recorder is an [Env] that notes the episode that is played in it. For screenshots, ask the environment for them.
type Recorder struct {
	Env
	// KeepPasswords leaves what is typed into the password fields of ordinary pages in the recording.
	KeepPasswords bool

	episode Episode
}

// Reset implements [wob.Env], and starts a new recording.
func (r *Recorder) Reset(ctx context.Context, seed uint64) (wob.Observation, error) {
	first, err := r.Env.Reset(ctx, seed)
	r.episode = Episode{Seed: seed, Final: first}
	if named, ok := r.Env.(interface{ TaskName() string }); ok {
		r.episode.Task = named.TaskName()
	}
	return first, err
}

// Step implements [wob.Env].
func (r *Recorder) Step(ctx context.Context, action wob.Action) (wob.Result[wob.Observation], error) {
	result, err := r.Env.Step(ctx, action)
	if err == nil {
		r.episode.Steps = append(r.episode.Steps, Step{Observation: r.episode.Final, Action: action, Outcome: result.Outcome})
		r.episode.Final = result.Observation
	}
	return result, err
}

// Episode returns the recording so far. Its By is for the caller to set, and so is its Task
// unless the environment has a method TaskName, as those of packages miniwob, web and formwob have.
func (r *Recorder) Episode() Episode {
	e := r.episode
	if e.Steps = slices.Clone(e.Steps); !r.KeepPasswords {
		e.redact()
	}
	return e
}

// Record plays an episode and returns its recording, without passwords.
func Record(ctx context.Context, env Env, agent wob.Agent[wob.Observation, wob.Action], seed uint64) (Episode, error) {
	r := &Recorder{Env: env}
	_, err := wob.Play(ctx, r, agent, seed)
	return r.Episode(), err
}
