package reader

import (
	"slices"
	"strings"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/scan"
	"github.com/dialogkit/dialogkit/internal/vocab"
	"github.com/dialogkit/dialogkit/ontology"
)

// readAnswer reads a yes or a no. A yes is the whole message: with anything beside it that may qualify it,
// it is only a hedge.
func (g *reading) readAnswer() {
	yes, no := g.lastYes(), g.lastNo()
	switch {
	case no > yes:
		g.addAnswer(false, no, certain)
	case yes < 0:
	case no < 0 && g.isPlainYes(yes):
		g.addAnswer(true, yes, certain)
	case g.askedFlag() >= 0 && no < 0:
		g.addAnswer(true, yes, doubtful)
	default:
		g.add(dialog.ActHedge, Stretch{yes, yes})
	}
}

// lastYes also counts "book it", where its verb has been taken for the intent in hand.
func (g *reading) lastYes() (last int) {
	last = -1
	for at := range g.Tokens {
		if g.cues[at]&scan.Yes != 0 && (!g.used[at] || g.namesTaskInHand(at)) && !g.leadsToValue(at) {
			last = at
		}
	}
	return last
}

// leadsToValue is true of "make it" in "make it 50", which asks for a change even if there is none.
func (g *reading) leadsToValue(at int) bool {
	rest := Stretch{g.phraseAt(at).End, g.clauseAt(at).End}
	return g.cues[at]&scan.LeadIn != 0 && g.Notes[at].Firm&scan.Yes == 0 && anyIn(rest, func(at int) bool { return g.used[at] })
}

// lastNo passes over the "no" of "London, sorry, no, Paris", which takes back the user's own words,
// and over that of "Friday doesn't work" or "no onions", which rejects a value.
func (g *reading) lastNo() (last int) {
	last = -1
	for at := range g.Tokens {
		explains := func(f Finding) bool {
			return f.Act == dialog.ActInform && f.Slot >= 0 && f.End <= at && f.worded && !g.isRestated(f) ||
				f.Act == dialog.ActDisconfirm && f.worded && (f.Start == at+1 || f.End <= at && g.clauseOf[f.Start] == g.clauseOf[at])
		}
		retracts := slices.ContainsFunc(g.claims, func(c claim) bool { return c.act == "" && c.End <= at })
		if g.cueAt(at)&scan.No != 0 && !retracts && !slices.ContainsFunc(g.found, explains) {
			last = at
		}
	}
	return last
}

func (g *reading) askedFlag() int {
	at := slices.IndexFunc(g.Asked, func(slot int) bool { return isFlag(&g.Slots[slot]) })
	if at < 0 {
		return -1
	}
	return g.Asked[at]
}

func (g *reading) addAnswer(yes bool, token int, score float64) {
	at := Stretch{token, token}
	switch slot := g.askedFlag(); {
	case slot >= 0 && g.has(dialog.ActInform, slot):
	case slot >= 0:
		g.addSlot(dialog.ActInform, slot, flagValue(&g.Slots[slot], yes), at, score)
	case yes:
		g.add(dialog.ActConfirm, at)
	default:
		g.add(dialog.ActDisconfirm, at)
	}
}

// isPlainYes holds each clause to the words of assent, unless that clause does something of its own
// which was understood, such as asking a question. The caller then sees that too.
func (g *reading) isPlainYes(yes int) bool {
	after := g.cueIn(Stretch{g.phraseAt(yes).End, len(g.Tokens)})
	if g.cueIn(g.all())&(scan.Condition|scan.Delay) != 0 || after&(scan.But|scan.Correction) != 0 || g.cueAt(len(g.Tokens)-1)&scan.And != 0 {
		return false
	}
	for _, c := range g.clauses {
		hasYes := anyIn(c, func(at int) bool { return g.cues[at]&scan.Yes != 0 })
		switch {
		case g.doesSomething(c):
			if anyIn(c, g.isUnread) || hasYes && g.isQuestion(c.Start) && g.cues[c.Start]&scan.Yes == 0 {
				return false
			}
		case g.isQuestion(c.Start), anyIn(c, func(at int) bool { return !g.assents(at) }):
			return false
		}
	}
	return true
}

// doesSomething reports whether a clause has an act that is no courtesy, and says more than the system just did.
func (g *reading) doesSomething(clause Stretch) bool {
	return slices.ContainsFunc(g.found, func(f Finding) bool {
		inside := f.Start >= clause.Start && f.Start < clause.End
		return inside && !vocab.IsCourtesy(f.Act) && !g.isRestated(f)
	})
}

func (g *reading) isRestated(f Finding) bool {
	if f.Act != dialog.ActInform {
		return false
	}
	if f.Key.Slot == dialog.SlotPurpose {
		return f.Value == ontology.Of(g.Intent)
	}
	return f.Value == g.current(f.Slot) || f.Value == g.State.Value(f.Key)
}

// assents reports whether a token can stand in a yes without qualifying it.
func (g *reading) assents(at int) bool {
	const agreeable = scan.Yes | scan.Thanks | scan.Hello | scan.Filler | scan.Enough | scan.Chat
	cue := g.cues[at]
	switch {
	case cue&agreeable != 0, cue&scan.Polite != 0 && cue&scan.Bye == 0:
		return true
	case g.used[at]:
		return true // a value that the user repeats, or the task's own words
	case g.isMark(at):
		return strings.ContainsAny(g.Tokens[at].Text, ".,!;:~)。、—–")
	case cue&scan.Correction != 0:
		return true // one after the yes has been seen to
	case g.is(at, scan.Preposition) && (at+1 == len(g.Tokens) || g.isMark(at+1)):
		return false // the message is unfinished, or the word is another: "vale, para" says stop
	case cue&^(scan.Link|scan.LeadIn|scan.Introduction|scan.Break|scan.And|scan.Route|scan.Allowed|scan.Or) != 0:
		return false
	}
	name := g.Notes[at].Mention
	return g.is(at, scan.Assent) || g.isMention(at) && name.IsName() && g.has(dialog.ActInform, name.Slot)
}

func (g *reading) namesTaskInHand(at int) bool {
	return slices.ContainsFunc(g.requests, func(r request) bool { return r.task == g.inHand() && slices.Contains(r.tokens, at) })
}
