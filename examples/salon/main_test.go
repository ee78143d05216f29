package main

import (
	"os"
	"strings"
	"testing"

	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
)

func TestTheReadmeShowsItsFilesAndOutput(t *testing.T) {
	var out strings.Builder
	testenv.OK(t, run(t.Context(), &out))
	readme := string(testenv.Must(os.ReadFile("../../README.md")))
	header, _, _ := strings.Cut(openingsFile, "\n")
	for _, part := range []string{domainFile, header, out.String()} {
		if !strings.Contains(readme, part) {
			t.Errorf("the README lacks:\n%s", part)
		}
	}
}
