package main

import (
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"io/fs"
	"iter"
	"os"
	"time"

	"github.com/dialogkit/dialogkit/examples/internal/browsing"
	"github.com/dialogkit/dialogkit/examples/internal/cli"
	"github.com/dialogkit/dialogkit/wob/agent"
	"github.com/dialogkit/dialogkit/wob/demo"
)

const checkpointEvery = 20 * time.Second

// A stage is cloning or A3C. It has a score once it is over.
type stage struct {
	Score *score `json:"score,omitempty"`
	Cost  cost   `json:"cost"`
}

type stages struct {
	Demonstrations int   `json:"demonstrations,omitempty"` // that were cloned
	Cloned         stage `json:"cloned,omitzero"`
	Reinforced     stage `json:"reinforced,omitzero"`
}

// A training takes a model through the stages that it has not finished.
type training struct {
	lab
	*stages
	model *agent.Model
	// saved is called whenever the model has been saved or a stage has got its score.
	saved func() error
	// learned is false until the first update, so that a run which fails at once leaves older files as they were.
	learned bool
}

// checkWritable fails now, and not after the work, if a file cannot be made. It changes none.
func checkWritable(path string) error {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return fmt.Errorf("%s is a folder; expected a file", path)
	} else if path == "" {
		return nil
	}
	enough := errors.New("enough")
	if err := cli.WriteFile(path, func(io.Writer) error { return enough }); !errors.Is(err, enough) {
		return err
	}
	return nil
}

func (c config) trainOne(ctx context.Context, stdout io.Writer) error {
	if err := errors.Join(checkWritable(c.out), checkWritable(c.curves)); err != nil {
		return err
	}
	report := struct {
		recipe
		protocol
		Model   agent.Architecture `json:"model"`
		Success float64            `json:"success"`
		stages
	}{recipe: c.recipe, protocol: c.protocol, Model: c.architecture}
	if err := c.withLab(ctx, func(l lab) error { return l.train(ctx, &report.stages, func() error { return nil }) }); err != nil {
		return err
	}
	rows := [][]string{{fmt.Sprintf("%s (%s model)", c.Task, c.architecture), "success, % (95% interval)", "training, s (wall / CPU)"}}
	add := func(name string, s stage) {
		if s.Score != nil {
			report.Success, rows = s.Score.Success, append(rows, []string{name, s.Score.String(), s.Cost.String()})
		}
	}
	add("after cloning", report.Cloned)
	add("after A3C", report.Reinforced)
	if c.asJSON {
		return cli.JSON(stdout, report)
	}
	return cli.Table(stdout, rows...)
}

func (l lab) train(ctx context.Context, s *stages, saved func() error) (err error) {
	t := &training{lab: l, stages: s, saved: saved}
	if t.model, err = l.openModel(ctx); err != nil {
		return err
	}
	begun := t.model.History().Steps > 0
	if l.Demos > 0 && !begun {
		err = t.run(ctx, "cloning", &s.Cloned, func(progress func(int, int) error) error {
			return agent.Clone(ctx, t.model, counted(l.demonstrations(ctx), &s.Demonstrations), &agent.CloneOptions{Updates: l.updates, Progress: progress})
		})
	}
	if err == nil && (l.Steps > 0 || begun) {
		err = t.run(ctx, "A3C", &s.Reinforced, func(progress func(int, int) error) error {
			return agent.Reinforce(ctx, t.model, l.pool, &agent.ReinforceOptions{Steps: max(l.Steps, 1), Progress: progress})
		})
	}
	if err != nil && ctx.Err() != nil && l.out != "" && t.learned {
		err = fmt.Errorf("interrupted; %s is the checkpoint to resume from: %w", l.out, err)
	}
	return errors.Join(err, t.drawCurves())
}

func counted(episodes iter.Seq2[demo.Episode, error], count *int) iter.Seq2[demo.Episode, error] {
	return func(yield func(demo.Episode, error) bool) {
		*count = 0
		episodes(func(e demo.Episode, err error) bool {
			*count++
			return yield(e, err)
		})
	}
}

func (l lab) openModel(ctx context.Context) (*agent.Model, error) {
	if _, err := os.Stat(l.out); l.resume && !errors.Is(err, fs.ErrNotExist) {
		model, err := agent.LoadFile(l.out, nil)
		if err == nil && model.Architecture() != l.architecture {
			err = fmt.Errorf("%s holds a %s model, but -model is %s", l.out, model.Architecture(), l.architecture)
		}
		return model, err
	}
	var view image.Point
	if err := l.pool.Do(ctx, func(env limitedEnv) error {
		first, err := env.Reset(ctx, firstDemo)
		view = image.Pt(int(first.View.Width), int(first.View.Height))
		return err
	}); err != nil {
		return nil, err
	}
	return agent.New(l.architecture, view, l.Seed)
}

func (t *training) run(ctx context.Context, name string, s *stage, learn func(progress func(done, total int) error) error) error {
	if s.Score != nil {
		return nil
	}
	bar, lap, due := cli.NewProgress(t.stderr, name), stopwatch(), time.Now().Add(checkpointEvery)
	checkpoint := func() error {
		s.Cost, due = s.Cost.plus(lap()), time.Now().Add(checkpointEvery)
		return t.save()
	}
	err := learn(func(done, total int) error {
		t.learned = true
		if bar.Set(done, total); time.Now().Before(due) {
			return nil
		}
		return checkpoint()
	})
	bar.Close()
	if err := errors.Join(err, checkpoint()); err != nil {
		return err
	}
	result, err := t.test(ctx, func(uint64) browsing.Agent { return t.model.Agent() })
	if err != nil {
		return err
	}
	s.Score = &result
	return t.saved()
}

func (t *training) save() error {
	if t.out == "" || !t.learned {
		return nil
	}
	if err := cli.WriteFile(t.out, t.model.Save); err != nil {
		return err
	}
	return t.saved()
}

func (t *training) drawCurves() error {
	if h := t.model.History(); t.curves == "" || len(h.Losses)+h.Steps == 0 {
		return nil
	}
	return cli.WriteFile(t.curves, func(w io.Writer) error { return drawCurves(w, t.Task, t.model.History()) })
}
