// Package person lets a person play an environment in a visible browser, to make demonstrations.
//
// The window shows the environment's screenshots, and turns the person's pointer and key events into actions,
// as the remote desktop of World of Bits did. So the person sees and does just what an agent would, page time
// waits for them, and their recording replays as any other does.
package person

import (
	"bytes"
	"cmp"
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"image/png"
	"io"
	"net/http"
	"slices"

	"github.com/dialogkit/dialogkit/wob"
	"github.com/dialogkit/dialogkit/wob/browser"
	"github.com/dialogkit/dialogkit/wob/internal/serve"
)

//go:embed window.html
var windowPage string

// A Window is where a person plays, one episode at a time.
type Window struct{ page browser.Page }

// Open shows the window. It needs a display, and a browser that is more than a headless shell.
func Open(ctx context.Context, opts *browser.Options) (*Window, error) {
	visible := *cmp.Or(opts, &browser.Options{})
	visible.Visible, visible.RealTime = true, true
	page, err := browser.Open(ctx, browser.Site{View: image.Pt(1060, 800), Random: true, Transport: serve.Transport(http.HandlerFunc(
		func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, windowPage) }, // into memory
	))}, &visible)
	if err != nil {
		return nil, err
	}
	if err := page.Load(ctx, "http://demonstration.localhost/"); err != nil {
		return nil, errors.Join(err, page.Close())
	}
	return &Window{page}, nil
}

// Close closes the window.
func (w *Window) Close() error { return w.page.Close() }

// Agent returns the person as the agent of one episode, in an environment that takes screenshots.
// It gives [wob.ErrStop] when they press Done, and another error when they close the window.
func (w *Window) Agent() wob.Agent[wob.Observation, wob.Action] { return &player{page: w.page} }

// After an action, so many steps may pass by themselves with no change in the page, for what is delayed.
const idleSteps = 3

type player struct {
	page     browser.Page
	started  bool
	previous []wob.Element
	idle     int // the steps that may still pass by themselves
}

func (p *player) Act(ctx context.Context, o wob.Observation) (action wob.Action, err error) {
	if err := p.show(ctx, o); err != nil {
		return action, err
	}
	if !slices.EqualFunc(o.Elements, p.previous, func(a, b wob.Element) bool {
		return a.Box == b.Box && a.Text == b.Text && a.Background == b.Background
	}) && p.previous != nil {
		p.idle = max(p.idle, 1)
	}
	for p.previous = o.Elements; ; {
		text, err := browser.Evaluate[string](ctx, p.page, "nextAction(400)")
		switch {
		case err != nil:
			return action, fmt.Errorf("the demonstration's window: %w", err)
		case text == "done":
			return action, wob.ErrStop
		case text != "":
			// A key that has no name here, such as a media key, is passed over.
			if action, err := wob.ParseAction(text); err == nil {
				p.idle = idleSteps
				return action, nil
			}
		case p.idle > 0:
			p.idle--
			return wob.None(), nil
		}
	}
}

func (p *player) show(ctx context.Context, o wob.Observation) error {
	if o.Screenshot == nil {
		return errors.New("a person needs an environment that takes screenshots")
	}
	var picture bytes.Buffer
	if err := (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&picture, o.Screenshot); err != nil {
		return err
	}
	// Only dropdowns are needed: their lists are not in a screenshot, so the window supplies its own.
	o.Elements = slices.DeleteFunc(slices.Clone(o.Elements), func(e wob.Element) bool { return e.Options == nil || e.Disabled })
	message, err := json.Marshal(struct {
		wob.Observation
		Picture []byte `json:"picture"`
		First   bool   `json:"first"`
	}{o, picture.Bytes(), !p.started})
	if err == nil {
		_, err = p.page.Evaluate(ctx, "show("+string(message)+")")
	}
	p.started = true
	return err
}
