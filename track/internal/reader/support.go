package reader

import (
	"slices"

	"github.com/dialogkit/dialogkit/internal/scan"
	"github.com/dialogkit/dialogkit/internal/text/lexicon"
	"github.com/dialogkit/dialogkit/ontology"
)

// closenessOfName is highest for a value straight after or before its slot's name, and 0 if no name leads up to it.
func (g *reading) closenessOfName(slot int, value Stretch) (closeness int) {
	const reach, asTopic = 3, 3
	for i := range g.Mentions {
		name := &g.Mentions[i]
		if name.Slot != slot || !name.IsName() || name.Covered || name.Quality == lexicon.Faint || name.Quality == lexicon.Partial && g.isEverydayWord(name.Start) {
			continue
		}
		between, leads := Stretch{name.End, value.Start}, 1
		if name.Start >= value.End {
			between, leads = Stretch{value.End, name.Start}, 0
		}
		if between.length() < 0 || between.length() > reach || anyIn(between, g.isValue) {
			continue
		}
		// "For the day, Monday" has a comma between.
		overComma := leads == 1 && between.length() == 1 && g.Tokens[between.Start].Text == "," && !g.hasOwnValue(name)
		if g.clauseOf[name.Start] == g.clauseOf[value.Start] || overComma {
			closeness = max(closeness, 1+leads+2*(reach-between.length()))
		}
	}
	if closeness == 0 && g.isTopic(&scan.Mention{Slot: slot, Start: value.Start}) {
		return asTopic
	}
	return closeness
}

// isTopic reports whether the last name or value before a mention, in its sentence, is its slot's name.
func (g *reading) isTopic(m *scan.Mention) bool {
	for at := m.Start - 1; at >= 0 && !g.endsSentence(at); at-- {
		if before := g.Notes[at].Mention; g.isMention(at) && before.End <= m.Start {
			return before.IsName() && before.Slot == m.Slot && !g.hasOwnValue(before)
		}
	}
	return false
}

// hasOwnValue is true of the name in "credit card".
func (g *reading) hasOwnValue(name *scan.Mention) bool {
	return slices.ContainsFunc(g.Mentions, func(m scan.Mention) bool {
		return m.Slot == name.Slot && !m.IsName() && m.End == name.Start && m.IsFirm()
	})
}

// isSurrounded reports whether a value has words beside it that go with a slot, and with none of its rivals.
func (g *reading) isSurrounded(slot int, value Stretch, rivals []int) (surrounded bool) {
	if len(g.words.surroundings) == 0 {
		return false
	}
	eachSurrounding(g.Language(), g.Tokens[:value.Start], g.Tokens[value.End:], func(run string, _ bool) {
		keys := g.words.surroundings[run]
		isRival := func(other int) bool { return other != slot && slices.Contains(keys, g.Slots[other].Key) }
		surrounded = surrounded || slices.Contains(keys, g.Slots[slot].Key) && !slices.ContainsFunc(rivals, isRival)
	})
	return surrounded
}

// startsRoute is true of the origin in "London to Paris".
func (g *reading) startsRoute(c claim) bool {
	if g.Slots[c.slot].Means != ontology.MeansFrom || c.End == len(g.Tokens) || g.Notes[c.End].Cue&scan.Route == 0 {
		return false
	}
	return slices.ContainsFunc(g.Mentions, func(next scan.Mention) bool {
		return next.Slot == c.slot && !next.IsName() && next.Start > c.End && next.Start <= c.End+2
	})
}

// countsItem is true of the number in "two large pepperoni". In a task with a list, it is the line's.
func (g *reading) countsItem(c claim) bool {
	s := &g.Slots[c.slot]
	if c.source == nil || s.Kind != ontology.KindInteger || s.Means == ontology.MeansPeople || !s.Role.Informable() {
		return false
	}
	// The value may have a plural ending, as in "dos pizzas grandes".
	isItem := func(at int) bool {
		m := g.Notes[at].Mention
		return m != nil && !m.IsName() && !m.Intent && m.Quality <= lexicon.Inflected
	}
	next := firstIn(Stretch{c.End, min(c.End+3, len(g.Tokens))}, func(at int) bool { return isItem(at) || g.isIdle(at) && !g.is(at, scan.Measure) })
	if next < 0 || !isItem(next) || g.Notes[next].Mention.Parsed {
		return false
	}
	return g.isLineSlot(c.slot) == g.isLineSlot(g.Notes[next].Mention.Slot)
}

// isShared reports whether the tokens of a mention fit another value or name equally well.
func (g *reading) isShared(m *scan.Mention) bool {
	return slices.ContainsFunc(g.Mentions, func(other scan.Mention) bool {
		sameWords := other.Start == m.Start && other.End == m.End && other.Quality == m.Quality && other.IsName() == m.IsName()
		return sameWords && !other.Intent && (other.Value != m.Value || m.IsName() && other.Slot != m.Slot)
	})
}
