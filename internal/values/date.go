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

// numbered makes a day, month, hour or the like of a number between two bounds.
func numbered(low, high int, vague bool) builder {
	return func(m *match) (meaning, bool) {
		p := m.part(anInteger, anOrdinal, aFigure, aDay)
		if p == nil {
			return meaning{}, false
		}
		return meaning{n: p.n, vague: vague}, low <= p.n && p.n <= high && !m.isCounting()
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
		year: m.nOf(aYear, aShortYear), month: m.nOf(aMonth, aMonthNumber), day: m.nOf(aDay, aFigure, anOrdinal), weekday: m.nOf(aWeekday),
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

func daysFromToday(m *match) (meaning, bool) {
	return meaning{date: m.fixed(only(m.today + day(m.n)))}, true
}

// daysFromDate reads "the night before Easter".
func daysFromDate(m *match) (meaning, bool) {
	d := m.part(aDate)
	if d == nil || d.vague {
		return meaning{}, false
	}
	return meaning{date: d.date.derive(func(s stretch) stretch { return only(s.first + day(m.n)) })}, true
}

// offset reads "a week from Friday", and with no date "3 days ago".
func offset(sign int) builder {
	return func(m *match) (meaning, bool) {
		l, ok := m.lengthPart()
		from := meaning{date: m.fixed(only(m.today))}
		if d := m.part(aDate); d != nil {
			from = d.meaning
		}
		moved := from.date.derive(func(s stretch) stretch { return only(s.first.plus(l.signed(sign))) })
		return meaning{date: moved}, ok && l.minutes == 0 && !from.vague
	}
}

// recurs is true of a name that comes round again, such as "Friday" or "March 3", but not "Friday 3 March".
func recurs(d *item) bool {
	if d == nil || d.vague || !d.date.open {
		return false
	}
	n := d.date.name
	return n != name{} && (n.weekday == 0 || n.day == 0)
}

// nextOfName reads "next Friday", the Friday of next week, and "last Friday", the latest before
// today. Any other name, such as "next March", is the nearest that is not the present one.
func nextOfName(m *match) (meaning, bool) {
	d, steps := m.part(aDate, aPeriod), m.n+m.nOf(aStep)
	if !recurs(d) {
		return meaning{}, false
	}
	out, n := meaning{date: d.date}, d.date.name
	switch {
	case steps == 0:
		return out, true
	case n.isWeekday() && steps > 0:
		out.date = m.fixed(only((m.today.monday() + day(7*steps)).onOrAfter(n.weekday)))
	default:
		out.date = m.fixed(m.skipAlong(n, steps))
	}
	out.date.unit = d.date.unit
	return out, true
}

// skipAlong returns the days of a name that are count times ahead of today, or behind it.
func (c *chart) skipAlong(n name, count int) stretch {
	s, direction := only(c.today), 1
	if count < 0 {
		count, direction = -count, -1
	}
	if present := n.nearest(c.today, 1); present.exists() && present.first <= c.today {
		s = present
	}
	for range min(count, 60) {
		if s = n.nearest(max(day(direction)*s.first, day(direction)*s.last)*day(direction)+day(direction), direction); !s.exists() {
			break
		}
	}
	return s
}

// comingOfName reads "this coming Friday", the first after today, and "two Fridays from now".
func comingOfName(sign int) builder {
	return func(m *match) (meaning, bool) {
		d, count := m.part(aDate, aPeriod), max(m.nOf(anInteger), 1)
		if !recurs(d) || count > 52 {
			return meaning{}, false
		}
		out := m.fixed(m.skipAlong(d.date.name, sign*count))
		out.unit = d.date.unit
		return meaning{date: out}, true
	}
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

// weekdayInWeek reads a weekday some weeks from the present one: 上周三 is in last week.
func weekdayInWeek(m *match) (meaning, bool) {
	weekday := m.nOf(aWeekday)
	monday := m.today.monday() + day(7*m.n)
	return meaning{date: m.fixed(only(monday.onOrAfter(weekday)))}, weekday != 0
}

// firmDate reads figures that a word makes a date: "on 4.22".
func firmDate(m *match) (meaning, bool) {
	out, ok := same(aDate)(m)
	wasVague := out.vague
	out.vague = false
	return out, ok && wasVague && out.date.name.month != 0
}

// weekdayBeside reads "the Monday after March 10" and "the Friday before Christmas".
func weekdayBeside(sign int) builder {
	return func(m *match) (meaning, bool) {
		d, n := m.part(aDate), name{weekday: m.nOf(aWeekday)}
		if d == nil || d.vague || !n.isWeekday() {
			return meaning{}, false
		}
		skipped := 7 * max(m.nOf(anOrdinal)-1, 0)
		return meaning{date: d.date.derive(func(s stretch) stretch { return n.nearest(s.first+day(sign*(1+skipped)), sign) })}, true
	}
}
