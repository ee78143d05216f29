package values

import (
	"strconv"
	"strings"

	"github.com/dialogkit/dialogkit/internal/text/words"
)

// digit reads a numeral below ten, or a figure, as digits. Its n counts the digits that are spelt out.
func digit(m *match) (meaning, bool) {
	switch p := m.part(anInteger, aFigure); {
	case p == nil:
		return meaning{text: m.member, n: 1}, m.member != ""
	case p.category == aFigure:
		return meaning{text: p.text}, true
	default:
		return meaning{text: strconv.Itoa(p.n), n: 1}, p.n < 10 && !p.figures && p.end == p.start+1
	}
}

// repeatedDigit reads "double five".
func repeatedDigit(m *match) (meaning, bool) {
	d := m.part(aDigit)
	if d == nil || len(d.text) != 1 || m.n < 1 || m.n > 9 {
		return meaning{}, false
	}
	return meaning{text: strings.Repeat(d.text, m.n), n: m.n}, true
}

func digitRun(m *match) (meaning, bool) {
	var out meaning
	for _, p := range m.parts {
		out.text, out.n = out.text+p.text, out.n+p.n
	}
	return out, true
}

// digitByDigit reads 一〇五. It wants a zero among the digits, as 三四五 may be three, four or five.
func digitByDigit(m *match) (meaning, bool) {
	d := m.part(aDigits)
	if d == nil || len(d.text) < 3 || len(d.text) > 4 || m.pieces[m.start].class != words.Character {
		return meaning{}, false
	}
	return meaning{number: number{value: decimalRatio(d.text, "")}, vague: true}, strings.IndexByte(d.text, '0') > 0
}
