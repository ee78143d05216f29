package reader

import (
	"slices"
	"strings"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/scan"
	"github.com/dialogkit/dialogkit/internal/text/lexicon"
	"github.com/dialogkit/dialogkit/internal/text/words"
	"github.com/dialogkit/dialogkit/internal/values"
	"github.com/dialogkit/dialogkit/ontology"
)

// The evidence that a value is for a slot. The slot with the most takes it.
const (
	forName        = 2 // times its closeness
	forSurrounding = 8
	forCorrection  = 7 // it takes back the value before it, or is the very value that the user rejects or affirms
	forObjection   = 6 // the user objects to what the system has just said of the slot
	forAsked       = 5
	forChecked     = 4
	forCurrency    = 4
)

// claimValues gives each listed or parsed value to the one slot that it fits best.
func (g *reading) claimValues() {
	for _, rivals := range g.rivalMentions() {
		best, ok := g.likeliest(rivals)
		if ok && !g.splitRange(best, rivals) && !g.splitParty(best) {
			g.addClaim(best)
			g.claimOtherPart(best)
		}
	}
}

// rivalMentions groups the candidates that overlap.
func (g *reading) rivalMentions() (groups [][]*scan.Mention) {
	end := 0
	for i := range g.Mentions {
		m := &g.Mentions[i]
		switch {
		case !g.isCandidate(m):
			continue
		case m.Start < end:
			groups[len(groups)-1] = append(groups[len(groups)-1], m)
		default:
			groups = append(groups, []*scan.Mention{m})
		}
		end = max(end, m.End)
	}
	return groups
}

func (g *reading) isCandidate(m *scan.Mention) bool {
	s, at := &g.Slots[m.Slot], Stretch{m.Start, m.End}
	switch {
	case m.IsName() || m.Covered && !g.isCountInIntent(m) || !g.inScope(m.Slot) || !g.isFree(at) || m.Source != nil && m.Source.Doubtful:
		return false
	case isFlag(s) && g.Notes[m.Start].Cue&(scan.Yes|scan.No) != 0:
		return g.isTopic(m) // otherwise it is a plain yes or no
	case shapeOf(s) != closed && !s.Role.Has(ontology.Constraint), s.Kind == ontology.KindPattern && !m.Parsed:
		return m.Quality == lexicon.Exact // a name or a code that resembles an example is not that example
	case m.Parsed && s.Kind == ontology.KindPattern:
		// "Is 1234" is not the code IS1234.
		return at.length() == 1 || len(g.Tokens[m.Start].Text) == 1 || !g.is(m.Start, scan.Idle) || g.isCapital(m.Start)
	case m.Quality > lexicon.Exact && !m.Parsed && at.length() == 1 && g.is(m.Start, scan.Idle|scan.Harmless|scan.Common):
		return m.Quality == lexicon.Partial && g.isAsked(m.Slot) && !g.is(m.Start, scan.Idle) && !g.isInStockPhrase(m)
	}
	return !g.isInStockPhrase(m)
}

// isCountInIntent is true of the "una" of "quiero una pizza grande", which only an intent's phrase covers.
func (g *reading) isCountInIntent(m *scan.Mention) bool {
	if m.Source == nil || m.Source.Kind != values.Number || !m.Source.Vague || !g.is(m.Start, scan.Article) {
		return false
	}
	return !slices.ContainsFunc(g.Mentions, func(other scan.Mention) bool {
		return !other.Intent && other.Source != m.Source && other.IsFirm() && other.Start <= m.Start && other.End >= m.End
	})
}

// isInStockPhrase is true of the "morning" of "good morning", and the "one" of "that one".
func (g *reading) isInStockPhrase(m *scan.Mention) bool {
	phrase := g.phraseAt(m.Start)
	return g.cues[m.Start]&^grammar != 0 && phrase.End >= m.End && (phrase.length() > m.End-m.Start || m.Quality > lexicon.Exact)
}

// likeliest picks among overlapping mentions, if any has evidence enough.
func (g *reading) likeliest(rivals []*scan.Mention) (best claim, ok bool) {
	slots := make([]int, len(rivals))
	for i, m := range rivals {
		slots[i] = m.Slot
	}
	bestRank, tied := 0, false
	for _, m := range rivals {
		c := claim{slot: m.Slot, value: m.Value, Stretch: Stretch{m.Start, m.End}, quality: m.Quality, source: m.Source}
		wording := g.wordingSupport(c, slots)
		support := wording + g.dialogSupport(c)
		c.worded = wording > 0
		if !g.hasEnough(m, c, support) {
			continue
		}
		rank := 10*support + g.expectation(c) - 8*int(m.Quality)
		switch {
		case !ok || rank > bestRank:
			best, bestRank, tied, ok = g.scored(c, support), rank, false, true
		case rank == bestRank && m.Slot != best.slot:
			tied = true
		}
	}
	if tied {
		best.doubt(doubtful, "another slot fits as well")
	}
	return best, ok
}

// wordingSupport is the evidence of the words beside a value.
func (g *reading) wordingSupport(c claim, rivals []int) (support int) {
	support = forName * g.closenessOfName(c.slot, c.Stretch)
	if g.isSurrounded(c.slot, c.Stretch, rivals) || g.startsRoute(c) || g.countsItem(c) || g.followsRecipient(c) {
		support += forSurrounding
	}
	return support
}

// dialogSupport is the evidence of what has been said before.
func (g *reading) dialogSupport(c claim) (support int) {
	objects := g.cueIn(Stretch{0, c.Start})&(scan.No|scan.Correction|scan.Negation) != 0
	switch last := g.lastClaim(c.Start); {
	case last != nil && last.slot == c.slot && g.replaces(last, c):
		support = forCorrection
	case last == nil && objects && g.isShown(c.slot):
		support = forObjection
	case g.isAsked(c.slot) && !g.isClaimed(c.slot):
		support = forAsked
	case g.isShown(c.slot) && g.Prompt.Has(dialog.ActExplicitConfirm), last != nil && last.slot == c.slot && g.isAlternative(last, c):
		support = forChecked
	case g.changesAmount(c):
		support = forObjection
	}
	answers := g.cueIn(Stretch{max(c.Start-4, 0), c.Start})&(scan.Yes|scan.Negation|scan.TightNo) != 0
	if answers && g.current(c.slot) == c.value {
		support += forCorrection
	}
	if c.source != nil && c.source.Currency != "" {
		support += forCurrency
	}
	return support
}

func (g *reading) lastClaim(before int) (last *claim) {
	for i := range g.claims {
		if c := &g.claims[i]; c.End <= before && (last == nil || c.End > last.End) {
			last = c
		}
	}
	return last
}

// isAlternative is true of the second value in "4 or 5", which is a rival of the first and no other slot's.
func (g *reading) isAlternative(last *claim, c claim) bool {
	return g.cueIn(Stretch{last.End, c.Start})&(scan.Or|scan.And) == scan.Or
}

// replaces is true of the second value in "3, sorry, 4", "not 3 but 4" and "3, not 4".
func (g *reading) replaces(last *claim, c claim) bool {
	_, negated := g.negationBefore(last.Start, 0)
	return negated || g.cueIn(Stretch{last.End, c.Start})&(scan.Correction|scan.No|scan.Negation) != 0
}

// hasEnough wants something that points to the slot, for words that fit loosely.
func (g *reading) hasEnough(m *scan.Mention, c claim, support int) bool {
	s := &g.Slots[m.Slot]
	switch {
	case m.Quality == lexicon.Partial && g.isShared(m):
		return false
	case m.Source == nil:
		return support > 0 || m.Quality < lexicon.Partial
	case g.followsLabel(c):
		return false
	case m.Source.Kind == values.Number:
		return g.isQuantity(s, c, support)
	case m.Source.Vague:
		// "Now book it" names no day, even if one was asked for.
		isPlain := (g.hasDigit(c.Start) || c.End == g.clauseAt(c.Start).End) && !g.isDayAmongUnread(c)
		return c.worded || g.isAsked(c.slot) && isPlain || g.standsAlone(c.Stretch) && (support > 0 || c.value.IsRange())
	}
	return true
}

// followsLabel is true of the number in "table 12", unless a slot is named so.
func (g *reading) followsLabel(c claim) bool {
	isBare := c.source.Kind == values.Number || c.source.Vague
	return isBare && c.Start > 0 && !g.isMention(c.Start-1) && g.isListedIn("label", Stretch{c.Start - 1, c.Start})
}

// isDayAmongUnread is true of "6 including me": few people give a day by a bare number, and fewer within a sentence.
func (g *reading) isDayAmongUnread(c claim) bool {
	isOther := func(at int) bool { return !c.overlaps(Stretch{at, at + 1}) && g.isUnread(at) && !g.isValue(at) }
	isNegated := g.cueIn(g.clauseAt(c.Start))&scan.Negation != 0 && !g.standsAlone(c.Stretch)
	isBare := c.length() == 1 && g.Tokens[c.Start].Class == words.Number && (c.Start == 0 || !g.is(c.Start-1, scan.Article))
	return c.source.Kind == values.Date && isBare && (anyIn(g.clauseAt(c.Start), isOther) || isNegated)
}

// isQuantity keeps a number from a slot that it does not count or measure.
func (g *reading) isQuantity(s *scan.Slot, c claim, support int) bool {
	countsSomethingElse := c.End < len(g.Tokens) && g.isUnread(c.End) && !g.isValue(c.End)
	switch {
	case !g.fitsCurrency(s, c.source), g.isShare(c), g.mayBeSecret(c):
		return false
	case !s.Role.Informable():
		return c.worded || g.isQuestion(c.Start)
	case support == 0 && slices.ContainsFunc(g.Asked, func(slot int) bool { return g.Slots[slot].Takes(values.Number) }):
		return false // it answers the question, however badly
	case c.source.Unit != "":
		return g.isAsked(c.slot) || c.worded && g.isMeasuredIn(c)
	case c.source.Vague && g.is(c.Start, scan.Article) && !g.standsAlone(c.Stretch):
		// "Una mesa" counts no people, and "una pregunta" no pizzas.
		answers := g.isAsked(c.slot) && s.Means != ontology.MeansPeople && !countsSomethingElse && !g.is(min(c.End, len(g.Tokens)-1), scan.Common)
		return answers || g.countsItem(c) || g.closenessOfName(c.slot, c.Stretch) > 0
	case c.source.Vague && g.cueAt(c.End)&(scan.More|scan.Fewer) != 0 && !g.isLineSlot(c.slot) && !g.current(c.slot).IsUnset():
		return g.standsAlone(c.Stretch) // "one more"
	case c.source.Vague:
		return c.worded || support > 0 && g.standsAlone(c.Stretch) || g.isAsked(c.slot) && !g.isClaimed(c.slot)
	case countsSomethingElse:
		return c.worded || g.isAsked(c.slot) || c.source.Currency != ""
	}
	return true
}

// isMeasuredIn reports whether the unit after a number is the slot's own: "3 nights", and not "for 3 nights" of people.
func (g *reading) isMeasuredIn(c claim) bool {
	if c.End == len(g.Tokens) || g.Slots[c.slot].Means == ontology.MeansPeople {
		return false
	}
	return g.closenessOfName(c.slot, c.Stretch) > 0 || slices.Contains(g.words.surroundings[valueMark+" "+g.Tokens[c.End].Text], g.Slots[c.slot].Key)
}

// fitsCurrency holds an amount against the currencies that a plain number's description and templates name.
func (g *reading) fitsCurrency(s *scan.Slot, amount *values.Value) bool {
	if amount.Currency == "" || s.Kind == ontology.KindMoney {
		return true
	}
	own := g.words.currencies[s.Key]
	return s.Means != ontology.MeansPeople && (len(own) == 0 || slices.ContainsFunc(own, amount.SharesCurrency))
}

// expectation favours a slot that is still open, and one that the dialog is about.
func (g *reading) expectation(c claim) (rank int) {
	const open, ofIntent, ofRole, firmlyTimed = 1, 2, 4, 55
	s := &g.Slots[c.slot]
	if !g.isClaimed(c.slot) && g.State.Value(s.Key).IsUnset() {
		rank += open
	}
	if t := g.tasks[taskName{s.Key.Domain, g.State.Summary().Intents[s.Key.Domain]}]; t != nil && slices.Contains(t.slots, c.slot) {
		rank += ofIntent
	}
	if slices.ContainsFunc(g.requests, func(r request) bool { return slices.Contains(r.task.slots, c.slot) }) {
		rank += 2 * ofIntent
	}
	if s.Role.Informable() != g.asksOfItem(c.Start) {
		rank += ofRole
	}
	if c.source != nil && c.source.Kind != values.Number && c.quality == lexicon.Exact && !g.isAskedNumber(c.Stretch) {
		rank += firmlyTimed // "at 3" is no count, though one was asked for
	}
	return rank
}

// isAskedNumber reports whether all of some words, such as "10ish", can be a number that was just asked for.
func (g *reading) isAskedNumber(s Stretch) bool {
	return slices.ContainsFunc(g.Mentions, func(m scan.Mention) bool {
		return m.Source != nil && m.Source.Kind == values.Number && s == Stretch{m.Start, m.End} && g.isAsked(m.Slot)
	})
}

// scored gives a claim its score, and a time of day its half.
func (g *reading) scored(c claim, support int) claim {
	c.score = certain
	switch {
	case c.source == nil:
		c.score -= float64(c.quality) / 10
	case c.source.Kind == values.Time:
		g.chooseHalfOfDay(&c)
	case c.source.Kind == values.Number && (support == 0 && !g.isObjectOfRequest(c) || c.source.Unit != "" && !c.worded):
		c.doubt(unproven, "nothing says what the number counts")
	}
	return c
}

// claimOtherPart takes both a day and a time of day from words that have both, as "tonight" and "at 8 tonight" do.
func (g *reading) claimOtherPart(best claim) {
	isMoment := func(v *values.Value) bool { return v != nil && (v.Kind == values.Date || v.Kind == values.Time) }
	for _, m := range g.Mentions {
		at := Stretch{m.Start, m.End}
		if !isMoment(best.source) || !isMoment(m.Source) || m.Source.Kind == best.source.Kind || !at.overlaps(best.Stretch) {
			continue
		}
		if m.Quality == lexicon.Exact && g.Slots[m.Slot].Role.Informable() && g.inScope(m.Slot) {
			g.addClaim(g.scored(claim{slot: m.Slot, value: m.Value, Stretch: at, source: m.Source}, 0))
			return
		}
	}
}

// splitRange reads "from the 3rd to the 5th" as two values, where a start and an end have a slot each.
func (g *reading) splitRange(c claim, rivals []*scan.Mention) bool {
	bounds := c.value.Items()
	if len(bounds) != 2 || !c.value.IsRange() || c.isLoose() || g.closenessOfName(c.slot, c.Stretch) > 0 {
		return false
	}
	ends := slices.DeleteFunc(slices.Clone(rivals), func(m *scan.Mention) bool {
		return m.Value != c.value || !g.Slots[m.Slot].Role.Informable()
	})
	if len(ends) != 2 {
		return false
	}
	if g.Slots[ends[0].Slot].After == g.Slots[ends[1].Slot].Key.Slot {
		slices.Reverse(ends)
	}
	for i, m := range ends {
		g.addClaim(claim{slot: m.Slot, value: ontology.Of(strings.TrimLeft(bounds[i], "<>=")), Stretch: c.Stretch, source: c.source, score: certain})
	}
	return true
}

// readRefused finds a value that was meant for a slot which cannot hold it, so that a bot can say so.
func (g *reading) readRefused() {
	for slot := range g.Slots {
		s := &g.Slots[slot]
		if !s.Role.Informable() || g.isClaimed(slot) || !g.inScope(slot) || g.has(dialog.ActDisconfirm, slot) {
			continue
		}
		pointed := g.isAsked(slot) && len(g.claims) == 0 || g.isNamed(slot)
		if at, ok := g.unfitValue(slot, pointed); ok {
			g.addSlot(dialog.ActRefuse, slot, ontology.Value{}, at, certain).worded = true
		}
	}
}

// unfitValue returns words that have the form of a slot's values, and are none of them.
func (g *reading) unfitValue(slot int, pointed bool) (Stretch, bool) {
	s := &g.Slots[slot]
	if s.Kind == ontology.KindPattern {
		isCode := func(at int) bool { return !g.used[at] && strings.ContainsAny(g.Tokens[at].Text, "0123456789@") }
		at := Stretch{firstIn(g.all(), isCode), 0}
		for at.End = at.Start + 1; at.End < len(g.Tokens) && isCode(at.End); {
			at.End++
		}
		return at, pointed && at.Start >= 0
	}
	for i := range g.Values {
		v := &g.Values[i]
		at := Stretch{v.Start, v.End}
		if !s.Takes(v.Kind) || v.Doubtful || v.Loose || !g.isFree(at) || g.cueIn(at)&^grammar != 0 {
			continue
		}
		meant := pointed || !v.Vague && (v.Kind != values.Number || v.Currency != "" && s.Means != ontology.MeansPeople || g.isSurrounded(slot, at, nil))
		if meant && (len(g.Readings(s, v)) == 0 || !g.fitsCurrency(s, v)) {
			return at, true
		}
	}
	return Stretch{}, false
}
