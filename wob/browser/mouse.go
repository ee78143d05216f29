package browser

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"

	"github.com/dialogkit/dialogkit/wob"
	"github.com/dialogkit/dialogkit/wob/internal/devtools"
)

type mouse struct {
	at      wob.Point
	held    bool
	carried *input.DragData // of a native drag and drop
}

func (p *chromium) Perform(ctx context.Context, a wob.Action) error {
	if err := a.Check(); err != nil {
		return err
	}
	_, err := use(p, func(t *tab) (struct{}, error) { return struct{}{}, p.perform(ctx, t, a) })
	return err
}

func (p *chromium) perform(ctx context.Context, t *tab, a wob.Action) error {
	switch a.Kind {
	case wob.KindNone:
		return nil
	case wob.KindMove:
		return t.point(ctx, a.At)
	case wob.KindClick:
		return t.point(ctx, a.At, press{true, 1}, press{false, 1})
	case wob.KindDoubleClick:
		return t.point(ctx, a.At, press{true, 1}, press{false, 1}, press{true, 2}, press{false, 2})
	case wob.KindMouseDown:
		return t.point(ctx, a.At, press{true, 1})
	case wob.KindMouseUp:
		return t.point(ctx, a.At, press{false, 1})
	case wob.KindDrag:
		return t.drag(ctx, a.At, a.To)
	case wob.KindScrollUp:
		return t.scroll(ctx, a.At, -p.opts.ScrollPixels)
	case wob.KindScrollDown:
		return t.scroll(ctx, a.At, p.opts.ScrollPixels)
	case wob.KindPressKey:
		return p.pressKey(ctx, t, a.Key)
	case wob.KindTypeText:
		return t.typeText(ctx, a.Text)
	case wob.KindBack:
		return t.back(ctx)
	}
	return fmt.Errorf("a page cannot perform %s by itself", a.Kind)
}

// A press is the button going down or up, as part of a first or second click.
type press struct {
	down  bool
	count int64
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
	return devtools.WaitAll(ctx, sent...)
}

func (t *tab) sendMouse(kind input.DispatchMouseEventType, clicks int64) devtools.Pending {
	event := input.DispatchMouseEventParams{Type: kind, X: t.at.X, Y: t.at.Y, ClickCount: clicks}
	if t.held || clicks > 0 {
		event.Button = input.MouseButtonLeft
	}
	if t.held {
		event.Buttons = 1
	}
	return devtools.Send(t.Session, input.DispatchMouseEvent, event)
}

// moveHeld drags. If that starts a native drag and drop, the browser hands it to us to carry on.
func (t *tab) moveHeld(ctx context.Context, to wob.Point) error {
	if t.at = to; t.carried != nil {
		return t.carry(ctx, "dragOver")
	}
	if err := t.sendMouse("mouseMoved", 0).Wait(ctx); err != nil {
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
	if err := t.point(ctx, from, press{true, 1}); err != nil {
		return err
	}
	// Many widgets take the first move only as the start of a drag.
	if err := t.point(ctx, wob.Point{X: (from.X + to.X) / 2, Y: (from.Y + to.Y) / 2}); err != nil {
		return err
	}
	return t.point(ctx, to, press{false, 1})
}

// scroll goes through the page's script, because a real wheel lands at some time after it is acknowledged.
func (t *tab) scroll(ctx context.Context, at wob.Point, pixels float64) error {
	if err := t.point(ctx, at); err != nil {
		return err
	}
	done, err := decoded[bool](t.evaluate(ctx, runtime.EvaluateParams{Expression: fmt.Sprintf("window.__wob?.wheel(%v, %v, %v)", at.X, at.Y, pixels)}))
	if err == nil && !done && !t.onDemand {
		// The script cannot reach into another site's frame.
		err = devtools.Send(t.Session, input.DispatchMouseEvent, input.DispatchMouseEventParams{Type: "mouseWheel", X: at.X, Y: at.Y, DeltaY: pixels}).Wait(ctx)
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

// ErrNoHistory is the error of going back from the first page. The page is left as it was.
var ErrNoHistory = errors.New("there is no page to go back to")

func (t *tab) back(ctx context.Context) error {
	history, err := devtools.Call(ctx, t.Session, page.GetNavigationHistory, struct{}{})
	if err != nil {
		return err
	}
	// Entry 0 is the blank page that the tab began with.
	if history.CurrentIndex < 2 {
		return ErrNoHistory
	}
	return devtools.Send(t.Session, page.NavigateToHistoryEntry, page.NavigateToHistoryEntryParams{EntryID: history.Entries[history.CurrentIndex-1].ID}).Wait(ctx)
}

func (p *chromium) Release(ctx context.Context) error {
	_, err := use(p, func(t *tab) ([]byte, error) {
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
