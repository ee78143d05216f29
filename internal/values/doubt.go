package values

import "slices"

// So many linking words, such as "of the", can stand between a value and a word that changes it.
const mostLinks = 3

// markRead notes the pieces that the chosen items account for. A number accounts for its unit.
func (c *chart) markRead() {
	c.read = zeroed(c.read, len(c.pieces))
	for _, it := range c.chosen {
		for at := it.start; at < c.endWithUnit(it); at++ {
			c.read[at] = true
		}
	}
}

func (c *chart) endWithUnit(it *item) int {
	if unit := c.unitAt(it.end); unit != nil && it.kind == Number && it.category != anOther && !it.ordinal {
		return unit.end
	}
	return it.end
}

// hasRival reports whether the same words are, just as surely, another value of the same kind.
func (c *chart) hasRival(it *item, v Value) bool {
	items := c.at(it.start)
	for i := range items {
		rival := &items[i]
		if !c.isAlternative(rival, it, it.kind) || rival.meaning == it.meaning || c.score(rival) < c.score(it) {
			continue
		}
		if other := c.value(rival); len(other.Readings) > 0 && !slices.Equal(other.Readings, v.Readings) {
			return true
		}
	}
	return false
}

// hasUnreadNeighbour reports whether a word that could change a value stands unread beside it.
func (c *chart) hasUnreadNeighbour(it *item) bool {
	if it.kind == Date && it.date.name.isDayOfMonth() && c.longest(it.end, aMonthLink) != nil && !c.read[it.end] {
		return true // "the 14th of Nisan"
	}
	for at, links := c.endWithUnit(it), 0; at < len(c.pieces) && !c.read[at] && links <= mostLinks; at++ {
		if c.changes(at, -1, it.kind, links == 0) {
			return true
		}
		if !c.isLink(at) {
			break
		}
		links++
	}
	for end, links := it.start, 0; end > 0 && !c.read[end-1] && links <= mostLinks; end-- {
		for start := max(end-4, 0); start < end; start++ {
			if c.changes(start, end, it.kind, links == 0) {
				return true
			}
		}
		if !c.isLink(end - 1) {
			break
		}
		links++
	}
	return false
}

func (c *chart) isLink(at int) bool { return c.pieces[at].optional || c.longest(at, aLink) != nil }

// changes reports whether words from start could change a value of a kind. They must reach exactly
// to end, if they stand before the value; after it, end is -1.
func (c *chart) changes(start, end int, kind Kind, touching bool) bool {
	items := c.at(start)
	for i := range items {
		it := &items[i]
		if end >= 0 && it.end != end || !c.pieces[it.start].opens {
			continue
		}
		switch it.category {
		case aDoubt:
			if it.kind == kind && (it.n == eitherSide || (it.n == beforeValue) == (end >= 0)) {
				return true
			}
		case aScale, aPart:
			isWord := c.pieces[it.end-1].closes && len(c.pieces[start].text) > 1 // not the "m" of "I'm"
			multiplies := it.category == aScale && end < 0
			if kind == Number && (touching && (isWord || end < 0) || multiplies && isWord) {
				return true
			}
		case aUnit:
			if countsToward(it.text, kind) && (kind == Date || !touching) { // "19:00 hours" is sure
				return true
			}
		default:
		}
	}
	return false
}

// The sides of a value on which a word of doubt counts.
const (
	eitherSide = iota
	beforeValue
	afterValue
)

func doubtWord(kind Kind, side int) builder {
	return func(*match) (meaning, bool) { return meaning{kind: kind, n: side}, true }
}

// countsToward is true of a unit that can move a date or a time. Days are left out, as they mostly
// count a stay: "for 3 days on Friday".
func countsToward(unit string, kind Kind) bool {
	l := lengthOf(unit)
	return kind == Date && (l.months > 0 || l.days > 1 || unit == "weekend") || kind == Time && l.minutes > 0
}
