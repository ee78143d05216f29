// Package testenv holds what the tests of several packages share.
package testenv

import (
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// Missing skips a test that lacks something, or fails it when DIALOGKIT_REQUIRE is set.
func Missing(tb testing.TB, what string) {
	tb.Helper()
	if os.Getenv("DIALOGKIT_REQUIRE") != "" {
		tb.Fatalf("DIALOGKIT_REQUIRE is set, and this test needs %s", what)
	}
	tb.Skipf("needs %s", what)
}

// Long skips a test under -short, which the race detector's run uses. It suits one that only adds more data.
func Long(tb testing.TB) {
	tb.Helper()
	if testing.Short() {
		tb.Skip("too long for -short")
	}
}

// Root returns the folder of go.mod.
func Root(tb testing.TB) string {
	tb.Helper()
	dir, err := os.Getwd()
	if err != nil {
		tb.Fatal(err)
	}
	for {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			return dir
		}
		if filepath.Dir(dir) == dir {
			tb.Fatal("no go.mod above the test's folder")
		}
		dir = filepath.Dir(dir)
	}
}

// Data returns the path of a public corpus file, which lies under DIALOGKIT_DATA
// or else under ../shared/data, beside the checkout.
func Data(tb testing.TB, name string) string {
	tb.Helper()
	dir := os.Getenv("DIALOGKIT_DATA")
	if dir == "" {
		dir = filepath.Join(Root(tb), "..", "shared", "data")
	}
	path := filepath.Join(dir, filepath.FromSlash(name))
	if _, err := os.Stat(path); err != nil {
		Missing(tb, "the public corpus file "+name+" under $DIALOGKIT_DATA or ../shared/data (see docs/corpora.md)")
	}
	return path
}

// Open opens a file until the test ends.
func Open(tb testing.TB, path string) *os.File {
	tb.Helper()
	f, err := os.Open(path)
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() { _ = f.Close() }) // only read
	return f
}

// Write makes a file in a temporary folder and returns its path.
func Write(tb testing.TB, name, content string) string {
	tb.Helper()
	path := filepath.Join(tb.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		tb.Fatal(err)
	}
	return path
}

// RunSeeded runs a package's tests with a fixed seed for rapid, so that a failure repeats.
// The flag -rapid.seed picks another.
func RunSeeded(m *testing.M) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	m.Run()
}

// Lines returns the lines of a text file.
func Lines(tb testing.TB, path string) []string {
	tb.Helper()
	data, err := os.ReadFile(path)
	OK(tb, err)
	return strings.Split(strings.TrimSuffix(string(data), "\n"), "\n")
}
