package miniwob

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/valyala/fastjson"

	"github.com/dialogkit/dialogkit/wob"
	"github.com/dialogkit/dialogkit/wob/browser"
	"github.com/dialogkit/dialogkit/wob/internal/dom"
	"github.com/dialogkit/dialogkit/wob/internal/hand"
)

// Step implements [wob.Env].
func (e *Env) Step(ctx context.Context, action wob.Action) (result wob.Result[wob.Observation], err error) {
	if !e.running {
		return result, wob.ErrNoEpisode
	}
	if err := action.Check(); err != nil {
		return result, err
	}
	defer func(start time.Time) { e.busy += time.Since(start) }(time.Now())
	e.hand.ClickByScript = ""
	if inTask, _ := e.page.InFirstTab(); inTask && !e.opts.Accessible {
		e.hand.ClickByScript = "core.elementClick"
	}
	next, err := e.hand.Do(ctx, e.seen, action)
	if err == nil && action.Kind == wob.KindAnswer {
		e.running = false
		return wob.Result[wob.Observation]{Observation: next, Outcome: wob.Outcome{Terminated: true, Reason: "the agent answered"}}, nil
	}
	if err == nil {
		result, err = e.observe(ctx, next, hand.Pace(ctx, e.opts.Browser, stepTime, action))
	}
	if err != nil {
		return result, e.fail(err)
	}
	return result, nil
}

// observe advances the page's time and completes an observation.
func (e *Env) observe(ctx context.Context, o wob.Observation, milliseconds float64) (result wob.Result[wob.Observation], err error) {
	result.Outcome, err = e.look(ctx, &o, milliseconds)
	if !result.Done() {
		o, err = e.hand.Finish(ctx, o, e.seen, e.opts.Screenshots, err)
	}
	if inTask, _ := e.page.InFirstTab(); !inTask || o.Tabs != nil {
		e.uses = 0 // so that the next episode has one tab
	}
	result.Observation, e.seen, e.running = o, o, !result.Done()
	return result, err
}

// look reads the outcome and the elements. In the DOM view that takes one call to the page, as a rule.
func (e *Env) look(ctx context.Context, o *wob.Observation, milliseconds float64) (outcome wob.Outcome, err error) {
	state, err := e.read(ctx, milliseconds)
	// If something was loading, the read came too early, and in a flight task's frame it may have failed.
	if loaded, settleErr := e.page.Settle(ctx); settleErr != nil {
		return outcome, settleErr
	} else if loaded || errors.Is(err, browser.ErrNavigated) {
		state, err = e.read(ctx, 0)
	}
	inTask, taskIsOpen := e.page.InFirstTab()
	switch {
	case err != nil:
	case !taskIsOpen || inTask && state.GetBool("left"):
		e.uses = 0
		outcome = wob.Outcome{Reward: -1, RawReward: -1, Terminated: true, Reason: "the task's page was left"}
	case !inTask:
		o.URL, o.Elements, err = e.hand.Read(ctx)
	case state.GetBool("done"):
		outcome = wob.Outcome{Reward: state.GetFloat64("reward"), RawReward: state.GetFloat64("raw"), Reason: string(state.GetStringBytes("reason"))}
		outcome.Truncated = outcome.Reason == "timed out"
		outcome.Terminated = !outcome.Truncated
	case e.opts.Accessible:
		_, o.Elements, err = e.hand.Read(ctx)
	default:
		o.Elements, err = dom.Flatten(state.Get("dom"))
	}
	return outcome, err
}

func (e *Env) read(ctx context.Context, milliseconds float64) (*fastjson.Value, error) {
	script := fmt.Sprintf(`window.__miniwob?.read(%v, %t) ?? '{"left": true}'`, milliseconds, !e.opts.Accessible)
	if inTask, _ := e.page.InFirstTab(); !inTask {
		script = fmt.Sprintf("window.__wob?.skip(%v), '{}'", milliseconds)
	}
	quoted, err := e.page.Evaluate(ctx, script)
	if err != nil {
		return nil, err
	}
	return dom.Parse(&e.parser, quoted)
}
