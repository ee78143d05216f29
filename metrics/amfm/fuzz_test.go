package amfm

import (
	"math"
	"strings"
	"testing"

	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
)

func FuzzReadARPA(f *testing.F) {
	f.Add("\\data\\\nngram 1=2\nngram 2=1\n\\1-grams:\n-1 a -0.5\n-1 </s>\n\\2-grams:\n-0.2 a </s>\n\\end\\\n")
	f.Add("\\data\\\nngram 1=9000000000000\n\\1-grams:\n-1 a\n\\end\\\n")
	f.Fuzz(func(t *testing.T, file string) {
		m, err := ReadARPA(strings.NewReader(file))
		if err != nil {
			return
		}
		var saved strings.Builder
		testenv.OK(t, m.WriteARPA(&saved))
		again, err := ReadARPA(strings.NewReader(saved.String()))
		testenv.OK(t, err)
		// NaN would differ from itself.
		testenv.Equal(t, m.logProbability([]string{"a", "b", "a"}), again.logProbability([]string{"a", "b", "a"}))
	})
}

func FuzzReadSpace(f *testing.F) {
	f.Add("a\t1\t0.5\nb -2 1e3\n")
	f.Fuzz(func(t *testing.T, file string) {
		s, err := ReadSpace(strings.NewReader(file))
		if err != nil {
			return
		}
		if similarity := cosine(s.project([]string{"a"}), s.project([]string{"a", "b"})); math.IsNaN(similarity) || similarity < 0 || similarity > 1 {
			t.Errorf("the similarity is %v", similarity)
		}
	})
}
