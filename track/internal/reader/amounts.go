package reader

import (
	"slices"
	"strings"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/scan"
	"github.com/dialogkit/dialogkit/ontology"
)

// isMoney is also true of a plain number whose description or templates name a currency.
func (g *reading) isMoney(c claim) bool {
	s := &g.Slots[c.slot]
	return s.Kind == ontology.KindMoney || s.Kind == ontology.KindNumber && s.Role.Informable() && len(g.words.currencies[s.Key]) > 0
}

// isObjectOfRequest is true of the amount in "send 50 to Ada", and not in "send 5 payments".
func (g *reading) isObjectOfRequest(c claim) bool {
	return g.isMoney(c) && (c.End == len(g.Tokens) || g.isIdle(c.End) || g.cues[c.End] != 0) && slices.ContainsFunc(g.requests, func(r request) bool {
		return slices.Contains(r.tokens, c.Start-1) && slices.Contains(r.task.slots, c.slot)
	})
}

// isShare is true of "half" in "send half of it", which is not 0.50.
func (g *reading) isShare(c claim) bool {
	item, _ := c.value.One()
	return g.isMoney(c) && c.source.Currency == "" && strings.HasPrefix(item, "0.") && !g.hasDigit(c.Start)
}

// followsRecipient is true of the amount in "pay Ada 50".
func (g *reading) followsRecipient(c claim) bool {
	last := g.lastClaim(c.Start)
	return g.isMoney(c) && last != nil && last.End == c.Start && g.Slots[last.slot].Means == ontology.MeansRecipient
}

// changesAmount is true of "make it 900", and of "actually 900" where no secret could be meant.
func (g *reading) changesAmount(c claim) bool {
	if !g.isMoney(c) || g.inHand() == nil {
		return false
	}
	lead := g.justBefore(c.Start)
	return g.isListedIn("line.change", lead) || g.cueIn(lead)&(scan.Correction|scan.Change) != 0 && !g.resemblesSecret(c)
}

// mayBeSecret keeps a mistyped secret from a slot whose value the bot would say and store.
func (g *reading) mayBeSecret(c claim) bool {
	return !c.worded && c.source.Currency == "" && (g.resemblesSecret(c) || g.isStraySecret(c)) && !g.changesAmount(c)
}

// isStraySecret is true of a PIN that is typed where a code was asked for, or once more at the read-back.
func (g *reading) isStraySecret(c claim) bool {
	typed := ontology.Of(g.Wording(c.Start, c.End))
	isResent := g.Prompt.Has(dialog.ActReadBack) && c.Stretch == g.all()
	return (isResent || slices.ContainsFunc(g.Asked, func(slot int) bool { return g.Slots[slot].Secret })) &&
		slices.ContainsFunc(g.Slots, func(s scan.Slot) bool { return s.Secret && s.Accepts(typed) })
}

// resemblesSecret reports whether a number has the form of a secret that was just asked for, give or take a digit.
func (g *reading) resemblesSecret(c claim) bool {
	typed := g.Wording(c.Start, c.End)
	return slices.ContainsFunc(g.Asked, func(slot int) bool {
		fits := func(text string) bool { return g.Slots[slot].Accepts(ontology.Of(text)) }
		return g.Slots[slot].Secret && slices.ContainsFunc([]string{typed, typed + "0", typed[1:]}, fits)
	})
}
