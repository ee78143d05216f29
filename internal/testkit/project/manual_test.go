package project_test

import (
	"cmp"
	"errors"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/dialogkit/dialogkit/connector/pipeline/config"
	"github.com/dialogkit/dialogkit/dialog/sim"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/ontology"
	"github.com/dialogkit/dialogkit/track/simdial"
)

// Each of these pages is one whole program.
const firstBot, firstTracker = "first-bot.md", "writing-a-tracker.md"

func blocks(page, language string) []string {
	var found []string
	for _, m := range regexp.MustCompile("(?s)```"+language+"\n(.*?)```").FindAllSubmatch(testenv.Must(os.ReadFile(page)), -1) {
		found = append(found, string(m[1]))
	}
	return found
}

func TestReadmeShowsTheQuickstart(t *testing.T) {
	root := testenv.Root(t)
	source := string(testenv.Must(os.ReadFile(filepath.Join(root, "examples/quickstart/main.go"))))
	for line := range strings.Lines(blocks(filepath.Join(root, "README.md"), "go")[0]) {
		if line = strings.TrimSpace(line); !strings.Contains(source, line) {
			t.Errorf("examples/quickstart lacks the README's line %q", line)
		}
	}
}

func TestTheFirstBotWorksInAnotherModule(t *testing.T) {
	page, dir := filepath.Join(testenv.Root(t), "docs", firstBot), anotherModule(t)
	code, texts := blocks(page, "go"), blocks(page, "text")
	header := func(standard string, ours ...string) string {
		return "package main\nimport (" + standard + `; "` + module + "/" + strings.Join(ours, `"; "`+module+"/") + "\")\n"
	}
	testenv.OK(t, os.CopyFS(dir, fstest.MapFS{
		"salon.yaml":                {Data: []byte(blocks(page, "yaml")[0])},
		"openings.csv":              {Data: []byte(blocks(page, "csv")[0])},
		"conversations/booking.txt": {Data: []byte(texts[1])},
		"main.go":                   {Data: []byte(code[0])},
		"serve.go": {Data: []byte(header(`"context"; "net/http"`,
			"connector/bot", "connector/httpapi", "connector/pipeline", "connector/store/sqlite") + code[1])},
		"main_test.go": {Data: []byte(header(`"context"; "testing"; "time"`, "connector/bot", "connector/bottest/script", "ontology") + code[2])},
	}))
	testenv.Equal(t, texts[0], goTool(t, dir, "run", "."))
	testenv.WantError(t, errors.New(goTool(t, dir, "test", "-v", "-vet=off", ".")), "PASS: TestConversations/a_booking")
}

func TestTheFirstTrackerWorksInAnotherModule(t *testing.T) {
	page, dir := filepath.Join(testenv.Root(t), "docs", firstTracker), anotherModule(t)
	code := blocks(page, "go")
	onWOZ := `package main
import ("os"; "` + module + `/dialog"; "` + module + `/dialog/corpus"; "` + module + `/ontology")
func _() {
` + code[2] + "_, _ = domain, dialogs\n}\n"
	testenv.OK(t, os.CopyFS(dir, fstest.MapFS{
		"keywords.go": {Data: []byte(code[0])},
		"main.go":     {Data: []byte(code[1])},
		"woz.go":      {Data: []byte(onWOZ)},
	}))
	testenv.Equal(t, blocks(page, "text")[0], goTool(t, dir, "run", "."))
}

func TestManualsFilesLoad(t *testing.T) {
	file := func(page string) io.Reader {
		return strings.NewReader(blocks(filepath.Join(testenv.Root(t), "docs", page), "yaml")[0])
	}
	for _, page := range []string{"domains.md", "generation.md"} {
		for _, block := range blocks(filepath.Join(testenv.Root(t), "docs", page), "yaml") {
			d := testenv.Must(ontology.Read(strings.NewReader(block), nil))[0]
			testenv.Must(testenv.Must(simdial.New(t.Context(), d, nil)).Dialog(t.Context(), 0))
		}
	}
	testenv.OK(t, new(config.Registry).Read(file("agent.md"), nil))
	mix := testenv.Must(sim.ReadComplexity(file("simulation.md")))
	mix.Name = "Mix"
	testenv.Equal(t, testenv.Must(sim.Preset("Mix")), mix)
}

func TestLinksLeadSomewhere(t *testing.T) {
	root := testenv.Root(t)
	for _, page := range slices.Concat(testenv.Must(filepath.Glob(filepath.Join(root, "docs/*.md"))), testenv.Must(filepath.Glob(filepath.Join(root, "*.md")))) {
		for _, m := range regexp.MustCompile(`\]\(([^):# ]*)(?:#([^)]+))?\)`).FindAllStringSubmatch(string(testenv.Must(os.ReadFile(page))), -1) {
			target := filepath.Join(filepath.Dir(page), cmp.Or(m[1], filepath.Base(page)))
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s: %v", page, err)
			} else if m[2] != "" && !slices.Contains(anchors(t, target), m[2]) {
				t.Errorf("%s: %s has no heading %s", page, target, m[2])
			}
		}
	}
}

func anchors(t *testing.T, page string) (found []string) {
	for _, line := range testenv.Lines(t, page) {
		if strings.HasPrefix(line, "#") {
			found = append(found, strings.NewReplacer(" ", "-", "'", "", ",", "", ":", "").Replace(strings.ToLower(strings.TrimLeft(line, "# "))))
		}
	}
	return found
}
