package testenv

import (
	"strings"

	"github.com/google/go-cmp/cmp"
)

// T is what testing.T and rapid.T have in common.
type T interface {
	Helper()
	Errorf(format string, args ...any)
	Fatalf(format string, args ...any)
}

// Equal fails unless got is want.
func Equal[V any](t T, want, got V, opts ...cmp.Option) {
	t.Helper()
	if diff := cmp.Diff(want, got, opts...); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

// OK ends the test if there is an error.
func OK(t T, err error) {
	t.Helper()
	if err != nil {
		t.Fatalf("%v", err)
	}
}

// WantError fails unless err is an error that mentions every one of parts.
func WantError(t T, err error, parts ...string) {
	t.Helper()
	if err == nil {
		t.Errorf("no error; want one that mentions %q", parts)
		return
	}
	for _, part := range parts {
		if !strings.Contains(err.Error(), part) {
			t.Errorf("error %q does not mention %q", err, part)
		}
	}
}

// Must returns v, or panics with err, which fails the test that called it.
func Must[V any](v V, err error) V {
	if err != nil {
		panic(err)
	}
	return v
}
