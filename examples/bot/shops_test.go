package main

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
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

// String is the intent, any lines, and the other values in the order of their names.
func (d doneTask) String() string {
	parts := []string{d.Intent}
	lines, _ := d.Values["items"].([]any)
	for _, line := range lines {
		item, _ := line.(map[string]any)
		parts = append(parts, fmt.Sprint(item["quantity"], " ", item["size"], " ", item["product"]))
	}
	for _, name := range slices.Sorted(maps.Keys(d.Values)) {
		if name != "items" {
			parts = append(parts, fmt.Sprint(d.Values[name]))
		}
	}
	return strings.Join(parts, ", ")
}

// talk types turns that slashes divide, and returns the replies and the ledger.
func talk(t *testing.T, turns string, args ...string) (replies string, ledger []doneTask) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "ledger")
	replies = clitest.Output(t, program(strings.NewReader(strings.ReplaceAll(turns, " / ", "\n"))), append(args, "-ledger", path)...)
	for line := range strings.Lines(string(testenv.Must(os.ReadFile(path)))) {
		var task doneTask
		testenv.OK(t, json.Unmarshal([]byte(line), &task))
		ledger = append(ledger, task)
	}
	return replies, ledger
}

// TestShops plays testdata/*.txt. A line has the user's turns, and after "=>" the tasks that the ledger must have.
func TestShops(t *testing.T) {
	for _, domain := range []string{"pizza", "bank"} {
		for i, line := range testenv.Lines(t, filepath.Join("testdata", domain+".txt")) {
			if line == "" || strings.HasPrefix(line, "#") {
				continue
			}
			t.Run(fmt.Sprintf("%s:%d", domain, i+1), func(t *testing.T) {
				turns, want, _ := strings.Cut(line, " => ")
				replies, ledger := talk(t, turns, "-domain", domain, "-today", "2027-03-15")
				got := "nothing"
				if ledger != nil {
					var tasks []string
					for _, task := range ledger {
						tasks = append(tasks, task.String())
					}
					got = strings.Join(tasks, "; ")
				}
				if got != want {
					t.Errorf("%s\n%sdid  %s\nwant %s", turns, replies, got, want)
				}
			})
		}
	}
}

func TestShopsSayWhatMatters(t *testing.T) {
	for _, c := range []struct{ domain, turns, want string }{
		{"pizza", "two large pepperoni to 12 Mill Lane / how much is that?", "That comes to $29.00"},
		{"pizza", "a large pepperoni with mushrooms", "did not follow all"},
		{"pizza", "when do you close", "11 pm"},
		{"pizza", "a small cola for pickup / yes / cancel my order", "can't help"},
		{"bank", "someone sent 400 to Tom, it wasn't me", "can't help"},
		{"bank", "sign out", "start over"},
		{"bank", "sign in / 4821", "taken care of"},
		{"bank", "send 50 to Priya and Tom", "more than one payee"},
		{"bank", "balance / 1111 / 2222 / 3333", "passing you to a person"},
		{"bank", "send 2000 to Tom / 4821 / 111111 / 222222 / 333333", "passing you to a person"},
	} {
		if replies, _ := talk(t, c.turns, "-domain", c.domain); !strings.Contains(replies, c.want) {
			t.Errorf("%s\n%swant %q", c.turns, replies, c.want)
		}
	}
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
