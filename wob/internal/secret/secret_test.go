package secret

import (
	"regexp"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
)

func TestMain(m *testing.M) { testenv.RunSeeded(m) }

func TestMatchesAsAWildcardDoes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		pattern, text := rapid.StringMatching(`[ab*]{0,4}`).Draw(t, "pattern"), rapid.StringMatching(`[ab]{0,4}`).Draw(t, "text")
		want := regexp.MustCompile("^" + strings.ReplaceAll(pattern, "*", ".*") + "$").MatchString(text)
		testenv.Equal(t, want, Matches(strings.ReplaceAll(pattern, "*", Mark), text))
	})
}
