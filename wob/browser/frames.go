package browser

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"image/draw"
	"image/png"

	"github.com/chromedp/cdproto/headlessexperimental"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"

	"github.com/dialogkit/dialogkit/wob/internal/devtools"
)

// awaitFrame lets the page have a frame, which is when it hears of scrolling, resizing and animations.
func (t *tab) awaitFrame(ctx context.Context) error {
	if t.onDemand {
		return devtools.Send(t.Session, headlessexperimental.BeginFrame, headlessexperimental.BeginFrameParams{NoDisplayUpdates: new(true)}).Wait(ctx)
	}
	_, err := t.evaluate(ctx, runtime.EvaluateParams{Expression: "window.__wob?.frame()"})
	return unlessNavigated(err)
}

func (t *tab) capture(ctx context.Context) ([]byte, error) {
	if !t.onDemand {
		// Asking for a clip takes longer than cropping.
		shot, err := devtools.Call(ctx, t.Session, page.CaptureScreenshot, page.CaptureScreenshotParams{OptimizeForSpeed: new(true)})
		return shot.Data, err
	}
	// The first frames of a tab may have nothing to show.
	for range 100 {
		frame, err := devtools.Call(ctx, t.Session, headlessexperimental.BeginFrame, headlessexperimental.BeginFrameParams{
			Screenshot: &headlessexperimental.ScreenshotParams{OptimizeForSpeed: true},
		})
		if err != nil || len(frame.ScreenshotData) > 0 {
			return frame.ScreenshotData, err
		}
	}
	return nil, errors.New("the browser draws nothing")
}

// canDraw is false while a dropdown or picker is open in a tab that draws on demand: a frame would wait for that window forever.
func (t *tab) canDraw(ctx context.Context) (bool, error) {
	if !t.onDemand || !t.picks.Load() {
		return true, nil
	}
	open, err := decoded[bool](t.evaluate(ctx, runtime.EvaluateParams{Expression: "window.__wob?.pickerIsOpen()"}))
	return !open, unlessNavigated(err)
}

func (p *chromium) Screenshot(ctx context.Context) (image.Image, error) {
	view := image.Rectangle{Max: p.site.View}
	picture, err := use(ctx, p, func(ctx context.Context, t *tab) (image.Image, error) {
		if can, err := t.canDraw(ctx); err != nil || !can {
			return t.lastPicture(view), err
		}
		data, err := t.capture(ctx)
		if err == nil {
			t.picture, err = decodePicture(data, view)
		}
		return t.picture, err
	})
	if errors.Is(err, ErrDialog) || errors.Is(err, ErrNavigated) {
		return p.window.Load().activeTab().lastPicture(view), nil
	}
	return picture, err
}

// lastPicture stands in for a screenshot that cannot be taken. Before the first it is white.
func (t *tab) lastPicture(view image.Rectangle) image.Image {
	if t.picture != nil {
		return t.picture
	}
	white := image.NewRGBA(view)
	draw.Draw(white, view, image.White, image.Point{}, draw.Src)
	return white
}

func decodePicture(data []byte, view image.Rectangle) (image.Image, error) {
	whole, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, fmt.Errorf("screenshot: %w", err)
	}
	if _, ok := whole.(*image.RGBA); ok && whole.Bounds() == view {
		return whole, nil
	}
	cropped := image.NewRGBA(view)
	draw.Draw(cropped, view, whole, image.Point{}, draw.Src)
	return cropped, nil
}
