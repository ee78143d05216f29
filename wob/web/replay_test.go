package web_test

import (
	"bytes"
	"compress/gzip"
	"context"
	"fmt"
	"image"
	"image/png"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/wob"
	"github.com/dialogkit/dialogkit/wob/demo"
	"github.com/dialogkit/dialogkit/wob/har"
	"github.com/dialogkit/dialogkit/wob/web"
)

const (
	password = "corr3ct h&rse"
	session  = "a81f29c07be34d56"
	bearer   = "eyJ0b2tlbiI6MTIzNDU2fQ"
)

// bank has a login, and behind it what is hard to replay.
func bank(otherSite string) http.Handler {
	mux := http.NewServeMux()
	mux.Handle("/", pages{
		"/":      `<link rel=icon href=logo.ico><form method=post action=login><input name=u aria-label=User><input name=k type=password aria-label=Key><button>Go`,
		"/frame": `<b id=framed>Framed</b>`,
	})
	mux.HandleFunc("POST /login", func(w http.ResponseWriter, r *http.Request) {
		if r.FormValue("k") == password {
			http.SetCookie(w, &http.Cookie{Name: "session", Value: session, Secure: true, HttpOnly: true})
		}
		http.Redirect(w, r, "/account", http.StatusSeeOther)
	})
	mux.HandleFunc("/account", func(w http.ResponseWriter, r *http.Request) {
		if cookie, err := r.Cookie("session"); err != nil || cookie.Value != session {
			http.Error(w, "who are you?", http.StatusForbidden)
			return
		}
		w.Header().Set("Content-Encoding", "gzip")
		w.Header().Set("Content-Type", "text/html; charset=iso-8859-1")
		zipped := gzip.NewWriter(w)
		_, _ = fmt.Fprintf(zipped, `<h1 id=title>Gr%s</h1><img id=chart src=chart.png><iframe src=frame></iframe><iframe src="%s"></iframe>
			<p id=other></p><p id=out></p><button onclick="ask()">Ask</button> <a href="statement?year=2026">Statement</a><script>
			onmessage = e => other.textContent = e.data;
			async function ask() {
				const body = new Blob([JSON.stringify({day: new Date().toDateString(), nonce: Math.random()})]);
				out.textContent += await (await fetch('count', {method: 'POST', body, headers: {Authorization: 'Bearer %s'}})).text();
			}</script>`, "\xfc\xdfe", otherSite, bearer)
		_ = zipped.Close()
	})
	mux.HandleFunc("/chart.png", func(w http.ResponseWriter, _ *http.Request) {
		_ = png.Encode(w, image.NewGray(image.Rect(0, 0, 37, 11)))
	})
	var count atomic.Int64
	mux.HandleFunc("POST /count", func(w http.ResponseWriter, r *http.Request) {
		if body, _ := io.ReadAll(r.Body); r.Header.Get("Authorization") == "Bearer "+bearer && bytes.Contains(body, []byte("nonce")) {
			_, _ = fmt.Fprint(w, count.Add(1))
		}
	})
	return mux
}

func TestRecordsAndReplaysOverHTTPS(t *testing.T) {
	t.Parallel()
	other := httptest.NewTLSServer(pages{"/": `<script>parent.postMessage('Other site', '*')</script>`})
	server := httptest.NewTLSServer(bank(other.URL))
	defer other.Close()
	defer server.Close()
	task := web.Task{Site: web.Site{URL: server.URL, Hosts: []string{other.Listener.Addr().String()}}}
	task.Reward = func(_ context.Context, e web.Event) (web.Verdict, error) {
		if _, ok := e.After.Find(func(e wob.Element) bool { return e.Text == "12" }); ok {
			return web.Verdict{Reward: 1, Done: true}, nil
		}
		return web.Verdict{}, nil
	}
	folder := testenv.Must(web.OpenFolder(t.TempDir()))
	recorder := &demo.Recorder{Env: open(t, task, &web.Options{Mode: web.Record, Archive: folder.Archive, Transport: server.Client().Transport})}
	logIn := func(p *player, user, key string) {
		p.do(wob.Fill(p.the("User").Ref, user))
		p.do(wob.Fill(p.the("Key").Ref, key))
		p.do(wob.PressKey("<Enter>"))
	}
	p := start(t, recorder)
	logIn(p, "ada", password)
	testenv.Equal(t, []string{"Grüße", "Framed", "Other site"}, []string{p.the("title").Text, p.the("framed").Text, p.the("other").Text})
	testenv.Equal(t, 37.0, p.the("chart").Box.Width)
	p.click("Ask")
	p.click("Ask")
	testenv.Equal(t, true, p.Success())
	testenv.OK(t, folder.Save(recorder.Episode()))
	server.Close()
	other.Close()

	var stored strings.Builder
	folder = testenv.Must(web.OpenFolder(folder.Path))
	for _, e := range folder.Archive.Entries {
		_, _ = fmt.Fprintf(&stored, "%s %s %s", e.URL, e.Request, e.Response)
	}
	var episode demo.Episode
	for e, err := range folder.Episodes() {
		episode = testenv.Must(e, err)
		testenv.OK(t, demo.Write(&stored, episode))
	}
	for _, secret := range []string{"corr3ct", session, bearer} {
		if strings.Contains(stored.String(), secret) {
			t.Errorf("the recording holds the secret %s", secret)
		}
	}

	env := open(t, task, &web.Options{Mode: web.Replay, Archive: folder.Archive, MissReward: -0.1})
	_, err := demo.Replay(t.Context(), env, episode, nil)
	testenv.WantError(t, err, `step 2 types the secret "Key"`)
	replayed := testenv.Must(demo.Replay(t.Context(), env, episode, &demo.ReplayOptions{Strict: true, Secrets: map[string]string{"Key": "any other"}}))
	testenv.Equal(t, episode.Summary(), replayed)

	p = start(t, env)
	logIn(p, "eve", "x")
	testenv.Equal(t, wob.Outcome{Reward: -0.1, RawReward: -0.1, Truncated: true, Missed: true,
		Reason: fmt.Sprintf("POST %s/login was not recorded; the nearest is POST %[1]s/login, which differs in u", server.URL)}, p.Outcome)
}

func TestEachEpisodeReplaysItsOwnAnswers(t *testing.T) {
	t.Parallel()
	var visits atomic.Int64
	server := listen(t, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = fmt.Fprintf(w, "<p id=n>%d", visits.Add(1)) }))
	opts := &web.Options{Mode: web.Record, Archive: &har.Archive{}}
	for _, opts.Mode = range []web.Mode{web.Record, web.Replay} {
		env := open(t, web.Task{Site: web.Site{URL: server.URL}}, opts)
		for i, utterance := range []string{"One goal.", "Another with the same seed."} {
			p := player{t: t}
			p.Observation = testenv.Must(env.Start(t.Context(), 7, web.Goal{Utterance: utterance}))
			testenv.Equal(t, fmt.Sprint(i+1), p.the("n").Text)
		}
		env.Keep()
		server.Close()
	}
}

func TestPythonDocumentation(t *testing.T) {
	t.Parallel()
	const folder = "/usr/share/doc/python3.11/html"
	if _, err := os.Stat(folder); err != nil {
		testenv.Missing(t, "Python's documentation (on Debian 12: apt-get install python3-doc)")
	}
	server := listen(t, http.FileServer(http.Dir(folder)))
	task := web.Task{Site: web.Site{URL: server.URL + "/", View: image.Pt(1100, 700)}}
	task.Reward = func(_ context.Context, e web.Event) (web.Verdict, error) {
		if strings.Contains(e.After.URL, "/library/colorsys.html") {
			return web.Verdict{Reward: 1, Done: true}, nil
		}
		return web.Verdict{}, nil
	}
	search := func(p *player, word string) {
		p.do(wob.Fill(p.the("Quick search").Ref, word+"\n"))
	}
	archive := &har.Archive{}
	recorder := &demo.Recorder{Env: open(t, task, &web.Options{Mode: web.Record, Archive: archive})}
	p := start(t, recorder)
	search(p, "colorsys")
	p.click("colorsys — Conversions between color systems")
	testenv.Equal(t, true, p.Success())
	server.Close()

	env := open(t, task, &web.Options{Mode: web.Replay, Archive: archive})
	testenv.Equal(t, true, testenv.Must(demo.Replay(t.Context(), env, recorder.Episode(), &demo.ReplayOptions{Strict: true})).Success())
	p = start(t, env)
	search(p, "zlib")
	if !p.Missed || !strings.HasSuffix(p.Reason, "which differs in q") {
		t.Errorf("another search gave %+v", p.Outcome)
	}
}

func TestAMissIsToldApartAndCanBeRecorded(t *testing.T) {
	t.Parallel()
	var puts, asked atomic.Int64
	mux := http.NewServeMux()
	mux.Handle("/", pages{"/": `<p id=out>-</p><img id=sale src="50%-off.png"><button onclick="fetch('n', {method: 'PUT'})">Put</button>
		<button onclick="fetch('n').then(r => r.text()).then(n => out.textContent = n)">Get</button><a href=more>More</a>`, "/more": "<h1>Found"})
	mux.HandleFunc("/50%25-off.png", func(w http.ResponseWriter, _ *http.Request) {
		_ = png.Encode(w, image.NewGray(image.Rect(0, 0, 37, 11)))
	})
	mux.HandleFunc("PUT /n", func(http.ResponseWriter, *http.Request) { puts.Add(1) })
	mux.HandleFunc("GET /n", func(w http.ResponseWriter, _ *http.Request) { _, _ = fmt.Fprint(w, puts.Load()) })
	server := listen(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { asked.Add(1); mux.ServeHTTP(w, r) }))
	archive := &har.Archive{}
	play := func(mode web.Mode, buttons ...string) *player {
		env := open(t, web.Task{Site: web.Site{URL: server.URL}}, &web.Options{Mode: mode, Archive: archive})
		p := start(t, env)
		for _, name := range buttons {
			p.click(name)
		}
		testenv.OK(t, env.Close())
		return p
	}
	play(web.Record, "Get", "Put", "Get")
	p := play(web.Replay, "Put", "Get")
	testenv.Equal(t, []string{"1", ""}, []string{p.the("out").Text, p.Stale})
	testenv.Equal(t, 37.0, p.the("sale").Box.Width)
	p = play(web.Replay, "Put", "Put", "Get", "More")
	testenv.Equal(t, wob.Outcome{Truncated: true, Missed: true, Stale: "GET " + server.URL + "/n", Reason: p.Reason}, p.Outcome)
	asked.Store(0)
	play(web.Extend, "More")
	testenv.Equal(t, 1, asked.Load())
	server.Close()
	play(web.Replay, "More").the("Found")
}
