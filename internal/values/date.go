package values

import "fmt"

// A date is a day or a period. If it is open, its words do not say whether it lies ahead or behind.
type date struct {
	name          name
	ahead, behind stretch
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
	return meaning{n: n}, 1900 <= n && n <= 2100 && !m.isCounting()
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
		year: m.nOf(aYear, aShortYear), month: m.nOf(aMonth, aMonthNumber), day: m.nOf(aDay), weekday: m.nOf(aWeekday),
	}
	out := meaning{date: m.resolve(n)}
	switch {
	case n.isDayOfMonth():
		out.vague = m.part(aDay).vague
	case n.day != 0 || n.weekday != 0:
	case n.month != 0:
		out.date.unit = "month"
	default:
		out.date.unit, out.vague = "year", m.part(aYear) != nil && m.end == m.part(aYear).end && m.start == m.part(aYear).start
	}
	return out, n != name{}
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

// nextOfName reads "next Friday", the Friday of next week, and "last Friday", the latest before
// today. Any other name, such as "next March", is the nearest that is not the present one.
func nextOfName(m *match) (meaning, bool) {
	d, step := m.part(aDate, aPeriod), m.part(aStep)
	if d == nil || step == nil || d.vague || !d.date.open || d.date.name == (name{}) {
		return meaning{}, false
	}
	out, n := meaning{date: d.date}, d.date.name
	switch {
	case step.n == 0:
		return out, true
	case n.isWeekday() && step.n > 0:
		out.date = m.fixed(only((m.today.monday() + day(7*step.n)).onOrAfter(n.weekday)))
	default:
		out.date = m.fixed(m.skipAlong(n, step.n))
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
		if d == nil || d.vague || !d.date.open || d.date.name == (name{}) || count > 52 {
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

// weekdayInWeek reads a step that counts weeks in both directions: 上周三 is in last week.
func weekdayInWeek(m *match) (meaning, bool) {
	weekday := m.nOf(aWeekday)
	monday := m.today.monday() + day(7*m.nOf(aStep))
	return meaning{date: m.fixed(only(monday.onOrAfter(weekday)))}, weekday != 0
}
