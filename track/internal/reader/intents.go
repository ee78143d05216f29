package reader

import (
	"slices"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/scan"
	"github.com/dialogkit/dialogkit/ontology"
)

// objection returns the first phrase that undoes a task or tells of a past one, and is no word of a request.
func (g *reading) objection(s Stretch) (at int) {
	return firstIn(s, func(at int) bool {
		phrase := g.phraseAt(at)
		isOwn := func(r request) bool {
			return slices.ContainsFunc(r.tokens, func(token int) bool {
				// The "sent" of "someone sent" only resembles "send".
				isTold := g.cues[at]&scan.Past != 0 && r.saying != nil && !slices.Contains(r.saying.terms, g.Tokens[token].Text)
				return !isTold && phrase.overlaps(Stretch{token, token + 1})
			})
		}
		givesUp := g.cues[at]&scan.Drop != 0 && (g.Intent != "" || len(g.requests) == 0)
		return g.cueAt(at)&(scan.Undo|scan.Past) != 0 && !givesUp && !slices.ContainsFunc(g.requests, isOwn) && !g.changesSlot(phrase)
	})
}

// changesSlot is true of "change my" in "change my name", while a task with that slot is in hand.
func (g *reading) changesSlot(phrase Stretch) bool {
	return g.Intent != "" && phrase.End < len(g.Tokens) && g.isMention(phrase.End)
}

// undoes reports whether a request is itself for undoing something, as "cancel" is.
func (g *reading) undoes(r request) bool {
	return slices.ContainsFunc(r.tokens, func(at int) bool { return g.Notes[at].Cue&scan.Undo != 0 })
}

// isContradicted is true of "unblock my card" and "did my transfer go through?", which have a task's words.
func (g *reading) isContradicted(r request) bool {
	if !r.task.transactional || r.negated || g.undoes(r) {
		return false
	}
	return slices.ContainsFunc(r.tokens, func(at int) bool { return g.objection(g.clauseAt(at)) >= 0 })
}

// isOutOfScope reports whether the message asks for something that no intent does. Its values are then no task's.
func (g *reading) isOutOfScope() bool {
	if len(g.requests) > 0 {
		return !slices.ContainsFunc(g.requests, func(r request) bool { return !g.isContradicted(r) })
	}
	asksSomething := slices.ContainsFunc(g.found, func(f Finding) bool { return f.Act == dialog.ActRequest })
	awaitsValue := slices.ContainsFunc(g.Asked, func(slot int) bool { return !g.Slots[slot].IsIntent() })
	return g.Intent == "" && !awaitsValue && !asksSomething && g.hasTransactions() && g.objection(g.all()) >= 0
}

func (g *reading) hasTransactions() bool {
	for _, t := range g.tasks {
		if t.transactional {
			return true
		}
	}
	return false
}

// reportRequests comes after the values, since only then is it known which words are left over.
func (g *reading) reportRequests() {
	if g.isOutOfScope() {
		g.add(dialog.ActOutOfScope, Stretch{})
		return
	}
	var reported []*task
	for _, r := range g.requests {
		if slices.Contains(reported, r.task) || g.objectionTo(r) != "" {
			continue
		}
		reported = append(reported, r.task)
		key, at := ontology.Key{Domain: r.task.domain, Slot: dialog.SlotPurpose}, Stretch{r.start(), r.start()}
		switch {
		case r.negated:
			g.addBuiltIn(dialog.ActDisconfirm, key, ontology.Of(r.task.intent), at, certain)
		case r.rival != nil:
			g.addBuiltIn(dialog.ActAmbiguous, key, ontology.Of(r.task.intent, r.rival.intent), at, certain)
		default:
			g.addBuiltIn(dialog.ActInform, key, ontology.Of(r.task.intent), at, g.sureness(r))
		}
	}
	if g.Guess != nil && len(g.Guess.Choices) > 0 && g.Intent == "" {
		g.useWords()
	}
}

// objectionTo says why a message that has an intent's words does not ask for it, or returns "".
func (g *reading) objectionTo(r request) string {
	switch {
	case g.isContradicted(r):
		return "the message undoes it, or tells of the past"
	case g.isOverruled(r):
		return "the model of intents found none"
	case g.isAside(r):
		return "an answer to the task in hand only mentions it"
	case g.isCalledOff(r):
		return "it is named to be given up"
	}
	return ""
}

// isCalledOff is true of the order in "cancela el pedido", which is named only to be given up.
func (g *reading) isCalledOff(r request) bool {
	const cancels = scan.Drop | scan.Undo
	clause := g.clauseAt(r.start())
	return len(r.tokens) > 0 && !g.undoes(r) && anyIn(clause, func(at int) bool { return g.cueAt(at)&cancels == cancels })
}

// isOverruled reports whether a learned model has found none of the intents in words that say more than r.
func (g *reading) isOverruled(r request) bool {
	return g.Guess != nil && len(g.Guess.Choices) == 0 && anyIn(g.all(), g.isUnread) && (!r.task.transactional || len(r.tokens) < 2)
}

// isAside is true of a task that an answer to the one in hand only mentions: "my booking is K20481".
func (g *reading) isAside(r request) bool {
	answers := func(c claim) bool { return slices.Contains(g.inHand().slots, c.slot) }
	if g.inHand() == nil || r.negated {
		return false
	}
	isWeak := len(r.tokens) == 1 && r.saying != nil && r.saying.reworded && g.is(r.start(), scan.Harmless) && r.task != g.inHand()
	if slices.ContainsFunc(g.claims, answers) {
		return isWeak || g.sureness(r) == hinted
	}
	asksOfSlot := func(f Finding) bool { return f.Act == dialog.ActRequest && f.Slot >= 0 }
	return isWeak && slices.ContainsFunc(g.found, asksOfSlot) // "check the price"
}

// useWords leaves only the values that no slot took, where a learned model has explained the message as a whole.
func (g *reading) useWords() {
	for at := range g.Tokens {
		g.used[at] = g.used[at] || !g.isValue(at)
	}
}

// sureness doubts a task with an effect if the message may be about it without asking for it.
func (g *reading) sureness(r request) float64 {
	learned := g.Guess != nil && len(g.Guess.Choices) > 0
	switch {
	case r.task == g.inHand():
		return certain
	case r.loose && (r.task.transactional || len(r.tokens) < len(r.saying.terms)):
		return hinted
	case !r.task.transactional:
		return certain
	case g.objection(g.all()) >= 0 && (!g.undoes(r) || g.objection(g.clauseAt(r.start())) >= 0):
		return hinted
	case !learned && g.isTalkedAbout(r):
		return hinted
	}
	return certain
}

// isTalkedAbout is true of "is there a fee to send money?" and "I'm late for my appointment".
func (g *reading) isTalkedAbout(r request) bool {
	clause := g.clauseAt(r.start())
	before, oneWord := Stretch{clause.Start, r.start()}, len(r.tokens) == 1
	asksAbout := anyIn(before, func(at int) bool { return g.asks(at) && g.is(at, scan.Asking) }) || g.cueIn(clause)&scan.Condition != 0
	asksForSlot := func(f Finding) bool { return f.Act == dialog.ActRequest && f.Slot >= 0 && f.overlaps(before) }
	asksAbout = asksAbout || slices.ContainsFunc(g.found, asksForSlot)
	owned := anyIn(Stretch{max(before.Start, before.End-2), before.End}, func(at int) bool { return g.is(at, scan.Possessive) })
	switch {
	case r.saying == nil:
		return false
	case asksAbout && !r.saying.question, owned && oneWord && !r.saying.owned:
		return true
	case oneWord:
		return anyIn(clause, g.isStray)
	}
	return anyIn(before, g.isStray)
}

// isStray is isUnread, but not of a word that goes with the value before it, as in "skin rash".
func (g *reading) isStray(at int) bool {
	return g.isUnread(at) && (at == 0 || !g.isValue(at-1) || g.Notes[at-1].Mention.Parsed)
}

// betterTask returns the one task that has slots for far more of the message's values than t, or nil.
func (g *reading) betterTask(t *task) (better *task) {
	own := g.fit(t)
	for _, other := range g.tasks {
		if other.domain != t.domain || g.fit(other) <= own+1 {
			continue
		}
		if better != nil {
			return nil
		}
		better = other
	}
	return better
}
