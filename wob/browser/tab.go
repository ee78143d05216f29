package browser

import (
	"cmp"
	"context"
	_ "embed"
	"fmt"
	"image"
	"sync/atomic"
	"time"

	"github.com/chromedp/cdproto/accessibility"
	"github.com/chromedp/cdproto/animation"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/inspector"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/overlay"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/cdproto/target"

	"github.com/dialogkit/dialogkit/wob/internal/devtools"
)

var (
	//go:embed clock.js
	clockScript string
	//go:embed page.js
	pageScript string
)

// A tab is one of a window's.
type tab struct {
	devtools.Session
	target   target.ID
	isPopUp  bool
	onDemand bool

	prepared chan struct{} // closed once failure is set
	failure  error

	frames frames
	picks  atomic.Bool // the page uses a dropdown or a picker
	drags  chan *input.DragData

	picture   image.Image // the latest screenshot
	modifiers int64       // the keys that are held
	mouse
}

func (t *tab) await(ctx context.Context) error {
	select {
	case <-t.prepared:
		return t.failure
	case <-ctx.Done():
		return ctx.Err()
	}
}

// prepare sets up a tab that waits for us, and lets it go.
func (p *chromium) prepare(t *tab) []devtools.Pending {
	s, site := t.Session, p.site
	script := fmt.Sprintf("window.__wob || (settings => {\n%s\n%s\n})({date: %d, realTime: %t, random: %t});\n%s",
		clockScript, pageScript, cmp.Or(site.Date, time.Now()).UnixMilli(), p.opts.RealTime, site.Random, site.Script)
	// This is refused in a pop-up that shares its opener's process, and so has the locale already.
	devtools.Send(s, emulation.SetLocaleOverride, emulation.SetLocaleOverrideParams{Locale: "en_US"})
	sent := []devtools.Pending{
		devtools.Send(s, inspector.Enable, cdp.Empty{}),
		devtools.Send(s, page.Enable, page.EnableParams{}),
		devtools.Send(s, runtime.Enable, cdp.Empty{}),
		devtools.Send(s, page.SetInterceptFileChooserDialog, page.SetInterceptFileChooserDialogParams{Enabled: true}),
		devtools.Send(s, runtime.AddBinding, runtime.AddBindingParams{Name: signalBinding}),
		devtools.Send(s, network.Enable, network.EnableParams{MaxTotalBufferSize: new(int64(1)), MaxResourceBufferSize: new(int64(1))}),
		devtools.Send(s, input.SetInterceptDrags, input.SetInterceptDragsParams{Enabled: true}),
		devtools.Send(s, emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: true}),
		devtools.Send(s, emulation.SetTimezoneOverride, emulation.SetTimezoneOverrideParams{TimezoneID: "UTC"}),
		// With the inspector's overlay on, a mouse move reaches the page at once instead of at the next frame.
		devtools.Send(s, dom.Enable, dom.EnableParams{}),
		devtools.Send(s, overlay.Enable, cdp.Empty{}),
	}
	metrics := emulation.SetDeviceMetricsOverrideParams{Width: int64(site.View.X), Height: int64(site.View.Y), DeviceScaleFactor: 1}
	if p.onDemand {
		// The window keeps the size of the view, so that no more than that is drawn.
		sent = append(sent, devtools.Send(s, emulation.SetDeviceMetricsOverride, metrics))
		metrics.DontSetVisibleSize = new(true)
	}
	metrics.Width, metrics.Height = int64(site.Layout.X), int64(site.Layout.Y)
	sent = append(sent, devtools.Send(s, emulation.SetDeviceMetricsOverride, metrics))
	if !p.opts.RealTime {
		sent = append(sent, devtools.Send(s, animation.Enable, cdp.Empty{}), devtools.Send(s, animation.SetPlaybackRate, animation.SetPlaybackRateParams{}))
	}
	if site.Report != nil {
		sent = append(sent, devtools.Send(s, runtime.AddBinding, runtime.AddBindingParams{Name: "__wobReport"}))
	}
	if p.opts.Remote != "" {
		// The other tabs of a remote browser are not ours to intercept.
		sent = append(sent, devtools.Send(s, fetch.Enable, fetch.EnableParams{}))
	}
	if p.opts.Remote != "" && site.Accessible {
		sent = append(sent, devtools.Send(s, accessibility.Enable, cdp.Empty{}))
	}
	// A pop-up's opener may write into its first, empty document.
	return append(sent,
		devtools.Send(s, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: script, RunImmediately: new(true)}),
		devtools.Send(s, runtime.RunIfWaitingForDebugger, cdp.Empty{}))
}
