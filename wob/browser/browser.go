// Package browser drives Chromium for the environments of World of Bits, behind the small interface [Page].
//
// Each page has a browser process and a profile to itself, so that episodes share no clipboard, cookie or crash.
// The browser is off the network except for the hosts that its [Site] allows. Page time stands still unless
// it is advanced, so that a slow agent loses nothing and a seed repeats.
//
// Most programs only fill in [Options], and hand them to an environment.
package browser

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"net/http"
	"time"

	"github.com/dialogkit/dialogkit/wob"
	"github.com/dialogkit/dialogkit/wob/internal/hosts"
)

// Errors that end an episode. The next [Page.Load] starts a new browser.
var (
	ErrCrashed = errors.New("the page crashed")
	ErrHung    = errors.New("the page hung")
)

// ErrDialog is the error of a call that a dialog box holds up. The page goes on once that is accepted or dismissed.
var ErrDialog = errors.New("the page opened a dialog box")

// A Misfit says why an action does not fit the page, which is left as it was. It is the agent's mistake, and no fault.
type Misfit string

func (m Misfit) Error() string { return string(m) }

// ErrNavigated is the error of a script whose page was left or closed before it had finished.
var ErrNavigated = errors.New("the page was left while a script ran")

// Options choose the browser and its pace. The zero value works.
type Options struct {
	Path    string   // of the program; by default what [Find] finds
	Remote  string   // attach to a running browser instead: ws://… or the http://… of its debugging port
	Visible bool     // show a window
	Flags   []string // more command-line flags

	// RealTime lets the page's timers run by themselves, also while the agent thinks. Episodes then do not repeat.
	RealTime bool
	// StepTime is the page time that a step takes, by default the environment's.
	// In real time it is a pause after each action, by default none.
	StepTime     time.Duration
	ScrollPixels float64       // how far a scroll action goes; 50
	Timeout      time.Duration // after which a page that does not answer has hung; 30 s
}

// A Site says what a page may reach, and how it is set up.
type Site struct {
	View image.Point // the size of screenshots
	// Layout is the size of window that the page believes it has, of which View is the top left. The default is View.
	Layout image.Point
	// DrawOnDemand has a headless shell draw only when a screenshot, scrolling or loading needs it, which is
	// several times faster. It suits a page that stays in one document, and is ignored where it cannot be had.
	DrawOnDemand bool
	// Accessible has the browser keep its accessibility tree up to date, without which [Page.Inspect] is slow.
	Accessible bool

	// Hosts are those that the browser may connect to: example.com, *.example.com, 127.0.0.1:8080, or * for all.
	Hosts []string
	// Transport, if set, answers every HTTP and HTTPS request in the place of the network. Its calls overlap.
	Transport http.RoundTripper

	Date   time.Time    // what the page's clock shows when a document loads; by default the present
	Random bool         // leave the page its true randomness; by default every document draws the same numbers
	Script string       // runs in every document before the page's own scripts
	Report func(string) // gets what scripts pass to __wobReport. It must not block.
}

// A Page is a tab, with the tabs and pop-ups that come of it. Calls go to the active one, which a new one becomes.
// Its calls do not overlap. [Open] makes one.
//
// Scripts that it evaluates can call __wob.advance(milliseconds), which lets that much page time pass and
// returns a promise; __wob.skip does the same at once, without running promise callbacks between timers.
type Page interface {
	// Load opens a URL in a fresh tab, with no cookies or storage, and settles. It works after any error.
	Load(ctx context.Context, url string) error
	// Evaluate runs a JavaScript expression, waits if it gives a promise, and returns its value as JSON.
	Evaluate(ctx context.Context, expression string) ([]byte, error)
	// Inspect is Evaluate in a frame of any origin, with the browser's functions getAccessibleRole and getAccessibleName.
	Inspect(ctx context.Context, in Frame, expression string) ([]byte, error)
	// FrameOf returns the frame of the iframe element that an expression gives, and reports whether it can be inspected.
	FrameOf(ctx context.Context, in Frame, element string) (Frame, bool, error)
	// Perform does an action that names no element, field or file. One that does not fit gives a [Misfit].
	Perform(ctx context.Context, action wob.Action) error
	// Release lets go of the mouse button and keys, returns the pointer to the corner and empties the clipboard.
	Release(ctx context.Context) error
	// Settle waits for the loading that has begun since it was last called, and reports whether there was any.
	Settle(ctx context.Context) (bool, error)
	// Tabs lists the tabs in the order of their opening, if there are several.
	Tabs(ctx context.Context) ([]wob.Tab, error)
	// InFirstTab reports whether the active tab is the one that Load opened, and whether that one is still open.
	InFirstTab() (active, open bool)
	// Dialog returns the dialog box that is open, or the zero Dialog.
	Dialog() wob.Dialog
	// Screenshot gives the last one again while a dialog box is open, or with [Site.DrawOnDemand] a dropdown or picker.
	Screenshot(ctx context.Context) (image.Image, error)
	// Close leaves no process and no profile behind.
	Close() error
}

// Open starts a browser, or attaches to one. The context bounds only the start.
func Open(ctx context.Context, site Site, opts *Options) (Page, error) {
	p := &chromium{site: site, opts: *cmp.Or(opts, &Options{})}
	if site.View.X < 1 || site.View.Y < 1 {
		return nil, fmt.Errorf("a view of %dx%d: expected a width and a height", site.View.X, site.View.Y)
	}
	if p.opts.StepTime < 0 || p.opts.Timeout < 0 {
		return nil, errors.New("the browser's StepTime and Timeout must not be negative")
	}
	if err := hosts.Check(site.Hosts); err != nil {
		return nil, err
	}
	p.site.Layout = cmp.Or(site.Layout, site.View)
	p.opts.Timeout = cmp.Or(p.opts.Timeout, 30*time.Second)
	p.opts.ScrollPixels = cmp.Or(p.opts.ScrollPixels, 50)
	if err := p.connect(ctx); err != nil {
		return nil, err
	}
	return p, nil
}

// Evaluate runs a JavaScript expression on p and decodes its value.
func Evaluate[T any](ctx context.Context, p Page, expression string) (T, error) {
	return decoded[T](p.Evaluate(ctx, expression))
}
