package httpapi_test

import (
	"context"
	"errors"
	"image"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/dialogkit/dialogkit/connector/httpapi"
	"github.com/dialogkit/dialogkit/connector/pipeline"
	"github.com/dialogkit/dialogkit/connector/store"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/wob/browser"
)

// A tab is a browser on the API, which is mounted under /agent.
type tab struct {
	browser.Page
	t    *testing.T
	base string
}

func openTab(t *testing.T, api http.Handler) tab {
	if _, err := browser.Find(nil); err != nil {
		testenv.Missing(t, "a browser: "+err.Error())
	}
	server := httptest.NewServer(http.StripPrefix("/agent", api))
	t.Cleanup(server.Close)
	site := browser.Site{View: image.Pt(760, 480), Hosts: []string{server.Listener.Addr().String()}, Random: true}
	page := testenv.Must(browser.Open(t.Context(), site, &browser.Options{RealTime: true}))
	t.Cleanup(func() { testenv.OK(t, page.Close()) })
	return tab{page, t, server.URL + "/agent"}
}

// load starts without cookies.
func (b tab) load(path string) { testenv.OK(b.t, b.Load(b.t.Context(), b.base+path)) }

func (b tab) run(script string) string {
	return testenv.Must(browser.Evaluate[string](b.t.Context(), b.Page, script))
}

func (b tab) say(text string) {
	b.run(`document.getElementById("text").value = ` + strconv.Quote(text) + `, document.getElementById("send").click(), ""`)
}

// textOnceThere waits for an element, and returns the text of the page.
func (b tab) textOnceThere(selector string) string {
	return b.run(`new Promise(function look(found) {
		document.querySelector("` + selector + `") ? found([...document.querySelectorAll("body > :not(script, style)")].map(e => e.textContent).join("")) : setTimeout(look, 10, found) })`)
}

func (b tab) fetch(path string) string {
	return b.run(`fetch("` + path + `").then(async reply => reply.status + " " + await reply.text())`)
}

func TestTheOperatorsPages(t *testing.T) {
	p := echo(nil)
	b := openTab(t, httpapi.New(p, &httpapi.Options{Operator: httpapi.Token("s3cret")}))
	b.load("/chat?token=s3cret")
	b.run(`document.getElementById("user").value = "ada"`)
	b.say("<b>你好</b>")
	holds(t, b.textOnceThere("#inspector table"), "<b>你好</b>Why<b>你好</b>", "echo won in", "skills.echodone", "skills.brokenfailed", "<i>out of order</i>")
	b.run(`document.getElementById("restart").click(), ""`)
	holds(t, b.textOnceThere(".note"), "The dialog is closed.")
	testenv.Equal(t, 1, len(testenv.Must(p.Store().List(t.Context(), store.Filter{User: "ada", Closed: new(true)}))))

	b.load("/debug/current_load?token=s3cret")
	holds(t, b.textOnceThere("meter"), "agent0", "echo0")
}

func TestEachBrowserIsItsOwnGuest(t *testing.T) {
	p := echo(nil)
	b := openTab(t, httpapi.New(p, nil))
	b.load("/chat")
	b.say("mine")
	lacks(t, b.textOnceThere(".bot"), "won in", "out of order")
	id := testenv.Must(p.Store().List(t.Context(), store.Filter{}))[0].ID
	holds(t, b.fetch("chat"), "200 ") // a reload keeps the cookie
	holds(t, b.fetch("api/dialogs/"+id), "200 ", "mine")
	testenv.Equal(t, "", b.run("document.cookie"))

	b.load("/chat")
	holds(t, b.fetch("api/dialogs/"+id), "403 ")
	holds(t, b.fetch("api/dialogs/"), "403 ")
	b.say("another's")
	b.textOnceThere(".bot")
	testenv.Equal(t, 2, len(testenv.Must(p.Store().List(t.Context(), store.Filter{}))))
}

// unsure is a store whose first update is stored, and then fails all the same.
type unsure struct {
	store.Memory
	failed atomic.Bool
}

func (s *unsure) Update(ctx context.Context, r store.Request, change func(store.Snapshot) (*store.Change, error)) error {
	if err := s.Memory.Update(ctx, r, change); err != nil || s.failed.Swap(true) {
		return err
	}
	return errors.New("the connection was lost")
}

func TestThePageSendsOneMessageOnce(t *testing.T) {
	kept := &unsure{}
	b := openTab(t, httpapi.New(echo(&pipeline.Options{Store: kept}), nil))
	b.load("/chat")
	b.run(`for (const _ of [1, 2]) { document.getElementById("text").value = "yes"; document.querySelector("form").requestSubmit() } ""`)
	testenv.Equal(t, 2, strings.Count(b.textOnceThere(".bot"), "yes"))
	id := testenv.Must(kept.List(t.Context(), store.Filter{}))[0].ID
	testenv.Equal(t, 1, testenv.Must(kept.Dialog(t.Context(), id, 0)).Turns)
}
