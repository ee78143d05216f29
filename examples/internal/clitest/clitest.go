// Package clitest runs an example as a user would, for its tests.
package clitest

import (
	"strings"
	"testing"

	"github.com/dialogkit/dialogkit/examples/internal/cli"
)

// Output returns what a program prints, and fails unless it succeeds.
func Output(t *testing.T, run cli.Program, args ...string) string {
	t.Helper()
	var stdout, stderr strings.Builder
	if status := cli.Status(t.Context(), run, args, &stdout, &stderr); status != 0 {
		t.Fatalf("%q: status %d: %s", args, status, &stderr)
	}
	return stdout.String()
}

// Fails wants a program to end with a status, and with an error that mentions cause.
func Fails(t *testing.T, run cli.Program, status int, cause string, args ...string) {
	t.Helper()
	var stdout, stderr strings.Builder
	if got := cli.Status(t.Context(), run, args, &stdout, &stderr); got != status || !strings.Contains(stderr.String(), cause) || stdout.Len() > 0 {
		t.Errorf("%q: status %d, output %q, error %q; want status %d, no output and %q", args, got, &stdout, &stderr, status, cause)
	}
}
