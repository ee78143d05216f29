package values

import (
	"strconv"

	"github.com/dialogkit/dialogkit/internal/text/words"
)

// decimal reads "two point five" and "point five". The decimals are digits, or a number.
func decimal(m *match) (meaning, bool) {
	if len(m.parts) == 0 {
		return meaning{}, false
	}
	last, before := m.parts[len(m.parts)-1], whole(0)
	if first := m.part(anInteger); first != nil && first != last {
		before = first.value
	}
	digits := last.text
	if last.category == anInteger {
		digits = strconv.Itoa(last.n)
	}
	isSpelt := last.category == anInteger && !last.figures && last.n < 1000
	if unit := m.unitAt(m.end); unit != nil && unit.text == "people" { // "4 con 2 niños"
		return meaning{}, false
	}
	out, _ := numberOf(before.plus(decimalRatio("", digits)))
	return out, isSpelt || last.category == aDigits || last.category == aFigure
}

// bareDecimals reads ".5", whose mark must touch the figure and follow no word.
func bareDecimals(m *match) (meaning, bool) {
	out, ok := decimal(m)
	return out, ok && m.pieces[m.start+1].touches && (!m.pieces[m.start].touches || m.isSign(m.start-1))
}

func (c *chart) isSign(at int) bool {
	return at >= 0 && c.pieces[at].class == words.Mark && !c.pieces[at].touches
}

// namedRatio reads a word whose key says "3/2".
func namedRatio(m *match) (meaning, bool) {
	out, ok := figureFraction(m.member)
	out.vague = false
	return out, ok
}

// fraction reads "three quarters", or with no number before it "a half".
func fraction(m *match) (meaning, bool) {
	parts, top := m.part(aPart, anOrdinal), whole(1)
	if parts == nil || parts.n < 2 || parts.n == 2 && parts.category == anOrdinal {
		return meaning{}, false
	}
	n := m.numberPart()
	if n != nil {
		top = n.value
	}
	return meaning{number: number{value: top.over(whole(parts.n))}, vague: n == nil}, true
}

func quotient(m *match) (meaning, bool) {
	top, bottom, ok := m.numberPair()
	if !ok {
		return meaning{}, false
	}
	return numberOf(top.value.over(bottom.value))
}

// reversedQuotient names the denominator first: 五分之一.
func reversedQuotient(m *match) (meaning, bool) {
	bottom, top, ok := m.numberPair()
	if !ok {
		return meaning{}, false
	}
	return numberOf(top.value.over(bottom.value))
}

// mixed reads "two and a half". After a large scale or a dozen, a half or quarter is one of that.
func mixed(m *match) (meaning, bool) {
	n, part, ok := m.numberPair()
	if !ok || !part.value.less(whole(1)) || part.vague && n.end == part.start && !part.figures { // "one half"
		return meaning{}, false
	}
	if ofScale := n.scale >= 1000 || n.scale%10 != 0; ofScale && 4%max(part.value.den, 1) == 0 {
		return numberOf(n.value.plus(part.value.times(ratio{n.scale, 1})))
	}
	return numberOf(n.value.plus(part.value))
}

// rank makes an ordinal or a denominator of a number with an ending: "21st".
func rank(m *match) (meaning, bool) {
	n := m.nOf(anInteger, anOrdinal, aFigure)
	return meaning{n: n}, n > 0
}

// rankSum reads "twenty first".
func rankSum(m *match) (meaning, bool) {
	high, low := m.part(anInteger), m.part(anOrdinal)
	if high == nil || low == nil {
		return meaning{}, false
	}
	return meaning{n: high.n + low.n}, int64(low.n) < high.room
}
