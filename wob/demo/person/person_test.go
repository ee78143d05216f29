package person_test

import (
	"context"
	"image"
	"io"
	"net/http"
	"os/exec"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/dialogkit/dialogkit/internal/testkit/browsertest"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/wob"
	"github.com/dialogkit/dialogkit/wob/demo"
	"github.com/dialogkit/dialogkit/wob/demo/person"
	"github.com/dialogkit/dialogkit/wob/har"
	"github.com/dialogkit/dialogkit/wob/internal/serve"
	"github.com/dialogkit/dialogkit/wob/web"
)

const form = `<!doctype html><form action=order><p><input name=item aria-label=Item>
	<p><select name=size aria-label=Size><option>small<option>large</select>
	<p><input name=amount type=range max=10 value=0 aria-label=Amount style="width: 200px">
	<p><input name=key type=password aria-label=Key><p><button>Order</button></form>`

func TestRealInputReplaysToTheSameReward(t *testing.T) {
	browsertest.Display(t)
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	task := web.Task{Site: web.Site{URL: "http://shop.localhost/", View: image.Pt(400, 360)}, Goal: web.Goal{Submit: func(r web.Request) web.Verdict {
		if r.Params.Encode() == "amount=10&item=Red+tea%21&key=s3cret&size=large" {
			return web.Verdict{Reward: 1, Done: true}
		}
		return web.Verdict{Done: r.URL.Path == "/order", Reason: r.Params.Encode()}
	}}}
	opts := &web.Options{Mode: web.Record, Archive: &har.Archive{}, Screenshots: true, Transport: serve.Transport(http.HandlerFunc(
		func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, form) },
	))}
	env, window := browsertest.Keep(web.New(ctx, task, opts))(t), browsertest.Keep(person.Open(ctx, nil))(t)
	origin := testenv.Must(person.Origin(ctx, window))
	first := testenv.Must(env.Reset(ctx, 0))
	at := func(name string, share float64) string {
		e, _ := first.Find(func(e wob.Element) bool { return e.Name == name })
		return "mousemove " + strconv.Itoa(int(origin.X+e.Box.Left+share*e.Box.Width)) + " " + strconv.Itoa(int(origin.Y+e.Box.Center().Y))
	}
	hands := exec.CommandContext(ctx, "xdotool", strings.Fields(strings.Join([]string{
		at("Item", 0.5), "click 1 key R e d space t e e BackSpace a exclam",
		at("Size", 0.5), "click 1 sleep 1 key Down Return sleep 0.3",
		at("Amount", 0.03), "mousedown 1", at("Amount", 0.5), at("Amount", 1.1), "mouseup 1",
		at("Key", 0.5), "click 1 key s 3 c r e t", at("Order", 0.5), "click 1",
	}, " "))...)
	agent, steps := window.Agent(), 0
	episode, err := demo.Record(ctx, env, wob.AgentFunc[wob.Observation, wob.Action](func(ctx context.Context, o wob.Observation) (wob.Action, error) {
		if steps++; steps == 1 {
			testenv.OK(t, person.Show(ctx, agent, o))
			testenv.OK(t, hands.Start())
		}
		return agent.Act(ctx, o)
	}), 0)
	testenv.OK(t, err)
	testenv.OK(t, hands.Wait())
	testenv.Equal(t, wob.Outcome{Reward: 1, RawReward: 1, Terminated: true}, episode.Summary().Outcome)

	opts.Mode, opts.Transport, opts.Screenshots = web.Replay, nil, false
	replayed, err := demo.Replay(ctx, browsertest.Keep(web.New(ctx, task, opts))(t), episode, &demo.ReplayOptions{Secrets: map[string]string{"Key": "s3cret"}})
	testenv.OK(t, err)
	testenv.Equal(t, episode.Summary(), replayed)
}
