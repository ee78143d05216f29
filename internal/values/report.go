package values

import "slices"

// report appends the values of the chosen items, and of what else their words can be.
func (c *chart) report(dst []Value) []Value {
	if len(c.items) == 0 {
		return dst
	}
	c.chosen = c.choose(c.chosen[:0], 0, len(c.pieces), func(*item) bool { return true })
	c.markRead()
	c.shareMonths()
	c.shareHalves()
	first := len(dst)
	for i, it := range c.chosen {
		if it.category == anOther || c.onlyPlacesAnHour(i) {
			dst = c.reportDatedDayparts(dst, i)
			continue
		}
		dst = c.reportKinds(dst, i)
	}
	slices.SortStableFunc(dst[first:], func(a, b Value) int { return a.Start - b.Start })
	return dst
}

// reportKinds appends a value of each kind that the words of a chosen item have.
func (c *chart) reportKinds(dst []Value, index int) []Value {
	chosen := c.chosen[index]
	hasNumber, numberInDoubt := false, false
	for kind := Number; kind <= Digits; kind++ {
		it := c.bestOfKind(chosen, kind)
		if it == nil || c.outweighs(chosen, it) {
			continue
		}
		v := c.value(it)
		v.Doubtful = v.Doubtful || c.hasRival(it, v) ||
			c.hasUnreadNeighbour(it) || c.runsIntoNeighbour(c.chosen, index, it) || c.mayMeanNextDay(index, it)
		if kind == Number {
			hasNumber, numberInDoubt = true, v.Doubtful
		}
		v.Doubtful = v.Doubtful || v.Vague && numberInDoubt // as the same number is its hour or day
		dst = append(dst, v)
	}
	if !hasNumber && (c.isVague(chosen) || c.spans(chosen, aLength)) {
		return c.reportNumbersIn(dst, chosen)
	}
	if chosen.kind == Time && c.bestOfKind(chosen, Date) == nil {
		return c.reportDatedDayparts(dst, index)
	}
	return dst
}

// outweighs reports whether a sure date, time or shift rules out another reading of its words.
func (c *chart) outweighs(chosen, it *item) bool {
	if it == chosen || chosen.kind == Number || chosen.kind == Digits || c.isVague(chosen) {
		return false
	}
	return it.vague || it.kind == Number && chosen.kind == Date && chosen.category != aRange
}

// reportNumbersIn appends the "2" of "the 2 tickets", whose "the 2" is a vague date. The one
// number in a sure value, such as French "2 heures", is itself vague.
func (c *chart) reportNumbersIn(dst []Value, outer *item) []Value {
	isNumber := func(it *item) bool { return it.kind == Number && it.category != anOther }
	numbers := c.choose(nil, outer.start, outer.end, isNumber)
	if len(numbers) > 1 && !c.isVague(outer) {
		return dst
	}
	for i, it := range numbers {
		v := c.value(it)
		v.Vague = v.Vague || !c.isVague(outer)
		v.Doubtful = v.Doubtful || c.hasUnreadNeighbour(it) || c.runsIntoNeighbour(numbers, i, it)
		dst = append(dst, v)
	}
	return dst
}

// reportDatedDayparts appends the day that a word such as "tonight" names, within a time.
func (c *chart) reportDatedDayparts(dst []Value, index int) []Value {
	outer := c.chosen[index]
	if outer.category == anOther {
		return dst
	}
	isDated := func(it *item) bool { return it.kind == Date && c.spans(it, aDaypart) }
	for _, it := range c.choose(nil, outer.start, outer.end, isDated) {
		v := c.value(it)
		v.Doubtful = outer.clock.isPastMidnight()
		dst = append(dst, v)
	}
	return dst
}

// onlyPlacesAnHour is true of the "evening" of "Friday evening, say at 9", which is no second time.
func (c *chart) onlyPlacesAnHour(index int) bool {
	part := c.bestOfKind(c.chosen[index], Time)
	if part == nil || !part.loose || c.chosen[index].kind == Date && !c.spans(c.chosen[index], aDaypart) {
		return false
	}
	for _, it := range c.chosen[max(index-3, 0):min(index+4, len(c.chosen))] {
		if it.kind == Time && !it.loose && !c.isVague(it) && c.daypartNear(it) == part.clock.part {
			return true
		}
	}
	return false
}
