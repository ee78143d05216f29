package project_test

import (
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/dialogkit/dialogkit/connector/pipeline/config"
	"github.com/dialogkit/dialogkit/dialog/sim"
	"github.com/dialogkit/dialogkit/internal/testenv"
	"github.com/dialogkit/dialogkit/ontology"
	"github.com/dialogkit/dialogkit/track/simdial"
)

func blocks(page, language string) []string {
	var found []string
	for _, m := range regexp.MustCompile("(?s)```"+language+"\n(.*?)```").FindAllSubmatch(testenv.Must(os.ReadFile(page)), -1) {
		found = append(found, string(m[1]))
	}
	return found
}

func TestReadmeShowsTheExamples(t *testing.T) {
	root := testenv.Root(t)
	for i, block := range blocks(filepath.Join(root, "README.md"), "go") {
		example := []string{"quickstart", "salon"}[min(i, 1)]
		source := strings.Join(testenv.Lines(t, filepath.Join(root, "examples", example, "main.go")), "\n")
		for line := range strings.Lines(block) {
			if line = strings.TrimSpace(line); !strings.Contains(source, line) {
				t.Errorf("examples/%s lacks the README's line %q", example, line)
			}
		}
	}
}

func TestManualsFilesLoad(t *testing.T) {
	file := func(page string) io.Reader {
		return strings.NewReader(blocks(filepath.Join(testenv.Root(t), "docs", page), "yaml")[0])
	}
	for _, page := range []string{"domains.md", "generation.md"} {
		d := testenv.Must(ontology.Read(file(page), nil))[0]
		testenv.Must(testenv.Must(simdial.New(t.Context(), d, nil)).Dialog(t.Context(), 0))
	}
	testenv.OK(t, new(config.Registry).Read(file("agent.md"), nil))
	mix := testenv.Must(sim.ReadComplexity(file("simulation.md")))
	mix.Name = "Mix"
	testenv.Equal(t, testenv.Must(sim.Preset("Mix")), mix)
}

func TestLinksLeadSomewhere(t *testing.T) {
	root := testenv.Root(t)
	for _, page := range append(testenv.Must(filepath.Glob(filepath.Join(root, "docs/*.md"))), filepath.Join(root, "README.md")) {
		for _, m := range regexp.MustCompile(`\]\(([^):# ]+)[)#]`).FindAllSubmatch(testenv.Must(os.ReadFile(page)), -1) {
			if _, err := os.Stat(filepath.Join(filepath.Dir(page), string(m[1]))); err != nil {
				t.Errorf("%s: %v", page, err)
			}
		}
	}
}
