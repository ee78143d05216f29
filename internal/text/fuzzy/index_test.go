package fuzzy

import (
	"encoding/json"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
)

func TestGoldenClassicRatios(t *testing.T) {
	for _, line := range testenv.Lines(t, "../../../track/dstc5/testdata/vectors/partial_ratio.jsonl") {
		var c struct {
			A, B  string
			Score int
		}
		testenv.OK(t, json.Unmarshal([]byte(line), &c))
		if got := ClassicPartialRatio([]rune(c.A), []rune(c.B)); got != c.Score {
			t.Errorf("%q and %q: %d, want %d", c.A, c.B, got, c.Score)
		}
	}
}

func TestPruningKeepsEveryResult(t *testing.T) {
	letters := func(most int) *rapid.Generator[string] {
		return rapid.StringOfN(rapid.RuneFrom([]rune("abcd 好")), 0, most, -1)
	}
	rapid.Check(t, func(t *rapid.T) {
		base := []rune(letters(40).Draw(t, "base") + strings.Repeat("xy z", rapid.IntRange(0, 25).Draw(t, "padding")) + letters(40).Draw(t, "end"))
		// Stretches of one text, a little changed, come near the threshold.
		near := rapid.Custom(func(t *rapid.T) string {
			from := rapid.IntRange(0, len(base)).Draw(t, "from")
			cut := rapid.IntRange(from, len(base)).Draw(t, "cut")
			resume := min(cut+rapid.IntRange(0, 2).Draw(t, "gap"), len(base))
			return string(base[from:cut]) + letters(3).Draw(t, "typo") + string(base[resume:rapid.IntRange(resume, len(base)).Draw(t, "to")]) + letters(3).Draw(t, "tail")
		})
		values, threshold := rapid.SliceOfN(near, 20, 40).Draw(t, "values"), rapid.SampledFrom([]int{80, 62, 87}).Draw(t, "threshold")
		x := NewIndex(values, threshold)
		for _, text := range append(rapid.SliceOfN(near, 5, 5).Draw(t, "texts"), string(base)) {
			var want []int
			for i, value := range values {
				if ClassicPartialRatio([]rune(value), []rune(text)) > threshold {
					want = append(want, i)
				}
			}
			testenv.Equal(t, want, x.Above(nil, text))
		}
	})
}
