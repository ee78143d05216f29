package values

import (
	"slices"

	"github.com/dialogkit/dialogkit/ontology"
)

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
	if first.name.month != 0 && last.name.isDayOfMonth() && last.name.day < first.name.day && !isInNextMonth(first.name, last.name) {
		return date{}, false // "March 10 to 8" is more likely a slip than four weeks
	}
	switch {
	case first.name.isWeekday() && last.inWeek && last.ahead.exists():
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
	first, last := low.clock, high.clock
	if first.part.exists() {
		elsewhere = first.part
	}
	if last.hour > 12 && !last.exact && first.full { // both are of the 24-hour clock
		first.padded = true
	}
	starts := first.readings(daypart{})
	ranges := pairMinutes(starts, last.readings(elsewhere))
	if len(ranges) == 0 {
		ranges = pairMinutes(starts, last.readings(daypart{}))
	}
	switch {
	case len(ranges) > 1 && last.hour == 12 && last.minutes != 0:
		return ranges[:1]
	case len(ranges) > 1 && len(starts) == 1: // the nearest end is the one
		return [][2]int{slices.MinFunc(ranges, func(a, b [2]int) int { return a[1] - b[1] })}
	case len(ranges) == 1 && first.full && first.hour >= 10 && starts[0] < ranges[0][0]:
		return append(ranges, [2]int{starts[0], ranges[0][1]}) // "10:30" may be of the 24-hour clock
	}
	return ranges
}

func pairMinutes(starts, ends []int) [][2]int {
	var ranges [][2]int
	for _, end := range ends {
		if end == 0 {
			end = minutesPerDay - 1
		}
		start := -1
		for _, minute := range starts {
			if minute < end {
				start = max(start, minute)
			}
		}
		if start >= 0 {
			ranges = append(ranges, [2]int{start, end})
		}
	}
	return ranges
}

// stored writes a value that reaches from first to last: alone, or as the one end of a range, or with
// one of them at each end.
func (b bounds) stored(first, last string) ontology.Value {
	low, high := ">="+first, "<="+last
	switch {
	case b.high == nil && b.lowOut:
		return ontology.Of(">" + last)
	case b.low == nil && b.highOut:
		return ontology.Of("<" + first)
	case b.low != nil && b.high == nil:
		return ontology.Of(low)
	case b.high != nil && b.low == nil:
		return ontology.Of(high)
	case first == last:
		return ontology.Of(first)
	}
	if b.lowOut {
		low = ">" + first
	}
	if b.highOut {
		high = "<" + last
	}
	return ontology.Of(low, high)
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
