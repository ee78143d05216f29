// Package hand reads a page and carries out an agent's actions on it, in the same way for every environment.
package hand

import (
	"cmp"
	"context"
	_ "embed"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"slices"
	"time"

	"github.com/valyala/fastjson"

	"github.com/dialogkit/dialogkit/wob"
	"github.com/dialogkit/dialogkit/wob/browser"
	"github.com/dialogkit/dialogkit/wob/internal/dom"
)

var (
	//go:embed describe.js
	describeScript string
	//go:embed reach.js
	reachScript string
	//go:embed act.js
	actScript string
)

// Script returns what a Hand needs in every document, with an environment's own script in the same scope.
func Script(own string) string {
	return "if (!window.__page) {\n" + dom.Script + describeScript + reachScript + actScript + own + "}"
}

// A Hand works a page that runs [Script].
type Hand struct {
	Page   browser.Page
	Files  fs.FS               // that may be uploaded; nil for none
	Allows func(*url.URL) bool // where an agent may go
	// ClickByScript, if set, names the page's own function that clicks an element by its ref, and gives true or a reason.
	ClickByScript string

	parser fastjson.Parser
	frames []foreignFrame // that have been read in this episode
}

// Begin starts an episode.
func (h *Hand) Begin() { h.frames = nil }

// Do acts on the page that showed seen. It returns what stays of that observation: the instruction, the pointer's
// new state, and the reason if the action did not fit.
func (h *Hand) Do(ctx context.Context, seen wob.Observation, a wob.Action) (wob.Observation, error) {
	m := move{Hand: h, seen: seen, next: carried(seen)}
	err := fit(seen, a)
	if err == nil {
		err = m.do(ctx, a)
	}
	if misfit, ok := errors.AsType[browser.Misfit](err); ok {
		m.next.Error, err = string(misfit), nil
	}
	// What an action has set off may cut the rest of it short.
	if errors.Is(err, browser.ErrDialog) || errors.Is(err, browser.ErrNavigated) {
		err = nil
	}
	return m.next, err
}

func carried(seen wob.Observation) wob.Observation {
	return wob.Observation{Utterance: seen.Utterance, Fields: seen.Fields, View: seen.View, Pointer: seen.Pointer, Held: seen.Held}
}

func misfitf(format string, args ...any) error { return browser.Misfit(fmt.Sprintf(format, args...)) }

// fit returns a misfit unless the points, elements and field of an action are in an observation.
func fit(seen wob.Observation, a wob.Action) error {
	lacks := func(ref int) bool {
		_, ok := seen.Element(ref)
		return !ok || ref < 0
	}
	usesField := a.Kind == wob.KindTypeField || a.Kind == wob.KindFocusAndTypeField
	switch {
	case a.Kind.Points() && !seen.View.Contains(a.At), a.Kind == wob.KindDrag && !seen.View.Contains(a.To):
		return misfitf("the point is outside the view of %vx%v", seen.View.Width, seen.View.Height)
	case a.Kind.NamesElement() && lacks(a.Ref):
		return misfitf("there is no element %d", a.Ref)
	case a.Kind == wob.KindDragElement && lacks(a.ToRef):
		return misfitf("there is no element %d", a.ToRef)
	case usesField && (a.Field < 0 || a.Field >= len(seen.Fields)):
		return misfitf("there is no field %d", a.Field)
	}
	return nil
}

// Finish completes an observation that was being read after seen, and whose reading gave err.
// Behind a dialog box the page cannot be read, and is shown as it was.
func (h *Hand) Finish(ctx context.Context, o, seen wob.Observation, screenshot bool, err error) (wob.Observation, error) {
	if err != nil && !errors.Is(err, browser.ErrDialog) {
		return o, err
	}
	if o.Tabs, err = h.Page.Tabs(ctx); err == nil && screenshot {
		o.Screenshot, err = h.Page.Screenshot(ctx)
	}
	if o.Dialog = h.Page.Dialog(); o.Dialog.Kind != "" {
		o.URL, o.Elements = cmp.Or(seen.URL, o.URL), slices.Clone(seen.Elements)
		for i := range o.Elements {
			o.Elements[i].Covered = true
		}
	}
	return o, err
}

// Pace lets a step pass, which takes as long as the action waits if that is longer. In real time it sleeps;
// otherwise it returns the milliseconds by which to advance the page.
func Pace(ctx context.Context, opts browser.Options, usual time.Duration, a wob.Action) (milliseconds float64) {
	if opts.RealTime {
		select {
		case <-time.After(max(opts.StepTime, a.Wait)):
		case <-ctx.Done():
		}
		return 0
	}
	return float64(max(cmp.Or(opts.StepTime, usual), a.Wait)) / float64(time.Millisecond)
}
