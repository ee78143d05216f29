package corpus

import (
	"bytes"
	"fmt"
	"strconv"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"
)

// A jsonText writes JSON as Python does, in ASCII, either indented by 2 or on one line. It is
// several times as fast as encoding/json, whose indenting would take longer than simulating.
type jsonText struct {
	text    []byte
	depth   int
	oneLine bool
	// readable leaves other scripts unescaped.
	readable bool
	// empty says that the container has no item yet, and keyed that a key awaits its value.
	empty, keyed bool
}

const margin = "\n                                "

func (j *jsonText) newLine() {
	if !j.oneLine {
		j.text = append(j.text, margin[:min(1+2*j.depth, len(margin))]...)
	}
}

func (j *jsonText) startItem() {
	switch {
	case j.keyed, j.depth == 0:
	case j.empty:
		j.newLine()
	case j.oneLine:
		j.text = append(j.text, ", "...)
	default:
		j.text = append(j.text, ',')
		j.newLine()
	}
	j.empty, j.keyed = false, false
}

func (j *jsonText) open(bracket byte) {
	j.startItem()
	j.text, j.depth, j.empty = append(j.text, bracket), j.depth+1, true
}

func (j *jsonText) close(bracket byte) {
	if j.depth--; !j.empty {
		j.newLine()
	}
	j.text, j.empty = append(j.text, bracket), false
}

// field starts a member whose name needs no escapes.
func (j *jsonText) field(name string) *jsonText {
	j.startItem()
	j.text, j.keyed = append(append(append(j.text, '"'), name...), `": `...), true
	return j
}

func (j *jsonText) key(name string) *jsonText {
	j.string(name)
	j.text, j.keyed = append(j.text, ": "...), true
	return j
}

func (j *jsonText) raw(text string) {
	j.startItem()
	j.text = append(j.text, text...)
}

func (j *jsonText) bool(b bool) { j.raw(strconv.FormatBool(b)) }

func (j *jsonText) int(n int) {
	j.startItem()
	j.text = strconv.AppendInt(j.text, int64(n), 10)
}

// float keeps the point, by which Python tells a float from an integer.
func (j *jsonText) float(x float64) {
	j.startItem()
	start := len(j.text)
	if j.text = strconv.AppendFloat(j.text, x, 'f', -1, 64); bytes.IndexByte(j.text[start:], '.') < 0 {
		j.text = append(j.text, ".0"...)
	}
}

func (j *jsonText) string(s string) {
	j.startItem()
	j.text = append(j.escape(append(j.text, '"'), s), '"')
}

func (j *jsonText) escape(text []byte, s string) []byte {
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
		case j.readable && unicode.IsPrint(r):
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

func (j *jsonText) strings(list []string) {
	j.open('[')
	for _, s := range list {
		j.string(s)
	}
	j.close(']')
}
