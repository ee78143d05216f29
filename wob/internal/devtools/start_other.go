//go:build !unix

package devtools

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/remote"
)

// start connects by a loopback port, which the browser names in a file of its profile.
func start(ctx context.Context, cmd *exec.Cmd, profile string) (chromedp.Transport, error) {
	cmd.Args = append(cmd.Args, "--remote-debugging-port=0")
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	for {
		text, _ := os.ReadFile(filepath.Join(profile, "DevToolsActivePort")) // absent at first
		if parts := strings.Fields(string(text)); len(parts) == 2 {
			return remote.DialContext(ctx, "ws://127.0.0.1:"+parts[0]+parts[1])
		}
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-time.After(20 * time.Millisecond):
		}
	}
}

func kill(p *os.Process) { _ = p.Kill() }
