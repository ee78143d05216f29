package project_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/dialogkit/dialogkit/internal/testenv"
	"github.com/dialogkit/dialogkit/ontology"
)

func blocks(page, language string) []string {
	var found []string
	for _, m := range regexp.MustCompile("(?s)```"+language+"\n(.*?)```").FindAllSubmatch(testenv.Must(os.ReadFile(page)), -1) {
		found = append(found, string(m[1]))
	}
	return found
}

func TestReadmeShowsTheQuickstart(t *testing.T) {
	root := testenv.Root(t)
	source := strings.Join(testenv.Lines(t, filepath.Join(root, "examples/quickstart/main.go")), "\n")
	for line := range strings.Lines(blocks(filepath.Join(root, "README.md"), "go")[0]) {
		if line = strings.TrimSpace(line); !strings.Contains(source, line) {
			t.Errorf("examples/quickstart lacks the README's line %q", line)
		}
	}
}

func TestManualsDomainFileLoads(t *testing.T) {
	_, err := ontology.Read(strings.NewReader(blocks(filepath.Join(testenv.Root(t), "docs/domains.md"), "yaml")[0]), nil)
	testenv.OK(t, err)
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
