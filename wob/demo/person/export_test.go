package person

import (
	"context"
	"os/exec"
	"strings"

	"github.com/dialogkit/dialogkit/wob"
	"github.com/dialogkit/dialogkit/wob/browser"
)

// Origin returns where on the screen the window shows the environment.
func Origin(ctx context.Context, w *Window) (wob.Point, error) {
	const script = `new Promise(resolve => onmouseover = e => resolve({x: e.screenX - e.clientX, y: e.screenY - e.clientY + $('main').offsetTop}))`
	// Only a real event tells, so the pointer goes to and fro until one comes.
	wiggle := exec.CommandContext(ctx, "xdotool", strings.Fields(strings.Repeat("mousemove 600 600 sleep 0.1 mousemove 600 5 sleep 0.1 ", 150))...)
	if err := wiggle.Start(); err != nil {
		return wob.Point{}, err
	}
	defer func() { _, _ = wiggle.Process.Kill(), wiggle.Wait() }() // it was killed
	return browser.Evaluate[wob.Point](ctx, w.page, script)
}

// Show returns once the person can see an observation.
func Show(ctx context.Context, agent wob.Agent[wob.Observation, wob.Action], o wob.Observation) error {
	return agent.(*player).show(ctx, o)
}
