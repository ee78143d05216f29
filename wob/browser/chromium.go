package browser

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/chromedp/cdproto"
	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/runtime"

	"github.com/dialogkit/dialogkit/wob/internal/devtools"
)

var errNoPage = errors.New("no page is loaded")

type chromium struct {
	site Site
	opts Options

	conn     *devtools.Conn
	window   atomic.Pointer[window] // the listener reads it too
	serving  sync.WaitGroup         // the requests that are being answered, and the tabs being prepared
	copied   bool                   // the clipboard may hold something
	onDemand bool                   // frames are drawn only when we ask
	closed   bool
}

func (p *chromium) connect(ctx context.Context) (err error) {
	ctx, cancel := context.WithTimeout(ctx, max(p.opts.Timeout, time.Minute))
	defer cancel()
	if p.opts.Remote != "" {
		p.conn, err = devtools.Dial(ctx, p.opts.Remote, p.listen)
		return err
	}
	path, err := Find(&p.opts)
	if err != nil {
		return err
	}
	if p.opts.Visible && lacksDisplay() {
		return errors.New("a visible browser needs a display, and neither DISPLAY nor WAYLAND_DISPLAY is set")
	}
	p.onDemand = drawsOnDemand(path, p.site, p.opts)
	if p.conn, err = devtools.Launch(ctx, path, flags(p.site, p.opts, p.onDemand, os.Geteuid() == 0), p.listen); err != nil {
		return err
	}
	if p.site.Transport != nil {
		// On the browser's session, interception also covers pop-ups and workers.
		if _, err := devtools.Call(ctx, devtools.Session{Conn: p.conn}, fetch.Enable, fetch.EnableParams{}); err != nil {
			return errors.Join(err, p.disconnect())
		}
	}
	return nil
}

func (p *chromium) disconnect() error {
	if p.conn == nil {
		return nil
	}
	err := p.conn.Close()
	p.serving.Wait()
	p.window.Store(nil)
	p.conn = nil
	return err
}

func (p *chromium) Close() error {
	p.closed = true
	return p.disconnect()
}

// watch gives up on the browser unless stop is called in time.
func (p *chromium) watch() (stop func() bool) {
	conn, limit := p.conn, p.opts.Timeout
	return time.AfterFunc(limit, func() { conn.Abort(fmt.Errorf("%w: no answer in %v", ErrHung, limit)) }).Stop
}

// use runs do on the active tab, within the time limit. A dialog box or the closing of the tab cuts it short.
func use[T any](ctx context.Context, p *chromium, do func(context.Context, *tab) (T, error)) (result T, err error) {
	w := p.window.Load()
	if w == nil {
		return result, errNoPage
	}
	defer p.watch()()
	err = w.interruptibly(ctx, func(ctx context.Context, t *tab) (err error) {
		if err = t.await(ctx); err == nil {
			result, err = do(ctx, t)
		}
		return err
	})
	return result, err
}

func (p *chromium) Load(ctx context.Context, url string) error {
	if p.closed {
		return errors.New("the browser is closed")
	}
	if p.conn != nil && p.closeWindow(ctx) != nil {
		if err := p.disconnect(); err != nil {
			return err
		}
	}
	if p.conn == nil {
		if err := p.connect(ctx); err != nil {
			return err
		}
	}
	if err := p.navigate(ctx, url); err != nil {
		return err
	}
	_, err := p.Settle(ctx)
	if err == nil {
		err = p.Release(ctx)
	}
	return unlessDialog(err)
}

func (p *chromium) Evaluate(ctx context.Context, expression string) ([]byte, error) {
	return use(ctx, p, func(ctx context.Context, t *tab) ([]byte, error) {
		return t.evaluate(ctx, runtime.EvaluateParams{Expression: expression})
	})
}

func (t *tab) evaluate(ctx context.Context, params runtime.EvaluateParams) ([]byte, error) {
	params.ReturnByValue, params.AwaitPromise = new(true), new(true)
	reply, err := devtools.Call(ctx, t.Session, runtime.Evaluate, params)
	switch {
	case isAboutLeaving(err):
		return nil, ErrNavigated
	case err != nil:
		return nil, err
	case reply.ExceptionDetails != nil:
		return nil, scriptError(reply.ExceptionDetails)
	case reply.Result == nil || len(reply.Result.Value) == 0:
		return []byte("null"), nil
	}
	return reply.Result.Value, nil
}

func isAboutLeaving(err error) bool {
	refusal, ok := errors.AsType[*cdproto.Error](err)
	return ok && slices.ContainsFunc([]string{
		"context was destroyed", "navigated or closed", "Cannot find", "Could not find object", "Promise was collected",
		"given id not found", "Not attached",
	}, func(part string) bool { return strings.Contains(refusal.Message, part) })
}

func unlessDialog(err error) error {
	if errors.Is(err, ErrDialog) {
		return nil
	}
	return err
}

func scriptError(details *runtime.ExceptionDetails) error {
	text := details.Text
	if thrown := details.Exception; thrown != nil {
		text, _, _ = strings.Cut(thrown.Description+string(thrown.Value), "\n")
	}
	return errors.New("the page's script failed: " + text)
}

func decoded[T any](data []byte, err error) (value T, _ error) {
	if err != nil {
		return value, err
	}
	if err := json.Unmarshal(data, &value); err != nil {
		return value, fmt.Errorf("the page's script gave an unexpected value: %w", err)
	}
	return value, nil
}
