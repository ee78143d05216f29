// Package hand carries out an agent's action on a page, in the same way for every environment.
package hand

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/dialogkit/dialogkit/wob"
	"github.com/dialogkit/dialogkit/wob/browser"
)

// A Misfit says why an action does not fit the page. It is the agent's mistake, and the episode goes on.
type Misfit string

func (m Misfit) Error() string { return string(m) }

// Script evaluates an expression that gives true if it has acted, and otherwise says why not.
func Script(ctx context.Context, page browser.Page, expression string) error {
	misfit, err := browser.Evaluate[string](ctx, page, `(result => result === true ? '' : String(result))(`+expression+`)`)
	if misfit != "" {
		return Misfit(misfit)
	}
	if errors.Is(err, browser.ErrNavigated) {
		return nil
	}
	return err
}

// Do acts on the page that showed seen. click evaluates to a function that clicks an element by its ref, for [Script].
func Do(ctx context.Context, page browser.Page, seen wob.Observation, a wob.Action, click string) error {
	if err := Fit(seen, a); err != nil {
		return err
	}
	switch a.Kind {
	case wob.KindClickElement, wob.KindFocusAndTypeText, wob.KindFocusAndTypeField:
		if err := Script(ctx, page, fmt.Sprintf("%s(%d)", click, a.Ref)); err != nil || a.Kind == wob.KindClickElement {
			return err
		}
	}
	switch a.Kind {
	case wob.KindTypeField, wob.KindFocusAndTypeField:
		a = wob.TypeText(seen.Fields[a.Field].Value)
	case wob.KindFocusAndTypeText:
		a = wob.TypeText(a.Text)
	}
	err := page.Perform(ctx, a)
	if errors.Is(err, browser.ErrNoHistory) {
		return Misfit(err.Error())
	}
	return err
}

// Fit returns a [Misfit] unless the points, element and field of an action are in an observation.
func Fit(seen wob.Observation, a wob.Action) error {
	if a.Kind.Points() && !seen.View.Contains(a.At) || a.Kind == wob.KindDrag && !seen.View.Contains(a.To) {
		return Misfit(fmt.Sprintf("the point is outside the view of %vx%v", seen.View.Width, seen.View.Height))
	}
	switch a.Kind {
	case wob.KindClickElement, wob.KindFocusAndTypeText, wob.KindFocusAndTypeField, wob.KindSelect, wob.KindFill:
		if _, ok := seen.Element(a.Ref); !ok || a.Ref < 0 {
			return Misfit(fmt.Sprintf("there is no element %d", a.Ref))
		}
	}
	if (a.Kind == wob.KindTypeField || a.Kind == wob.KindFocusAndTypeField) && (a.Field < 0 || a.Field >= len(seen.Fields)) {
		return Misfit(fmt.Sprintf("there is no field %d", a.Field))
	}
	return nil
}

// After returns what stays of an observation once an action has given err: the instruction, the pointer's
// new state, and the misfit if err is one. Any other error it returns.
func After(seen wob.Observation, a wob.Action, err error) (wob.Observation, error) {
	next := wob.Observation{Utterance: seen.Utterance, Fields: seen.Fields, View: seen.View, Pointer: seen.Pointer, Held: seen.Held}
	if misfit, ok := errors.AsType[Misfit](err); ok {
		next.Error = string(misfit)
		return next, nil
	}
	if a.Kind.Points() {
		next.Pointer = a.At
	}
	switch a.Kind {
	case wob.KindDrag:
		next.Pointer, next.Held = a.To, false
	case wob.KindMouseDown, wob.KindMouseUp, wob.KindClick, wob.KindDoubleClick:
		next.Held = a.Kind == wob.KindMouseDown
	}
	return next, err
}

// Pace lets a step pass. In real time it waits; otherwise it returns the milliseconds by which to advance the page.
func Pace(ctx context.Context, opts browser.Options, usual time.Duration) (milliseconds float64) {
	if opts.RealTime {
		select {
		case <-time.After(opts.StepTime):
		case <-ctx.Done():
		}
		return 0
	}
	if opts.StepTime > 0 {
		usual = opts.StepTime
	}
	return float64(usual) / float64(time.Millisecond)
}
