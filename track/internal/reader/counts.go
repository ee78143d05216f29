package reader

import (
	"slices"
	"strings"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/scan"
	"github.com/dialogkit/dialogkit/internal/values"
	"github.com/dialogkit/dialogkit/ontology"
)

// countSlot returns the slot that says how many there are of a line, or -1.
func (g *reading) countSlot() int {
	for _, slot := range g.lineSlots() {
		if g.Slots[slot].Kind == ontology.KindInteger {
			return slot
		}
	}
	return -1
}

// reviseCounts gives back a number that counts no line, and claims those that do and are no plain values:
// "x2", and one that the slot cannot hold. That has no value, so that it is asked for.
func (g *reading) reviseCounts() {
	slot := g.countSlot()
	if slot < 0 || len(g.claims) == 0 {
		return
	}
	for _, c := range slices.Clone(g.claims) {
		if c.slot == slot && !c.worded && !g.isAsked(slot) && (g.numbersSomethingElse(c) || g.mayCorrectAddress(c)) {
			g.dropClaims(c.Stretch)
		}
	}
	for at, token := range g.Tokens {
		own, count := Stretch{at, at + 1}, ontology.Of(strings.Trim(token.Text, "x"))
		if g.isFree(own) && strings.Count(token.Text, "x") == 1 && g.hasDigit(at) && g.isBesideLine(own) && g.Slots[slot].Accepts(count) {
			g.addClaim(claim{slot: slot, value: count, Stretch: own, score: certain})
		}
	}
	for i := range g.Values {
		v := &g.Values[i]
		c := claim{slot: slot, Stretch: Stretch{v.Start, v.End}, source: v, score: certain}
		if v.Kind == values.Number && !v.Loose && v.Currency == "" && g.isFree(c.Stretch) && g.cueIn(c.Stretch) == 0 && g.countsItem(c) {
			if len(v.Readings) == 1 && g.followsLine(c.Start) && g.Slots[slot].Accepts(v.Readings[0]) {
				c.value = v.Readings[0]
			} else {
				g.addSlot(dialog.ActRefuse, slot, ontology.Value{}, c.Stretch, certain)
			}
			g.addClaim(c)
		}
	}
	slices.SortStableFunc(g.claims, func(a, b claim) int { return a.Start - b.Start })
}

// numbersSomethingElse is true of "I'll be there in 10" and of "flat 2".
func (g *reading) numbersSomethingElse(c claim) bool {
	before := c.Start - 1
	if before < 0 {
		return false
	}
	isLabel := !g.used[before] && g.cues[before] == 0 && !g.isMark(before) && !g.is(before, scan.Idle) && !g.countsItem(c)
	return g.is(before, scan.Preposition) && g.cues[before]&scan.Route == 0 || isLabel && !g.isListedIn("line.only", Stretch{before, c.Start})
}

// mayCorrectAddress is true of "sorry, 14" after a read-back that has a house number.
func (g *reading) mayCorrectAddress(c claim) bool {
	hasNumber := func(slot int) bool { return strings.ContainsAny(g.current(slot).String(), "0123456789") }
	addresses := g.slotsWhere(func(s *scan.Slot) bool { return shapeOf(s) == address })
	lead := g.justBefore(c.Start)
	isCount := g.isListedIn("line.change", lead) || g.isListedIn("line.only", lead) || g.cueIn(g.all())&(scan.More|scan.Fewer|scan.Add) != 0
	return len(g.claims) == 1 && !isCount && slices.ContainsFunc(addresses, hasNumber)
}

// followsLine is true of the 2 in "a cola plus 2 teas", which is no part of a sum.
func (g *reading) followsLine(at int) bool {
	return at > 0 && g.cues[at-1]&scan.And != 0 && slices.ContainsFunc(g.claims, func(c claim) bool {
		return g.isLineSlot(c.slot) && c.slot != g.countSlot() && c.End == at-1
	})
}

func (g *reading) isBesideLine(s Stretch) bool {
	return slices.ContainsFunc(g.claims, func(c claim) bool { return g.isLineSlot(c.slot) && (c.End == s.Start || c.Start == s.End) })
}

// reportAnotherOne reads "another one" as one more of a line, while a task with a list is in hand.
func (g *reading) reportAnotherOne() {
	at, found := g.findCue(scan.Other)
	if found && g.inHand() != nil && g.countSlot() >= 0 && !g.Searches && g.isListedIn("line.again", at) && !g.isUnwanted(at.Start) {
		g.addSlot(dialog.ActAddLine, g.countSlot(), ontology.Of("1"), at, certain)
	}
}
