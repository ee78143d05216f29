package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/dialogkit/dialogkit/examples/internal/clitest"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/ontology"
)

type doneTask struct {
	Intent string
	Values map[string]any
}

// talk types turns that slashes divide, and returns the ledger.
func talk(t *testing.T, turns string, args ...string) (ledger []doneTask) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "ledger")
	clitest.Output(t, program(strings.NewReader(strings.ReplaceAll(turns, " / ", "\n"))), append(args, "-ledger", path)...)
	for line := range strings.Lines(string(testenv.Must(os.ReadFile(path)))) {
		var task doneTask
		testenv.OK(t, json.Unmarshal([]byte(line), &task))
		ledger = append(ledger, task)
	}
	return ledger
}

func TestTheLedgerHasWhatTheShopsHandlersGot(t *testing.T) {
	lines := []any{map[string]any{"quantity": 2.0, "size": "large", "product": "pepperoni"}}
	testenv.Equal(t, []doneTask{{"order", map[string]any{"items": lines, "delivery": "pickup"}}},
		talk(t, "two large pepperoni / pickup / yes / yes", "-domain", "pizza"))
	testenv.Equal(t, []doneTask{{"transfer", map[string]any{"amount": "50.00 USD", "payee": "Priya"}}},
		talk(t, "send 50 to Priya / 4821 / yes", "-domain", "bank"))
	testenv.Equal(t, nil, talk(t, "send 50 to Priya / 1111 / yes", "-domain", "bank"))
}

func TestSecretsAndTheirSlipsAreNeitherSaidNorLogged(t *testing.T) {
	var output strings.Builder
	turns := "send 2000 to Tom\n48213\nmy pin is 4821\n13579\nthe code is 135790\nyes\n"
	testenv.OK(t, program(strings.NewReader(turns))(t.Context(), []string{"-domain", "bank", "-trace", "-explain"}, &output, &output))
	if text := output.String(); !strings.Contains(text, "I have sent") || strings.Contains(text, "4821") || strings.Contains(text, "13579") {
		t.Error(text)
	}
}

func TestTheManualsDomainsLoad(t *testing.T) {
	page := string(testenv.Must(os.ReadFile("../../docs/tasks.md")))
	var names []string
	for _, block := range strings.Split(page, "```yaml\n")[1:] {
		file, _, _ := strings.Cut(block, "```")
		names = append(names, testenv.Must(ontology.Read(strings.NewReader(file), nil))[0].Name())
	}
	testenv.Equal(t, []string{"pizza", "bank"}, names)
}
