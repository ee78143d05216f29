// Package miniwob is MiniWoB: small web tasks, each a page of 160x210 pixels with an instruction on top.
//
// It embeds tasks of its own, each with a scripted [Solver], and drives the unmodified pages of MiniWoB++
// from a folder that you name. A task of yours is one HTML file in such a folder.
package miniwob

import (
	"cmp"
	"context"
	_ "embed"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/valyala/fastjson"

	"github.com/dialogkit/dialogkit/internal/text/draw"
	"github.com/dialogkit/dialogkit/wob"
	"github.com/dialogkit/dialogkit/wob/browser"
	"github.com/dialogkit/dialogkit/wob/internal/fields"
	"github.com/dialogkit/dialogkit/wob/internal/hand"
)

//go:embed driver.js
var driverScript string

const (
	stepTime    = 100 * time.Millisecond
	reloadEvery = 1000
	// Some pages, such as click-pie, get slower with each episode. A reload costs a small share of this much time in steps.
	reloadAfter = 2 * time.Second
)

// Options are the settings of [New]. Nil or zero means the default.
type Options struct {
	// Pages is MiniWoB++'s html folder, or a folder with tasks of your own. Nil means the embedded tasks.
	Pages fs.FS
	// Accessible gives the observation of ordinary pages, with roles, names and states, and their click on an element,
	// which is the mouse's. It suits an agent that reads text. Without it, both are MiniWoB++'s: the DOM view, and a scripted click.
	Accessible  bool
	Screenshots bool
	Files       fs.FS         // those that an agent may upload; by default none
	Test        bool          // draw held-out problems, in the tasks that have some
	TimeLimit   time.Duration // of an episode; by default the page's. It also scales rewards.
	// ReloadEvery is the number of episodes after which the page is loaded anew. The default is 1000, or fewer once their
	// steps have taken two seconds. With 1, nothing that an episode leaves in a page can reach the next. The embedded tasks leave nothing.
	ReloadEvery int
	Browser     browser.Options // a step is 100 ms of page time
}

// Env is a [wob.Env] of MiniWoB tasks. Running out of time truncates an episode, with the reward -1.
// Leaving or closing the task's page ends it with -1, and giving an answer, which no task asks for, with 0.
// The last observation of an episode has no elements and no screenshot.
type Env struct {
	opts   Options
	task   task
	page   browser.Page
	hand   hand.Hand
	parser fastjson.Parser

	uses    int           // the episodes that the loaded page is still good for
	busy    time.Duration // that its steps have taken
	running bool
	closed  bool
	seen    wob.Observation
}

// New starts a browser for a task that [Tasks] lists. MiniWoB++'s ids, such as miniwob/click-test-v1, serve too.
func New(ctx context.Context, name string, opts *Options) (*Env, error) {
	e := &Env{opts: *cmp.Or(opts, &Options{})}
	if e.opts.TimeLimit < 0 || e.opts.ReloadEvery < 0 {
		return nil, errors.New("TimeLimit and ReloadEvery must not be negative")
	}
	if err := e.SetTask(ctx, name); err != nil {
		return nil, err
	}
	return e, nil
}

// SetTask changes to another task of the same pages, in the same browser where it can, and abandons any episode.
func (e *Env) SetTask(ctx context.Context, name string) error {
	if e.closed {
		return errors.New("the environment is closed")
	}
	e.running = false
	if name == e.task.name && e.page != nil {
		return nil
	}
	t, err := findTask(e.opts.Pages, name)
	if err != nil {
		return err
	}
	if e.page == nil || t.view != e.task.view {
		page, err := browser.Open(ctx, browser.Site{
			View: t.view, Layout: t.layout, DrawOnDemand: true, Transport: files(e.opts.Pages), Date: draw.Epoch(),
			Accessible: e.opts.Accessible, Script: hand.Script(driverScript),
		}, &e.opts.Browser)
		if err != nil {
			return err
		}
		if e.page != nil {
			if err := e.page.Close(); err != nil {
				return errors.Join(err, page.Close())
			}
		}
		allows := func(u *url.URL) bool { return strings.HasPrefix(u.String(), origin) }
		e.page, e.hand = page, hand.Hand{Page: page, Files: e.opts.Files, Allows: allows}
	}
	e.task, e.uses = t, 0
	return nil
}

// TaskName returns the name of the task, which a recorder notes.
func (e *Env) TaskName() string { return e.task.name }

// Close implements [wob.Env].
func (e *Env) Close() error {
	e.running, e.closed, e.uses = false, true, 0
	return e.page.Close()
}

// Reset implements [wob.Env]. On MiniWoB++'s pages a seed gives the problem that it gives in Python.
func (e *Env) Reset(ctx context.Context, seed uint64) (wob.Observation, error) {
	reused := e.uses > 0
	err := e.start(ctx, seed)
	if err != nil && reused && ctx.Err() == nil {
		// The browser may have died while it was idle.
		e.uses = 0
		err = e.start(ctx, seed)
	}
	if err != nil {
		return wob.Observation{}, e.fail(err)
	}
	return e.seen, nil
}

func (e *Env) fail(err error) error {
	e.running, e.uses = false, 0
	return fmt.Errorf("%s: %w", e.task.name, err)
}

func (e *Env) load(ctx context.Context) error {
	if err := e.page.Load(ctx, origin+e.task.path); err != nil {
		return err
	}
	speaks, err := browser.Evaluate[bool](ctx, e.page, "__miniwob.prepare()")
	if err == nil && !speaks {
		return errors.New("the page is no MiniWoB task: it shows no START cover once it has loaded; are the scripts that it names in the folder?")
	}
	e.uses, e.busy = cmp.Or(e.opts.ReloadEvery, reloadEvery), 0
	return err
}

func (e *Env) start(ctx context.Context, seed uint64) error {
	prepare := e.page.Release
	e.hand.Begin()
	if e.uses == 0 || e.opts.ReloadEvery == 0 && e.busy > reloadAfter {
		prepare = e.load
	}
	if err := prepare(ctx); err != nil {
		return err
	}
	e.uses--
	number, mode := strconv.FormatUint(seed, 10), "train"
	if seed > 1<<53 {
		number = strconv.Quote(number) // a JavaScript number would round it
	}
	if e.opts.Test {
		mode = "test"
	}
	if _, err := e.page.Evaluate(ctx, fmt.Sprintf("__miniwob.start(%s, %q, %d)", number, mode, e.opts.TimeLimit.Milliseconds())); err != nil {
		return err
	}
	first, err := e.awaitInstruction(ctx)
	if err != nil {
		return err
	}
	if first.Fields == nil {
		first.Fields = fields.Of(e.task.name, first.Utterance)
	}
	first.View = wob.Box{Width: float64(e.task.view.X), Height: float64(e.task.view.Y)}
	e.seen = wob.Observation{}
	result, err := e.observe(ctx, first, 0)
	if err == nil && result.Done() {
		return errors.New("the episode ended as it began")
	}
	return err
}

func (e *Env) awaitInstruction(ctx context.Context) (wob.Observation, error) {
	const tries, pause = 40, 50 * time.Millisecond
	for range tries {
		if _, err := e.page.Settle(ctx); err != nil {
			return wob.Observation{}, err
		}
		said, err := browser.Evaluate[*wob.Observation](ctx, e.page, fmt.Sprintf("__miniwob.ready(%d) ? __miniwob.instruction() : null", pause.Milliseconds()))
		if err != nil || said != nil {
			return *cmp.Or(said, &wob.Observation{}), err
		}
		time.Sleep(pause)
	}
	return wob.Observation{}, errors.New("the page did not set WOB_TASK_READY")
}
