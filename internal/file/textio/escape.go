package textio

import (
	"fmt"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"
)

// AppendString appends s as a JSON string.
func AppendString(text []byte, s string) []byte {
	return append(AppendEscaped(append(text, '"'), s, true), '"')
}

// AppendEscaped appends the inside of a JSON string: in ASCII, unless other scripts are to stay readable.
func AppendEscaped(text []byte, s string, readable bool) []byte {
	for {
		plain := 0
		for plain < len(s) && s[plain]-' ' < 0x7F-' ' && s[plain] != '"' && s[plain] != '\\' {
			plain++
		}
		if text = append(text, s[:plain]...); plain == len(s) {
			return text
		}
		r, size := utf8.DecodeRuneInString(s[plain:])
		switch s = s[plain+size:]; {
		case r == '"' || r == '\\':
			text = append(text, '\\', byte(r))
		case readable && unicode.IsPrint(r):
			text = utf8.AppendRune(text, r)
		case r <= 0xFFFF:
			const hex = "0123456789abcdef"
			text = append(text, '\\', 'u', hex[r>>12], hex[r>>8&15], hex[r>>4&15], hex[r&15])
		default:
			high, low := utf16.EncodeRune(r)
			text = fmt.Appendf(text, `\u%04x\u%04x`, high, low)
		}
	}
}
