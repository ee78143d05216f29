package qawob_test

import (
	"context"
	"errors"
	"io"
	"net/http"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/dialogkit/dialogkit/internal/testkit/browsertest"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/wob"
	"github.com/dialogkit/dialogkit/wob/internal/serve"
	"github.com/dialogkit/dialogkit/wob/qawob"
	"github.com/dialogkit/dialogkit/wob/web"
)

// clicking is an agent that clicks the elements of those classes, and stops.
func clicking(classes ...string) wob.Agent[wob.Observation, wob.Action] {
	return wob.AgentFunc[wob.Observation, wob.Action](func(_ context.Context, o wob.Observation) (wob.Action, error) {
		if len(classes) == 0 {
			return wob.None(), wob.ErrStop
		}
		e, ok := o.Find(func(e wob.Element) bool { return e.Classes == classes[0] })
		if classes = classes[1:]; !ok {
			return wob.None(), errors.New("no such element")
		}
		return wob.Click(e.Box.Center()), nil
	})
}

func TestTheAnswerIsFoundAgain(t *testing.T) {
	browsertest.Need(t)
	var page atomic.Pointer[string]
	site := serve.Transport(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "<!doctype html>"+*page.Load()) }))
	ctx, task := t.Context(), qawob.Task{Site: web.Site{URL: "http://cafe.localhost/"}}
	env := browsertest.Keep(qawob.New(ctx, task, nil, &web.Options{Transport: site}))(t)
	_, err := env.Reset(ctx, 0)
	testenv.WantError(t, err, "no question has an answer")

	const head = `<h1>Prices</h1><table><tr><th>Drink<th>Small<th>Large`
	page.Store(new(head + `<tr><td>Coffee<td class=wrong>2<td>3<tr><td>Tea<td class=right>2<td>4</table>`))
	q := qawob.Question{Template: "price", Text: "What does a small tea cost?", Fields: []wob.Field{{Key: "drink", Value: "tea"}}, Seed: 9}
	if _, _, err := env.Demonstrate(ctx, q, clicking()); !errors.Is(err, qawob.ErrUnmarked) {
		t.Errorf("a demonstration with no click gave %v", err)
	}
	answer, episode, err := env.Demonstrate(ctx, q, clicking("wrong", "right"))
	testenv.OK(t, err)
	testenv.Equal(t, wob.Summary{Seed: 9, Steps: 2, Outcome: wob.Outcome{Reward: 1, RawReward: 1, Terminated: true}}, episode.Summary())
	testenv.Equal(t, wob.Box{Width: 375, Height: 667}, episode.Final.View)
	testenv.Equal(t, []qawob.Answer{answer}, env.Answers())

	for change, html := range map[string]string{
		"nothing":                      *page.Load(),
		"rows moved":                   `<p>New!<h1>Prices</h1><table><tr><td>Tea<td class=right>2<td>4<tr><td>Milk<td class=wrong>2<td>2<tr><td>Coffee<td>2<td>3</table>`,
		"columns moved":                `<h1>Prices</h1><table><tr><th>Drink<th>Large<th>Small<tr><td>Tea<td class=wrong>2<td class=right>1</table>`,
		"new markup":                   `<h2>Our prices</h2><div><b>Coffee</b> <span class=wrong>2</span></div><div><b>Tea</b> <span><i class=right>2</i></span> <span>4</span></div>`,
		"new prices":                   head + `<tr><td>Coffee<td class=wrong>2<td>3<tr><td>Tea<td class=right>5<td>6</table>`,
		"old price in the next column": head + `<tr><td>Coffee<td>2<td>3<tr><td>Tea<td class=right>1<td class=wrong>2</table>`,
	} {
		page.Store(&html)
		if summary := testenv.Must(wob.Play(ctx, env, clicking("wrong", "right"), 9)); !summary.Success() || summary.Steps != 2 {
			t.Errorf("with %s: %+v", change, summary)
		}
	}
	page.Store(new(head + `<tr><td>Tea<td>1.50 €<td>2</table>`))
	for said, want := range map[string]float64{"1.50€.": 1, "2": 0, "150 €": 0} {
		testenv.Must(env.Reset(ctx, 9))
		result := testenv.Must(env.Step(ctx, wob.Answer(said)))
		testenv.Equal(t, wob.Outcome{Reward: want, RawReward: want, Terminated: true, Reason: result.Reason}, result.Outcome)
	}
	gone := episode.Final
	gone.Elements = slices.Clone(gone.Elements[:len(gone.Elements)-4])
	if e, found := answer.Find(gone); found {
		t.Errorf("without its row, the answer was taken to be %+v", e)
	}
}
