package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/dialog/corpus"
	"github.com/dialogkit/dialogkit/examples/internal/clitest"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
)

func TestEveryFormatRepeats(t *testing.T) {
	testenv.Equal(t, 3, strings.Count(clitest.Output(t, run), "## DIALOG"))
	for name, mark := range map[string]string{"simdial": `"usr_slots"`, "text": "USR(", "jsonl": `"heard"`, "sgd": `"dialogue_id"`, "rasa": "- intent:", "chat": `"role":"assistant"`} {
		args := []string{"-domain", "flight", "-lang", "zh", "-format", name, "-seed", "5"}
		got := clitest.Output(t, run, args...)
		testenv.Equal(t, got, clitest.Output(t, run, args...))
		if !strings.Contains(got, mark) || got == clitest.Output(t, run, append(args, "-db-seed", "1")...) {
			t.Errorf("%s: %.200s", name, got)
		}
	}
}

func TestOwnFiles(t *testing.T) {
	out := filepath.Join(t.TempDir(), "out.jsonl")
	args := []string{
		"-domain", testenv.Write(t, "d.yaml", "name: tea\nslots: [{name: leaf, values: [green, black]}]"), "-db", testenv.Write(t, "db.csv", "Name;Leaf\nSencha;Green\n"),
		"-complexity", testenv.Write(t, "c.json", `{"interaction": {"chat": 1}}`), "-n", "7", "-json",
	}
	var stats corpus.Stats
	testenv.OK(t, json.Unmarshal([]byte(clitest.Output(t, run, append(args, "-out", out)...)), &stats))
	testenv.Equal(t, map[dialog.Outcome]int{dialog.Succeeded: 7}, stats.Outcomes)
	testenv.Equal(t, 14, stats.Acts[dialog.User][dialog.ActChat])
	testenv.Equal(t, "Sencha", testenv.Must(dialog.Collect(corpus.ReadJSONL(testenv.Open(t, out), nil)))[6].Simulation.Searches[0].Row)

	folder := filepath.Join(t.TempDir(), "sgd")
	clitest.Output(t, run, append(args, "-format", "sgd", "-out", folder)...)
	testenv.Equal(t, 2, len(testenv.Must(os.ReadDir(folder))))
}

func TestBadFlags(t *testing.T) {
	clitest.Fails(t, run, 2, "simdial", "-format", "simdal")
	clitest.Fails(t, run, 2, "-n", "-n", "0")
	clitest.Fails(t, run, 1, `"restaurant"`, "-domain", "restaurnt")
	clitest.Fails(t, run, 1, "missing.yaml", "-complexity", "missing.yaml")
	clitest.Fails(t, run, 1, `"it"`, "-lang", "it")
	clitest.Fails(t, run, 1, "nothing to say", "-domain", testenv.Write(t, "d.yaml", "name: tea\nslots: [{name: leaf, role: requestable}]"))
}
