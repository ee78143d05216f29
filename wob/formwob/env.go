package formwob

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/text/draw"
	"github.com/dialogkit/dialogkit/ontology"
	"github.com/dialogkit/dialogkit/wob"
	"github.com/dialogkit/dialogkit/wob/internal/taskfile"
	"github.com/dialogkit/dialogkit/wob/web"
)

// A Split is a part of a task's goals. A goal's values alone decide its split, so none is in both.
type Split uint8

// Four goals in five are for training.
const (
	Train Split = iota
	Test
)

// Options are the settings of [New]. Nil or zero means the default.
type Options struct {
	web.Options
	Split Split
}

// Env is a [wob.Env] of a task. Submitting the form ends the episode, and the request is never sent.
// The fields of an observation are the goal's slots, with their values as they are stored.
// A recording of the test split has ".test" after its task's name.
type Env struct {
	*web.Env
	task      Task
	sentences []taskfile.Sentence
}

// New starts a browser for a task.
func New(ctx context.Context, task Task, opts *Options) (_ *Env, err error) {
	opts = cmp.Or(opts, &Options{})
	e, split := &Env{task: task}, opts.Split
	if e.sentences, err = task.sentences(); err != nil {
		return nil, err
	}
	name := task.Name
	if split == Test {
		name += ".test"
	}
	e.Env, err = web.New(ctx, web.Task{Name: name, Site: task.Site, Draw: func(seed uint64) (web.Goal, error) {
		goal, err := e.task.Goal(seed, split)
		if err != nil {
			return web.Goal{}, err
		}
		return e.goal(seed, goal, goal)
	}}, &opts.Options)
	if err != nil {
		return nil, err
	}
	// The dates of goals go by the page's clock.
	if e.task.Site.Date = cmp.Or(task.Site.Date, time.Now()); opts.Mode != web.Live {
		e.task.Site.Date = cmp.Or(task.Site.Date, opts.Archive.Date, time.Now())
	}
	return e, nil
}

// Start begins an episode whose instruction is told, and whose reward is judged against wanted.
// The two differ when told is what a tracker has understood.
func (e *Env) Start(ctx context.Context, seed uint64, told, wanted dialog.Frame) (wob.Observation, error) {
	goal, err := e.goal(seed, told, wanted)
	if err != nil {
		return wob.Observation{}, err
	}
	return e.Env.Start(ctx, seed, goal)
}

// WithGoal returns e with a Reset that is [Env.Start], for [wob.Play] or a recorder. Closing it closes e.
func (e *Env) WithGoal(told, wanted dialog.Frame) wob.Env[wob.Observation, wob.Action] {
	return fixedGoal{e, told, wanted}
}

type fixedGoal struct {
	*Env
	told, wanted dialog.Frame
}

func (f fixedGoal) Reset(ctx context.Context, seed uint64) (wob.Observation, error) {
	return f.Start(ctx, seed, f.told, f.wanted)
}

func (e *Env) goal(seed uint64, told, wanted dialog.Frame) (goal web.Goal, _ error) {
	if _, _, err := e.task.Score(wanted, nil); err != nil {
		return goal, err
	}
	var listed []string
	for _, p := range e.task.pairs(told) {
		goal.Fields = append(goal.Fields, p.field())
		listed = append(listed, p.field().Key+": "+p.field().Value)
	}
	value := wob.Observation{Fields: goal.Fields}.Field
	fitting := slices.DeleteFunc(slices.Clone(e.sentences), func(s taskfile.Sentence) bool {
		return len(s.Slots) != len(goal.Fields) || slices.ContainsFunc(s.Slots, func(slot string) bool { return value(slot) == "" })
	})
	// Where no template has just these slots, they are listed.
	if goal.Utterance = strings.Join(listed, "; "); len(fitting) > 0 {
		r := random(seed, "wording")
		goal.Utterance = draw.Pick(r, fitting).Say(r, value)
	}
	goal.Submit = func(r web.Request) web.Verdict {
		if !e.task.submits(r) {
			return web.Verdict{}
		}
		share, reason, _ := e.task.score(wanted, r.Params, e.task.untold(told, r.Changed)) // tried above
		return web.Verdict{Reward: share, Done: true, Reason: reason}
	}
	return goal, nil
}

func random(seed uint64, purpose string) *rand.Rand {
	return rand.New(rand.NewPCG(draw.Seed(seed, purpose), 0))
}

// Goal draws the goal of a seed. Dates without bounds lie in the four weeks from the site's date.
func (t Task) Goal(seed uint64, split Split) (dialog.Frame, error) {
	sentences, err := t.sentences()
	if err != nil {
		return dialog.Frame{}, err
	}
	if split > Test {
		return dialog.Frame{}, fmt.Errorf("unknown split %d", split)
	}
	r, today := random(seed, "goal"), ontology.DayOf(cmp.Or(t.Site.Date, draw.Epoch()))
	for range 1000 {
		goal, values, clashes := dialog.Frame{}, map[string]ontology.Value{}, false
		for _, name := range draw.Pick(r, sentences).Slots {
			slot, _ := t.Domain.Slot(name) // the template was checked
			value, err := ontology.DrawValue(slot, r, today)
			if err != nil {
				return goal, err
			}
			clashes = clashes || ontology.Clashes(t.Domain, values, name, value)
			goal, values[name] = goal.With(slot.Key(), value), value
		}
		if !clashes && splitOf(goal) == split {
			return goal, nil
		}
	}
	return dialog.Frame{}, fmt.Errorf("the task %s has too few different goals to fill both splits", t.Name)
}

func splitOf(goal dialog.Frame) Split {
	var texts []string
	for key, value := range goal.All() {
		texts = append(append(texts, key.Slot), value.Sorted().Items()...)
	}
	if draw.Seed(0, texts...)%5 == 0 {
		return Test
	}
	return Train
}
