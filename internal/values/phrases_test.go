package values_test

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/dialogkit/dialogkit/internal/lang"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/internal/values"
)

// take returns what a bot that asked for a kind of value takes: the one sure reading, or "ask".
// Vague values count only if there are no others.
func take(found []values.Value, kind values.Kind) string {
	found = slices.DeleteFunc(found, func(v values.Value) bool { return v.Kind != kind })
	if slices.ContainsFunc(found, func(v values.Value) bool { return !v.Vague }) {
		found = slices.DeleteFunc(found, func(v values.Value) bool { return v.Vague })
	}
	taken := "ask"
	for i, v := range found {
		if v.Doubtful || len(v.Readings) == 0 || i > 0 && joined(v.Readings[:1]) != taken {
			return "ask"
		}
		taken = joined(v.Readings[:1])
	}
	return taken
}

type answer struct {
	kind       values.Kind
	text, want string
}

func readAnswers(t testing.TB, tag string) []answer {
	t.Helper()
	data, err := os.ReadFile("testdata/" + tag + ".txt")
	if err != nil {
		t.Fatal(err)
	}
	kinds := map[string]values.Kind{"number": values.Number, "date": values.Date, "time": values.Time}
	var answers []answer
	for line := range strings.Lines(string(data)) {
		if strings.HasPrefix(line, "#") {
			continue
		}
		fields := strings.Split(strings.TrimSpace(line), " | ")
		kind, known := kinds[fields[0]]
		if !known || len(fields) != 3 {
			t.Fatalf("%s.txt: cannot read %q", tag, line)
		}
		answers = append(answers, answer{kind, fields[1], fields[2]})
	}
	return answers
}

func TestAnswers(t *testing.T) {
	for _, tag := range lang.Tags() {
		t.Run(tag, func(t *testing.T) {
			for _, a := range readAnswers(t, tag) {
				found := find(finders()[tag], a.text, wednesday())
				all := describe(a.text, found)
				if got := take(found, a.kind); got != a.want {
					t.Errorf("%s: took %s, want %s (%s)", a.text, got, a.want, all)
				}
			}
		})
	}
}

func TestTheManualsExamples(t *testing.T) {
	page := testenv.Must(os.ReadFile("../../docs/values.md"))
	rows := regexp.MustCompile("(?m)^\\|[ \\w]*\\| `(.+)` \\| (.+) \\|$").FindAllStringSubmatch(string(page), -1)
	if len(rows) == 0 {
		t.Fatal("the page has no examples")
	}
	for _, row := range rows {
		text, want := row[1], row[1]+"="+strings.ReplaceAll(row[2], ", ", "")
		readsIt := func(tag string) bool {
			first, _, _ := strings.Cut(strings.TrimPrefix(describe(text, find(finders()[tag], text, wednesday())), text), " ")
			return text+first == want
		}
		if !slices.ContainsFunc(lang.Tags(), readsIt) {
			t.Errorf("no language reads %s", want)
		}
	}
}
