package main

import (
	"image/gif"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/dialogkit/dialogkit/examples/internal/clitest"
	"github.com/dialogkit/dialogkit/internal/stream"
	"github.com/dialogkit/dialogkit/internal/testkit/browsertest"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/wob/demo"
)

func TestPlaysDrawsAndRecords(t *testing.T) {
	browsertest.Need(t)
	folder := t.TempDir()
	film := filepath.Join(folder, "episode.gif")
	out := clitest.Output(t, run, "-task", "drag-token,type-word", "-episodes", "2", "-json", "-reward", "binary", "-gif", film, "-record", folder)
	if !strings.HasPrefix(out, `{"episodes":4,"steps":10,"success":1,"reward":1,`) {
		t.Error(out)
	}
	testenv.Equal(t, 13, len(testenv.Must(gif.DecodeAll(testenv.Open(t, film))).Image))
	testenv.Equal(t, 4, len(testenv.Must(stream.Collect(demo.All(os.DirFS(folder), nil)))))
}

func TestWorkersChangeNothing(t *testing.T) {
	browsertest.Need(t)
	args := []string{"-task", "press-named,tick-boxes", "-agent", "random", "-episodes", "3", "-workers"}
	testenv.Equal(t, clitest.Output(t, run, append(args, "1")...), clitest.Output(t, run, append(args, "3")...))
	testenv.Equal(t, `{"task":"press-button","seed":3,"utterance":"Press the button.","fields":[],"dom_elements":3}`+"\n",
		clitest.Output(t, run, "-task", "press-button", "-seed", "3", "-resets"))
}

func TestBadUse(t *testing.T) {
	clitest.Fails(t, run, 2, `did you mean "type-word"`, "-task", "type-wrd")
	clitest.Fails(t, run, 2, "unknown agent", "-agent", "clever")
	clitest.Fails(t, run, 1, "has no task", "-pages", t.TempDir())
	clitest.Fails(t, run, 1, "apt-get install chromium-headless-shell", "-browser", "/no/browser")
}
