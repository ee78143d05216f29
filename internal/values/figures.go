package values

import (
	"strconv"
	"strings"

	"github.com/dialogkit/dialogkit/internal/text/canon"
)

// addFigure adds all that a piece of digits can be: "7.30" is a number, a time and a date.
func (c *chart) addFigure(at int) {
	text := c.pieces[at].text
	add := func(of category, m meaning, ok bool) {
		if ok {
			c.add(item{of, at, at + 1, m})
		}
	}
	if canon.IsDigits(text) {
		add(aFigure, meaning{text: text, n: small(text), number: number{value: decimalRatio(text, "")}}, true)
	}
	m, ok := c.figureNumber(text)
	add(aNumber, m, ok)
	m, ok = figureFraction(text)
	add(aFraction, m, ok)
	measures := c.unitAt(at+1) != nil // "7.30 km", "1/2 hour"
	m, ok = figureClock(text)
	add(aClock, m, ok && (!measures || !m.vague))
	m, ok = c.figureDate(text)
	add(aDate, m, ok && (!measures || m.date.name.year != 0))
}

// small returns the number that up to four digits are, and otherwise -1.
func small(digits string) int {
	if digits == "" || len(digits) > 4 || !canon.IsDigits(digits) {
		return -1
	}
	n, _ := strconv.Atoi(digits) // checked above
	return n
}

// figureNumber reads digits with marks for thousands and decimals. The convention decides only what
// the form leaves open, as "1,500" does; "37,20" has a decimal comma in any language.
func (g *grammar) figureNumber(text string) (meaning, bool) {
	if strings.ContainsAny(text, ":/-") {
		return meaning{}, false
	}
	before, after := text, ""
	if last := strings.LastIndexAny(text, ".,"); last >= 0 && g.isDecimalMark(text, last) {
		before, after = text[:last], text[last+1:]
	}
	before, ok := ungroup(before)
	m := meaning{number: number{value: decimalRatio(before, after), figures: true}}
	if ok && m.value == (ratio{}) {
		long, err := canon.Number(before + "." + after + "0")
		m.long, ok = long, err == nil
	}
	return m, ok
}

func (g *grammar) isDecimalMark(text string, at int) bool {
	before, mark := text[:at], text[at]
	switch {
	case strings.IndexByte(before, mark) >= 0:
		return false
	case strings.ContainsAny(before, ".,"), len(text)-at != 4, len(before) > 3, before[0] == '0':
		return true
	}
	return (mark == ',') == g.decimalComma
}

// ungroup drops the marks between groups of three digits, or of two as India writes them.
func ungroup(text string) (string, bool) {
	at := strings.IndexAny(text, ".,")
	if at < 0 {
		return text, true
	}
	groups := strings.Split(text, text[at:at+1])
	for i, group := range groups[1:] {
		indian := len(group) == 2 && i < len(groups)-2 && text[at] == ','
		if len(group) != 3 && !indian {
			return "", false
		}
	}
	digits := strings.Join(groups, "")
	return digits, at <= 3 && canon.IsDigits(digits)
}

// figureFraction reads "3/4", which may also be a date.
func figureFraction(text string) (meaning, bool) {
	top, bottom, _ := strings.Cut(text, "/")
	num, den := small(top), small(bottom)
	return meaning{number: number{value: newRatio(int64(num), int64(den)), figures: true}, vague: true}, num > 0 && den > 0
}

// figureClock reads "7:30" and "7:30:15", and the vaguer "7.30" and "730".
func figureClock(text string) (meaning, bool) {
	hour, minute, marked := strings.Cut(text, ":")
	if marked {
		var second string
		if minute, second, _ = strings.Cut(minute, ":"); second != "" && small(second) < 0 {
			return meaning{}, false
		}
	} else if len(text) > 2 {
		hour, minute = strings.TrimSuffix(text[:len(text)-2], "."), text[len(text)-2:]
	}
	k := clock{hour: small(hour), minutes: small(minute), full: true}
	if k.hour < 0 || k.minutes < 0 || len(hour) > 2 || len(minute) != 2 {
		return meaning{}, false
	}
	k.padded, k.impossible = hour[0] == '0', k.hour > 24 || k.minutes > 59
	return meaning{clock: k, vague: !marked}, marked || !k.impossible
}

// figureDate reads two or three numbers with one kind of mark between them, and 20270319.
func (c *chart) figureDate(text string) (meaning, bool) {
	at := strings.IndexAny(text, "./-")
	if at < 0 {
		if len(text) != 8 {
			return meaning{}, false
		}
		m, ok := c.numericDate([]string{text[:4], text[4:6], text[6:]})
		m.vague = true
		return m, ok && m.date.ahead.exists()
	}
	fields := strings.Split(text, text[at:at+1])
	m, ok := c.numericDate(fields)
	m.vague = len(fields) == 2 && text[at] != '/'
	return m, ok
}

// numericDate reads a day and a month in the order that is possible or usual, and perhaps a year.
func (c *chart) numericDate(fields []string) (meaning, bool) {
	order, year := c.order, 0
	switch {
	case len(fields) == 3 && len(fields[0]) == 4:
		order, year, fields = monthFirst, small(fields[0]), fields[1:]
	case len(fields) == 3 && len(fields[2]) == 4:
		year, fields = small(fields[2]), fields[:2]
	case len(fields) == 3 && len(fields[2]) == 2 && small(fields[2]) >= 0:
		year, fields = c.fullYear(small(fields[2])), fields[:2]
	}
	if len(fields) != 2 || len(fields[0]) > 2 || len(fields[1]) > 2 || year != 0 && !isYear(year) {
		return meaning{}, false
	}
	month, day := small(fields[0]), small(fields[1])
	if month > 12 || order == dayFirst && day <= 12 {
		month, day = day, month
	}
	if month < 1 || month > 12 || day < 1 || day > 31 {
		return meaning{}, false
	}
	m := meaning{date: c.resolve(name{year: year, month: month, day: day})}
	m.doubtful = order == eitherFirst && day <= 12 && day != month
	return m, true
}

// datedFigures reads the figures of a date that stand apart: "18 08 78", "4-22".
func datedFigures(m *match) (meaning, bool) {
	var fields []string
	for _, p := range m.parts {
		if p.category == aFigure {
			fields = append(fields, p.text)
		}
	}
	out, ok := m.numericDate(fields)
	out.vague = true
	return out, ok && !m.isCounting()
}
