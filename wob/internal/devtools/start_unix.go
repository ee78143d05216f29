//go:build unix

package devtools

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"syscall"

	"github.com/chromedp/chromedp"
)

// start connects by pipes, so that no port is open, and the browser ends by itself if this process dies.
func start(_ context.Context, cmd *exec.Cmd, _ string) (chromedp.Transport, error) {
	theirIn, ourOut, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	ourIn, theirOut, err := os.Pipe()
	if err != nil {
		return nil, errors.Join(err, theirIn.Close(), ourOut.Close())
	}
	transport := chromedp.NewPipeConn(ourIn, ourOut)
	cmd.Args = append(cmd.Args, "--remote-debugging-pipe")
	cmd.ExtraFiles = []*os.File{theirIn, theirOut}
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if err := errors.Join(cmd.Start(), theirIn.Close(), theirOut.Close()); err != nil {
		return nil, errors.Join(err, transport.Close())
	}
	return transport, nil
}

// kill ends the whole group: the process is often a shell script, and the browser has many children.
func kill(p *os.Process) { _ = syscall.Kill(-p.Pid, syscall.SIGKILL) }
