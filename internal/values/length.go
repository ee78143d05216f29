package values

// A length is an amount of time. Months and days are kept apart, as the calendar counts them.
type length struct{ months, days, minutes int }

const minutesPerDay = 24 * 60

// lengthOf returns the length of one of a unit, which is zero if it is no unit of time.
func lengthOf(unit string) length {
	switch unit {
	case "minute":
		return length{minutes: 1}
	case "hour":
		return length{minutes: 60}
	case "day":
		return length{days: 1}
	case "week":
		return length{days: 7}
	case "fortnight":
		return length{days: 14}
	case "month":
		return length{months: 1}
	case "quarter":
		return length{months: 3}
	case "year":
		return length{months: 12}
	}
	return length{}
}

// times fails unless the result is whole: half an hour is, and half a week is not.
func (l length) times(r ratio) (length, bool) {
	const most = 1 << 20
	ok := l != length{}
	scale := func(n int) int {
		product := r.times(whole(n))
		ok = ok && product.isWhole() && -most < product.num && product.num < most
		return int(product.num)
	}
	l = length{scale(l.months), scale(l.days), scale(l.minutes)}
	return l, ok
}

func (l length) signed(sign int) length {
	return length{sign * l.months, sign * l.days, sign * l.minutes}
}

// measured reads "3 weeks", "a week" and "an hour and a half": all of its numbers count the one unit.
func measured(m *match) (meaning, bool) {
	unit, count := m.part(aUnit), whole(1)
	if unit == nil {
		return meaning{}, false
	}
	if first := m.numberPart(); first != nil && first.start < unit.start {
		count = whole(0)
	}
	for _, p := range m.parts {
		count = count.plus(ratio{p.value.num, max(p.value.den, 1)})
	}
	l, ok := lengthOf(unit.text).times(count)
	return meaning{length: l}, ok && count.num > 0
}

// lengthSum reads "2 hours and 10 minutes", the longer part first.
func lengthSum(m *match) (meaning, bool) {
	first, last, ok := m.pair(aLength)
	if !ok {
		return meaning{}, false
	}
	a, b := first.length, last.length
	rough := func(l length) int { return (l.months*30+l.days)*minutesPerDay + l.minutes }
	return meaning{length: length{a.months + b.months, a.days + b.days, a.minutes + b.minutes}}, rough(b) < rough(a)
}

// hoursAndMinutes reads "1h30".
func hoursAndMinutes(m *match) (meaning, bool) {
	l := m.parts[0].length
	isHours := l.minutes%60 == 0 && l == length{minutes: l.minutes}
	return meaning{length: length{minutes: l.minutes + m.parts[1].n}}, isHours
}

// lengthPart returns a phrase's length. A unit without a number is one of it, as in "the day after".
func (m *match) lengthPart() (length, bool) {
	if l := m.part(aLength); l != nil {
		return l.length, true
	}
	if unit := m.part(aUnit); unit != nil {
		return lengthOf(unit.text).times(whole(max(m.nOf(anInteger), 1)))
	}
	return length{}, false
}

// shift reads "an hour later". Months have no length in days, so that a shift by them is in doubt.
func shift(sign int) builder {
	return func(m *match) (meaning, bool) {
		l, ok := m.lengthPart()
		return meaning{kind: Shift, length: l.signed(sign), doubtful: l.months != 0}, ok
	}
}

func shiftByDays(m *match) (meaning, bool) {
	return meaning{kind: Shift, length: length{days: m.n}}, true
}

// unitAt returns the unit or counted noun at a piece, unless a longer word of time starts there.
func (c *chart) unitAt(at int) *item {
	at = c.skipHyphen(at)
	unit := c.longest(at, aUnit)
	if unit == nil {
		return nil
	}
	for _, other := range [...]category{aDaypart, aWeekday, anOther} {
		if it := c.longest(at, other); it != nil && it.end > unit.end {
			return nil
		}
	}
	return unit
}

// isCounting is true of a phrase that ends in a number which counts something, as in "May 2 people".
func (m *match) isCounting() bool {
	if len(m.parts) == 0 {
		return false
	}
	last := m.parts[len(m.parts)-1]
	isBare := last.category == anInteger || last.category == aFigure
	return isBare && (last.counts || last.end == m.end && m.unitAt(m.end) != nil)
}

// unitName returns the Unit that a Value reports.
func unitName(unit string) string {
	switch unit {
	case "day", "night", "week", "hour", "minute", "percent":
		return unit
	case "people", "things":
		return ""
	}
	return "other"
}

func fixedMinutes(m *match) (meaning, bool) { return meaning{length: length{minutes: m.n}}, true }

func fixedDays(m *match) (meaning, bool) { return meaning{length: length{days: m.n}}, true }
