package browser

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/runtime"

	"github.com/dialogkit/dialogkit/wob"
	"github.com/dialogkit/dialogkit/wob/internal/devtools"
	"github.com/dialogkit/dialogkit/wob/internal/keys"
)

type mouse struct {
	at      wob.Point
	held    bool
	button  wob.Button      // that is held, or was last
	carried *input.DragData // of a native drag and drop
}

// A press is the button going down or up, as part of a first or second click.
type press struct {
	down  bool
	count int64
}

// work is point with a choice of button. While one is held, that one it is.
func (t *tab) work(ctx context.Context, a wob.Action, presses ...press) error {
	if !t.held {
		t.button = a.Button
	}
	return t.point(ctx, a.At, presses...)
}

// point moves the pointer and works the button. The events go back to back, to save round trips.
func (t *tab) point(ctx context.Context, to wob.Point, presses ...press) error {
	var sent []devtools.Pending
	if t.held && to != t.at {
		if err := t.moveHeld(ctx, to); err != nil {
			return err
		}
	} else if to != t.at {
		t.at = to
		sent = append(sent, t.sendMouse("mouseMoved", 0))
	}
	for _, p := range presses {
		if p.down == t.held {
			continue
		}
		switch t.held = p.down; {
		case p.down:
			sent = append(sent, t.sendMouse("mousePressed", p.count))
		case t.carried != nil:
			if err := t.carry(ctx, "drop"); err != nil {
				return err
			}
			t.carried = nil
		default:
			sent = append(sent, t.sendMouse("mouseReleased", p.count))
		}
	}
	return t.awaitInput(ctx, sent...)
}

// awaitInput waits for events to be taken. The browser may hold a move back for the next frame,
// which in a tab that draws on demand comes only if we ask.
func (t *tab) awaitInput(ctx context.Context, sent ...devtools.Pending) error {
	if !t.onDemand {
		return devtools.WaitAll(ctx, sent...)
	}
	const pause = 250 * time.Millisecond
	for len(sent) > 0 {
		brief, cancel := context.WithTimeout(ctx, pause)
		err := sent[0].Wait(brief)
		cancel()
		if errors.Is(err, context.DeadlineExceeded) && ctx.Err() == nil {
			err = t.awaitFrame(ctx)
		} else {
			sent = sent[1:]
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (t *tab) sendMouse(kind input.DispatchMouseEventType, clicks int64) devtools.Pending {
	event := input.DispatchMouseEventParams{Type: kind, X: t.at.X, Y: t.at.Y, ClickCount: clicks, Modifiers: t.modifiers}
	modifiers, name, _ := keys.ParseButton(string(t.button)) // the action was checked
	if t.held || clicks > 0 {
		event.Button, event.Modifiers = input.MouseButton(name), t.modifiers|modifiers
	}
	if t.held {
		event.Buttons = cmp.Or(map[string]int64{"right": 2, "middle": 4}[name], 1)
	}
	return devtools.Send(t.Session, input.DispatchMouseEvent, event)
}

// moveHeld drags. If that starts a native drag and drop, the browser hands it to us to carry on.
func (t *tab) moveHeld(ctx context.Context, to wob.Point) error {
	if t.at = to; t.carried != nil {
		return t.carry(ctx, "dragOver")
	}
	if err := t.awaitInput(ctx, t.sendMouse("mouseMoved", 0)); err != nil {
		return err
	}
	started, err := decoded[bool](t.evaluate(ctx, runtime.EvaluateParams{Expression: "window.__wob?.dragStarted()"}))
	if !started {
		return unlessNavigated(err)
	}
	select {
	case t.carried = <-t.drags:
		return errors.Join(t.carry(ctx, "dragEnter"), t.carry(ctx, "dragOver"))
	case <-time.After(time.Second):
		return nil
	}
}

func (t *tab) carry(ctx context.Context, kind input.DispatchDragEventType) error {
	return devtools.Send(t.Session, input.DispatchDragEvent, input.DispatchDragEventParams{Type: kind, X: t.at.X, Y: t.at.Y, Data: t.carried}).Wait(ctx)
}

func (t *tab) drag(ctx context.Context, from, to wob.Point) error {
	if err := t.work(ctx, wob.MouseDown(from), press{true, 1}); err != nil {
		return err
	}
	// Many widgets take the first move only as the start of a drag.
	if err := t.point(ctx, wob.Point{X: (from.X + to.X) / 2, Y: (from.Y + to.Y) / 2}); err != nil {
		return err
	}
	return t.point(ctx, to, press{false, 1})
}

// scroll goes through the page's script, because a real wheel lands at some time after it is acknowledged.
func (t *tab) scroll(ctx context.Context, at, by wob.Point) error {
	if err := t.point(ctx, at); err != nil {
		return err
	}
	wheel := fmt.Sprintf("window.__wob?.wheel(%v, %v, %v, %v)", at.X, at.Y, by.X, by.Y)
	done, err := decoded[bool](t.evaluate(ctx, runtime.EvaluateParams{Expression: wheel}))
	if err == nil && !done && !t.onDemand {
		// The script cannot reach into another site's frame.
		err = devtools.Send(t.Session, input.DispatchMouseEvent, input.DispatchMouseEventParams{Type: "mouseWheel", X: at.X, Y: at.Y, DeltaX: by.X, DeltaY: by.Y}).Wait(ctx)
	}
	if err != nil {
		return unlessNavigated(err)
	}
	return t.awaitFrame(ctx)
}

func unlessNavigated(err error) error {
	if errors.Is(err, ErrNavigated) {
		return nil
	}
	return err
}

func (p *chromium) Release(ctx context.Context) error {
	_, err := use(ctx, p, func(ctx context.Context, t *tab) ([]byte, error) {
		t.modifiers = 0
		if t.carried != nil {
			if err := t.carry(ctx, "dragCancel"); err != nil {
				return nil, err
			}
			t.carried, t.held = nil, false
		}
		err := errors.Join(t.point(ctx, t.at, press{false, 1}), t.point(ctx, wob.Point{}))
		if err == nil && t.onDemand {
			// Events that wait for a frame must not reach the next episode.
			err = t.awaitFrame(ctx)
		}
		if err != nil || !p.copied {
			return nil, err
		}
		p.copied = false
		return t.evaluate(ctx, runtime.EvaluateParams{Expression: "window.__wob?.emptyClipboard()", UserGesture: new(true)})
	})
	return err
}
