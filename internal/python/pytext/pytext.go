// Package pytext treats text as Python does. Scores that must equal those of Python tools depend on it.
package pytext

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// IsSpace is unicode.IsSpace with the four information separators.
func IsSpace(r rune) bool {
	if r < utf8.RuneSelf {
		return '\t' <= r && r <= '\r' || 0x1C <= r && r <= ' '
	}
	return r <= 0x3000 && unicode.IsSpace(r)
}

// IsWord reports whether r is a letter, a number or an underscore.
func IsWord(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsNumber(r) }

// Fields splits text at white space.
func Fields(text string) []string { return strings.FieldsFunc(text, IsSpace) }

// TrimRight drops the white space at the end of text.
func TrimRight(text string) string { return strings.TrimRightFunc(text, IsSpace) }

// Lower is strings.ToLower, but keeps the dot of İ and knows the final sigma.
func Lower(text string) string {
	if !strings.Contains(text, "İ") && !strings.Contains(text, "Σ") {
		return strings.ToLower(text)
	}
	var out strings.Builder
	for at, r := range text {
		switch {
		case r == 'İ':
			out.WriteString("i\u0307")
		case r == 'Σ' && endsWord(text[:at], text[at+len("Σ"):]):
			out.WriteRune('ς')
		default:
			out.WriteRune(unicode.ToLower(r))
		}
	}
	return out.String()
}

func endsWord(before, after string) bool {
	previous, _ := utf8.DecodeLastRuneInString(strings.TrimRightFunc(before, isCaseIgnorable))
	next, _ := utf8.DecodeRuneInString(strings.TrimLeftFunc(after, isCaseIgnorable))
	return isCased(previous) && !isCased(next)
}

func isCased(r rune) bool {
	return unicode.In(r, unicode.Lu, unicode.Ll, unicode.Lt, unicode.Other_Lowercase, unicode.Other_Uppercase)
}

func isCaseIgnorable(r rune) bool {
	return unicode.In(r, unicode.Mn, unicode.Me, unicode.Cf, unicode.Lm, unicode.Sk) ||
		strings.ContainsRune("'.:\u00B7\u0387\u055F\u05F4\u2018\u2019\u2024\u2027\uFE13\uFE52\uFE55\uFF07\uFF0E\uFF1A", r)
}
