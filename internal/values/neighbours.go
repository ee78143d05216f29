package values

import (
	"cmp"
	"slices"

	"github.com/dialogkit/dialogkit/internal/text/words"
)

// runsIntoNeighbour reports whether the item at a place in a row stands so close to the next or the
// last that one probably changes the other, though no phrase joins them.
func (c *chart) runsIntoNeighbour(row []*item, index int, it *item) bool {
	return index > 0 && c.runTogether(row[index-1], it) || index+1 < len(row) && c.runTogether(it, row[index+1])
}

func (c *chart) runTogether(a, b *item) bool {
	switch {
	case a.category == anOther || b.category == anOther:
		return false
	case a.kind == Number && b.kind == Number:
		return c.numbersRunTogether(a, b)
	case a.kind == b.kind:
		return c.momentsRunTogether(a, b)
	case a.kind == Shift && (b.kind == Date || b.kind == Time):
		return a.end < b.start && c.areLinked(a, b)
	case a.kind == Number && b.kind != Digits:
		return c.leads(a, b)
	}
	return b.kind == Number && c.trails(b, a)
}

// numbersRunTogether is true of "three twenty" and "half of 300", but not of "the first 3" or
// "$20 2 times".
func (c *chart) numbersRunTogether(a, b *item) bool {
	if c.spans(a, aFraction) && c.areLinked(a, b) {
		return true
	}
	return c.skipHyphen(a.end) == b.start && !a.ordinal && (a.text == "" || c.unitAt(b.end) == nil)
}

// momentsRunTogether is true of "a Friday in March", but not of "after 3 before 5".
func (c *chart) momentsRunTogether(a, b *item) bool {
	isBound := b.point() != b
	if a.bounds.exist() && b.bounds.exist() || c.isVague(a) || c.isVague(b) && !isBound {
		return false
	}
	return a.end == b.start || (a.loose || b.loose) && c.areLinked(a, b)
}

func (c *chart) areLinked(a, b *item) bool {
	for at := a.end; at < b.start; at++ {
		if !c.isLink(at) || at-a.end == mostLinks {
			return false
		}
	}
	return true
}

// leads is true of a number that may belong to the date or time after it: "a fortnight today",
// and 七八点, which is seven or eight o'clock.
func (c *chart) leads(n, it *item) bool {
	if unit := c.unitAt(n.end); unit != nil {
		return countsToward(unit.text, it.kind) && unit.end == it.start && !c.isVague(it)
	}
	return c.joinsCharacters(n, it) && n.text == "" && c.longest(it.start, anInteger) != nil
}

// trails is true of a bare number that may be the minutes of a time or the year of a date before it:
// "at eleven five", "January 1st 12".
func (c *chart) trails(n, it *item) bool {
	afterComma := n.start == it.end+1 && c.pieces[it.end].text == "," && it.kind == Date && whole(12).less(n.value)
	if n.start != it.end && !afterComma || n.text != "" || n.bounds.exist() || c.isVague(it) || c.unitAt(n.end) != nil {
		return false
	}
	switch name := it.date.name; {
	case it.kind == Date && it.loose:
		return n.value.less(whole(32))
	case it.kind == Date:
		return name.month != 0 && name.year == 0 && n.value.less(whole(100)) && c.endsClause(n.end)
	}
	lacksMinutes := it.kind == Time && !it.loose && !it.clock.full
	isCount := it.clock.exact && n.value.less(whole(10)) // "7pm 4"
	return lacksMinutes && n.value.less(whole(60)) && !isCount
}

func (c *chart) joinsCharacters(a, b *item) bool {
	return a.end == b.start && c.pieces[a.end-1].class == words.Character && c.pieces[b.start].class == words.Character
}

// mayMeanNextDay is true of the day in "Friday at midnight" and "Friday night at 1", which people say of
// Saturday's first hours too. The item stands at that index among the chosen ones.
func (c *chart) mayMeanNextDay(index int, day *item) bool {
	if day.kind != Date || day.bounds.exist() || day.loose {
		return false
	}
	return slices.ContainsFunc(c.chosen[max(index-2, 0):min(index+3, len(c.chosen))], func(it *item) bool {
		if it.kind != Time || it.category == anOther || it.bounds.exist() || it.loose || it.clock.padded || c.isVague(it) {
			return false
		}
		k := it.clock
		isMidnight := slices.Equal(k.readings(daypart{}), []int{0})
		k.part = cmp.Or(k.part, c.daypartNear(it))
		return isMidnight || k.isPastMidnight()
	})
}
