package browser

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/chromedp/cdproto"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/inspector"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/cdproto/target"

	"github.com/dialogkit/dialogkit/wob"
	"github.com/dialogkit/dialogkit/wob/internal/devtools"
)

// page.js calls the binding with "picker" or "closing".
const (
	signalBinding = "__wobSignal"
	closing       = "closing"
	opening       = "opening"
)

func (p *chromium) listen(conn *devtools.Conn, msg *cdproto.Message) {
	w := p.window.Load()
	if paused, ok := devtools.As(msg, fetch.RequestPaused); ok {
		p.serving.Go(func() { p.answer(w, devtools.Session{Conn: conn, ID: msg.SessionID}, paused) })
		return
	}
	if attached, ok := devtools.As(msg, target.AttachedToTarget); ok {
		p.attach(w, devtools.Session{Conn: conn, ID: attached.SessionID}, attached.TargetInfo)
		return
	}
	if w == nil {
		return
	}
	if detached, ok := devtools.As(msg, target.DetachedFromTarget); ok {
		w.remove(detached.SessionID)
	} else if t := w.find(func(t *tab) bool { return t.ID == msg.SessionID }); t != nil {
		p.hear(w, t, msg)
	}
}

// attach takes in a new tab, or lets one go that is not ours: a remote browser has others.
func (p *chromium) attach(w *window, s devtools.Session, info *target.Info) {
	root := devtools.Session{Conn: s.Conn}
	if w == nil || info.BrowserContextID != w.profile {
		p.serving.Go(func() {
			devtools.Send(s, runtime.RunIfWaitingForDebugger, cdp.Empty{})
			devtools.Send(root, target.DetachFromTarget, target.DetachFromTargetParams{SessionID: s.ID})
		})
		return
	}
	t := &tab{Session: s, target: info.TargetID, onDemand: p.onDemand, prepared: make(chan struct{}), drags: make(chan *input.DragData, 1)}
	taken := w.add(t)
	p.serving.Go(func() {
		defer close(t.prepared)
		if t.failure = devtools.WaitAll(w.alive, p.prepare(t)...); !taken {
			devtools.Send(root, target.CloseTarget, target.CloseTargetParams{TargetID: t.target})
		}
	})
}

// add makes a tab the active one, and reports whether there was room for it.
func (w *window) add(t *tab) bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	defer w.loading.finish(awaited{id: opening})
	if len(w.tabs) >= maxTabs {
		return false
	}
	if t.isPopUp = !w.creating; t.isPopUp && w.popUpLoads {
		w.loading.expect(awaited{t.ID, string(t.target)}, patience) // its top frame has the tab's id
	}
	if w.dialog.Kind == "" {
		w.active = t
	}
	w.tabs, w.first, w.creating = append(w.tabs, t), cmp.Or(w.first, t), false
	return true
}

// remove changes to the tab before one that has closed.
func (w *window) remove(id target.SessionID) {
	w.mu.Lock()
	defer w.mu.Unlock()
	i := slices.IndexFunc(w.tabs, func(t *tab) bool { return t.ID == id })
	if i < 0 {
		return
	}
	wasActive := w.tabs[i] == w.active
	w.tabs = slices.Delete(w.tabs, i, i+1)
	if len(w.tabs) == 0 {
		w.root.Conn.Abort(fmt.Errorf("%w, or its tab was closed", ErrCrashed))
	} else if wasActive {
		w.active, w.dialog = w.tabs[max(i-1, 0)], wob.Dialog{}
		w.cutShort(ErrNavigated)
	}
	w.loading.forget(id)
}

// cutShort ends the call that runs. The caller holds the lock.
func (w *window) cutShort(cause error) {
	if w.interrupt != nil {
		w.interrupt(cause)
	}
}

func (p *chromium) hear(w *window, t *tab, msg *cdproto.Message) {
	if _, ok := devtools.As(msg, inspector.TargetCrashed); ok {
		t.Conn.Abort(ErrCrashed)
	} else if dialog, ok := devtools.As(msg, page.JavascriptDialogOpening); ok {
		w.with(func() {
			w.active, w.dialog = t, wob.Dialog{Kind: string(dialog.Type), Message: dialog.Message, Default: dialog.DefaultPrompt}
			w.cutShort(ErrDialog)
		})
	} else if _, ok := devtools.As(msg, page.JavascriptDialogClosed); ok {
		w.with(func() { w.dialog = wob.Dialog{} })
	} else if call, ok := devtools.As(msg, runtime.BindingCalled); ok {
		p.called(w, t, call)
	} else if created, ok := devtools.As(msg, runtime.ExecutionContextCreated); ok {
		t.frames.note(created.Context)
	} else if opened, ok := devtools.As(msg, page.WindowOpen); ok {
		w.expectPopUp(opened.URL)
	} else if link, ok := devtools.As(msg, page.FrameRequestedNavigation); ok && opensTab(link.Disposition) {
		w.expectPopUp(link.URL)
	} else if drag, ok := devtools.As(msg, input.DragIntercepted); ok {
		select {
		case t.drags <- drag.Data:
		default:
		}
	} else {
		w.loading.note(msg)
	}
}

func opensTab(where page.ClientNavigationDisposition) bool {
	return where == page.ClientNavigationDispositionNewTab || where == page.ClientNavigationDispositionNewWindow
}

func (w *window) expectPopUp(url string) {
	w.with(func() { w.popUpLoads = strings.HasPrefix(url, "http") })
	w.loading.expect(awaited{id: opening}, patienceToStart)
}

func (p *chromium) called(w *window, t *tab, call runtime.EventBindingCalled) {
	switch {
	case call.Name != signalBinding:
		p.site.Report(call.Payload)
	case call.Payload == closing:
		w.loading.expect(awaited{t.ID, closing}, patience)
	default:
		t.picks.Store(true)
	}
}
