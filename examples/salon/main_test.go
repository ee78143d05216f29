package main

import (
	"os"
	"strings"
	"testing"

	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
)

func TestTheManualShowsItsFilesAndOutput(t *testing.T) {
	var out strings.Builder
	testenv.OK(t, run(t.Context(), &out))
	page := string(testenv.Must(os.ReadFile("../../docs/first-bot.md")))
	for _, part := range []string{domainFile, openingsFile, out.String()} {
		if !strings.Contains(page, part) {
			t.Errorf("the manual lacks:\n%s", part)
		}
	}
}
