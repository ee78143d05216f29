// Package blind checks that an example's model sees no label and no later turn.
package blind

import (
	"encoding/json"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/dialogkit/dialogkit/internal/file/textio"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
)

type sgdDialog struct {
	ID    string `json:"dialogue_id"`
	Turns []struct {
		Speaker   string                       `json:"speaker"`
		Utterance string                       `json:"utterance"`
		Frames    []map[string]json.RawMessage `json:"frames"`
	} `json:"turns"`
}

// Check trains a program on some SGD dialogs, and wants the same lines for others once they are
// cut short and stripped: of all the user's labels, or for a model of the next turn, of that turn.
func Check(t *testing.T, run func(args ...string), ofNextTurn bool, args ...string) {
	t.Helper()
	const kept = 8 // turns; the last is the system's
	var dialogs []sgdDialog
	testenv.OK(t, json.Unmarshal(testenv.Must(textio.ReadAll(testenv.Open(t, testenv.Data(t, "sgd/train/dialogues_001.json.gz")), 1<<30)), &dialogs))
	file := func(dialogs []sgdDialog) string {
		return testenv.Write(t, "d.json", string(testenv.Must(json.Marshal(dialogs))))
	}
	model, out := filepath.Join(t.TempDir(), "model"), filepath.Join(t.TempDir(), "out")
	args = slices.Concat(args, []string{"-format", "sgd", "-ontology", testenv.Data(t, "sgd/train/schema.json.gz")})
	run(slices.Concat(args, []string{"-train", file(dialogs[:15]), "-save", model})...)
	lines := func(dialogs []sgdDialog) []string {
		run(slices.Concat(args, []string{"-load", model, "-test", file(dialogs), "-out", out})...)
		return testenv.Lines(t, out)
	}
	test := dialogs[15:25]
	whole := lines(test)
	for i := range test {
		test[i].Turns = test[i].Turns[:kept]
		for k, turn := range test[i].Turns {
			if k == kept-1 || !ofNextTurn && turn.Speaker == "USER" {
				turn.Frames[0] = map[string]json.RawMessage{"service": turn.Frames[0]["service"]}
			}
		}
		test[i].Turns[kept-1].Utterance = ""
	}
	stripped := lines(test)
	testenv.Equal(t, len(test)*kept/2, len(stripped))
	for _, line := range stripped {
		if !slices.Contains(whole, line) {
			t.Errorf("only the stripped dialogs give %s", line)
		}
	}
	if !strings.Contains(strings.Join(stripped, ""), "/city") {
		t.Error("the model found no city, so the check says nothing")
	}
}
