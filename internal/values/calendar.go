package values

import "time"

// A day counts the days of the calendar, so that no zone or change of the clocks can upset it.
// Day 1 is Monday 1 January of the year 1, and 0 is no day.
type day int

const (
	unixDay       = 719163 // 1 January 1970
	secondsPerDay = 24 * 60 * 60
)

// dayIn lets a month or a day overflow into the next, as [time.Date] does.
func dayIn(year, month, dayOfMonth int) day {
	return day(time.Date(year, time.Month(month), dayOfMonth, 0, 0, 0, 0, time.UTC).Unix()/secondsPerDay + unixDay)
}

func dayOf(t time.Time) day {
	if t.IsZero() {
		return 0
	}
	year, month, dayOfMonth := t.Date()
	return dayIn(year, int(month), dayOfMonth)
}

func (d day) time() time.Time { return time.Unix(int64(d-unixDay)*secondsPerDay, 0).UTC() }

func (d day) split() (year, month, dayOfMonth int) {
	y, m, dayOfMonth := d.time().Date()
	return y, int(m), dayOfMonth
}

func (d day) String() string { return d.time().Format(time.DateOnly) }

// weekday is 1 for Monday and 7 for Sunday.
func (d day) weekday() int { return int(d+6)%7 + 1 }

func (d day) monday() day { return d - day(d.weekday()-1) }

// onOrAfter returns the first day from d on that is a weekday.
func (d day) onOrAfter(weekday int) day { return d + day((weekday-d.weekday()+7)%7) }

// plus keeps within the month that it reaches: a month after 31 January is the last of February.
func (d day) plus(l length) day {
	year, month, dayOfMonth := d.split()
	return min(dayIn(year, month+l.months, dayOfMonth), dayIn(year, month+l.months+1, 0)) + day(l.days)
}

// easter returns Easter Sunday, by the anonymous Gregorian algorithm.
func easter(year int) day {
	golden, century, rest := year%19, year/100, year%100
	moon := (19*golden + century - century/4 - (century-(century+8)/25+1)/3 + 15) % 30
	sunday := (32 + 2*(century%4) + 2*(rest/4) - moon - rest%4) % 7
	return dayIn(year, 3, 22+moon+sunday-7*((golden+11*moon+22*sunday)/451))
}

// A stretch is the days from first to last. The zero stretch has none.
type stretch struct{ first, last day }

func only(d day) stretch { return stretch{d, d} }

func months(year, month, count int) stretch {
	return stretch{dayIn(year, month, 1), dayIn(year, month+count, 0)}
}

// exists is true of days in the years 1 to 9999, which have a stored form.
func (s stretch) exists() bool { return 0 < s.first && s.first <= s.last && s.last <= 3652059 }

// nth returns the nth day in s that is a weekday, or with weekday 0 any day. The last is -1.
func (s stretch) nth(n, weekday int) stretch {
	var d day
	switch {
	case weekday == 0 && n < 0:
		d = s.last
	case weekday == 0:
		d = s.first + day(n-1)
	case n < 0:
		d = (s.last - 6).onOrAfter(weekday)
	default:
		d = s.first.onOrAfter(weekday) + day(7*(n-1))
	}
	if !s.exists() || d < s.first || d > s.last {
		return stretch{}
	}
	return only(d)
}

// A name is what a date's words say of it. What they leave out is 0.
type name struct {
	year, month, day int
	quarter          bool // it has the two months after its month too
	weekday, nth     int  // a weekday alone, or the nth of it in the month
	easter           bool
	afterEaster      int
}

func (n name) isWeekday() bool { return n.weekday != 0 && n == name{weekday: n.weekday} }

func (n name) isDayOfMonth() bool { return n.day != 0 && n == name{day: n.day} }

// in returns the days that have the name in a year, and in a month unless it has its own.
func (n name) in(year, month int) stretch {
	if n.month != 0 {
		month = n.month
	}
	switch {
	case n.easter:
		return only(easter(year) + day(n.afterEaster))
	case month == 0:
		return months(year, 1, 12)
	case n.quarter:
		return months(year, month, 3)
	case n.nth != 0:
		return months(year, month, 1).nth(n.nth, n.weekday)
	case n.day != 0:
		return months(year, month, 1).nth(n.day, 0)
	}
	return months(year, month, 1)
}

// nearest returns the first days of the name from a day on, ahead (1) or back (-1).
func (n name) nearest(from day, direction int) stretch {
	switch {
	case n.year != 0:
		return n.in(n.year, 0)
	case from <= 0 || n == name{}:
		return stretch{}
	case n.isWeekday() && direction > 0:
		return only(from.onOrAfter(n.weekday))
	case n.isWeekday():
		return only((from - 6).onOrAfter(n.weekday))
	}
	year, month, _ := from.split()
	for range 9 { // 29 February can be eight years away
		s := n.in(year, month)
		if s.exists() && (direction > 0 && s.last >= from || direction < 0 && s.first <= from) {
			return s
		}
		if n.month != 0 || n.easter {
			year += direction
		} else {
			year, month, _ = dayIn(year, month+direction, 1).split()
		}
	}
	return stretch{}
}
