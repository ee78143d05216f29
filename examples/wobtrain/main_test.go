package main

import (
	"context"
	"encoding/json"
	"fmt"
	"image/png"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp/cmpopts"
	"gonum.org/v1/plot/plotter"

	"github.com/dialogkit/dialogkit/examples/internal/clitest"
	"github.com/dialogkit/dialogkit/internal/stream"
	"github.com/dialogkit/dialogkit/internal/testkit/browsertest"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/wob"
	"github.com/dialogkit/dialogkit/wob/agent"
	"github.com/dialogkit/dialogkit/wob/demo"
)

var small = []string{"-workers", "1", "-episodes", "2", "-max-steps", "2"}

func TestTrainsSavesAndResumes(t *testing.T) {
	browsertest.Need(t)
	folder := t.TempDir()
	out, curves := filepath.Join(folder, "m.model"), filepath.Join(folder, "m.png")
	args := append([]string{"-demos", "2", "-updates", "10", "-out", out, "-curves", curves, "-resume", "-json"}, small...)
	var report struct {
		Success float64
		stages
	}
	testenv.OK(t, json.Unmarshal([]byte(clitest.Output(t, run, append(args, "-steps", "0")...)), &report))
	if report.Cloned.Score == nil || report.Cloned.Cost.Wall == 0 || runtime.GOOS == "linux" && report.Cloned.Cost.CPU == 0 || report.Reinforced.Score != nil {
		t.Errorf("%+v", report)
	}
	cloned := testenv.Must(agent.LoadFile(out, nil)).History()
	clitest.Output(t, run, append(args, "-steps", "5", "-seed", "1")...) // a new start would clone otherwise with this seed
	resumed := testenv.Must(agent.LoadFile(out, nil)).History()
	testenv.Equal(t, cloned.Losses, resumed.Losses)
	testenv.Equal(t, []int{10, 0, 5}, []int{len(cloned.Losses), cloned.Steps, resumed.Steps})
	if size := testenv.Must(png.DecodeConfig(testenv.Open(t, curves))); size.Width < 2*size.Height {
		t.Errorf("the picture, of %dx%d, lacks a curve", size.Width, size.Height)
	}
	clitest.Fails(t, run, 1, "holds a local model", append(args, "-model", "global")...)
}

// interrupter cancels a run when it announces the second network.
type interrupter context.CancelFunc

func (cancel interrupter) Write(note []byte) (int, error) {
	if strings.Contains(string(note), "global") {
		cancel()
	}
	return len(note), nil
}

func TestTableGoesOnWhereItStopped(t *testing.T) {
	browsertest.Need(t)
	folder := t.TempDir()
	args := append([]string{"-table", folder, "-task", "press-button", "-demos", "0", "-steps", "3"}, small...)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	testenv.WantError(t, run(ctx, args, io.Discard, interrupter(cancel)), "canceled")
	local := filepath.Join(folder, "press-button-0-3-local.model")
	testenv.OK(t, os.Remove(local))
	if half := clitest.Output(t, run, append(args, "-model", "local", "-browser", "/no/browser")...); strings.Count(half, "| - ") != 4 {
		t.Errorf("expected the results of the first network alone:\n%s", half)
	}
	table := clitest.Output(t, run, args...)
	if _, err := os.Stat(local); err == nil || !strings.Contains(table, "| press-button | 0 | 3 | ") || strings.Count(table, "| - ") != 2 {
		t.Errorf("the first network was trained again, or the table is wrong:\n%s", table)
	}
	testenv.Equal(t, table, clitest.Output(t, run, append(args, "-browser", "/no/browser")...))
	clitest.Fails(t, run, 1, "other flags", append(args, "-seed", "1")...)
}

func TestARowOfVersion1StillPrints(t *testing.T) {
	folder := filepath.Dir(testenv.Write(t, "type-word-2-2000.row", string(testenv.Must(os.ReadFile("testdata/v1.row")))))
	table := clitest.Output(t, run, "-table", folder, "-task", "type-word", "-demos", "2", "-browser", "/no/browser")
	testenv.Equal(t, "| type-word | 2 | 2000 | 0.0 (0-2) | 20.5 (15-27) | 100.0 (98-100) | 2.0 (1-5) | 0.0 (0-2) | 81 / 41 | 17 / 21 |",
		strings.Split(table, "\n")[2])
}

func TestRecordedDemonstrations(t *testing.T) {
	var notes strings.Builder
	l := lab{config: config{recipe: recipe{Task: "a", Demos: 5}, protocol: protocol{Episodes: 10, MaxSteps: 1}, from: t.TempDir(), stderr: &notes}}
	record := func(task string, seed uint64, reward float64) {
		testenv.OK(t, demo.SaveIn(l.from, demo.Episode{Task: task, Seed: seed, Steps: []demo.Step{{}, {Outcome: wob.Outcome{RawReward: reward, Terminated: true}}}}))
	}
	record("a", 10, 1)
	record("a", 11, -1)
	record("b", 12, 1)
	testenv.Equal(t, 1, len(testenv.Must(stream.Collect(l.demonstrations(t.Context())))))
	testenv.Equal(t, "a: cloning 1 demonstrations; left out 1 that failed and 1 of other tasks\n"+
		"a: a demonstration takes 2 steps, but -max-steps gives the model 1\n", notes.String())
	record("a", 9, 1)
	_, err := stream.Collect(l.demonstrations(t.Context()))
	testenv.WantError(t, err, "seed 9", "-test-seed")
}

// human writes a demonstration of press-named as MiniWoB++ would have, with no name of a task.
func human(t *testing.T, path string, target int) {
	var buttons []string
	for i, word := range []string{"elm", "oak"} {
		buttons = append(buttons, fmt.Sprintf(`{"tag": "BUTTON", "ref": %d, "text": %q, "recordingTarget": %t, "children": []}`, i+2, word, i == target))
	}
	text := fmt.Sprintf(`{"utterance": "Press.", "fields": {"target": %q}, "reward": 1, "states": [{"action": {"type": "mousedown", "timing": 1},
		"dom": {"tag": "BODY", "ref": 1, "children": [%s]}}]}`, []string{"elm", "oak"}[target], strings.Join(buttons, ","))
	testenv.OK(t, os.MkdirAll(filepath.Dir(path), 0o777))
	testenv.OK(t, os.WriteFile(path, []byte(text), 0o666))
}

func TestClonesPeople(t *testing.T) {
	browsertest.Need(t)
	demos := t.TempDir()
	human(t, filepath.Join(demos, "one", "press-named", "a.json"), 0)
	human(t, filepath.Join(demos, "two", "press-named", "b.json"), 1)
	few := []string{"-workers", "1", "-episodes", "5", "-max-steps", "1", "-steps", "8"}
	out := clitest.Output(t, run, append(few, "-json", "-from", filepath.Join(demos, "one", "press-named"))...)
	if !strings.Contains(out, `"model":"elements"`) || !strings.Contains(out, `"demonstrations":1`) {
		t.Error(out)
	}
	args := append([]string{"-table", t.TempDir(), "-from", demos}, few...)
	table := clitest.Output(t, run, args...)
	if !strings.Contains(table, "| press-named | 2 | ") || !strings.HasSuffix(table, "| 100.0 | 100.0 |\n") {
		t.Error(table)
	}
	testenv.Equal(t, table, clitest.Output(t, run, append(args, "-browser", "/no/browser")...))
	clitest.Fails(t, run, 1, `use the model "elements"`, append(few, "-from", demos, "-model", "local")...)
}

func TestWilsonsInterval(t *testing.T) {
	testenv.Equal(t, []score{{0, 0, 0.0188}, {0.5, 0.4038, 0.5962}, {1, 0.9812, 1}},
		[]score{newScore(0, 200), newScore(50, 100), newScore(200, 200)}, cmpopts.EquateApprox(0, 1e-4))
	testenv.Equal(t, 0.0, newScore(0, 1).Low)
}

func TestCurvesAverageEvenStretches(t *testing.T) {
	testenv.Equal(t, plotter.XYs{{X: 2, Y: 50}, {X: 9, Y: 100}}, averaged(plotter.XYs{{X: 1}, {X: 3, Y: 100}, {X: 9, Y: 100}}, 3))
}

func TestBadUse(t *testing.T) {
	clitest.Fails(t, run, 2, `did you mean "type-word"`, "-task", "type-wrd")
	clitest.Fails(t, run, 2, `did you mean "global"`, "-model", "globl")
	clitest.Fails(t, run, 2, "-demos is 0 and -steps 0", "-demos", "0", "-steps", "0")
	clitest.Fails(t, run, 2, "-resume needs -out", "-resume")
	clitest.Fails(t, run, 2, "those of training", "-test-seed", "4294967290")
	clitest.Fails(t, run, 2, "-out has no use", "-table", t.TempDir(), "-out", "m")
	clitest.Fails(t, run, 1, "no-folder", "-out", filepath.Join(t.TempDir(), "no-folder", "m"))
	clitest.Fails(t, run, 1, "no-folder", "-from", "no-folder")
	older := testenv.Write(t, "older.model", "precious")
	clitest.Fails(t, run, 1, "apt-get install chromium-headless-shell", "-browser", "/no/browser", "-out", older)
	testenv.Equal(t, "precious", string(testenv.Must(os.ReadFile(older))))
}
