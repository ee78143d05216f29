package browser

import (
	"context"
	"fmt"

	"github.com/dialogkit/dialogkit/wob"
)

func (p *chromium) Perform(ctx context.Context, a wob.Action) error {
	if err := a.Check(); err != nil {
		return err
	}
	if a.Kind == wob.KindAccept || a.Kind == wob.KindDismiss {
		return p.closeDialog(ctx, a)
	}
	if p.Dialog().Kind != "" {
		return ErrDialog
	}
	_, err := use(ctx, p, func(ctx context.Context, t *tab) (struct{}, error) { return struct{}{}, p.perform(ctx, t, a) })
	// An action may well open a dialog box, or close its own tab.
	return unlessDialog(unlessNavigated(err))
}

func (p *chromium) perform(ctx context.Context, t *tab, a wob.Action) error {
	switch a.Kind {
	case wob.KindNone:
		return nil
	case wob.KindMove:
		return t.point(ctx, a.At)
	case wob.KindClick:
		return t.work(ctx, a, press{true, 1}, press{false, 1})
	case wob.KindDoubleClick:
		return t.work(ctx, a, press{true, 1}, press{false, 1}, press{true, 2}, press{false, 2})
	case wob.KindMouseDown:
		return t.work(ctx, a, press{true, 1})
	case wob.KindMouseUp:
		return t.work(ctx, a, press{false, 1})
	case wob.KindDrag:
		return t.drag(ctx, a.At, a.To)
	case wob.KindScrollUp:
		return t.scroll(ctx, a.At, wob.Point{Y: -p.opts.ScrollPixels})
	case wob.KindScrollDown:
		return t.scroll(ctx, a.At, wob.Point{Y: p.opts.ScrollPixels})
	case wob.KindScroll:
		return t.scroll(ctx, t.at, a.By)
	case wob.KindScrollAt:
		return t.scroll(ctx, a.At, a.By)
	case wob.KindPageUp, wob.KindPageDown:
		return p.turnPage(ctx, t, a.Kind == wob.KindPageDown)
	case wob.KindPressKey:
		return p.pressKey(ctx, t, a.Key)
	case wob.KindKeyDown, wob.KindKeyUp:
		return p.moveKey(ctx, t, a.Key, a.Kind == wob.KindKeyDown)
	case wob.KindTypeText:
		return t.typeText(ctx, a.Text)
	case wob.KindBack:
		return p.back(ctx, t)
	case wob.KindForward:
		return t.travel(ctx, 1, Misfit("there is no page to go forward to"))
	case wob.KindGoTo:
		return t.goTo(ctx, a.Text)
	case wob.KindNewTab:
		return p.newTab(ctx)
	case wob.KindFocusTab:
		return p.window.Load().focus(ctx, a.Tab)
	case wob.KindCloseTab:
		return p.window.Load().close(ctx, t)
	}
	return fmt.Errorf("a page cannot perform %s by itself", a.Kind)
}

// turnPage leaves the pointer in the middle of the view. Some of what was seen stays in view, as with the keys.
func (p *chromium) turnPage(ctx context.Context, t *tab, down bool) error {
	view := wob.Box{Width: float64(p.site.View.X), Height: float64(p.site.View.Y)}
	by := wob.Point{Y: -view.Height * 0.8}
	if down {
		by.Y = -by.Y
	}
	return t.scroll(ctx, view.Center(), by)
}
