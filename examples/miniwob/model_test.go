package main

import (
	"image"
	"path/filepath"
	"strings"
	"testing"

	"github.com/dialogkit/dialogkit/examples/internal/clitest"
	"github.com/dialogkit/dialogkit/internal/file/atomicfile"
	"github.com/dialogkit/dialogkit/internal/testkit/browsertest"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/wob/agent"
	"github.com/dialogkit/dialogkit/wob/demo"
	"github.com/dialogkit/dialogkit/wob/miniwob"
)

func TestPlaysASavedModel(t *testing.T) {
	clitest.Fails(t, run, 1, "not a dialogkit model", "-agent", testenv.Write(t, "notes.txt", "hello"))
	browsertest.Need(t)
	env := browsertest.Keep(miniwob.New(t.Context(), "press-button", &miniwob.Options{Screenshots: true}))(t)
	model, file := testenv.Must(agent.New(agent.LocalCNN, image.Pt(160, 210), 0)), filepath.Join(t.TempDir(), "press.model")
	testenv.OK(t, agent.Clone(t.Context(), model, func(yield func(demo.Episode, error) bool) {
		yield(demo.Record(t.Context(), env, testenv.Must(miniwob.Solver("press-button")), 7))
	}, &agent.CloneOptions{Updates: 8}))
	testenv.OK(t, atomicfile.Write(file, model.Save))
	if out := clitest.Output(t, run, "-task", "press-button", "-agent", file, "-episodes", "2", "-workers", "1", "-json"); !strings.HasPrefix(out, `{"episodes":2,"steps":2,"success":1,`) {
		t.Error(out)
	}
}
