package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"iter"

	"github.com/dialogkit/dialogkit/examples/internal/browsing"
	"github.com/dialogkit/dialogkit/examples/internal/cli"
	"github.com/dialogkit/dialogkit/wob"
	"github.com/dialogkit/dialogkit/wob/agent"
	"github.com/dialogkit/dialogkit/wob/demo"
	"github.com/dialogkit/dialogkit/wob/miniwob"
)

const (
	// firstDemo is the least seed of a scripted demonstration. Those of tests lie below it, and those of A3C far above.
	firstDemo = 1 << 32
	seedRange = 1 << 20 // that each -seed has for its demonstrations
)

// A lab is the browsers of one task.
type lab struct {
	config
	pool *wob.Pool[limitedEnv]
}

// A limitedEnv cuts episodes short, except those that are played in whole.
type limitedEnv struct {
	demo.Env
	whole *miniwob.Env
}

func (c config) openPool(ctx context.Context) (*wob.Pool[limitedEnv], error) {
	c.options.Screenshots = c.architecture == agent.LocalCNN || c.architecture == agent.GlobalCNN
	c.options.Browser.StepTime = c.StepTime
	return wob.NewPool(ctx, c.workers, func(ctx context.Context) (limitedEnv, error) {
		env, err := miniwob.New(ctx, c.Task, &c.options)
		return limitedEnv{wob.WithStepLimit(env, c.MaxSteps), env}, err
	})
}

// A keptPool serves one task after another, and is opened by the first that needs it.
type keptPool struct{ pool *wob.Pool[limitedEnv] }

func (k *keptPool) close() error {
	if k.pool == nil {
		return nil
	}
	return k.pool.Close()
}

func (c config) withLab(ctx context.Context, use func(lab) error) (err error) {
	if c.kept == nil {
		c.kept = &keptPool{}
		defer func() { err = errors.Join(err, c.kept.close()) }()
	}
	if c.kept.pool == nil {
		if c.kept.pool, err = c.openPool(ctx); err != nil {
			return err
		}
	}
	// A pool lends its environments in turn.
	for range c.workers {
		if err := c.kept.pool.Do(ctx, func(env limitedEnv) error { return env.whole.SetTask(ctx, c.Task) }); err != nil {
			return err
		}
	}
	return use(lab{c, c.kept.pool})
}

func (l lab) test(ctx context.Context, player func(seed uint64) browsing.Agent) (score, error) {
	bar := cli.NewProgress(l.stderr, "testing")
	defer bar.Close()
	wins, played := 0, 0
	for summary, err := range wob.Run(ctx, l.pool, wob.Seeds(l.FirstTest, l.Episodes), func(ctx context.Context, env limitedEnv, seed uint64) (wob.Summary, error) {
		return wob.Play(ctx, env, player(seed), seed)
	}) {
		if err != nil {
			return score{}, err
		}
		if played++; summary.Success() {
			wins++
		}
		bar.Set(played, l.Episodes)
	}
	return newScore(wins, played), nil
}

// recordings yields the episodes of -from, or else has the scripted solver play some.
func (l lab) recordings(ctx context.Context) iter.Seq2[demo.Episode, error] {
	if l.from != "" {
		return l.recorded()
	}
	first := firstDemo + (l.Seed%seedRange)*seedRange
	return wob.Run(ctx, l.pool, wob.Seeds(first, l.Demos), func(ctx context.Context, env limitedEnv, seed uint64) (demo.Episode, error) {
		solver, err := miniwob.Solver(l.Task)
		if err != nil {
			return demo.Episode{}, err
		}
		e, err := demo.Record(ctx, env.whole, agent.Translate(solver), seed)
		e.Task = l.Task
		return e, err
	})
}

// demonstrations yields the task's successful ones, and tells of the others.
func (l lab) demonstrations(ctx context.Context) iter.Seq2[demo.Episode, error] {
	return func(yield func(demo.Episode, error) bool) {
		bar := cli.NewProgress(l.stderr, "demonstrations")
		var used, failed, foreign, longest int
		human := false // then a step is a keystroke, of which the model needs fewer
		for e, err := range l.recordings(ctx) {
			switch {
			case err != nil:
			case e.Task != l.Task:
				foreign++
				continue
			case !e.Summary().Success():
				failed++
				continue
			case !e.Unseeded && e.Seed-l.FirstTest < uint64(l.Episodes):
				err = fmt.Errorf("a demonstration has the seed %d, which the test is to leave unseen: choose another -test-seed", e.Seed)
			}
			human = e.Unseeded
			if used, longest = used+1, max(longest, len(e.Steps)); !yield(e, err) {
				bar.Close()
				return
			}
			if bar.Set(used, l.Demos); used == l.Demos {
				break
			}
		}
		bar.Close()
		if used < l.Demos || failed+foreign > 0 {
			note(l.stderr, "%s: cloning %d demonstrations; left out %d that failed and %d of other tasks", l.Task, used, failed, foreign)
		}
		if longest > l.MaxSteps && !human {
			note(l.stderr, "%s: a demonstration takes %d steps, but -max-steps gives the model %d", l.Task, longest, l.MaxSteps)
		}
	}
}

func note(w io.Writer, format string, args ...any) {
	_, _ = fmt.Fprintf(w, format+"\n", args...) // a note that cannot be shown is no reason to stop
}
