package formwob_test

import (
	"strings"
	"testing"

	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/wob"
	"github.com/dialogkit/dialogkit/wob/formwob/flights"
	"github.com/dialogkit/dialogkit/wob/har"
	"github.com/dialogkit/dialogkit/wob/web"
)

// BenchmarkReplay times a reset, and a click that loads nothing, on the autocomplete layout.
func BenchmarkReplay(b *testing.B) {
	archive := testenv.Must(har.ReadFile("testdata/playwright.har", nil))
	task := testenv.Must(flights.Tasks(strings.TrimSuffix(archive.Entries[0].URL, "/autocomplete/")))[1]
	opts := web.Options{Mode: web.Replay, Archive: archive, MaxSteps: 1 << 30}
	b.Run("reset", func(b *testing.B) {
		for env := open(b, task, opts); b.Loop(); {
			testenv.Must(env.Reset(b.Context(), 0))
		}
	})
	for _, name := range []string{"step", "step/screenshot"} {
		b.Run(name, func(b *testing.B) {
			opts.Screenshots = name != "step"
			env := open(b, task, opts)
			testenv.Must(env.Reset(b.Context(), 0))
			for i := 0; b.Loop(); i++ {
				testenv.Must(env.Step(b.Context(), wob.Click(wob.Point{X: float64(300 + i%25), Y: 540})))
			}
		})
	}
}
