package values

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

// offsetOrStay reads "two weeks from May 5". "Three days from May 5" is as often a stay that starts then.
func offsetOrStay(m *match) (meaning, bool) {
	out, ok := offset(1)(m)
	l, _ := m.lengthPart()
	from := m.part(aDate)
	out.doubtful = from != nil && from.date.name.day != 0 && l.days%7 != 0
	return out, ok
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
	for i := 0; i < count && s.exists(); i++ {
		from := s.last + 1
		if direction < 0 {
			from = s.first - 1
		}
		s = n.nearest(from, direction)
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

// weekdayInWeek reads a weekday some weeks from the present one: 上周三 is in last week.
func weekdayInWeek(m *match) (meaning, bool) {
	weekday := m.nOf(aWeekday)
	monday := m.today.monday() + day(7*m.n)
	return meaning{date: m.fixed(only(monday.onOrAfter(weekday)))}, weekday != 0
}

// weekdayBeside reads "the Monday after March 10" and "the Friday before Christmas".
func weekdayBeside(sign int) builder {
	return func(m *match) (meaning, bool) {
		d, n := m.part(aDate), name{weekday: m.nOf(aWeekday)}
		if d == nil || d.vague || !n.isWeekday() {
			return meaning{}, false
		}
		gap := day(sign * (1 + 7*max(m.nOf(anOrdinal)-1, 0)))
		return meaning{date: d.date.derive(func(s stretch) stretch { return n.nearest(s.first+gap, sign) })}, true
	}
}

// weekdayInWeeks reads "Friday in two weeks" and "Friday two weeks ago", by the calendar's weeks. It is
// in doubt if counting on from the coming Friday gives another day.
func weekdayInWeeks(sign int) builder {
	return func(m *match) (meaning, bool) {
		l, _ := m.lengthPart()
		weekday := m.nOf(aWeekday)
		d := (m.today.monday() + day(sign*l.days)).onOrAfter(weekday)
		isWeeks := l.days > 0 && l == length{days: l.days - l.days%7}
		return meaning{date: m.fixed(only(d)), doubtful: sign > 0 && weekday < m.today.weekday()}, isWeeks && weekday != 0
	}
}
