package devtools

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"
)

// Launch starts a browser with a profile of its own, and connects to it. The context bounds only the start.
func Launch(ctx context.Context, path string, flags []string, listen Listener) (*Conn, error) {
	profile, err := os.MkdirTemp("", "wob-profile-")
	if err != nil {
		return nil, err
	}
	var output firstBytes
	cmd := exec.CommandContext(context.WithoutCancel(ctx), path, append([]string{"--user-data-dir=" + profile}, flags...)...)
	// Crash reports would go to the user's home.
	cmd.Env = append(os.Environ(), "CHROME_CONFIG_HOME="+profile)
	// Every child inherits the output, so Wait returns when the last of them has gone.
	cmd.Stdout, cmd.Stderr, cmd.WaitDelay = &output, &output, 2*time.Second
	release := func() error {
		if cmd.Process != nil {
			kill(cmd.Process)
			_ = cmd.Wait() // it was killed
		}
		return removeProfile(profile)
	}
	transport, err := start(ctx, cmd, profile)
	if err != nil {
		return nil, errors.Join(fmt.Errorf("start %s: %w", path, err), release())
	}
	c := newConn(transport, release, listen)
	if _, err := Call(ctx, Session{Conn: c}, browser.GetVersion, cdp.Empty{}); err != nil {
		closeErr := c.Close()
		return nil, errors.Join(fmt.Errorf("%s did not start: %w; it printed %q", path, err, bytes.TrimSpace(output)), closeErr)
	}
	return c, nil
}

func removeProfile(profile string) (err error) {
	// A full Chromium keeps a socket in a temporary folder of its own, which it has no time to remove.
	if socket, err := os.Readlink(filepath.Join(profile, "SingletonSocket")); err == nil && strings.HasSuffix(socket, "SingletonSocket") {
		folder := filepath.Dir(socket)
		for _, name := range []string{socket, filepath.Join(folder, "SingletonCookie"), folder} {
			_ = os.Remove(name) // it may be gone
		}
	}
	for range 50 {
		if err = os.RemoveAll(profile); err == nil {
			break
		}
		time.Sleep(20 * time.Millisecond)
	}
	return err
}

// firstBytes keeps the start of what is written to it.
type firstBytes []byte

func (b *firstBytes) Write(p []byte) (int, error) {
	*b = append(*b, p[:min(len(p), 2000-len(*b))]...)
	return len(p), nil
}
