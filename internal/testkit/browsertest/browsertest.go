// Package browsertest holds what the tests that need a browser share.
package browsertest

import (
	"bufio"
	"io"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/wob/browser"
)

// Need skips a test if there is no browser.
func Need(tb testing.TB) {
	tb.Helper()
	if _, err := browser.Find(nil); err != nil {
		testenv.Missing(tb, "a browser: "+err.Error())
	}
}

// Keep closes what a constructor gives when the test ends.
func Keep[C io.Closer](c C, err error) func(testing.TB) C {
	return func(tb testing.TB) C {
		tb.Helper()
		testenv.OK(tb, err)
		tb.Cleanup(func() { testenv.OK(tb, c.Close()) })
		return c
	}
}

// Display starts an X server for the test, and sets DISPLAY.
func Display(t *testing.T) {
	t.Helper()
	_, noBrowser := browser.Find(&browser.Options{Visible: true})
	_, noTool := exec.LookPath("xdotool")
	server := exec.CommandContext(t.Context(), "Xvfb", "-displayfd", "1", "-screen", "0", "1280x1024x24", "-nolisten", "tcp")
	server.Cancel = func() error { return server.Process.Signal(os.Interrupt) }
	if noBrowser != nil || noTool != nil || server.Err != nil {
		testenv.Missing(t, "a visible browser (on Debian: apt-get install chromium xvfb xdotool)")
	}
	out := testenv.Must(server.StdoutPipe())
	testenv.OK(t, server.Start())
	t.Cleanup(func() { _ = server.Wait() }) // it was interrupted
	t.Setenv("DISPLAY", ":"+strings.TrimSpace(testenv.Must(bufio.NewReader(out).ReadString('\n'))))
}
