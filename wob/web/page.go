package web

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/dialogkit/dialogkit/wob"
	"github.com/dialogkit/dialogkit/wob/browser"
	"github.com/dialogkit/dialogkit/wob/internal/dom"
	"github.com/dialogkit/dialogkit/wob/internal/hand"
)

const (
	stepTime = 500 * time.Millisecond
	// A step's time passes in parts, with loading awaited between them, so that a delayed request and what
	// follows from its answer fall into one step.
	stepParts = 2
)

// act carries out an action, and returns what the pointer did for it.
func (e *Env) act(ctx context.Context, a wob.Action) (wob.Action, error) {
	if err := hand.Fit(e.seen, a); err != nil {
		return a, err
	}
	text, _ := json.Marshal(a.Text) // a string always encodes
	switch a.Kind {
	case wob.KindSelect:
		return a, hand.Script(ctx, e.page, fmt.Sprintf("__web.select(%d, %s)", a.Ref, text))
	case wob.KindFill:
		if element, _ := e.seen.Element(a.Ref); slices.Contains([]string{
			"input_date", "input_time", "input_datetime-local", "input_month", "input_week", "input_color", "input_range",
		}, element.Tag) {
			return a, hand.Script(ctx, e.page, fmt.Sprintf("__web.set(%d, %s)", a.Ref, text))
		}
		if err := hand.Script(ctx, e.page, fmt.Sprintf("__web.selectAll(%d)", a.Ref)); err != nil {
			return a, err
		}
		return a, errors.Join(e.page.Perform(ctx, wob.PressKey("<Delete>")), e.page.Perform(ctx, wob.TypeText(a.Text)))
	case wob.KindClickElement:
		// Many widgets listen for the button going down, so where the element can be reached, the mouse clicks it.
		at, err := browser.Evaluate[*wob.Point](ctx, e.page, fmt.Sprintf("__web.reach(%d)", a.Ref))
		if err != nil && !errors.Is(err, browser.ErrNavigated) {
			return a, err
		}
		if at != nil {
			a = wob.Click(*at)
		}
	}
	return a, hand.Do(ctx, e.page, e.seen, a, "__web.click")
}

// observe lets a step's time pass, and completes an observation once the page is at rest.
func (e *Env) observe(ctx context.Context, o wob.Observation) (_ wob.Observation, err error) {
	part := fmt.Sprintf("__wob.advance(%v)", hand.Pace(ctx, e.opts.Browser, stepTime)/stepParts)
	// A frame is when a page hears of scrolling, and loads what has come into view.
	const frame = "__wob.frame().then(() => __wob.advance(0))"
	for _, script := range slices.Concat([]string{frame}, slices.Repeat([]string{part}, stepParts)) {
		if _, err := e.page.Evaluate(ctx, script); err != nil && !errors.Is(err, browser.ErrNavigated) {
			return o, err
		}
		if _, err := e.page.Settle(ctx); err != nil {
			return o, err
		}
	}
	if err := e.read(ctx, &o); err != nil {
		return o, err
	}
	if e.opts.Screenshots {
		o.Screenshot, err = e.page.Screenshot(ctx)
	}
	return o, err
}

func (e *Env) read(ctx context.Context, o *wob.Observation) error {
	quoted, err := e.page.Evaluate(ctx, "__web.read()")
	for tries := 0; errors.Is(err, browser.ErrNavigated) && tries < 5; tries++ {
		if _, err = e.page.Settle(ctx); err == nil {
			quoted, err = e.page.Evaluate(ctx, "__web.read()")
		}
	}
	if err != nil {
		return err
	}
	state, err := dom.Parse(&e.parser, quoted)
	if err != nil {
		return err
	}
	o.URL = string(state.GetStringBytes("url"))
	o.Elements, err = dom.Flatten(state.Get("dom"))
	return err
}
