package values

// periodFromToday returns the week, month or the like that is some steps from the present one.
func (c *chart) periodFromToday(unit string, steps int) (date, bool) {
	year, month, _ := c.today.split()
	monday := c.today.monday() + day(7*steps)
	var s stretch
	switch unit {
	case "week":
		s = stretch{monday, monday + 6}
	case "weekend":
		s = stretch{monday + 5, monday + 6}
	case "month":
		s = months(year, month+steps, 1)
	case "quarter":
		s = months(year, month-(month-1)%3+3*steps, 3)
	case "year":
		s = months(year+steps, 1, 12)
	default:
		return date{}, false
	}
	d := c.fixed(s)
	d.unit = unit
	return d, true
}

// steppedPeriod reads "next week". With no step it is the present one, but "the weekend" may also
// be the last.
func steppedPeriod(m *match) (meaning, bool) {
	unit := m.part(aUnit)
	if unit == nil {
		return meaning{}, false
	}
	d, ok := m.periodFromToday(unit.text, m.nOf(aStep))
	if m.part(aStep) == nil && d.ahead.first > m.today {
		last, _ := m.periodFromToday(unit.text, -1)
		d.behind, d.open = last.ahead, true
	}
	return meaning{date: d}, ok
}

// namedPeriod is for words that are step and unit in one, such as 去年. The key gives both.
func namedPeriod(unit string) builder {
	return func(m *match) (meaning, bool) {
		d, ok := m.periodFromToday(unit, m.n)
		return meaning{date: d}, ok
	}
}

// rolling reads "the last 30 days" and "the next two weeks", which reach from today.
func rolling(sign int) builder {
	return func(m *match) (meaning, bool) {
		l, ok := m.lengthPart()
		end := m.today.plus(l.signed(sign))
		return meaning{date: m.fixed(stretch{min(m.today, end), max(m.today, end)})}, ok && l.minutes == 0
	}
}

// within places a day or a period in a longer period: "Tuesday next week", "the 20th of next month",
// "March last year".
func within(m *match) (meaning, bool) {
	first, last, ok := m.pair(aDate, aPeriod)
	if !ok {
		return meaning{}, false
	}
	inner, outer := first, last
	if !fitsIn(inner.date, outer.date) {
		inner, outer = last, first
	}
	n := inner.date.name
	if inner.category != m.rule.makes || !fitsIn(inner.date, outer.date) {
		return meaning{}, false
	}
	if n.isDayOfMonth() && (outer.date.name != name{} || m.spans(outer, aVague)) {
		return meaning{}, false // "5 March" and "the first of the month" are written dates
	}
	out := outer.date.derive(func(s stretch) stretch {
		if n.isWeekday() {
			return s.nth(1, n.weekday)
		}
		year, month, _ := s.first.split()
		return n.in(year, month)
	})
	out.unit, out.inWeek = inner.date.unit, n.isWeekday()
	if out.ahead.exists() && n.day != 0 {
		out.name.year, out.name.month, out.name.day = out.ahead.first.split()
	}
	return meaning{date: out}, true
}

func fitsIn(inner, outer date) bool {
	switch n := inner.name; outer.unit {
	case "week", "weekend":
		return n.isWeekday()
	case "month":
		return n.isDayOfMonth()
	case "year":
		return n.year == 0 && (n.month != 0 || n.easter)
	}
	return false
}

// nthIn reads "the first Saturday in April" and "the first day of next month". With no ordinal it
// reads the last.
func nthIn(m *match) (meaning, bool) {
	period, weekday, nth := m.part(aPeriod), m.nOf(aWeekday), m.nOf(anOrdinal)
	if nth == 0 {
		nth = -1
	}
	if period == nil { // "the third Tuesday" does not say of what
		return meaning{doubtful: true}, true
	}
	if n := period.date.name; n.month != 0 && !n.quarter {
		n.weekday, n.nth = weekday, nth
		return meaning{date: m.resolve(n)}, true
	}
	return meaning{date: period.date.derive(func(s stretch) stretch { return s.nth(nth, weekday) })}, true
}

// weekIn reads "the first week of May", its first seven days, or with no ordinal the last seven.
func weekIn(m *match) (meaning, bool) {
	period, nth := m.part(aPeriod), day(m.nOf(anOrdinal))
	if period == nil {
		return meaning{}, false
	}
	return meaning{date: period.date.derive(func(s stretch) stretch {
		if nth == 0 {
			return stretch{max(s.first, s.last-6), s.last}
		}
		return stretch{s.first + 7*(nth-1), min(s.last, s.first+7*nth-1)}
	})}, true
}

// weekOf reads "the week of March 8" and "the weekend of the 13th".
func weekOf(m *match) (meaning, bool) {
	d, unit := m.part(aDate), m.part(aUnit)
	if d == nil || unit == nil || d.vague || unit.text != "week" && unit.text != "weekend" {
		return meaning{}, false
	}
	out := d.date.derive(func(s stretch) stretch {
		if unit.text == "weekend" {
			return stretch{s.first.monday() + 5, s.first.monday() + 6}
		}
		return stretch{s.first.monday(), s.first.monday() + 6}
	})
	out.unit = unit.text
	return meaning{date: out}, true
}

// thirdOf reads "early March" (1), "mid March" (2) and "the end of next week" (3). With no period
// it reads a third of this month.
func thirdOf(m *match) (meaning, bool) {
	period, _ := m.periodFromToday("month", 0)
	if p := m.part(aPeriod); p != nil {
		period = p.date
	}
	return meaning{date: period.derive(func(s stretch) stretch {
		third := max((s.last-s.first+3)/3, 1)
		if period.unit == "month" {
			third = 10
		}
		if m.n == 3 {
			return stretch{min(s.first+2*third, s.last), s.last}
		}
		return stretch{s.first + third*day(m.n-1), s.first + third*day(m.n) - 1}
	})}, 1 <= m.n && m.n <= 3
}

func quarterOfYear(m *match) (meaning, bool) {
	d := m.resolve(name{month: 3*m.n - 2, quarter: true})
	d.unit = "quarter"
	return meaning{date: d}, 1 <= m.n && m.n <= 4
}

// cutAtToday reads "the rest of the week" (1) and "this year so far" (-1).
func cutAtToday(side int) builder {
	return func(m *match) (meaning, bool) {
		period := m.part(aPeriod)
		if period == nil {
			return meaning{}, false
		}
		s := period.date.ahead
		holdsToday := s.first <= m.today && m.today <= s.last
		if side > 0 {
			return meaning{date: m.fixed(stretch{m.today, s.last})}, holdsToday
		}
		return meaning{date: m.fixed(stretch{s.first, m.today})}, holdsToday
	}
}
