package project_test

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
)

const module = "github.com/dialogkit/dialogkit"

// mayImport lists, for each top-level folder of the library, the others that it may use.
var mayImport = map[string][]string{
	"ontology":  {},
	"dialog":    {"ontology"},
	"metrics":   {"ontology", "dialog"},
	"nlg":       {"ontology", "dialog"},
	"track":     {"ontology", "dialog", "metrics", "nlg"},
	"connector": {"ontology", "dialog", "metrics", "nlg", "track"},
	"wob":       {"ontology", "dialog", "metrics", "nlg"},
}

// light are the only dependencies that a top-level package may link.
var light = []string{"golang.org/x/", "go.yaml.in/yaml/"}

func goTool(t *testing.T, dir string, args ...string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "go", args...)
	var stderr strings.Builder
	cmd.Dir, cmd.Stderr = dir, &stderr
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("go %q: %v\n%s", args, err, &stderr)
	}
	return string(out)
}

func TestImportsPointOneWay(t *testing.T) {
	checked := 0
	for line := range strings.Lines(goTool(t, testenv.Root(t), "list", "-f", `{{.ImportPath}} {{join .Deps " "}}`, "./...")) {
		paths := strings.Fields(line)
		importer := strings.TrimPrefix(paths[0], module+"/")
		folder, _, nested := strings.Cut(importer, "/")
		allowed, inLibrary := mayImport[folder]
		if !inLibrary {
			if folder != "internal" && folder != "examples" {
				t.Errorf("the package %s is outside the layout", importer)
			}
			continue
		}
		checked++
		for _, dep := range paths[1:] {
			own, isOurs := strings.CutPrefix(dep, module+"/")
			first, _, _ := strings.Cut(own, "/")
			switch {
			case isOurs && first != folder && first != "internal" && !slices.Contains(allowed, first):
				t.Errorf("%s depends on %s", importer, own)
			case !isOurs && !nested && strings.Contains(first, ".") && !slices.ContainsFunc(light, func(p string) bool { return strings.HasPrefix(dep, p) }):
				t.Errorf("%s links %s, which belongs in a sub-package", importer, dep)
			}
		}
	}
	if checked == 0 {
		t.Error("no package was checked")
	}
}

// anotherModule returns the folder of a new module that requires the library.
func anotherModule(t *testing.T) string {
	testenv.Long(t)
	root, dir := testenv.Root(t), t.TempDir()
	text := func(name string) string { return string(testenv.Must(os.ReadFile(filepath.Join(root, name)))) }
	for name, content := range map[string]string{
		"go.sum": text("go.sum"),
		"go.mod": strings.Replace(text("go.mod"), module, "example.com/service", 1) + "require " + module + " v0.0.0\nreplace " + module + " => " + root + "\n",
	} {
		testenv.OK(t, os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600))
	}
	return dir
}

func TestExtensionPointsWorkInAnotherModule(t *testing.T) {
	dir := anotherModule(t)
	testenv.OK(t, os.CopyFS(dir, os.DirFS("testdata/outside")))
	served := "answered: hours\nanswered: sender\nanswered: sender\nsent: parcel 9\nanswered: sender\nstored: 8\n"
	want := "checks: <nil>\n" + strings.Repeat("tracked: crate 7 filled true\n", 3) + "simulated: succeeded\n" + served + served
	testenv.Equal(t, want, goTool(t, dir, "run", "."))
}

// copyExamples copies all but their tests, and has them import the copy of examples/internal.
func copyExamples(t *testing.T, dir string) {
	testenv.OK(t, os.CopyFS(dir, os.DirFS(filepath.Join(testenv.Root(t), "examples"))))
	testenv.OK(t, filepath.WalkDir(dir, func(path string, _ fs.DirEntry, err error) error {
		switch {
		case err != nil || filepath.Ext(path) != ".go":
			return err
		case strings.HasSuffix(path, "_test.go"):
			return os.Remove(path)
		}
		source := string(testenv.Must(os.ReadFile(path)))
		return os.WriteFile(path, []byte(strings.ReplaceAll(source, `"`+module+"/examples/", `"example.com/service/`)), 0o600)
	}))
}

func TestExamplesBuildAndRunInAnotherModule(t *testing.T) {
	dir := anotherModule(t)
	copyExamples(t, dir)
	goTool(t, dir, "build", "./...")
	for example, want := range map[string]string{
		"quickstart":    "filipino for 4 at 19:30\n",
		"customtracker": "LastWord keeps every rule of a tracker\nLastWord: 2 of 4 turns right\nfuzzy: 4 of 4 turns right\n",
	} {
		if got := goTool(t, dir, "run", "./"+example); !strings.HasPrefix(got, want) {
			t.Errorf("%s printed %q, want %q", example, got, want)
		}
	}
}
