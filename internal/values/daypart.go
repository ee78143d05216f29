package values

import (
	"github.com/dialogkit/dialogkit/internal/text/words"
	"github.com/dialogkit/dialogkit/ontology"
)

// A daypart is a part of the day, or a meal.
type daypart struct {
	// first and last are the minutes that it stands for alone.
	first, last int
	// window is the minute from which it places hours for half a day: "2 at night" is 02:00.
	window int
}

func (p daypart) exists() bool { return p != daypart{} }

func daypartOf(name string) daypart {
	const hour = 60
	switch name {
	case "dawn":
		return daypart{0, 6*hour - 1, 0}
	case "morning":
		return daypart{5 * hour, 12*hour - 1, 30}
	case "noon":
		return daypart{11 * hour, 14 * hour, 10 * hour}
	case "afternoon":
		return daypart{12 * hour, 18*hour - 1, 12 * hour}
	case "evening":
		return daypart{17 * hour, 24*hour - 1, 15 * hour}
	case "night":
		return daypart{17 * hour, 24*hour - 1, 17 * hour}
	}
	return daypart{}
}

// stored words a part of the day as people would bound it: the morning is before noon, and the evening has no end.
func (p daypart) stored() ontology.Value {
	from, before := ">="+formatMinute(p.first), "<"+formatMinute(p.last+1)
	switch {
	case p.last < minutesPerDay/2:
		return ontology.Of(before)
	case p.last == minutesPerDay-1:
		return ontology.Of(from)
	case p.last%60 == 0:
		return ontology.Of(from, "<="+formatMinute(p.last))
	}
	return ontology.Of(from, before)
}

func (p daypart) holds(minute int) bool { return wrap(minute-p.window) < minutesPerDay/2 }

// suggests is true of the times that a mention elsewhere in the sentence can mean. It is narrower
// than holds: "I called this morning, can I come at 3?" is not about 03:00.
func (p daypart) suggests(minute int) bool {
	from := max(p.first-60, 0)
	return p.exists() && wrap(minute-from) <= p.last+120-from
}

func partOfDay(m *match) (meaning, bool) {
	part := daypartOf(m.member)
	return meaning{clock: clock{part: part}}, part.exists()
}

func inDaypart(m *match) (meaning, bool) {
	k, part := m.part(aClock), m.part(aDaypart, aMeal)
	if k == nil || part == nil || k.clock.part.exists() {
		return meaning{}, false
	}
	out := k.clock
	out.part = part.clock.part
	return meaning{clock: out}, true
}

// daypartNear returns the part of the day or the meal that is named nearest to an item.
func (c *chart) daypartNear(it *item) daypart {
	for distance := range mostPieces {
		for _, at := range [...]int{it.start - 1 - distance, it.end + distance} {
			if part := c.wantedDaypartAt(at); part != nil {
				return part.clock.part
			}
		}
	}
	return daypart{}
}

// wantedDaypartAt leaves out the "morning" of "good morning" and of "I can't do the morning".
func (c *chart) wantedDaypartAt(at int) *item {
	part := c.longest(at, aDaypart)
	if part == nil {
		part = c.longest(at, aMeal)
	}
	if part == nil {
		return nil
	}
	for before := at; before >= max(at-5, 0) && (before == at || c.pieces[before].class != words.Mark); before-- {
		other := c.longest(before, anOther)
		if other != nil && other.end > at || c.longest(before, aRefusal) != nil {
			return nil
		}
	}
	return part
}
