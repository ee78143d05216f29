package reader

import (
	"slices"
	"strconv"
	"time"

	"github.com/dialogkit/dialogkit/internal/scan"
	"github.com/dialogkit/dialogkit/internal/text/words"
	"github.com/dialogkit/dialogkit/internal/values"
	"github.com/dialogkit/dialogkit/ontology"
)

// isPartOfSum reports whether a number may be only a part of what the user means, as in "3 x 20", "4 adults 2 children"
// and "me and two friends".
func (g *reading) isPartOfSum(c *claim) bool {
	if c.source == nil || c.source.Kind != values.Number || g.isLineSlot(c.slot) {
		return false
	}
	clause := g.clauseAt(c.Start)
	isLeftOver := func(v values.Value) bool {
		at := Stretch{v.Start, v.End}
		isNear := at.overlaps(clause) || g.cueAt(v.Start-1)&scan.Condition != 0
		isCounted := v.Kind == values.Number && !v.Vague && v.Unit == "" && !g.followsLabel(claim{Stretch: at, source: &v})
		return isCounted && isNear && g.isFree(at) && !g.isIdle(v.Start)
	}
	return g.leavesPeopleOut(c) || c.source.Currency == "" && slices.ContainsFunc(g.Values, isLeftOver)
}

// leavesPeopleOut is true of a count of people that others join, or that counts only the user's company.
func (g *reading) leavesPeopleOut(c *claim) bool {
	if g.Slots[c.slot].Means != ontology.MeansPeople {
		return false
	}
	clause := g.clauseAt(c.Start)
	if g.cueAt(c.Start-1)&scan.And != 0 && c.Start > clause.Start+1 && g.isIdle(c.Start-2) {
		return true
	}
	const reach = 3
	counted := Stretch{c.End, min(c.End+reach, clause.End)}
	endsNoun := func(at int) bool {
		return g.isIdle(at) && g.Tokens[at].Class != words.Character && !g.is(at, scan.Measure|scan.Possessive)
	}
	if end := firstIn(counted, endsNoun); end >= 0 {
		counted.End = end
	}
	if g.cueAt(counted.End)&scan.And != 0 {
		counted.End = min(counted.End+1+reach, clause.End)
	}
	return g.isListedIn("company", counted) && !anyIn(counted, g.isMention)
}

// mayLackScale is true of the second number in "five hundred, no, four".
func mayLackScale(c, corrected *claim) bool {
	if c.source == nil || corrected.source == nil || c.source.Kind != values.Number || corrected.length() == 1 {
		return false
	}
	amount := func(c *claim) int {
		n, _ := strconv.Atoi(c.source.Readings[0].String()) // 0 for a fraction or a range
		return n
	}
	return amount(corrected) > 0 && amount(corrected)%100 == 0 && amount(c) > 0 && amount(c) < 100
}

// partySlot returns the slot for people, if it lacks a value and a number may be that, or -1.
func (g *reading) partySlot(number Stretch) int {
	people := g.slotsWhere(func(s *scan.Slot) bool { return s.Means == ontology.MeansPeople })
	if len(people) != 1 || !g.isOpen(people[0]) || !g.isAsked(people[0]) && !g.isSurrounded(people[0], number, nil) {
		return -1
	}
	return people[0]
}

// mayCountPeople is true of "for 2 in the evening", which as a time is in the middle of the night.
func (g *reading) mayCountPeople(c *claim) bool {
	const dawn = "05:00"
	item, _ := c.value.One()
	isAtNight := c.source != nil && c.source.Kind == values.Time && !c.value.IsRange() && item < dawn
	return isAtNight && g.partySlot(Stretch{c.Start, c.Start + 1}) >= 0
}

// splitParty reads "a table for two tonight" as a count and a day, where the grammar has found an hour of the evening.
// "For 7 tonight" may be either, so it is asked about.
func (g *reading) splitParty(c claim) bool {
	if c.source == nil || c.source.Kind != values.Time || g.isAsked(c.slot) {
		return false
	}
	first, rest := Stretch{c.Start, c.Start + 1}, Stretch{c.Start + 1, c.End}
	day := slices.IndexFunc(g.Mentions, func(m scan.Mention) bool {
		return m.Source != nil && m.Source.Kind == values.Date && rest == Stretch{m.Start, m.End} && g.inScope(m.Slot)
	})
	people := g.partySlot(first)
	if day < 0 || people < 0 {
		return false
	}
	alone := g.Language().Values().Find(nil, g.Text, g.Tokens[first.Start:first.End], time.Time{})
	at := slices.IndexFunc(alone, func(v values.Value) bool { return v.Kind == values.Number && len(g.Readings(&g.Slots[people], &v)) > 0 })
	if at < 0 {
		return false
	}
	party := claim{slot: people, value: alone[at].Readings[0], Stretch: first, worded: true, score: certain}
	const firstHour, lastHour = 5, 11
	if n, _ := strconv.Atoi(party.value.String()); n >= firstHour && n <= lastHour {
		party.doubt(doubtful, "it could be an hour of the evening")
	}
	g.addClaim(party)
	g.addClaim(claim{slot: g.Mentions[day].Slot, value: g.Mentions[day].Value, Stretch: rest, source: g.Mentions[day].Source, score: certain})
	return true
}
