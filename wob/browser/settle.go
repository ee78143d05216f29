package browser

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"sync"
	"time"

	"github.com/chromedp/cdproto"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/target"

	"github.com/dialogkit/dialogkit/wob/internal/devtools"
)

const (
	patience = 10 * time.Second // for a load that may never end, such as a long poll
	// A navigation that was asked for may never start, as with a mailto: link.
	patienceToStart = time.Second
)

// loading follows what a window's tabs are fetching. The page announces a request before it answers the next script,
// so what an action has set off is known without any waiting.
type loading struct {
	mu      sync.Mutex
	open    map[awaited]time.Time // when to give up on each
	active  bool
	changed chan struct{}
}

// awaited names a request, a frame, or a tab's opening or closing.
type awaited struct {
	tab target.SessionID
	id  string
}

func newLoading() *loading {
	return &loading{open: map[awaited]time.Time{}, changed: make(chan struct{}, 1)}
}

func (l *loading) note(msg *cdproto.Message) {
	named := func(id string) awaited { return awaited{msg.SessionID, id} }
	if e, ok := devtools.As(msg, network.RequestWillBeSent); ok {
		switch e.Type {
		case network.ResourceTypeStylesheet, network.ResourceTypeImage, network.ResourceTypeFont, network.ResourceTypeScript, network.ResourceTypeXHR:
			// A worker's script has no loader, and ends in another session.
			if e.LoaderID != "" {
				l.expect(named(string(e.RequestID)), patience)
			}
		case network.ResourceTypeFetch:
			// It does not end until its body is read, so the page's script counts it instead.
			l.expect(named(string(e.RequestID)), 0)
		}
	} else if e, ok := devtools.As(msg, network.LoadingFinished); ok {
		l.finish(named(string(e.RequestID)))
	} else if e, ok := devtools.As(msg, network.LoadingFailed); ok {
		l.finish(named(string(e.RequestID)))
	} else if e, ok := devtools.As(msg, page.FrameRequestedNavigation); ok && e.Disposition == page.ClientNavigationDispositionCurrentTab {
		l.expect(named(string(e.FrameID)), patienceToStart)
	} else if e, ok := devtools.As(msg, page.FrameStartedLoading); ok {
		l.expect(named(string(e.FrameID)), patience)
	} else if e, ok := devtools.As(msg, page.FrameStoppedLoading); ok {
		l.finish(named(string(e.FrameID)))
	} else if e, ok := devtools.As(msg, page.FrameDetached); ok {
		l.finish(named(string(e.FrameID)))
	} else if e, ok := devtools.As(msg, page.FrameNavigated); ok && e.Frame != nil && e.Frame.ParentID == "" {
		// The old document's requests end without a word.
		l.forget(msg.SessionID)
		l.expect(named(string(e.Frame.ID)), patience)
	}
}

func (l *loading) update(change func()) {
	l.mu.Lock()
	change()
	l.mu.Unlock()
	select {
	case l.changed <- struct{}{}:
	default:
	}
}

func (l *loading) expect(id awaited, wait time.Duration) {
	l.update(func() {
		if until := time.Now().Add(wait); until.After(l.open[id]) {
			l.open[id] = until
		}
		l.active = true
	})
}

func (l *loading) finish(id awaited) { l.update(func() { delete(l.open, id) }) }

func (l *loading) forget(tab target.SessionID) {
	l.update(func() { maps.DeleteFunc(l.open, func(id awaited, _ time.Time) bool { return id.tab == tab }) })
}

// wait returns when nothing is loading, and reports whether anything has been since the last call.
func (l *loading) wait(ctx, alive context.Context, deadline time.Time) (active bool, err error) {
	for {
		now := time.Now()
		l.mu.Lock()
		maps.DeleteFunc(l.open, func(_ awaited, until time.Time) bool { return !until.After(now) })
		active, l.active = active || l.active, false
		idle := len(l.open) == 0
		l.mu.Unlock()
		if idle || now.After(deadline) {
			return active, nil
		}
		select {
		case <-l.changed:
		case <-time.After(100 * time.Millisecond):
		case <-alive.Done():
			return active, context.Cause(alive)
		case <-ctx.Done():
			return active, ctx.Err()
		}
	}
}

func (p *chromium) Settle(ctx context.Context) (waited bool, err error) {
	w := p.window.Load()
	if w == nil {
		return false, errNoPage
	}
	// What has loaded may load more, and some pages never stop.
	for deadline := time.Now().Add(patience); time.Now().Before(deadline); waited = true {
		var active bool
		err := w.interruptibly(ctx, func(ctx context.Context, _ *tab) (err error) {
			active, err = w.loading.wait(ctx, w.alive, deadline)
			return err
		})
		if !errors.Is(err, ErrNavigated) && (err != nil || !active) {
			return waited, err
		}
		limit := min(time.Until(deadline), p.opts.Timeout/2)
		if _, err := p.Evaluate(ctx, fmt.Sprintf("window.__wob?.calm(%d)", limit.Milliseconds())); err != nil && !errors.Is(err, ErrNavigated) {
			return true, err
		}
	}
	return true, nil
}
