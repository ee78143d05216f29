package lang

import (
	"strings"
	"unicode"
)

// Follow returns the language of a text, as far as its script tells English from a built-in language
// with a script of its own. Otherwise it returns the current one.
func Follow(current, text string) string {
	const leastWords = 4 // fewer may be a name or a code
	if Base(current) == "en" {
		if hasScript("zh", text) && !strings.ContainsFunc(text, isKana) {
			return "zh"
		}
		return current
	}
	latin := strings.FieldsFunc(text, func(r rune) bool { return !unicode.Is(unicode.Latin, r) })
	if Base(current) == "zh" && !hasScript("zh", text) && len(latin) >= leastWords {
		return "en"
	}
	return current
}

func hasScript(tag, text string) bool {
	for _, name := range Builtin(tag).List("script") {
		if strings.ContainsFunc(text, func(r rune) bool { return r > unicode.MaxLatin1 && unicode.Is(unicode.Scripts[name], r) }) {
			return true
		}
	}
	return false
}

func isKana(r rune) bool { return unicode.In(r, unicode.Hiragana, unicode.Katakana) }
