package reader

import (
	"slices"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/scan"
	"github.com/dialogkit/dialogkit/internal/values"
	"github.com/dialogkit/dialogkit/ontology"
)

// isClouded reports whether words that were not understood could turn a value's sense.
func (g *reading) isClouded(c, last *claim) bool {
	clause := g.clauseAt(c.Start)
	negation, _ := g.negationBefore(c.Start, 0)
	explained := last != nil && last.act == dialog.ActDisconfirm && last.slot == c.slot
	switch kind := g.Slots[c.slot].Kind; {
	case negation >= 0 && !explained, g.isWithdrawn(c), g.hasPredicate(c):
		return true
	case g.cueIn(clause)&scan.Condition != 0 && g.cueIn(Stretch{0, c.Start})&scan.Yes != 0:
		return true // "yes if it comes before 8"
	case g.isOnlyAskedAbout(clause), g.guessesAnswer(clause), g.hasUnreadLead(c), g.namesAnother(c), g.mayCountPeople(c):
		return true
	case g.hasRequestIn(clause):
		return false
	case g.cueIn(clause)&scan.Past != 0:
		return true
	case kind == ontology.KindPattern:
		return g.isSaidOfSomethingElse(c) || g.isQuestion(c.Start)
	case c.source == nil:
		return false
	case kind == ontology.KindDate || kind == ontology.KindTime || kind == ontology.KindPeriod:
		followsDoubted := last != nil && last.doubted != "" && !c.worded && g.Slots[last.slot].Kind == kind && last.slot != c.slot
		return anyIn(clause, g.isStray) || followsDoubted
	}
	return c.End < clause.End && g.isUnread(c.End) || g.isSaidOfSomethingElse(c)
}

// isSaidOfSomethingElse is true of the number in "my balance is 900": unknown words lead up to it, and none that goes with its slot.
func (g *reading) isSaidOfSomethingElse(c *claim) bool {
	return !c.worded && anyIn(Stretch{g.clauseAt(c.Start).Start, c.Start}, g.isStray)
}

// isOnlyAskedAbout is true of "do I need a referral for the dentist?", a question that was not understood and opens no task.
func (g *reading) isOnlyAskedAbout(clause Stretch) bool {
	isIdle := g.Intent == "" && len(g.Asked) == 0 && len(g.requests) == 0
	return isIdle && g.hasTransactions() && g.isQuestion(clause.Start) && anyIn(clause, g.isStray)
}

// hasUnreadLead is true of "before the 8 pm show", where the word that leads up to a day or a time is not part of it.
func (g *reading) hasUnreadLead(c *claim) bool {
	lead := c.Start - 1
	if lead > 0 && g.is(lead, scan.Article|scan.Possessive) {
		lead--
	}
	isMoment := c.source != nil && (c.source.Kind == values.Date || c.source.Kind == values.Time)
	return isMoment && lead >= 0 && g.is(lead, scan.Common) && g.isUnread(lead)
}

// guessesAnswer is true of the second question in "when do you close? 10 pm?", where the first was not understood.
func (g *reading) guessesAnswer(clause Stretch) bool {
	if clause.Start == 0 || !g.isQuestion(clause.Start) || !g.hasOnlyValues(clause) {
		return false
	}
	before := g.clauseAt(clause.Start - 1)
	return anyIn(before, func(at int) bool { return g.is(at, scan.Asking) }) && anyIn(before, g.isUnread)
}

func (g *reading) hasOnlyValues(clause Stretch) bool {
	return !anyIn(clause, func(at int) bool { return !g.used[at] && !g.isMark(at) && !g.is(at, scan.Preposition) })
}

func (g *reading) hasRequestIn(clause Stretch) bool {
	return slices.ContainsFunc(g.requests, func(r request) bool {
		return len(r.tokens) == 0 || clause.overlaps(Stretch{r.start(), r.start() + 1})
	})
}

// isWithdrawn is true of a last value that a no follows, with nothing in its place: "Friday. Oh no, I can't".
func (g *reading) isWithdrawn(c *claim) bool {
	rest := Stretch{c.End, len(g.Tokens)}
	takesBack := g.cueIn(rest)&(scan.No|scan.Negation|scan.LateNegation) != 0
	return takesBack && !anyIn(rest, func(at int) bool { return g.used[at] || g.isMention(at) })
}

// hasPredicate is true of "the terrace is too cold", which says something of a value that is not understood.
func (g *reading) hasPredicate(c *claim) bool {
	rest := Stretch{c.End, g.clauseAt(c.End - 1).End}
	link := firstIn(rest, func(at int) bool { return !g.isMention(at) })
	return link >= 0 && g.cues[link]&scan.Link != 0 && anyIn(Stretch{link, rest.End}, g.isStray)
}
