package values

import (
	"slices"

	"github.com/dialogkit/dialogkit/internal/text/words"
	"github.com/dialogkit/dialogkit/ontology"
)

// bounds are the ends of a range, either of which may be nil.
type bounds struct {
	low, high *item
	exclusive bool
}

func (b bounds) exist() bool { return b.low != nil || b.high != nil }

// bound reads "at least 3" or "after Friday". Its sign is that of the stored form, and it takes
// either numbers or moments.
func bound(sign string, numbers bool) builder {
	return func(m *match) (meaning, bool) {
		v := m.part(aValue)
		if v == nil || v.kind > Time || (v.kind == Number) != numbers || v.ordinal {
			return meaning{}, false
		}
		out := meaning{kind: v.kind, text: v.text, bounds: bounds{exclusive: len(sign) == 1}}
		if sign[0] == '>' {
			out.bounds.low = v
		} else {
			out.bounds.high = v
		}
		// "After 3" is about an hour, but "after 3 attempts" or "by 250" need not be.
		out.vague = v.vague && (v.kind == Date || v.kind == Time && v.clock.full)
		return out, true
	}
}

// between reads a range with both ends.
func between(m *match) (meaning, bool) {
	low, high, ok := m.pair(aValue)
	if !ok || low.kind != high.kind || low.ordinal || high.ordinal || m.isHyphenated(low, high) {
		return meaning{}, false
	}
	out := meaning{kind: low.kind, bounds: bounds{low: low, high: high}, vague: low.vague && high.vague}
	switch low.kind {
	case Number:
		out.text, out.vague = commonCodes(low.text, high.text), false
		return out, lowNumber(low, high).value.less(high.value)
	case Date:
		out.date, ok = m.dateRange(low, high)
		return out, ok
	case Time:
		return out, len(timeRanges(low, high, daypart{})) > 0
	default:
		return meaning{}, false
	}
}

// isHyphenated is true of "five-hundred" and "May twenty-first", and not of "Monday-Friday".
func (c *chart) isHyphenated(low, high *item) bool {
	joinsWords := c.pieces[low.end].optional && c.pieces[low.end-1].class == words.Word && c.pieces[high.start].class == words.Word
	return joinsWords && c.longest(high.start, anInteger) != nil && c.longest(low.end-1, anInteger) != nil ||
		joinsWords && high.vague
}

// fromTo is between, for words that may also say what is to change into what.
func fromTo(m *match) (meaning, bool) {
	out, ok := between(m)
	return out, ok && !m.followsChange()
}

// followsChange is true of "3 to 4" in "change it from 3 to 4", and not in "change it to 3 to 4".
func (m *match) followsChange() bool {
	// The chart has no items before m.start yet, and so looks at the words.
	for at := max(m.start-8, 0); at < m.start; at++ {
		if m.wordsMake(at, aChange) {
			return !m.wordsMake(m.start-1, aTarget)
		}
	}
	return false
}

// wordsMake reports whether a phrase of words alone, from a piece on, makes a category.
func (c *chart) wordsMake(at int, of category) bool {
	for n := c.root; at < len(c.pieces); at++ {
		if n = n.words[c.pieces[at].word]; n == nil {
			return false
		}
		if slices.ContainsFunc(n.ends, func(e ending) bool { return e.rule.makes == of }) {
			return true
		}
	}
	return false
}

// lowNumber gives the "2" of "2 to 3 thousand" its scale.
func lowNumber(low, high *item) number {
	scaled := low.value.times(ratio{high.scale, 1})
	if high.scale >= 100 && low.scale == 0 && scaled.less(high.value) {
		return number{value: scaled}
	}
	return low.number
}

// dateRange lets each end borrow what only the other names, and puts the end after the start.
func (c *chart) dateRange(low, high *item) (date, bool) {
	first, last := low.date, high.date
	namesDay := func(it *item) bool { return it.date.name.day != 0 }
	if (low.vague || high.vague) && namesDay(low) != namesDay(high) {
		return date{}, false // "Friday - 7"
	}
	switch {
	case first.name.isWeekday() && !last.open && last.ahead.exists():
		first = c.fixed(first.name.nearest(last.ahead.first-1, -1)) // "Monday to Friday next week"
	case first.name.isDayOfMonth() && last.name.month != 0, first.open && first.name.month != 0 && last.name.year != 0:
		first = last.derive(func(s stretch) stretch { return low.date.name.nearest(s.last, -1) })
	}
	out := first.derive(func(s stretch) stretch {
		end := last.ahead
		if last.open && last.name != (name{}) && end.exists() {
			end = last.name.nearest(s.first+1, 1)
		} else if last.open && last.behind.last >= s.first {
			end = last.behind
		}
		return stretch{s.first, end.last}
	})
	if first.open && !last.open && !out.ahead.exists() { // "from March 3 until today"
		out.ahead, out.open = out.behind, false
	}
	return out, true
}

// timeRanges pairs each reading of the upper end with the nearest reading of the lower end below it.
func timeRanges(low, high *item, elsewhere daypart) [][2]int {
	if low.loose || high.loose {
		return nil
	}
	if low.clock.part.exists() {
		elsewhere = low.clock.part
	}
	var ranges [][2]int
	lows := low.clock.readings(daypart{})
	for _, end := range slices.Concat(high.clock.readings(elsewhere), high.clock.readings(daypart{})) {
		if end == 0 {
			end = minutesPerDay - 1
		}
		start := -1
		for _, minute := range lows {
			if minute < end {
				start = max(start, minute)
			}
		}
		if start >= 0 && !slices.Contains(ranges, [2]int{start, end}) {
			ranges = append(ranges, [2]int{start, end})
		}
	}
	if len(ranges) > 1 && (len(lows) == 1 || elsewhere.exists()) {
		shortest := slices.MinFunc(ranges, func(a, b [2]int) int { return a[1] - a[0] - (b[1] - b[0]) })
		return [][2]int{shortest}
	}
	return ranges
}

func inclusive(low, high string) ontology.Value {
	if low == high {
		return ontology.Of(low)
	}
	return ontology.Of(">="+low, "<="+high)
}

// stored writes a value whose first and last forms are given: alone, or as the one end of a range.
func (b bounds) stored(first, last string) ontology.Value {
	switch {
	case b.low != nil && b.high == nil && b.exclusive:
		return ontology.Of(">" + last)
	case b.low != nil && b.high == nil:
		return ontology.Of(">=" + first)
	case b.high != nil && b.low == nil && b.exclusive:
		return ontology.Of("<" + first)
	case b.high != nil && b.low == nil:
		return ontology.Of("<=" + last)
	}
	return inclusive(first, last)
}

// point returns the item that gives a value its readings: the one end of a range, or else itself.
func (it *item) point() *item {
	switch b := it.bounds; {
	case b.low != nil && b.high == nil:
		return b.low
	case b.high != nil && b.low == nil:
		return b.high
	}
	return it
}
