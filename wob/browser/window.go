package browser

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/chromedp/cdproto"
	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/target"

	"github.com/dialogkit/dialogkit/wob"
	"github.com/dialogkit/dialogkit/wob/internal/devtools"
)

// maxTabs keeps a page or an agent from filling the memory with them.
const maxTabs = 20

// A window is the tabs of one browser context, which lives from one Load to the next.
type window struct {
	root    devtools.Session
	profile cdp.BrowserContextID
	alive   context.Context // of its requests
	end     context.CancelFunc
	loading *loading

	mu            sync.Mutex
	tabs          []*tab
	first, active *tab
	creating      bool // the next tab is ours, and no pop-up
	popUpLoads    bool // the next pop-up has a URL to load
	dialog        wob.Dialog
	interrupt     context.CancelCauseFunc // of the call that runs
}

func (p *chromium) closeWindow(ctx context.Context) error {
	w := p.window.Swap(nil)
	if w == nil {
		return context.Cause(p.conn.Context())
	}
	w.end()
	defer p.watch()()
	return devtools.Send(w.root, target.DisposeBrowserContext, target.DisposeBrowserContextParams{BrowserContextID: w.profile}).Wait(ctx)
}

func (p *chromium) navigate(ctx context.Context, url string) error {
	if err := p.openWindow(ctx); err != nil {
		p.conn.Abort(err) // half a tab may be left
		return err
	}
	reply, err := use(ctx, p, func(ctx context.Context, t *tab) (page.NavigateResult, error) {
		return devtools.Call(ctx, t.Session, page.Navigate, page.NavigateParams{URL: url})
	})
	if err == nil && reply.ErrorText != "" {
		return fmt.Errorf("load %s: %s", url, reply.ErrorText)
	}
	return unlessDialog(err)
}

func (p *chromium) openWindow(ctx context.Context) error {
	defer p.watch()()
	root := devtools.Session{Conn: p.conn}
	profile, err := devtools.Call(ctx, root, target.CreateBrowserContext, target.CreateBrowserContextParams{DisposeOnDetach: new(true)})
	if err != nil {
		return err
	}
	w := &window{root: root, profile: profile.BrowserContextID, loading: newLoading()}
	w.alive, w.end = context.WithCancel(p.conn.Context())
	p.window.Store(w)
	// Each new tab waits until it has been prepared.
	attach := target.SetAutoAttachParams{AutoAttach: true, WaitForDebuggerOnStart: true, Flatten: new(true), Filter: target.Filter{{Type: "page"}}}
	if err := devtools.WaitAll(ctx,
		devtools.Send(root, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{Behavior: "deny", BrowserContextID: w.profile}),
		devtools.Send(root, target.SetAutoAttach, attach),
	); err != nil {
		return err
	}
	return p.newTab(ctx)
}

func (p *chromium) newTab(ctx context.Context) error {
	w := p.window.Load()
	if len(w.allTabs()) >= maxTabs {
		return Misfit(fmt.Sprintf("%d tabs are open, which is the most: close one", maxTabs))
	}
	params := target.CreateTargetParams{
		URL: blank, BrowserContextID: w.profile, NewWindow: new(true), Width: int64(p.site.View.X), Height: int64(p.site.View.Y),
	}
	if p.onDemand {
		params.EnableBeginFrameControl = new(true)
	}
	if p.opts.Visible {
		params.Left, params.Top, params.Width, params.Height = new(int64), new(int64), max(params.Width, 500)+20, params.Height+160
	}
	w.with(func() { w.creating = true })
	created, err := devtools.Call(ctx, w.root, target.CreateTarget, params)
	if err != nil {
		return err
	}
	// The browser announces a tab before it answers.
	t := w.find(func(t *tab) bool { return t.target == created.TargetID })
	if t == nil {
		return errors.New("the browser did not attach to its new tab")
	}
	return t.await(ctx)
}

func (w *window) with(f func()) {
	w.mu.Lock()
	defer w.mu.Unlock()
	f()
}

func (w *window) allTabs() (tabs []*tab) {
	w.with(func() { tabs = slices.Clone(w.tabs) })
	return tabs
}

func (w *window) activeTab() (t *tab) {
	w.with(func() { t = w.active })
	return t
}

func (w *window) find(matches func(*tab) bool) (found *tab) {
	w.with(func() {
		if i := slices.IndexFunc(w.tabs, matches); i >= 0 {
			found = w.tabs[i]
		}
	})
	return found
}

// interruptibly runs do on the active tab. The browser would not answer it while a dialog box is open, or once the tab has closed.
func (w *window) interruptibly(ctx context.Context, do func(context.Context, *tab) error) error {
	call, interrupt := context.WithCancelCause(ctx)
	defer interrupt(nil)
	w.mu.Lock()
	t, blocked := w.active, w.dialog.Kind != ""
	w.interrupt = interrupt
	w.mu.Unlock()
	switch {
	case blocked:
		return cmp.Or(context.Cause(w.root.Conn.Context()), ErrDialog)
	case t == nil:
		return errNoPage
	}
	err := do(call, t)
	if isAboutLeaving(err) {
		return ErrNavigated
	}
	if err != nil && ctx.Err() == nil {
		return cmp.Or(context.Cause(call), err)
	}
	return err
}

func (w *window) focus(ctx context.Context, index int) error {
	tabs := w.allTabs()
	if index < 0 || index >= len(tabs) {
		return Misfit(fmt.Sprintf("there is no tab %d", index))
	}
	w.with(func() { w.active = tabs[index] })
	return devtools.Send(tabs[index].Session, page.BringToFront, cdp.Empty{}).Wait(ctx)
}

func (w *window) close(ctx context.Context, t *tab) error {
	if len(w.allTabs()) == 1 {
		return Misfit("the only tab cannot be closed")
	}
	w.loading.expect(awaited{t.ID, closing}, patience)
	return devtools.Send(w.root, target.CloseTarget, target.CloseTargetParams{TargetID: t.target}).Wait(ctx)
}

func (p *chromium) Tabs(ctx context.Context) (listed []wob.Tab, _ error) {
	w := p.window.Load()
	if w == nil {
		return nil, errNoPage
	}
	tabs := w.allTabs()
	if len(tabs) < 2 {
		return nil, nil
	}
	defer p.watch()()
	for _, t := range tabs {
		reply, err := devtools.Call(ctx, w.root, target.GetTargetInfo, target.GetTargetInfoParams{TargetID: t.target})
		if _, closed := errors.AsType[*cdproto.Error](err); closed {
			continue
		} else if err != nil {
			return nil, err
		}
		listed = append(listed, wob.Tab{Title: reply.TargetInfo.Title, URL: reply.TargetInfo.URL, Active: t == w.activeTab()})
	}
	return listed, nil
}

func (p *chromium) InFirstTab() (active, open bool) {
	if w := p.window.Load(); w != nil {
		w.with(func() { active, open = w.active == w.first, slices.Contains(w.tabs, w.first) })
	}
	return active, open
}

func (p *chromium) Dialog() (dialog wob.Dialog) {
	if w := p.window.Load(); w != nil {
		w.with(func() { dialog = w.dialog })
	}
	return dialog
}

func (p *chromium) closeDialog(ctx context.Context, a wob.Action) error {
	dialog, w := p.Dialog(), p.window.Load()
	if dialog.Kind == "" {
		return Misfit("no dialog box is open")
	}
	defer p.watch()()
	// The page may open the next box before the browser has answered.
	w.with(func() { w.dialog = wob.Dialog{} })
	reply := page.HandleJavaScriptDialogParams{Accept: a.Kind == wob.KindAccept, PromptText: cmp.Or(a.Text, dialog.Default)}
	return devtools.Send(w.activeTab().Session, page.HandleJavaScriptDialog, reply).Wait(ctx)
}
