package fuzzy_test

import (
	"testing"

	"pgregory.net/rapid"

	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/internal/text/fuzzy"
)

func TestMain(m *testing.M) { testenv.RunSeeded(m) }

func word() *rapid.Generator[[]rune] { return rapid.SliceOfN(rapid.RuneFrom([]rune("ab红")), 0, 6) }

func naiveDistance(a, b []rune) int {
	switch {
	case len(a) == 0 || len(b) == 0:
		return len(a) + len(b)
	case a[0] == b[0]:
		return naiveDistance(a[1:], b[1:])
	}
	best := min(naiveDistance(a[1:], b), naiveDistance(a, b[1:]), naiveDistance(a[1:], b[1:]))
	if len(a) > 1 && len(b) > 1 && a[0] == b[1] && a[1] == b[0] {
		best = min(best, naiveDistance(a[2:], b[2:]))
	}
	return best + 1
}

func TestDistance(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		a, b, limit := word().Draw(t, "a"), word().Draw(t, "b"), rapid.IntRange(0, 4).Draw(t, "limit")
		testenv.Equal(t, min(naiveDistance(a, b), limit+1), fuzzy.Distance(a, b, limit))
	})
}
