// Package browsing is what the browser examples share.
package browsing

import (
	"context"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/dialogkit/dialogkit/internal/atomicfile"
	"github.com/dialogkit/dialogkit/wob/browser"
	"github.com/dialogkit/dialogkit/wob/demo"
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

// Save writes an episode into a folder, and beside it the page that steps through it.
func Save(folder string, e demo.Episode) error {
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return err
	}
	path := filepath.Join(folder, fmt.Sprintf("%s-%04d", e.Task, e.Seed))
	if err := demo.Save(path+".json.gz", e); err != nil {
		return err
	}
	return atomicfile.Write(path+".html", func(w io.Writer) error { return demo.WriteHTML(w, e) })
}
