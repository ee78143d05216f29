package browser

import (
	"cmp"
	"context"
	_ "embed"
	"fmt"
	"image"
	"sync/atomic"
	"time"

	"github.com/chromedp/cdproto"
	"github.com/chromedp/cdproto/animation"
	"github.com/chromedp/cdproto/browser"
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

// A tab lives in a browser context of its own, from one Load to the next.
type tab struct {
	devtools.Session
	profile  cdp.BrowserContextID
	alive    context.Context // of its requests
	end      context.CancelFunc
	loading  *loading
	drags    chan *input.DragData
	onDemand bool
	picks    atomic.Bool // the page uses a dropdown or a picker
	picture  image.Image // the latest screenshot
	mouse
}

func (p *chromium) closeTab(ctx context.Context) error {
	t := p.tab.Swap(nil)
	if t == nil {
		return context.Cause(p.conn.Context())
	}
	t.end()
	defer p.watch()()
	return devtools.Send(devtools.Session{Conn: p.conn}, target.DisposeBrowserContext, target.DisposeBrowserContextParams{BrowserContextID: t.profile}).Wait(ctx)
}

func (p *chromium) navigate(ctx context.Context, url string) error {
	defer p.watch()()
	t, err := p.openTab(ctx)
	if err != nil {
		p.conn.Abort(err) // half a tab may be left
		return err
	}
	reply, err := devtools.Call(ctx, t.Session, page.Navigate, page.NavigateParams{URL: url})
	if err == nil && reply.ErrorText != "" {
		return fmt.Errorf("load %s: %s", url, reply.ErrorText)
	}
	return err
}

func (p *chromium) openTab(ctx context.Context) (*tab, error) {
	root := devtools.Session{Conn: p.conn}
	profile, err := devtools.Call(ctx, root, target.CreateBrowserContext, target.CreateBrowserContextParams{DisposeOnDetach: new(true)})
	if err != nil {
		return nil, err
	}
	window := target.CreateTargetParams{
		URL: "about:blank", BrowserContextID: profile.BrowserContextID, NewWindow: new(true),
		Width: int64(p.site.View.X), Height: int64(p.site.View.Y),
	}
	if p.onDemand {
		window.EnableBeginFrameControl = new(true)
	}
	if p.opts.Visible {
		window.Left, window.Top, window.Width, window.Height = new(int64), new(int64), max(window.Width, 500)+20, window.Height+160
	}
	created, err := devtools.Call(ctx, root, target.CreateTarget, window)
	if err != nil {
		return nil, err
	}
	attached, err := devtools.Call(ctx, root, target.AttachToTarget, target.AttachToTargetParams{TargetID: created.TargetID, Flatten: new(true)})
	if err != nil {
		return nil, err
	}
	t := &tab{
		Session: devtools.Session{Conn: p.conn, ID: attached.SessionID}, profile: profile.BrowserContextID,
		onDemand: p.onDemand, loading: newLoading(), drags: make(chan *input.DragData, 1),
	}
	t.alive, t.end = context.WithCancel(p.conn.Context())
	p.tab.Store(t)
	return t, devtools.WaitAll(ctx, p.prepare(t)...)
}

func (p *chromium) prepare(t *tab) []devtools.Pending {
	s, site := t.Session, p.site
	script := fmt.Sprintf("(settings => {\n%s\n%s\n})({date: %d, realTime: %t, random: %t});\n%s",
		clockScript, pageScript, cmp.Or(site.Date, time.Now()).UnixMilli(), p.opts.RealTime, site.Random, site.Script)
	sent := []devtools.Pending{
		devtools.Send(devtools.Session{Conn: s.Conn}, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{Behavior: "deny", BrowserContextID: t.profile}),
		devtools.Send(s, inspector.Enable, cdp.Empty{}),
		devtools.Send(s, page.Enable, page.EnableParams{}),
		devtools.Send(s, runtime.Enable, cdp.Empty{}),
		devtools.Send(s, page.SetInterceptFileChooserDialog, page.SetInterceptFileChooserDialogParams{Enabled: true}),
		devtools.Send(s, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: script}),
		devtools.Send(s, network.Enable, network.EnableParams{MaxTotalBufferSize: new(int64(1)), MaxResourceBufferSize: new(int64(1))}),
		devtools.Send(s, input.SetInterceptDrags, input.SetInterceptDragsParams{Enabled: true}),
		devtools.Send(s, emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: true}),
		devtools.Send(s, emulation.SetTimezoneOverride, emulation.SetTimezoneOverrideParams{TimezoneID: "UTC"}),
		devtools.Send(s, emulation.SetLocaleOverride, emulation.SetLocaleOverrideParams{Locale: "en_US"}),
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
	if p.onDemand {
		sent = append(sent, devtools.Send(s, runtime.AddBinding, runtime.AddBindingParams{Name: pickerBinding}))
	}
	if site.Report != nil {
		sent = append(sent, devtools.Send(s, runtime.AddBinding, runtime.AddBindingParams{Name: "__wobReport"}))
	}
	if p.opts.Remote != "" {
		// The other tabs of a remote browser are not ours to intercept.
		sent = append(sent, devtools.Send(s, fetch.Enable, fetch.EnableParams{}))
	}
	return sent
}

func (p *chromium) listen(conn *devtools.Conn, msg *cdproto.Message) {
	t := p.tab.Load()
	if paused, ok := devtools.As(msg, fetch.RequestPaused); ok {
		p.serving.Go(func() { p.answer(t, devtools.Session{Conn: conn, ID: msg.SessionID}, paused) })
		return
	}
	if detached, ok := devtools.As(msg, target.DetachedFromTarget); ok && t != nil && detached.SessionID == t.ID {
		conn.Abort(fmt.Errorf("%w, or its tab was closed", ErrCrashed))
	}
	if t == nil || msg.SessionID != t.ID {
		return
	}
	if _, ok := devtools.As(msg, inspector.TargetCrashed); ok {
		conn.Abort(ErrCrashed)
	} else if dialog, ok := devtools.As(msg, page.JavascriptDialogOpening); ok {
		conn.Abort(fmt.Errorf("%w: %s %.200q", ErrDialog, dialog.Type, dialog.Message))
	} else if call, ok := devtools.As(msg, runtime.BindingCalled); ok && call.Name == pickerBinding {
		t.picks.Store(true)
	} else if ok && p.site.Report != nil {
		p.site.Report(call.Payload)
	} else if drag, ok := devtools.As(msg, input.DragIntercepted); ok {
		select {
		case t.drags <- drag.Data:
		default:
		}
	} else {
		t.loading.note(msg)
	}
}
