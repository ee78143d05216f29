package values

import (
	"fmt"

	"github.com/dialogkit/dialogkit/internal/text/words"
)

// A date is a day or a period. If it is open, its words do not say whether it lies ahead or behind.
type date struct {
	name          name
	ahead, behind stretch
	inWeek        bool // it is a weekday of a week that was named
	open          bool
	unit          string // of a period that is one whole week, month or year
}

func (c *chart) resolve(n name) date {
	return date{name: n, ahead: n.nearest(c.today, 1), behind: n.nearest(c.today, -1), open: n.year == 0}
}

// fixed returns a date that was counted from today, which is none if there is no today.
func (c *chart) fixed(s stretch) date {
	if c.today == 0 {
		return date{}
	}
	return date{ahead: s, behind: s}
}

// derive returns the date whose days come from those of d, in each direction.
func (d date) derive(from func(stretch) stretch) date {
	out := date{open: d.open}
	if d.ahead.exists() {
		out.ahead = from(d.ahead)
	}
	if d.behind.exists() {
		out.behind = from(d.behind)
	}
	return out
}

func isYear(n int) bool { return 1000 <= n && n <= 2999 }

// fullYear puts a year of two digits at most 20 years ahead.
func (c *chart) fullYear(short int) int {
	if c.today == 0 {
		return -1
	}
	latest := c.now.Year() + 20
	return latest - (latest-short+100)%100
}

// numbered makes a day or a month of a number from 1 to high.
func numbered(high int, vague bool) builder {
	return func(m *match) (meaning, bool) {
		p := m.part(anInteger, anOrdinal, aFigure)
		if p == nil {
			return meaning{}, false
		}
		return meaning{n: p.n, vague: vague}, 1 <= p.n && p.n <= high && !m.isCounting()
	}
}

// year reads a year that is said as a number, as digits, or in two halves: "nineteen eighty six".
func year(m *match) (meaning, bool) {
	n := m.nOf(anInteger)
	if digits := m.part(aDigits); digits != nil {
		n = small(digits.text)
	} else if century, rest, ok := m.pair(anInteger, aMinute); ok {
		n = century.n*100 + rest.n
		if century.figures || rest.n > 99 || rest.n < 10 && rest.category != aMinute {
			return meaning{}, false
		}
	}
	return meaning{n: n, vague: m.hasNoWords()}, 1900 <= n && n <= 2100 && !m.isCounting()
}

func shortYear(m *match) (meaning, bool) {
	digits := m.part(aFigure, aDigits)
	if digits == nil || len(digits.text) != 2 {
		return meaning{}, false
	}
	return meaning{n: m.fullYear(small(digits.text))}, m.today != 0 && !m.isCounting()
}

// written reads a day or a period from any of a day, a month and a year, or from a weekday.
func written(m *match) (meaning, bool) {
	n := name{
		year: m.nOf(aYear, aShortYear), month: m.nOf(aMonth, aMonthNumber),
		day: m.nOf(aDay, aFigure, anOrdinal), weekday: m.nOf(aWeekday),
	}
	if n == (name{}) || n.day > 31 || m.hasStrayYear() || m.hasStrayMonth() {
		return meaning{}, false
	}
	out := meaning{date: m.resolve(n)}
	switch {
	case n.isDayOfMonth():
		out.vague = m.part(aDay, aFigure, anOrdinal).vague || m.ranksAThing()
	case n.day != 0 || n.weekday != 0:
	case n.month != 0:
		out.date.unit = "month"
	default:
		out.date.unit, out.vague = "year", m.hasNoWords() && m.parts[0].vague
	}
	return out, true
}

// ranksAThing is true of "the 2nd" in "the 2nd floor" and "the 2nd one".
func (m *match) ranksAThing() bool {
	unit, next := m.unitAt(m.end), m.longest(m.end, anInteger)
	return unit != nil && unit.text == "things" || next != nil && m.spans(next, aVague)
}

// hasStrayYear is true of two digits straight after a month, unless nothing else is likely: "1 May 74".
func (m *match) hasStrayYear() bool {
	month, short := m.part(aMonth), m.part(aShortYear)
	return month != nil && short != nil && month.end == short.start && (short.n%100 <= 31 || !m.endsClause(m.end))
}

// hasStrayMonth is true of a month that is also a numeral, as French "sept" is, unless it follows a figure.
func (m *match) hasStrayMonth() bool {
	month := m.part(aMonth)
	if month == nil || m.pieces[month.start].class != words.Word || m.longest(month.start, anInteger) == nil {
		return false
	}
	return month.start == m.start || m.pieces[month.start-1].class != words.Number
}

// holiday reads a key's "12-25", or "11-4-4" for the fourth Thursday of November, or "5-1--1" for the
// last Monday of May.
func holiday(m *match) (meaning, bool) {
	var n name
	count, _ := fmt.Sscanf(m.member, "%d-%d-%d", &n.month, &n.day, &n.nth) // the count says what was there
	if count == 3 {
		n.weekday, n.day = n.day, 0
	}
	return meaning{date: m.resolve(n)}, count >= 2
}

func movableFeast(m *match) (meaning, bool) {
	return meaning{date: m.resolve(name{easter: true, afterEaster: m.n})}, true
}

// agreed reads a date with its weekday. If the two disagree, there is no reading.
func agreed(m *match) (meaning, bool) {
	d, weekday := m.part(aDate), m.nOf(aWeekday)
	if d == nil || weekday == 0 || d.date.name.weekday != 0 || d.vague && d.start == m.start {
		return meaning{}, false
	}
	out := d.date
	agrees := func(s stretch) bool { return s.exists() && s.first.weekday() == weekday }
	if out.name == (name{}) { // "not tomorrow, Saturday" is two dates
		return meaning{date: out}, agrees(out.ahead)
	}
	if !agrees(out.behind) {
		out.behind = stretch{}
	}
	const recent = 31 // a day that is longer ago is likelier to be a slip
	switch {
	case agrees(out.ahead):
	case out.behind.exists() && m.today-out.behind.first <= recent:
		out.ahead = out.behind
	case out.name.isDayOfMonth() && agrees(out.name.nearest(out.ahead.first+1, 1)):
		out.ahead = out.name.nearest(out.ahead.first+1, 1)
	default:
		out.ahead = stretch{}
	}
	out.name.weekday = weekday
	return meaning{date: out}, true
}

// firmDate reads figures that a word makes a date: "on 4.22".
func firmDate(m *match) (meaning, bool) {
	out, ok := same(aDate)(m)
	wasVague := out.vague
	out.vague = false
	return out, ok && wasVague && out.date.name.month != 0
}
