package clitest

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/dialogkit/dialogkit/examples/internal/cli"
)

// KeepsFlags wants a program, or its subcommand, to have at least the flags of a release. One that takes a value ends in "=".
func KeepsFlags(t *testing.T, run cli.Program, subcommand, released string) {
	t.Helper()
	var have []string
	for _, m := range regexp.MustCompile(`(?m)^  -([\w-]+)( )?`).FindAllStringSubmatch(Output(t, run, append(strings.Fields(subcommand), "-h")...), -1) {
		have = append(have, m[1]+strings.Repeat("=", len(m[2])))
	}
	for flag := range strings.FieldsSeq(released) {
		if !slices.Contains(have, flag) {
			t.Errorf("%q has lost the flag -%s", subcommand, flag)
		}
	}
}
