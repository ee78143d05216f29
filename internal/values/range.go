package values

import (
	"slices"

	"github.com/dialogkit/dialogkit/internal/text/words"
)

// bounds are the ends of a range, either of which may be nil.
type bounds struct {
	low, high *item
	// lowOut and highOut say that the end itself is outside the range.
	lowOut, highOut bool
}

func (b bounds) exist() bool { return b.low != nil || b.high != nil }

// bound reads "at least 3" or "after Friday". Its sign is that of the stored form, and it takes
// either numbers or moments.
func bound(sign string, numbers bool) builder {
	return func(m *match) (meaning, bool) {
		v := m.part(aValue, aTime, anAmount)
		if v == nil || v.kind > Time || (v.kind == Number) != numbers || v.ordinal {
			return meaning{}, false
		}
		out := meaning{kind: v.kind, text: v.text}
		if sign[0] == '>' {
			out.bounds = bounds{low: v, lowOut: len(sign) == 1}
		} else {
			out.bounds = bounds{high: v, highOut: len(sign) == 1}
		}
		// "After 3" is about an hour, but "after 3 attempts" or "by 250" need not be.
		out.vague = v.vague && (v.kind == Date || v.kind == Time && v.clock.full)
		return out, true
	}
}

// since is a lower bound after which "2011" is surely a year.
func since(m *match) (meaning, bool) {
	out, ok := bound(">=", false)(m)
	out.vague = ok && out.vague && out.bounds.low.date.unit != "year"
	return out, ok
}

// between reads a range with both ends.
func between(m *match) (meaning, bool) {
	low, high, ok := m.pair(aValue, aTime, anAmount)
	if !ok || m.isHyphenated(low, high) || m.skipsSign(low, high) {
		return meaning{}, false
	}
	if unit, next := m.part(aUnit), m.unitAt(m.end); unit != nil && (next == nil || next.text != unit.text) {
		return meaning{}, false // "2 tickets to 5 Mill Lane"
	}
	return m.rangeOf(low, high)
}

// bothBounds reads "after 3 and before 5".
func bothBounds(m *match) (meaning, bool) {
	first, last, ok := m.pair(aRange)
	if ok && first.bounds.low == nil {
		first, last = last, first
	}
	if !ok || first.bounds.high != nil || last.bounds.low != nil || first.bounds.low.loose || last.bounds.high.loose {
		return meaning{}, false
	}
	out, ok := m.rangeOf(first.bounds.low, last.bounds.high)
	out.bounds.lowOut, out.bounds.highOut, out.vague = first.bounds.lowOut, last.bounds.highOut, first.vague && last.vague
	return out, ok
}

// skipsSign is true of a match that took the hyphen of "-5 and -3" for a space.
func (c *chart) skipsSign(low, high *item) bool {
	before := high.start - 1
	return before > low.end && c.pieces[before].sign
}

func (c *chart) rangeOf(low, high *item) (out meaning, ok bool) {
	if low.kind != high.kind || low.ordinal || high.ordinal || low.unread || high.unread {
		return meaning{}, false
	}
	out = meaning{kind: low.kind, bounds: bounds{low: low, high: high}, vague: low.vague && high.vague}
	switch low.kind {
	case Number:
		out.text, out.vague = commonCodes(low.text, high.text), false
		return out, lowNumber(low, high).value.less(high.value)
	case Date:
		out.date, ok = c.dateRange(low, high)
		out.vague = out.vague && (!c.spans(low, anOrdinal) || !c.spans(high, anOrdinal)) // "12th to 15th"
		return out, ok
	case Time:
		return out, len(timeRanges(low, high, daypart{})) > 0
	default:
		return meaning{}, false
	}
}

// isHyphenated is true of "five-hundred" and "May twenty-first", and not of "Monday-Friday".
func (c *chart) isHyphenated(low, high *item) bool {
	isWord := func(at int) bool { return c.pieces[at].class == words.Word }
	isNumeral := func(at int) bool { return c.longest(at, anInteger) != nil }
	if !c.pieces[low.end].optional || !isWord(low.end-1) || !isWord(high.start) {
		return false
	}
	return high.vague || isNumeral(low.end-1) && isNumeral(high.start)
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
