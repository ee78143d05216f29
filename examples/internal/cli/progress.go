package cli

import (
	"fmt"
	"io"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// Progress is a bar on a terminal. In a pipe or a file it is a line now and then, once the work
// has proved long. It is not safe for concurrent use.
type Progress struct {
	bar   *progressbar.ProgressBar
	lines *progressLines
}

// NewProgress starts to show progress on w, if w is a file.
func NewProgress(w io.Writer, what string) Progress {
	f, ok := w.(*os.File)
	if !ok {
		return Progress{}
	}
	if !term.IsTerminal(int(f.Fd())) {
		return Progress{lines: newProgressLines(w, what)}
	}
	return Progress{bar: progressbar.NewOptions(-1, progressbar.OptionSetWriter(w), progressbar.OptionSetDescription(what),
		progressbar.OptionShowCount(), progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionSetSpinnerChangeInterval(0))}
}

// Set shows how much is done. The total is 0 if it is not known.
func (p Progress) Set(done, total int) {
	if p.lines != nil {
		p.lines.done.Store(int64(done))
		p.lines.total.Store(int64(total))
	}
	if p.bar == nil {
		return
	}
	if total > 0 && p.bar.GetMax() != total {
		p.bar.ChangeMax(total)
	}
	_ = p.bar.Set(done) // a bar that cannot be drawn is no reason to stop
}

// Close wipes the bar, or ends the lines.
func (p Progress) Close() {
	if p.lines != nil {
		p.lines.stop()
	}
	if p.bar != nil {
		_ = p.bar.Clear()
	}
}

const (
	firstLine    = 3 * time.Second
	betweenLines = 10 * time.Second
)

// progressLines go by the clock, so that they also come while work has no steps to count.
type progressLines struct {
	done, total atomic.Int64
	stop        func()
}

func newProgressLines(w io.Writer, what string) *progressLines {
	p, start := new(progressLines), time.Now()
	stopped := make(chan struct{})
	var printer sync.WaitGroup
	printer.Go(func() {
		for wait := firstLine; ; wait = betweenLines {
			select {
			case <-stopped:
				return
			case <-time.After(wait):
				_, _ = fmt.Fprintf(w, "%s: %s%s\n", what, p.count(), time.Since(start).Round(time.Second)) // as for the bar
			}
		}
	})
	p.stop = sync.OnceFunc(func() {
		close(stopped)
		printer.Wait()
	})
	return p
}

func (p *progressLines) count() string {
	switch done, total := p.done.Load(), p.total.Load(); {
	case total > 0:
		return fmt.Sprintf("%d of %d in ", done, total)
	case done > 0:
		return fmt.Sprintf("%d in ", done)
	}
	return ""
}
