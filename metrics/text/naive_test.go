package text

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/dialogkit/dialogkit/internal/python/pytext"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/metrics/internal/metricstest"
)

// naiveTokens makes one pass for each rule.
func naiveTokens(tokenizer Tokenizer, text string) []string {
	pass := func(pattern, replacement string) {
		text = regexp.MustCompile(pattern).ReplaceAllString(text, replacement)
	}
	marks := func(mark, other string) {
		pass("("+other+")("+mark+")", "$1 $2 ")
		pass("("+mark+")("+other+")", " $1 $2")
	}
	switch text = pytext.TrimRight(text); tokenizer {
	case TokenizerIntl:
		marks(`\pP`, `\PN`)
		pass(`\pS`, " $0 ")
		return pytext.Fields(text)
	case TokenizerZh:
		text = strings.TrimLeftFunc(text, pytext.IsSpace)
		pass(`[茶，]`, " $0 ")
	default:
		pass(`-\n`, "")
		text = " " + text + " "
	}
	pass(`[$?]`, " $0 ")
	marks(`[.,]`, `[^0-9]`)
	pass(`([0-9])-`, "$1 - ")
	return pytext.Fields(text)
}

func TestOnePassTokenizesAsSeveralDo(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		lead := rapid.SampledFrom([]int{0, 0, 58, 62}).Draw(t, "lead") // across the end of a block of 64 bytes
		for _, text := range rapid.SliceOfN(rapid.StringOfN(rapid.RuneFrom([]rune("..,,-55a' \n$?茶，٣\u3000")), 0, 9, -1), 10, 10).Draw(t, "texts") {
			text = strings.Repeat("a", lead) + text
			for _, tokenizer := range []Tokenizer{Tokenizer13a, TokenizerIntl, TokenizerZh} {
				testenv.Equal(t, naiveTokens(tokenizer, text), testenv.Must(tokenizer.Tokenize(text)), metricstest.Near())
			}
		}
	})
}

func sentence() *rapid.Generator[string] {
	return rapid.Custom(func(t *rapid.T) string {
		// The lengths lie around those at which the matching changes its method. š and a share a low byte.
		least := rapid.SampledFrom([]int{0, 0, 60, 100, 125}).Draw(t, "least")
		return strings.Join(rapid.SliceOfN(rapid.SampledFrom([]string{"a", "a", "š", "ab", "茶"}), least, least+10).Draw(t, "words"), " ")
	})
}

func segment() *rapid.Generator[Segment] {
	return rapid.Custom(func(t *rapid.T) Segment {
		return Segment{sentence().Draw(t, "hypothesis"), rapid.SliceOfN(sentence(), 1, 3).Draw(t, "references")}
	})
}

func naiveMatches(order int, split func(string) []string, hypothesis string, references ...string) (matches int) {
	count := func(text string) map[string]int {
		counts, tokens := map[string]int{}, split(text)
		for i := order; i <= len(tokens); i++ {
			counts[fmt.Sprint(tokens[i-order:i])]++
		}
		return counts
	}
	most := map[string]int{}
	for _, reference := range references {
		for gram, n := range count(reference) {
			most[gram] = max(most[gram], n)
		}
	}
	for gram, n := range count(hypothesis) {
		matches += min(n, most[gram])
	}
	return matches
}

func TestTokensMatchOnlyIfEqual(t *testing.T) {
	// They lie around the length up to which a token is its own key, and share their first bytes.
	words := []string{"\x00", "\x00\x00", "a", "a\x00", "abcdefg", "abcdefg\x00", "abcdefgh", "abcdefgi", "abcdefghi", "bbcdefgh"}
	for _, hypothesis := range words {
		for _, reference := range words {
			score := testenv.Must(SentenceBLEU(Segment{hypothesis, []string{reference + " x"}}, nil))
			testenv.Equal(t, hypothesis == reference, score.Matches[0] == 1)
		}
	}
}

func TestMatchesAreNaiveCounts(t *testing.T) {
	characters := func(text string) []string { return strings.Split(strings.ReplaceAll(text, " ", ""), "") }
	rapid.Check(t, func(t *rapid.T) {
		s := segment().Draw(t, "segment")
		for i, got := range testenv.Must(SentenceBLEU(s, nil)).Matches {
			testenv.Equal(t, naiveMatches(i+1, strings.Fields, s.Hypothesis, s.References...), got)
		}
		best := ChrFScore{Score: -1}
		for _, reference := range s.References {
			alone := testenv.Must(sentenceChrF(Segment{s.Hypothesis, []string{reference}}, &ChrFOptions{WordOrder: 2}))
			for i, got := range alone.Orders {
				testenv.Equal(t, naiveMatches(i%6+1, []func(string) []string{characters, strings.Fields}[i/6], s.Hypothesis, reference), got.Matches)
			}
			if alone.Score > best.Score {
				best = alone
			}
		}
		testenv.Equal(t, best.Orders, testenv.Must(sentenceChrF(s, &ChrFOptions{WordOrder: 2})).Orders)
	})
}
