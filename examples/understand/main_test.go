package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/dialogkit/dialogkit/examples/internal/clitest"
	"github.com/dialogkit/dialogkit/internal/testkit/blind"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
)

func TestDemoBeatsItsBaseline(t *testing.T) {
	var r result
	testenv.OK(t, json.Unmarshal([]byte(clitest.Output(t, run, "-json")), &r))
	if r.Labelled != 6 || r.Model.Acts.F1 < r.Baseline.Acts.F1+0.2 {
		t.Errorf("the model has %+v, and the baseline %+v", r.Model.Acts, r.Baseline.Acts)
	}
}

func TestSNIPSTagsWithoutLabels(t *testing.T) {
	train, dir := t.TempDir(), t.TempDir()
	for name, line := range map[string]string{"seq.in": "play blue moon now\n", "seq.out": "O B-song I-song O\n", "label": "Play\n"} {
		testenv.OK(t, os.WriteFile(filepath.Join(train, name), []byte(strings.Repeat(line, 10)), 0o600))
	}
	model, out := filepath.Join(dir, "model"), filepath.Join(dir, "out")
	clitest.Output(t, run, "-format", "snips", "-train", train, "-save", model)
	clitest.Output(t, run, "-format", "snips", "-load", model, "-test", testenv.Write(t, "seq.in", "play  blue-moon now \n"), "-out", out)
	testenv.Equal(t, []string{`{"intent":"Play","tags":["O","B-song","O"]}`}, testenv.Lines(t, out))
}

func TestModelsSeeNoLabelAndNoLaterTurn(t *testing.T) {
	blind.Check(t, func(args ...string) { clitest.Output(t, run, args...) }, false)
	blind.Check(t, func(args ...string) { clitest.Output(t, run, args...) }, true, "-next")
}

func TestFaults(t *testing.T) {
	clitest.Fails(t, run, 2, "snips", "-format", "snip")
	clitest.Fails(t, run, 2, "-train or -load", "-test", "x")
	clitest.Fails(t, run, 1, "seq.in", "-format", "snips", "-train", t.TempDir(), "-test", "x")
}
