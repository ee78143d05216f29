package template_test

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/internal/text/template"
)

func asIs(text string) string { return text }

func TestALongTemplateCostsInProportion(t *testing.T) {
	for _, unit := range []string{"word ", "a*", "(aside) "} {
		text := strings.Repeat(unit, 20_000)
		testenv.Allocates(t, 300*uint64(len(text)), func() {
			testenv.Equal(t, []template.Part{{Text: text}}, testenv.Must(template.Parse(text)).Parts)
		})
	}
}

func FuzzParse(f *testing.F) {
	f.Add(`(Hi*2|Hello) {name}[, 5 \* 3 (or so)]*0.5`)
	f.Fuzz(func(t *testing.T, text string) {
		if utf8.ValidString(text) {
			testenv.Equal(t, []string{text}, testenv.Must(template.Parse(template.Escape(text))).Expand(2, asIs, asIs))
		}
		parsed, err := template.Parse(text)
		if err != nil {
			return
		}
		var names []string
		parsed.Names(func(name string) { names = append(names, name) })
		for _, name := range slices.Compact(names[:min(len(names), 3)]) {
			least, most := parsed.Count(name)
			marks := func(other string) string { return map[bool]string{true: "x"}[other == name] }
			for _, sentence := range parsed.Expand(20, func(string) string { return "" }, marks) {
				if len(sentence) < least || len(sentence) > most {
					t.Errorf("a sentence has {%s} %d times; Count says %d to %d", name, len(sentence), least, most)
				}
			}
		}
	})
}
