package project_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
)

// TestManualsSnippetsCompile builds the snippets in one package, with the variables that testdata/prelude.go.txt
// declares. A snippet may leave its results unused. The last is wrong on purpose.
func TestManualsSnippetsCompile(t *testing.T) {
	root, dir := testenv.Root(t), t.TempDir()
	source := string(testenv.Must(os.ReadFile("testdata/prelude.go.txt")))
	for _, page := range testenv.Must(filepath.Glob(filepath.Join(root, "docs/*.md"))) {
		if name := filepath.Base(page); name == firstBot || name == firstTracker {
			continue
		}
		for i, block := range blocks(page, "go") {
			if !strings.HasPrefix(block, "type ") && !strings.HasPrefix(block, "func ") {
				block = "func _() {\n" + block + "}\n"
			}
			source += fmt.Sprintf("//line %s#%d:1\n%s", filepath.Base(page), i+1, block)
		}
	}
	file := filepath.Join(dir, "snippets.go")
	testenv.OK(t, os.WriteFile(file, []byte(source+"//line control:1\nvar _ = dialog.NoSuchName\n"), 0o600))
	build := exec.CommandContext(t.Context(), "go", "build", "-gcflags=-e", file)
	build.Dir = root
	output, _ := build.CombinedOutput() // it fails, for the control
	unused := regexp.MustCompile(`(?m)^(#.*|.*(declared|imported).* and not used.*)\n`)
	if faults := strings.TrimSpace(unused.ReplaceAllString(string(output), "")); strings.Contains(faults, "\n") || !strings.Contains(faults, "NoSuchName") {
		t.Errorf("want only the control to fail:\n%s", faults)
	}
}
