package cli

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
)

func TestLongWorkShowsProgressInAPipe(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var out strings.Builder
		Progress{lines: newProgressLines(&out, "short")}.Close()
		p := Progress{lines: newProgressLines(&out, "training")}
		time.Sleep(5 * time.Second)
		p.Set(2, 8)
		time.Sleep(10 * time.Second)
		p.Close()
		time.Sleep(time.Minute)
		testenv.Equal(t, "training: 3s\ntraining: 2 of 8 in 13s\n", out.String())
	})
}
