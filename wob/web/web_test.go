package web_test

import (
	"context"
	"image"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/dialogkit/dialogkit/internal/testkit/browsertest"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/wob"
	"github.com/dialogkit/dialogkit/wob/browser"
	"github.com/dialogkit/dialogkit/wob/har"
	"github.com/dialogkit/dialogkit/wob/internal/serve"
	"github.com/dialogkit/dialogkit/wob/web"
	"github.com/dialogkit/dialogkit/wob/wobtest"
)

const home = "http://site.localhost/"

// pages is a site of HTML by path.
type pages map[string]string

func (p pages) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if html, ok := p[r.URL.Path]; ok {
		_, _ = io.WriteString(w, "<!doctype html><meta charset=utf-8>"+html)
	} else {
		http.NotFound(w, r)
	}
}

func listen(t *testing.T, site http.Handler) *httptest.Server {
	server := httptest.NewServer(site)
	t.Cleanup(server.Close)
	return server
}

// A player takes steps that must not fail, and names elements as a user would.
type player struct {
	t   *testing.T
	env wob.Env[wob.Observation, wob.Action]
	wob.Result[wob.Observation]
}

func open(t *testing.T, task web.Task, opts *web.Options) *web.Env {
	t.Helper()
	browsertest.Need(t)
	return browsertest.Keep(web.New(t.Context(), task, opts))(t)
}

func start(t *testing.T, env wob.Env[wob.Observation, wob.Action]) *player {
	t.Helper()
	first, err := env.Reset(t.Context(), 0)
	testenv.OK(t, err)
	return &player{t, env, wob.Result[wob.Observation]{Observation: first}}
}

func (p *player) do(a wob.Action) wob.Observation {
	p.t.Helper()
	var err error
	if p.Result, err = p.env.Step(p.t.Context(), a); err != nil {
		p.t.Fatalf("%s: %v", a, err)
	}
	return p.Observation
}

// the returns the element with that id or accessible name.
func (p *player) the(name string) wob.Element {
	p.t.Helper()
	e, ok := p.Observation.Find(func(e wob.Element) bool { return e.ID == name || e.Name == name })
	if !ok {
		p.t.Fatalf("no element %q in:\n%s%+v", name, p.Observation.Text(), p.Outcome)
	}
	return e
}

func (p *player) click(name string) wob.Observation {
	p.t.Helper()
	return p.do(wob.ClickElement(p.the(name).Ref))
}

func TestOrdinaryPage(t *testing.T) {
	t.Parallel()
	site := pages{"/": `<h1>Order</h1>
		<label>Name <input value="old"></label> <label for=size>Size</label>
		<select id=size><option value=s>Small<option value=l>Large<option disabled>Huge</select>
		<span id=when>Day</span><input type=date aria-labelledby=when> <input type=checkbox aria-label=Gift>
		<button disabled>Pay</button> <div role=tab><img alt=Basket width=9 height=9></div>
		<div contenteditable title=Note>old</div> <p id=host></p> <iframe src=inner></iframe>
		<p style="margin-top:2000px"><a href=next target=_blank>Next page</a>
		<script>host.attachShadow({mode: 'open'}).innerHTML = '<input placeholder=Shadow>'</script>`,
		"/inner": `<button onclick="this.textContent = 'Pressed'">Framed</button>`,
		"/next":  `<h1>Thanks</h1>`,
	}
	p := start(t, open(t, web.Task{Site: web.Site{URL: home, View: image.Pt(500, 400)}}, &web.Options{Transport: serve.Transport(site), Screenshots: true}))
	testenv.Equal(t, home, p.Observation.URL)
	testenv.Equal(t, image.Pt(500, 400), p.Observation.Screenshot.Bounds().Size())
	for name, role := range map[string]string{
		"Order": "heading", "Name": "textbox", "Size": "combobox", "Day": "textbox", "Gift": "checkbox", "Pay": "button",
		"Basket": "tab", "Note": "textbox", "Shadow": "textbox", "Framed": "button", "Next page": "link",
	} {
		testenv.Equal(t, role, p.the(name).Role)
	}
	testenv.Equal(t, []string{"Small", "Large"}, p.the("Size").Options)

	for name, text := range map[string]string{"Name": `Zoë "</script>`, "Day": "2027-03-14", "Note": "new", "Shadow": "deep"} {
		p.do(wob.Fill(p.the(name).Ref, text))
		testenv.Equal(t, text, p.the(name).Value+p.the(name).Text)
	}
	p.do(wob.Fill(p.the("Name").Ref, ""))
	p.do(wob.Select(p.the("Size").Ref, "l"))
	p.click("Gift")
	p.click("Framed")
	testenv.Equal(t, []string{"", "Large", "True", "button"}, []string{p.the("Name").Value, p.the("Size").Value, p.the("Gift").Value, p.the("Pressed").Tag})

	for want, action := range map[string]wob.Action{
		`has no option "Huge"`: wob.Select(p.the("Size").Ref, "Huge"), "is no dropdown": wob.Select(p.the("Name").Ref, "x"),
		"is disabled": wob.ClickElement(p.the("Pay").Ref), "takes no text": wob.Fill(p.the("Order").Ref, "x"),
		`does not take "soon" as a date`: wob.Fill(p.the("Day").Ref, "soon"), "no page to go back to": wob.Back(),
	} {
		if got := p.do(action).Error; !strings.Contains(got, want) {
			t.Errorf("%s gave the error %q, want %q", action, got, want)
		}
	}
	testenv.Equal(t, home+"next", p.click("Next page").URL)
	testenv.Equal(t, "", p.Observation.Error)
	testenv.Equal(t, home, p.do(wob.Back()).URL)
}

func TestCustomTaskKeepsTheRules(t *testing.T) {
	t.Parallel()
	browsertest.Need(t)
	site := pages{"/": `<a href=won>Win</a><p id=out></p><script>
		localStorage.visits = +(localStorage.visits ?? 0) + 1;
		setInterval(() => out.textContent = [localStorage.visits, Date.now(), Math.random()], 300)</script>`, "/won": "Won"}
	task := web.Task{Site: web.Site{URL: home, View: image.Pt(200, 100)}, Goal: web.Goal{Reward: func(_ context.Context, e web.Event) (web.Verdict, error) {
		if clicked, _ := e.Before.Element(e.Clicked); clicked.Name == "Win" && e.After.URL == home+"won" {
			return web.Verdict{Reward: 1, Done: true}, nil
		}
		return web.Verdict{}, nil
	}}}
	opts := &web.Options{Mode: web.Record, Archive: &har.Archive{}, Transport: serve.Transport(site), MaxSteps: 2}
	p := start(t, open(t, task, opts))
	p.click("Win")
	testenv.Equal(t, wob.Outcome{Reward: 1, RawReward: 1, Terminated: true}, p.Outcome)
	p = start(t, p.env)
	p.do(wob.None())
	p.do(wob.None())
	testenv.Equal(t, wob.Outcome{Truncated: true, Reason: "out of steps"}, p.Outcome)

	opts.Mode, opts.Transport = web.Replay, nil
	space := wob.Space{Kinds: []wob.Kind{wob.KindClickElement, wob.KindScrollDown}, View: wob.Box{Width: 200, Height: 100}}
	testenv.OK(t, wobtest.Check(t.Context(), func(ctx context.Context) (*web.Env, error) { return web.New(ctx, task, opts) }, space.Random, &wobtest.Options{Episodes: 1}))
}

func TestFaultsEndOnlyTheEpisode(t *testing.T) {
	t.Parallel()
	server := listen(t, pages{"/": `<button onclick="confirm('Sure?')">Delete</button><img src="http://ads.localhost/a.png">`})
	env := open(t, web.Task{Site: web.Site{URL: server.URL}}, nil)
	p := start(t, env)
	testenv.Equal(t, []string{"ads.localhost"}, env.Refused())
	testenv.Equal(t, "confirm", p.click("Delete").Dialog.Kind)
	start(t, env).the("Delete")
	server.Close()
	_, err := env.Reset(t.Context(), 0)
	testenv.WantError(t, err, "load "+server.URL, "refused")
}

func TestBadSettings(t *testing.T) {
	site, archive := web.Site{URL: home}, &har.Archive{}
	for want, c := range map[string]struct {
		site web.Site
		opts web.Options
	}{
		"starts with http":   {site: web.Site{URL: "file:///index.html"}},
		"need an Archive":    {site, web.Options{Mode: web.Replay}},
		"unknown mode":       {site, web.Options{Mode: 9}},
		"MaxSteps":           {site, web.Options{MaxSteps: -1}},
		"cannot be sealed":   {site, web.Options{Mode: web.Replay, Archive: archive, Browser: browser.Options{Remote: "ws://browser.localhost"}}},
		"missing closing":    {web.Site{URL: home, Rules: har.Rules{Volatile: []string{"("}}}, web.Options{Mode: web.Replay, Archive: archive}},
		"expected one like ": {web.Site{URL: home, Hosts: []string{home}}, web.Options{Mode: web.Record, Archive: archive}},
	} {
		_, err := web.New(t.Context(), web.Task{Site: c.site}, &c.opts)
		testenv.WantError(t, err, want)
	}
}
