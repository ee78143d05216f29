package httpapi_test

import (
	"image"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/dialogkit/dialogkit/connector/httpapi"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/wob/browser"
)

func TestPagesInABrowser(t *testing.T) {
	if _, err := browser.Find(nil); err != nil {
		testenv.Missing(t, "a browser: "+err.Error())
	}
	server := httptest.NewServer(http.StripPrefix("/agent", httpapi.New(echo(nil), &httpapi.Options{Authorize: httpapi.Token("s3cret")})))
	defer server.Close()
	page := testenv.Must(browser.Open(t.Context(), browser.Site{View: image.Pt(760, 480), Hosts: []string{server.Listener.Addr().String()}}, &browser.Options{RealTime: true}))
	defer func() { testenv.OK(t, page.Close()) }()
	// textOnceThere waits for an element, and returns the text of the page.
	textOnceThere := func(selector string) string {
		return testenv.Must(browser.Evaluate[string](t.Context(), page, `new Promise(function look(found) {
			document.querySelector("`+selector+`") ? found(document.body.textContent.split("const ")[0]) : setTimeout(look, 10, found) })`))
	}

	testenv.OK(t, page.Load(t.Context(), server.URL+"/agent/chat?token=s3cret"))
	testenv.Must(browser.Evaluate[bool](t.Context(), page, `document.getElementById("text").value = "<b>你好</b>", document.getElementById("send").click(), true`))
	holds(t, textOnceThere(".bot details"), "<b>你好</b><b>你好</b>", "echo won in", "skills.echodone", "skills.brokenfailed", "<i>out of order</i>")
	testenv.Must(browser.Evaluate[bool](t.Context(), page, `document.getElementById("restart").click(), document.querySelector("details").open = true`))
	holds(t, textOnceThere(".note"), "The dialog is closed.")

	testenv.OK(t, page.Load(t.Context(), server.URL+"/agent/debug/current_load?token=s3cret"))
	holds(t, textOnceThere("meter"), "agent0", "echo0")
}
