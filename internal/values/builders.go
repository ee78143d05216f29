package values

// These builders serve rules of every subject.

func plain(*match) (meaning, bool) { return meaning{}, true }

func memberNumber(m *match) (meaning, bool) { return meaning{n: m.n}, true }

func memberText(m *match) (meaning, bool) { return meaning{text: m.member}, true }

func memberBetween(low, high int) builder {
	return func(m *match) (meaning, bool) { return meaning{n: m.n}, low <= m.n && m.n <= high }
}

// same is for words that leave a meaning as it is: "about 7".
func same(of category) builder {
	return func(m *match) (meaning, bool) {
		if p := m.part(of); p != nil {
			return p.meaning, true
		}
		return meaning{}, false
	}
}

// unsure is for phrases that have two honest readings.
func unsure(of category) builder {
	return func(m *match) (meaning, bool) {
		out, ok := same(of)(m)
		out.doubtful = true
		return out, ok && !out.vague
	}
}

func valueOf(kind Kind) builder {
	return func(m *match) (meaning, bool) {
		p := m.parts[0]
		out := p.meaning
		out.kind, out.loose = kind, p.category == aPeriod || p.category == aDaypart
		return out, true
	}
}

func ordinalValue(m *match) (meaning, bool) {
	n := m.nOf(anOrdinal)
	return meaning{number: number{value: whole(n), ordinal: true}, vague: true}, n > 0
}

// articleBeforeUnit reads the "a" of "for a week", which is a number only before a length of stay.
func articleBeforeUnit(m *match) (meaning, bool) {
	unit := m.unitAt(m.end)
	isStay := unit != nil && (unit.text == "night" || lengthOf(unit.text).days > 0 || unit.text == "hour")
	count := whole(1)
	if part := m.part(aFraction); part != nil { // "half an hour"
		count = part.value
	}
	return meaning{number: number{value: count}}, isStay
}

// speltDigits wants three digits, and two at least in words. Figures alone need no reading.
func speltDigits(m *match) (meaning, bool) {
	digits := m.parts[0]
	return meaning{kind: Digits, text: digits.text}, len(digits.text) >= 3 && digits.n >= 2
}

func unread(kind Kind) builder {
	return func(*match) (meaning, bool) { return meaning{kind: kind, doubtful: true, unread: true}, true }
}
