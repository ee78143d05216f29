package lang_test

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/dialogkit/dialogkit/internal/lang"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/internal/values"
)

func TestEveryPackLoads(t *testing.T) {
	var folders []string
	for _, entry := range testenv.Must(os.ReadDir("packs")) {
		folders = append(folders, entry.Name())
	}
	testenv.Equal(t, folders, slices.Sorted(slices.Values(lang.Tags())))
	for _, tag := range lang.Tags() {
		pack := lang.Builtin(tag)
		testenv.OK(t, values.Check(pack))
		for _, key := range []string{"yes", "no", "condition", "delay", "but", "negation", "drop", "person", "restart", "word.idle", "word.assent"} {
			if len(pack.List(key)) == 0 {
				t.Errorf("%s has nothing under %s", tag, key)
			}
		}
	}
}

// inSource returns what a pattern's group matches in the files of some globs, but for tests.
func inSource(t *testing.T, pattern string, globs ...string) (found []string) {
	t.Helper()
	re := regexp.MustCompile(pattern)
	for _, glob := range globs {
		for _, path := range testenv.Must(filepath.Glob(filepath.Join(testenv.Root(t), glob))) {
			if strings.HasSuffix(path, "_test.go") {
				continue
			}
			for _, match := range re.FindAllStringSubmatch(string(testenv.Must(os.ReadFile(path))), -1) {
				found = append(found, match[1])
			}
		}
	}
	if len(found) == 0 {
		t.Fatalf("nothing in %q matches %s", globs, pattern)
	}
	return found
}

// keysInSource returns the keys that the code asks a pack for. They are taken from its text,
// since a list kept here would still have a key that nothing reads any more.
func keysInSource(t *testing.T) map[string]bool {
	t.Helper()
	keys := map[string]bool{}
	add := func(before string, names []string, after string) {
		for _, name := range names {
			keys[before+name+after] = true
		}
	}
	tables := inSource(t, `"([a-z_.]+)": [A-Z]`, "internal/scan/cues.go")
	add("", tables, "")
	add("", slices.DeleteFunc(tables, func(key string) bool { return strings.HasPrefix(key, "word.") }), ".alone")
	add("", inSource(t, `\.List\("([a-z_.]+)"\)`, "internal/*/*.go", "internal/text/*/*.go", "track/parse/*.go", "track/internal/reader/*.go", "connector/bottest/*.go"), "")
	add("", inSource(t, `"(line\.\w+)"`, "internal/scan/*.go", "track/internal/reader/*.go"), "")
	add("", inSource(t, `isListedIn\("([a-z_.]+)"`, "track/internal/reader/*.go"), "")
	meanings := inSource(t, `Meaning += "(\w+)"`, "ontology/*.go")
	add("around.", meanings, "")
	add("slot.", meanings, "")
	add("slot.", inSource(t, `nameHas\(d, s, "(\w+)"\)`, "internal/meaning/*.go"), "")
	add("reply.act.", inSource(t, `Act += "(\w+)"`, "dialog/*.go"), "")
	add("reply.word.", inSource(t, `"([a-z_]+)"`, "connector/bottest/*.go"), "")
	return keys
}

func TestEveryKeyIsRead(t *testing.T) {
	keys := keysInSource(t)
	isRead := func(key string) bool { return keys[key] || values.Reads(key) || strings.HasPrefix(key, "intent.") }
	for _, tag := range lang.Tags() {
		for _, key := range lang.Builtin(tag).Keys() {
			if !isRead(key) {
				t.Errorf("nothing reads %s of %s", key, tag)
			}
		}
	}
	for _, slip := range []string{"yess", "word.idle.alone", "around.form", "slot.poeple", "reply.act.dome"} {
		if isRead(slip) {
			t.Errorf("%s passes for a key", slip)
		}
	}
}
