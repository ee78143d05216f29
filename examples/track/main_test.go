package main

import (
	"encoding/json"
	"path/filepath"
	"strings"
	"testing"

	"github.com/dialogkit/dialogkit/examples/internal/clitest"
	"github.com/dialogkit/dialogkit/internal/testkit/blind"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/internal/testkit/tinybert"
	"github.com/dialogkit/dialogkit/track"
)

const teaOntology = `{"requestable":["hours"],"informable":{"tea":["green","black"],"pot":["small","big"]}}`

func TestSavedModelScoresTheSame(t *testing.T) {
	model := filepath.Join(t.TempDir(), "model")
	trained := clitest.Output(t, run, "-save", model, "-json")
	testenv.Equal(t, trained, clitest.Output(t, run, "-load", model, "-json"))
	var e track.Evaluation
	testenv.OK(t, json.Unmarshal([]byte(trained), &e))
	if e.Scored != 12 || e.Goals.Joint.Value < 0.6 {
		t.Errorf("the result is %s", trained)
	}
	clitest.Fails(t, run, 1, "another domain", "-load", model, "-ontology", testenv.Write(t, "tea.json", teaOntology), "-test", "unread")
}

func TestPredictionsOfUnlabelledDialogs(t *testing.T) {
	out := filepath.Join(t.TempDir(), "out.jsonl")
	clitest.Output(t, run, "-format", "woz", "-tracker", "exact", "-ontology", testenv.Write(t, "tea.json", teaOntology), "-out", out, "-test",
		testenv.Write(t, "test.json", `[{"dialogue_idx":6,"dialogue":[{"transcript":"hi"},{"system_acts":["pot"],"transcript":"Any. Green tea. Your hours?"}]}]`))
	testenv.Equal(t, []string{
		`{"dialog":"6","turn":0,"state":{},"requested":[]}`,
		`{"dialog":"6","turn":1,"state":{"pot":"dontcare","tea":["green"]},"requested":["hours"]}`,
	}, testenv.Lines(t, out))
}

func TestReportKeepsTextAsText(t *testing.T) {
	report := filepath.Join(t.TempDir(), "report.html")
	clitest.Output(t, run, "-format", "woz", "-tracker", "exact", "-ontology", testenv.Write(t, "tea.json", teaOntology), "-html", report, "-test",
		testenv.Write(t, "test.json", `[{"dialogue_idx":6,"dialogue":[{"transcript":"<script>black","turn_label":[["tea","green"]]}]}]`))
	if page := strings.Join(testenv.Lines(t, report), "\n"); !strings.Contains(page, "&lt;script&gt;black") || !strings.Contains(page, "green") {
		t.Errorf("the report lacks the escaped wrong turn:\n%s", page)
	}
}

func TestFoldsScoreEveryDialog(t *testing.T) {
	var e track.Evaluation
	testenv.OK(t, json.Unmarshal([]byte(clitest.Output(t, run, "-folds", "3", "-json")), &e))
	testenv.Equal(t, 12, e.Dialogs)
}

func TestFaults(t *testing.T) {
	tea := testenv.Write(t, "tea.json", teaOntology)
	clitest.Fails(t, run, 2, `"fuzzy"`, "-tracker", "fuzy")
	clitest.Fails(t, run, 2, "-train or -load", "-ontology", tea, "-test", tea)
	clitest.Fails(t, run, 1, "absent.json", "-tracker", "exact", "-ontology", tea, "-test", "absent.json")
	clitest.Fails(t, run, 1, "tea.json: line 1", "-tracker", "exact", "-ontology", tea, "-test", tea)
}

func TestTrackerSeesNoLabelAndNoLaterTurn(t *testing.T) {
	blind.Check(t, func(args ...string) { clitest.Output(t, run, args...) }, false)
}

func TestPredictionsAreInTheTestsLanguage(t *testing.T) {
	out := filepath.Join(t.TempDir(), "out.jsonl")
	german := testenv.Write(t, "de.json", `{"requestable":["zeiten"],"informable":{"tee":["grün","schwarz"],"kanne":["klein","groß"]}}`)
	for labels, want := range map[string]string{
		``: `{"kanne":["groß"],"tee":["grün"]},"requested":["zeiten"]}`, `,"turn_label":[["tea","green"]]`: `{"pot":["big"],"tea":["green"]},"requested":["hours"]}`,
	} {
		clitest.Output(t, run, "-format", "woz", "-tracker", "fuzzy", "-ontology", testenv.Write(t, "tea.json", teaOntology), "-test-ontology", german, "-out", out, "-test",
			testenv.Write(t, "test.json", `[{"dialogue_idx":6,"dialogue":[{"transcript":"Grüner Tee, groß. Ihre Zeiten?"`+labels+`}]}]`))
		testenv.Equal(t, []string{`{"dialog":"6","turn":0,"state":` + want}, testenv.Lines(t, out))
	}
}

func TestReportShowsAnErrorOnceWhereItBegan(t *testing.T) {
	report := filepath.Join(t.TempDir(), "report.html")
	clitest.Output(t, run, "-format", "woz", "-tracker", "exact", "-ontology", testenv.Write(t, "tea.json", teaOntology), "-html", report, "-test",
		testenv.Write(t, "test.json", `[{"dialogue_idx":6,"dialogue":[{"transcript":"black","turn_label":[["tea","green"]]},
			{"transcript":"well","turn_label":[]},{"transcript":"so","turn_label":[["pot","big"]]}]}]`))
	page := strings.Join(testenv.Lines(t, report), "\n")
	for part, want := range map[string]int{
		`class="mistake" data-slot="tea"`: 1, "for 3 turns": 1, `class="mistake" data-slot="pot"`: 1, `<option value="pot">pot (1)`: 1, "request accuracy": 0,
	} {
		if got := strings.Count(page, part); got != want {
			t.Errorf("the report has %q %d times, want %d", part, got, want)
		}
	}
}

func TestConvLabsSplits(t *testing.T) {
	data := testenv.Data(t, "convlab-woz/data.zip")
	turns := func(args ...string) int {
		var e track.Evaluation
		testenv.OK(t, json.Unmarshal([]byte(clitest.Output(t, run, append(args, "-format", "convlab", "-tracker", "exact", "-json")...)), &e))
		return e.Scored
	}
	testenv.Equal(t, []int{830, 2536}, []int{turns("-test", data), turns("-test", filepath.Dir(data), "-split", "train")})
	clitest.Fails(t, run, 1, "train, validation", "-format", "convlab", "-tracker", "exact", "-test", data, "-split", "dev")
	clitest.Fails(t, run, 2, "whole data set", "-split", "train")
}

func TestTextOnlyHidesTheSystemsActions(t *testing.T) {
	out := filepath.Join(t.TempDir(), "out.jsonl")
	args := []string{
		"-format", "woz", "-tracker", "exact", "-ontology", testenv.Write(t, "tea.json", teaOntology), "-out", out, "-test",
		testenv.Write(t, "test.json", `[{"dialogue_idx":6,"dialogue":[{"system_transcript":"Well?","system_acts":["pot"],"transcript":"Any."}]}]`),
	}
	for flag, want := range map[string]string{"-text-only=false": `{"pot":"dontcare"}`, "-text-only": `{}`} {
		clitest.Output(t, run, append(args, flag)...)
		testenv.Equal(t, []string{`{"dialog":"6","turn":0,"state":` + want + `,"requested":[]}`}, testenv.Lines(t, out))
	}
}

func TestEncoderIsNeededAgain(t *testing.T) {
	model, dir := filepath.Join(t.TempDir(), "model"), tinybert.Dir(t, tinybert.New(32, 64, 2).Files())
	trained := clitest.Output(t, run, "-encoder", dir, "-save", model, "-json")
	testenv.Equal(t, trained, clitest.Output(t, run, "-encoder", dir, "-load", model, "-json"))
	clitest.Fails(t, run, 1, "trained with the encoder", "-load", model)
	clitest.Fails(t, run, 2, "-tracker learned", "-tracker", "fuzzy", "-encoder", dir)
}

func TestNamesOfADatabase(t *testing.T) {
	dialogs := testenv.Write(t, "d.json", `[{"dialogue_idx":6,"dialogue":[{"transcript":"Oolong please","turn_label":[["tea","oolong"]]}]}]`)
	db, model := testenv.Write(t, "teas.csv", "tea,price\nOolong,3\n"), filepath.Join(t.TempDir(), "model")
	args := []string{"-format", "woz", "-train", dialogs, "-save", model}
	clitest.Output(t, run, append(args, "-db", "woz="+db)...)
	open := testenv.Write(t, "woz.yaml", "name: woz\nslots:\n  - {name: tea}\n")
	clitest.Fails(t, run, 1, "names for the slot woz/tea", "-format", "woz", "-ontology", open, "-load", model, "-test", dialogs)
	clitest.Fails(t, run, 2, "hotel=hotels.csv", append(args, "-db", db)...)
	clitest.Fails(t, run, 1, `"woz"`, append(args, "-db", "wox="+db)...)
}
