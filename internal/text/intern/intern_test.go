package intern_test

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/internal/text/intern"
)

func TestMain(m *testing.M) { testenv.RunSeeded(m) }

func TestAColumnIsAList(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		texts := rapid.SliceOfN(rapid.StringMatching(`[abAB ]{0,3}`), 40, 200).Draw(t, "texts")
		var c intern.Column
		var odd []uint32
		for row, text := range texts {
			testenv.Equal(t, text != "" && !slices.Contains(texts[:row], text), c.Set(row, text))
			if row%2 == 1 {
				odd = append(odd, uint32(row))
			}
		}
		for row, text := range append(texts, "") {
			testenv.Equal(t, text, c.At(row))
		}
		tidy := func(text string) string { return strings.ToLower(strings.TrimSpace(text)) }
		tidied, _, err := c.Convert(odd, func(text string) (string, error) { return tidy(text), nil })
		testenv.OK(t, err)
		for i, row := range odd {
			testenv.Equal(t, tidy(texts[row]), tidied.At(i))
			testenv.Equal(t, tidied.At(0) == tidied.At(i), tidied.Code(0) == tidied.Code(i))
		}
	})
}
