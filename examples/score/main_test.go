package main

import (
	"encoding/json"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/dialogkit/dialogkit/examples/internal/clitest"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
)

func scored(t *testing.T, args ...string) (o outcome[json.RawMessage]) {
	t.Helper()
	testenv.OK(t, json.Unmarshal([]byte(clitest.Output(t, run, append(args, "-json")...)), &o))
	return o
}

// The figures are those of sacreBLEU's command line.
func TestText(t *testing.T) {
	demo := scored(t)
	several := scored(t, "chrf", "-ref", "demo/reference.txt", "demo/baseline.txt", "-hyp", "demo/system.txt", "-word-order", "2")
	testenv.Equal(t, []float64{70.06206, 0.001, 84.07334}, []float64{demo.Score, demo.Comparison.P, several.Score}, cmpopts.EquateApprox(0, 1e-4))
	twice := []string{"bleu", "-ref", "demo/reference.txt", "-hyp", "demo/system.txt", "-baseline", "demo/system.txt"}
	testenv.Equal(t, 1, scored(t, twice...).Comparison.P)
	testenv.Equal(t, 1.0/1001, scored(t, append(twice, "-reference")...).Comparison.P)
	if same := clitest.Output(t, run, twice...); !strings.Contains(same, "score identically") {
		t.Errorf("identical systems are not flagged:\n%s", same)
	}
}

func TestByteOrderMark(t *testing.T) {
	args := []string{"chrf", "-hyp", testenv.Write(t, "hyp", "\uFEFFtea\r\n"), "-ref", testenv.Write(t, "ref", "tea")}
	if dropped, kept := scored(t, args...).Score, scored(t, append(args, "-reference")...).Score; dropped != 100 || kept == 100 {
		t.Errorf("chrF is %v, and %v with -reference", dropped, kept)
	}
}

func TestSavedAMFMModelsScoreTheSame(t *testing.T) {
	dir := t.TempDir()
	args := []string{"amfm", "-hyp", "demo/system.txt", "-ref", "demo/reference.txt", "-lm", filepath.Join(dir, "lm"), "-am", filepath.Join(dir, "am")}
	trained := scored(t, append(args, "-train", "demo/reference.txt")...)
	testenv.Equal(t, trained, scored(t, args...))
}

func TestSpans(t *testing.T) {
	gold := testenv.Write(t, "gold", "B-city I-city O\n\nB-day\n")
	stray := testenv.Write(t, "pred", "I-city I-city O\n\nB-day\n")
	testenv.Equal(t, 1, scored(t, "spans", "-gold", gold, "-pred", stray).Score)
	testenv.Equal(t, 2.0/3, scored(t, "spans", "-gold", gold, "-pred", stray, "-strict", "IOB2").Score)
	for content, cause := range map[string]string{"O O O\n\nMonday": "pred: line 3: invalid tag", "O O O\n\nU-day": "BILOU", "O O\n\nO": "pred: line 1", "O O O": "1 in"} {
		clitest.Fails(t, run, 1, cause, "spans", "-gold", gold, "-pred", testenv.Write(t, "pred", content))
	}
}

func TestStates(t *testing.T) {
	gold := testenv.Write(t, "gold", `[{"dialogue_idx":6,"dialogue":[{"transcript":"a","turn_label":[["tea","green"]]},{"transcript":"b","turn_label":[["pot","dontcare"]]}]}]`)
	const first, second = `{"dialog":6,"turn":0,"state":{"tea":["black"]}}` + "\n", `{"dialog":"6","turn":1,"state":{"tea":["green"],"woz/pot":"dontcare"}}` + "\n"
	args := func(predictions string) []string {
		return []string{"state", "-format", "woz", "-gold", gold, "-pred", testenv.Write(t, "pred", predictions)}
	}
	o := scored(t, append(args(second+first), "-baseline", testenv.Write(t, "old", strings.Replace(first, "black", "green", 1)+second))...)
	testenv.Equal(t, []float64{0.5, 1, 1}, []float64{o.Score, o.Comparison.Baseline.Score, float64(o.Interval.Units)})
	for predictions, cause := range map[string]string{
		first: `no state for dialog "6", turn 1`, first + second + first: "line 3", `{"dialog":6,"turn":0}`: `"state"`,
		first + second + `{"dialog":7,"turn":0,"state":{}}`: `dialog "7"`, `{"dialog":6,"turn":0,"state":{"tea":"green"}}`: "list",
	} {
		clitest.Fails(t, run, 1, cause, args(predictions)...)
	}
}

func TestFaults(t *testing.T) {
	clitest.Fails(t, run, 2, `"bleu"`, "blue")
	clitest.Fails(t, run, 2, "-ref", "bleu", "-hyp", "demo/system.txt")
	clitest.Fails(t, run, 2, "tokenizer", "bleu", "-tokenize", "ja")
	clitest.Fails(t, run, 1, "absent", "bleu", "-hyp", "absent", "-ref", "demo/system.txt")
	empty := testenv.Write(t, "empty", "")
	clitest.Fails(t, run, 1, "nothing to score", "bleu", "-hyp", empty, "-ref", empty)
	clitest.Fails(t, run, 1, "8 in demo/system.txt", "chrf", "-hyp", empty, "-ref", "demo/system.txt")
}
