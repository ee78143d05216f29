// Package browsing is what the browser examples share.
package browsing

import (
	"context"
	"flag"

	"github.com/dialogkit/dialogkit/wob/browser"
	"github.com/dialogkit/dialogkit/wob/demo/person"
)

// Flags adds those that choose the browser.
func Flags(flags *flag.FlagSet, opts *browser.Options) {
	flags.StringVar(&opts.Path, "browser", "", "the browser's `program` (default: $DIALOGKIT_BROWSER, or Chromium or Chrome on PATH)")
	flags.StringVar(&opts.Remote, "remote", "", "attach to the browser whose debugging port has this `URL`")
	flags.BoolVar(&opts.Visible, "visible", false, "show the browser's window")
	flags.BoolVar(&opts.RealTime, "real-time", false, "let the page's time run by itself; episodes then do not repeat")
}

// Person opens the window in which a person plays.
func Person(ctx context.Context, opts browser.Options) (*person.Window, error) {
	return person.Open(ctx, &browser.Options{Path: opts.Path})
}
