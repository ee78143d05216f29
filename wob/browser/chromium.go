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
	tab      atomic.Pointer[tab] // the listener reads it too
	serving  sync.WaitGroup      // the requests that are being answered
	copied   bool                // the clipboard may hold something
	onDemand bool                // frames are drawn only when we ask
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
	p.tab.Store(nil)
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

// use runs do on the current tab, within the time limit.
func use[T any](p *chromium, do func(*tab) (T, error)) (result T, err error) {
	t := p.tab.Load()
	if t == nil {
		return result, errNoPage
	}
	defer p.watch()()
	return do(t)
}

func (p *chromium) Load(ctx context.Context, url string) error {
	if p.closed {
		return errors.New("the browser is closed")
	}
	if p.conn != nil && p.closeTab(ctx) != nil {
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
	if _, err := p.Settle(ctx); err != nil {
		return err
	}
	return p.Release(ctx)
}

func (p *chromium) Evaluate(ctx context.Context, expression string) ([]byte, error) {
	return use(p, func(t *tab) ([]byte, error) { return t.evaluate(ctx, runtime.EvaluateParams{Expression: expression}) })
}

func (t *tab) evaluate(ctx context.Context, params runtime.EvaluateParams) ([]byte, error) {
	params.ReturnByValue, params.AwaitPromise = new(true), new(true)
	reply, err := devtools.Call(ctx, t.Session, runtime.Evaluate, params)
	if refusal, ok := errors.AsType[*cdproto.Error](err); ok && slices.ContainsFunc(
		[]string{"context was destroyed", "navigated or closed", "Cannot find", "Promise was collected"},
		func(part string) bool { return strings.Contains(refusal.Message, part) }) {
		return nil, ErrNavigated
	}
	switch {
	case err != nil:
		return nil, err
	case reply.ExceptionDetails != nil:
		return nil, scriptError(reply.ExceptionDetails)
	case reply.Result == nil || len(reply.Result.Value) == 0:
		return []byte("null"), nil
	}
	return reply.Result.Value, nil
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
