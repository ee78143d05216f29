package demo_test

import (
	"image"
	"net/http"
	"testing"

	"github.com/dialogkit/dialogkit/internal/testkit/browsertest"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/wob"
	"github.com/dialogkit/dialogkit/wob/browser"
	"github.com/dialogkit/dialogkit/wob/demo"
	"github.com/dialogkit/dialogkit/wob/internal/serve"
)

func TestPageStepsThroughAnEpisode(t *testing.T) {
	browsertest.Need(t)
	e := recorded(t)
	e.Task, e.Steps[2].Reason = "<script>alert(1)</script>", "</script><img src=x onerror=alert(2)>"
	page := browsertest.Keep(browser.Open(t.Context(), browser.Site{View: image.Pt(600, 400), Transport: serve.Transport(http.HandlerFunc(
		func(w http.ResponseWriter, _ *http.Request) { _ = demo.WriteHTML(w, e) },
	))}, nil))(t)
	testenv.OK(t, page.Load(t.Context(), "http://demo.localhost/"))
	for _, want := range []string{
		"Step 1 of 3: click 20 10", `Step 2 of 3: type "ada"`, `Step 3 of 3: fill 2 "REDACTED\n" (the secret Key)`, "Terminated with the reward 1. " + e.Steps[2].Reason,
	} {
		testenv.Equal(t, want, testenv.Must(browser.Evaluate[string](t.Context(), page, "document.getElementById('caption').textContent")))
		testenv.OK(t, page.Perform(t.Context(), wob.PressKey("<ArrowRight>")))
	}
}
