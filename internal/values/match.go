package values

import "slices"

// A match is a phrase that was found, as its rule sees it.
type match struct {
	*chart
	ending
	start, end int
	parts      []*item // what its placeholders stand for
}

// part returns the first part of one of some categories, or nil.
func (m *match) part(of ...category) *item {
	for _, p := range m.parts {
		if slices.Contains(of, p.category) {
			return p
		}
	}
	return nil
}

// pair returns the first and the last part of some categories, if there are two.
func (m *match) pair(of ...category) (first, last *item, ok bool) {
	first = m.part(of...)
	for _, p := range m.parts {
		if slices.Contains(of, p.category) {
			last = p
		}
	}
	return first, last, first != last
}

// nOf returns the n of a part, or 0 if the phrase has no such part.
func (m *match) nOf(of ...category) int {
	if p := m.part(of...); p != nil {
		return p.n
	}
	return 0
}

// hasNoWords is true of a phrase that is nothing but placeholders, none of them a class of words.
func (m *match) hasNoWords() bool {
	at := m.start
	for _, p := range m.parts {
		if p.start > m.skipHyphen(at) || p.category >= firstClass {
			return false
		}
		at = p.end
	}
	return at == m.end
}
