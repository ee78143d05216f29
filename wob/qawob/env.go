package qawob

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"slices"

	"github.com/dialogkit/dialogkit/wob"
	"github.com/dialogkit/dialogkit/wob/demo"
	"github.com/dialogkit/dialogkit/wob/web"
)

// ErrUnmarked is the error of a demonstration without a click.
var ErrUnmarked = errors.New("the demonstration clicked nothing, so no answer is marked")

// Env is a [wob.Env] of the questions that have an answer. Clicking it earns 1 and ends the episode.
// Other clicks earn nothing, since they may be steps on the way. [wob.Answer] with its text earns 1 too.
type Env struct {
	*web.Env
	answers []Answer
}

// New starts a browser for a task. An environment that is only to demonstrate in needs no answers.
func New(ctx context.Context, task Task, answers []Answer, opts *web.Options) (*Env, error) {
	for i, a := range answers {
		if err := a.check(); err != nil {
			return nil, fmt.Errorf("answer %d: %w", i+1, err)
		}
	}
	task.Site.View = cmp.Or(task.Site.View, image.Pt(375, 667))
	env, err := web.New(ctx, web.Task{Site: task.Site}, opts)
	if err != nil {
		return nil, err
	}
	return &Env{env, slices.Clone(answers)}, nil
}

// Answers returns those that were given and those demonstrated since.
func (e *Env) Answers() []Answer { return slices.Clone(e.answers) }

// Reset implements [wob.Env]. It asks the question that has that seed. Other seeds count through the answers.
func (e *Env) Reset(ctx context.Context, seed uint64) (wob.Observation, error) {
	if len(e.answers) == 0 {
		return wob.Observation{}, errors.New("no question has an answer yet: demonstrate one")
	}
	a := e.answers[seed%uint64(len(e.answers))]
	if i := e.indexOf(seed); i >= 0 {
		a = e.answers[i]
	}
	return e.Start(ctx, a.Seed, web.Goal{Utterance: a.Text, Fields: a.Fields, Reward: func(_ context.Context, event web.Event) (web.Verdict, error) {
		clicked := event.Clicked != 0 && a.clickedBy(outlineOf(event.Before), event.Clicked)
		if clicked || event.Action.Kind == wob.KindAnswer && a.saidBy(outlineOf(event.Before), event.Action.Text) {
			return web.Verdict{Reward: 1, Done: true}, nil
		}
		return web.Verdict{}, nil
	}})
}

func (e *Env) indexOf(seed uint64) int {
	return slices.IndexFunc(e.answers, func(a Answer) bool { return a.Seed == seed })
}

// Demonstrate has an agent, such as a person, work its way to the answer of a question, click it, and stop with
// [wob.ErrStop]. That answer becomes one of the environment's. The episode ends with the click, and has its reward.
func (e *Env) Demonstrate(ctx context.Context, q Question, agent wob.Agent[wob.Observation, wob.Action]) (Answer, demo.Episode, error) {
	var events []web.Event
	episode, err := demo.Record(ctx, asking{e.Env, web.Goal{Utterance: q.Text, Fields: q.Fields, Reward: func(_ context.Context, event web.Event) (web.Verdict, error) {
		events = append(events, event)
		return web.Verdict{}, nil
	}}}, agent, q.Seed)
	if e.Keep(); err != nil {
		return Answer{}, episode, err
	}
	if summary := episode.Summary(); summary.Done() {
		return Answer{}, episode, fmt.Errorf("the demonstration was cut short: %s", summary.Reason)
	}
	for _, last := range slices.Backward(events) {
		l := outlineOf(last.Before)
		if l.indexOf(last.Clicked) < 0 {
			continue
		}
		answer := l.mark(q, l.indexOf(last.Clicked))
		end := slices.IndexFunc(events, func(event web.Event) bool {
			return event.Clicked != 0 && answer.clickedBy(outlineOf(event.Before), event.Clicked)
		})
		if end < 0 {
			return Answer{}, episode, fmt.Errorf("the clicked %s cannot be told from another element of the page", answer.Target.Tag)
		}
		if end+1 < len(episode.Steps) {
			episode.Steps, episode.Final = episode.Steps[:end+1], episode.Steps[end+1].Observation
		}
		episode.Task, episode.Steps[end].Outcome = q.Template, wob.Outcome{Reward: 1, RawReward: 1, Terminated: true}
		e.answers = append(slices.DeleteFunc(e.answers, func(a Answer) bool { return a.Seed == q.Seed }), answer)
		return answer, episode, nil
	}
	return Answer{}, episode, ErrUnmarked
}

// asking is an environment with a fixed goal.
type asking struct {
	*web.Env
	goal web.Goal
}

func (a asking) Reset(ctx context.Context, seed uint64) (wob.Observation, error) {
	return a.Start(ctx, seed, a.goal)
}
