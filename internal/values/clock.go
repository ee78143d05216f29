package values

import (
	"time"

	"github.com/dialogkit/dialogkit/internal/text/canon"
	"github.com/dialogkit/dialogkit/internal/text/words"
)

// A clock is a time as it was said, before its half of the day is settled.
type clock struct {
	hour, minutes int  // minutes may be negative: a quarter to
	full          bool // its minutes were said
	padded        bool // it has a leading zero, as only the 24-hour clock does
	exact         bool // its hour is of the 24-hour clock
	impossible    bool
	part          daypart
}

func wrap(minute int) int { return (minute%minutesPerDay + minutesPerDay) % minutesPerDay }

func formatMinute(minute int) string { return canon.FormatClock(minute/60, minute%60) }

// readings returns minutes of the day. Where nothing settles the half, the hours 1 to 7 are first
// those of the afternoon.
func (k clock) readings(elsewhere daypart) []int {
	said := wrap(k.hour*60 + k.minutes)
	other := wrap(said + minutesPerDay/2)
	settled := k.exact || k.hour > 12 || k.hour == 0
	switch {
	case k.impossible, k.hour != 0 && settled && k.part.exists() && !k.part.holds(said) && k.part.suggests(other):
		return nil
	case settled:
		return []int{said}
	case k.part.exists() && k.part.holds(said):
		return []int{said}
	case k.part.exists():
		return []int{other}
	case k.padded, elsewhere.suggests(said):
		return []int{said}
	case elsewhere.suggests(other) && (k.hour != 12 || elsewhere.first > 0):
		return []int{other}
	case k.hour < 8:
		return []int{other, said}
	}
	return []int{said, other}
}

// isPastMidnight is true of "tonight at 12:30", whose day is not tonight's.
func (k clock) isPastMidnight() bool {
	readings := k.readings(daypart{})
	return k.part.first > minutesPerDay/2 && len(readings) > 0 && readings[0] < k.part.window-minutesPerDay/2
}

// hour reads a number as an hour. It is vague unless the phrase has more than the number.
func hour(m *match) (meaning, bool) {
	n := m.part(anInteger)
	if n == nil || n.n > 24 || m.isCounting() {
		return meaning{}, false
	}
	k := clock{hour: n.n, padded: m.pieces[n.start].text[0] == '0'}
	return meaning{clock: k, vague: m.hasNoWords()}, true
}

// namedHour reads "noon", and "12 noon", whose number must agree.
func namedHour(m *match) (meaning, bool) {
	said := m.part(aClock)
	if said == nil {
		return meaning{clock: clock{hour: m.n, exact: true}}, true
	}
	return meaning{clock: clock{hour: m.n, minutes: said.clock.minutes, exact: true}}, said.clock.hour%12 == m.n%12
}

// minute reads minutes as a clock shows them: "45" or "05", and with a word for the zero "oh five".
func minute(m *match) (meaning, bool) {
	n := m.part(anInteger)
	if n == nil || n.n > 59 || m.isCounting() {
		return meaning{}, false
	}
	twoDigits := n.n >= 10 || n.figures && len(m.pieces[n.start].text) == 2
	if n.start > m.start {
		twoDigits = n.n < 10
	}
	return meaning{n: n.n, number: number{figures: n.figures}}, twoDigits
}

// withMinutes moves a clock by the minutes of a phrase or its key: "ten past eight", "half past eight".
func withMinutes(sign int) builder {
	return func(m *match) (meaning, bool) {
		k, minutes := m.part(aClock), m.n
		if p := m.part(aMinute, anInteger); p != nil {
			minutes = p.n
		}
		l, byLength := m.lengthPart()
		if byLength {
			minutes = l.minutes
		}
		if k == nil || m.isCounting() || m.countsPeople() {
			return meaning{}, false
		}
		fits := byLength && minutes > 0 || !byLength && !k.clock.full && minutes < 60
		out := meaning{clock: k.clock}
		out.clock.minutes += sign * minutes
		// Only "half before nine", as German says it, takes further minutes.
		out.clock.full = m.n != -30
		return out, fits
	}
}

// countsPeople is true of a phrase whose last word is a numeral of its own: "à midi cinq personnes".
func (m *match) countsPeople() bool {
	unit := m.unitAt(m.end)
	return unit != nil && unit.text == "people" && m.longest(m.end-1, anInteger) != nil
}

// hourAndMinute reads "seven thirty". In figures, as "7 30", it may as well be two numbers.
func hourAndMinute(m *match) (meaning, bool) {
	out, ok := withMinutes(1)(m)
	k, minutes := m.part(aClock), m.part(aMinute)
	if !ok || minutes == nil || k.clock.part.exists() {
		return meaning{}, false
	}
	out.vague = k.vague && minutes.figures
	if k.clock.exact { // French has "midi vingt", but "7pm 30" is no time
		return out, k.clock.hour%12 == 0
	}
	return out, !k.vague || m.pieces[minutes.start].class != words.Character // nor is 七十五
}

// bareMinutes reads "ten to eight", which could also be a range or a change. People say it only
// in words, and of whole fives.
func bareMinutes(sign int) builder {
	move := withMinutes(sign)
	return func(m *match) (meaning, bool) {
		out, ok := move(m)
		n := m.part(anInteger)
		return out, ok && n != nil && !n.figures && n.n%5 == 0 && 0 < n.n && n.n < 30 && !m.followsChange()
	}
}

// hundreds reads "fifteen hundred hours" and "0930 hrs".
func hundreds(m *match) (meaning, bool) {
	n := m.nOf(anInteger)
	k := clock{hour: n / 100, minutes: n % 100, full: true, exact: true}
	return meaning{clock: k}, 100 <= n && k.hour < 24 && k.minutes < 60
}

// inHalf reads "7 am" (0) and "7 pm" (12).
func inHalf(start int) builder {
	return func(m *match) (meaning, bool) {
		k := m.part(aClock)
		if k == nil || k.clock.exact {
			return meaning{}, false
		}
		// One letter counts only in the figure's own token: "7a", and not "at 7 a table".
		if letter := m.pieces[m.end-1]; m.end == k.end+1 && len(letter.text) == 1 && letter.opens {
			return meaning{}, false
		}
		out := k.clock
		out.impossible = out.impossible || out.hour > 12 && start == 0
		out.hour, out.exact = out.hour%12+start, true
		return meaning{clock: out}, true
	}
}

func firmClock(m *match) (meaning, bool) {
	k := m.part(aClock)
	if k == nil {
		return meaning{}, false
	}
	// "At 250" is likelier a price or an address.
	return meaning{clock: k.clock, vague: k.vague && k.clock.full && m.spans(k, aFigure) && !k.clock.padded}, true
}

// fromNow reads "in 20 minutes" and "an hour ago". With no length it is now.
func fromNow(sign int) builder {
	return func(m *match) (meaning, bool) {
		l, _ := m.lengthPart()
		then := m.now.Add(time.Duration(sign*l.minutes) * time.Minute)
		k := clock{hour: then.Hour(), minutes: then.Minute(), full: true, exact: true, impossible: m.now.IsZero()}
		return meaning{kind: Time, clock: k}, l.days == 0 && l.months == 0 && l.minutes < minutesPerDay
	}
}
