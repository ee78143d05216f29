package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/dialogkit/dialogkit/examples/internal/clitest"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
)

func TestTheDemoRunsEveryTask(t *testing.T) {
	var demo struct {
		Note    string
		Results []demoRow
	}
	testenv.OK(t, json.Unmarshal([]byte(clitest.Output(t, run, "-json")), &demo))
	systems := map[string]bool{}
	for _, row := range demo.Results {
		systems[row.System] = true
	}
	testenv.Equal(t, 11, len(systems))
	testenv.Equal(t, true, strings.Contains(demo.Note, "model-written"))
}

// workspace returns a folder with a copy of the corpus, and a function that completes a command for it.
func workspace(t *testing.T) (string, func(...string) []string) {
	dir := t.TempDir()
	testenv.OK(t, os.CopyFS(dir, os.DirFS("mini")))
	return dir, func(args ...string) []string {
		return append([]string{args[0], "-dataset", "mini_dev", "-dataroot", filepath.Join(dir, "data"),
			"-ontology", filepath.Join(dir, "config", "ontology.json"), "-trackfile", filepath.Join(dir, "out.json")}, args[1:]...)
	}
}

func TestFromBaselineToReport(t *testing.T) {
	dir, command := workspace(t)
	scores := filepath.Join(dir, "scores.csv")
	clitest.Output(t, run, command("baseline", "--method", "1")...)
	testenv.Equal(t, true, strings.Contains(clitest.Output(t, run, command("check")...), "no errors"))
	clitest.Output(t, run, command("score", "--scorefile", scores)...)
	testenv.Equal(t, true, strings.Contains(clitest.Output(t, run, "report", "--scorefile", scores), "slot_value.fscore"))

	clitest.Fails(t, run, 1, "stands where the output has", command("score", "-dataset", "mini_train")...)
	clitest.Fails(t, run, 2, "score", command("scor")...)
	clitest.Fails(t, run, 2, "-role is missing", command("check", "-task", "slu")...)
}

// The official baseline gives no frame there, and so fails the official checker.
func TestBaselineIsValidUnderAnUnknownTopic(t *testing.T) {
	dir, command := workspace(t)
	log := filepath.Join(dir, "data", "201", "log.json")
	renamed := strings.ReplaceAll(string(testenv.Must(os.ReadFile(log))), `"SHOPPING"`, `"ITINERARY"`)
	testenv.OK(t, os.WriteFile(log, []byte(renamed), 0o600))
	clitest.Output(t, run, command("baseline")...)
	testenv.Equal(t, true, strings.Contains(clitest.Output(t, run, command("check")...), "no errors"))
	clitest.Output(t, run, command("baseline", "-reference")...)
	clitest.Fails(t, run, 1, "lacks its frame_label", command("score")...)
}

func TestConvertedFilesGiveTheSameOutput(t *testing.T) {
	dir, command := workspace(t)
	pilot := []string{"-task", "sap", "-role", "GUIDE", "-modelfile", filepath.Join(dir, "model")}
	clitest.Output(t, run, command(append([]string{"train", "-dataset", "mini_train"}, pilot...)...)...)
	score := func() string {
		clitest.Output(t, run, command(append([]string{"run"}, pilot...)...)...)
		return clitest.Output(t, run, command(append([]string{"score"}, pilot...)...)...)
	}
	want := score()
	clitest.Output(t, run, command("convert", "-task", "sap")...)
	for _, log := range testenv.Must(filepath.Glob(filepath.Join(dir, "data", "*", "log.json"))) {
		testenv.OK(t, os.Remove(log))
	}
	testenv.Equal(t, want, score())
}
