package reader

import (
	"cmp"
	"slices"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/scan"
	"github.com/dialogkit/dialogkit/internal/text/lexicon"
	"github.com/dialogkit/dialogkit/ontology"
)

// A request is an intent that a message names.
type request struct {
	task    *task
	tokens  []int   // that name it; none if a learned model found it
	rival   *task   // another that the same words name as well
	saying  *saying // nil for a phrase that stands word for word
	loose   bool    // the words are only near to the intent's
	negated bool
}

func (r request) start() int {
	if len(r.tokens) == 0 {
		return 0
	}
	return r.tokens[0]
}

// matchRequests finds intents and questions: in each clause and on each side of an "and", or failing that in all together.
func (g *reading) matchRequests() {
	defer func() { g.requests = slices.DeleteFunc(g.requests, g.callsOff) }()
	if g.NoIntents || g.takeGuess() {
		return
	}
	g.matchStockPhrases()
	matched := len(g.requests) > 0
	parts := 0
	for start, at := 0, 0; at < len(g.Tokens); at++ {
		if at+1 == g.clauseAt(at).End || g.cues[at]&scan.And != 0 {
			matched = g.matchIn(Stretch{start, at + 1}) || matched
			start, parts = at+1, parts+1
		}
	}
	if !matched && parts > 1 {
		matched = g.matchIn(g.all())
	}
	if !matched && g.Intent == "" && g.Guess == nil && !anyIn(g.all(), g.isValue) {
		g.matchLoosely()
	}
	// "Send it from savings to checking" has the words of one task, and the values of another.
	if len(g.requests) == 1 && g.requests[0].saying != nil && g.requests[0].task.transactional && g.Intent == "" {
		if better := g.betterTask(g.requests[0].task); better != nil {
			g.requests[0].task, g.requests[0].loose = better, true
		}
	}
}

// callsOff is true of "cancel my order" while the order is in hand. It names the task only to give it up.
func (g *reading) callsOff(r request) bool {
	cancels := func(at int) bool { return g.Notes[at].Cue&scan.Drop != 0 && g.Notes[at].Cue&scan.Undo != 0 }
	return r.task == g.inHand() && len(r.tokens) > 0 && !g.undoes(r) && anyIn(g.clauseAt(r.start()), cancels)
}

// takeGuess reports whether a learned model has said what the message asks for.
func (g *reading) takeGuess() bool {
	if g.Guess == nil || len(g.Guess.Choices) == 0 {
		return false
	}
	first := g.Guess.Choices[0]
	if first.Key.Slot == dialog.SlotAnswer {
		g.addBuiltIn(dialog.ActRequest, first.Key, first.Value, Stretch{}, certain)
		g.use(g.all())
		return true
	}
	r := request{task: g.taskOf(first)}
	if len(g.Guess.Choices) > 1 {
		r.rival = g.taskOf(g.Guess.Choices[1])
	}
	// The intent's own words show what a negation or an opposite is about.
	for _, m := range g.words.sayings.find(&g.message, g.all()) {
		if m.isIntent() && m.Value == r.task.intent && len(m.tokens) > len(r.tokens) {
			r.tokens, r.saying = m.tokens, m.saying
		}
	}
	r.negated = r.task.transactional && len(r.tokens) > 0 && g.isUnwanted(r.start())
	g.requests = append(g.requests, r)
	return true
}

func (g *reading) taskOf(purpose dialog.Arg) *task {
	name, _ := purpose.Value.One()
	return g.tasks[taskName{purpose.Key.Domain, name}]
}

// matchStockPhrases lets a domain's own phrase win over a built-in meaning, as "that's all" for a checkout.
func (g *reading) matchStockPhrases() {
	for _, m := range g.Mentions {
		at := Stretch{m.Start, m.End}
		hasTerm := anyIn(at, func(at int) bool { return isTerm(g.Tokens[at], g.Notes[at].Class) })
		if !m.Intent || m.Covered || m.Quality != lexicon.Exact || hasTerm || !g.standsAlone(at) || g.answersPrompt(at) {
			continue
		}
		r := request{task: g.taskOf(dialog.Arg{Key: g.Slots[m.Slot].Key, Value: m.Value})}
		for token := m.Start; token < m.End; token++ {
			r.tokens = append(r.tokens, token)
		}
		g.accept(r)
	}
}

// answersPrompt reports whether words mean something to the task in hand that goes before any intent.
// "Cancel that" gives up a booking that is being made, and cancels one that has been.
func (g *reading) answersPrompt(s Stretch) bool {
	return g.Intent != "" && !anyIn(s, func(at int) bool { return g.cues[at]&(scan.Yes|scan.No|scan.Drop|scan.Resume) == 0 })
}

// matchIn takes the intents that a stretch names in full, and the question that it is nearest to.
func (g *reading) matchIn(s Stretch) (matched bool) {
	matches := slices.DeleteFunc(g.words.sayings.find(&g.message, s), func(m match) bool {
		return m.Key.Domain != "" && len(g.Domains) > 0 && !slices.Contains(g.Domains, m.Key.Domain)
	})
	question, asked := g.nearestQuestion(matches, s)
	intents := slices.DeleteFunc(matches, func(m match) bool { return !m.isIntent() || !m.isWhole() || g.isPartOfSlotName(m) })
	slices.SortStableFunc(intents, g.compareIntents)
	if asked && (len(intents) == 0 || len(question.tokens) > len(intents[0].tokens)) {
		g.addQuestion(question, s)
		matched = true
	}
	for i, m := range intents {
		r := request{task: g.taskNamed(m), tokens: m.tokens, saying: m.saying, loose: m.inflected}
		if slices.ContainsFunc(m.tokens, func(at int) bool { return g.used[at] }) || g.givesUp(r) {
			continue
		}
		for _, other := range intents[i+1:] {
			if other.Value != m.Value && slices.Equal(other.tokens, m.tokens) && g.compareIntents(m, other) == 0 {
				r.rival = g.taskNamed(other)
			}
		}
		g.accept(r)
		matched = true
	}
	return matched
}

// isPartOfSlotName is true of the "booking" of "booking code".
func (g *reading) isPartOfSlotName(m match) bool {
	last := m.tokens[len(m.tokens)-1]
	name := g.Notes[last].Mention
	if !g.isMention(last) || name.End-name.Start <= len(m.tokens) {
		return false
	}
	// A false start may say a word of the name twice.
	return !slices.ContainsFunc(m.tokens, func(token int) bool {
		return !anyIn(Stretch{name.Start, name.End}, func(at int) bool { return g.Tokens[at].Text == g.Tokens[token].Text })
	})
}

func (g *reading) taskNamed(m match) *task { return g.tasks[taskName{m.Key.Domain, m.Value}] }

// givesUp is true of a bare "cancel" while another task is in hand.
func (g *reading) givesUp(r request) bool {
	return r.task != g.inHand() && g.answersPrompt(Stretch{r.start(), r.tokens[len(r.tokens)-1] + 1})
}

// compareIntents puts first the match with more words, then the task in hand, then the one that has slots
// for more of the message's values, and then the domain's own wording.
func (g *reading) compareIntents(a, b match) int {
	first := func(x, y bool) int {
		switch {
		case x == y:
			return 0
		case x:
			return -1
		}
		return 1
	}
	x, y := g.taskNamed(a), g.taskNamed(b)
	return cmp.Or(len(b.tokens)-len(a.tokens), first(x == g.inHand(), y == g.inHand()), g.fit(y)-g.fit(x), first(!a.reworded, !b.reworded))
}

// fit counts the values in the message for which a task has a slot.
func (g *reading) fit(t *task) (count int) {
	end := 0
	for _, m := range g.Mentions {
		if m.Start >= end && !m.IsName() && m.IsFirm() && slices.Contains(t.slots, m.Slot) {
			count, end = count+1, m.End
		}
	}
	return count
}

func (g *reading) accept(r request) {
	verb := r.start()
	if last := len(r.tokens) - 1; last > 0 && g.cueAt(r.tokens[last]-1)&scan.LateNegation != 0 && !g.isUnwanted(verb) {
		verb = r.tokens[last] // "den Tisch nicht reservieren"
	}
	r.negated = g.isUnwanted(verb)
	if r.negated && !g.callsOff(r) { // the "don't" of "don't cancel my order" is about the cancelling
		at, _ := g.negationBefore(verb, 0)
		g.use(g.phraseAt(at))
	}
	for _, at := range r.tokens {
		// "Dentist" may be a word of the intent's, and is a value all the same.
		g.used[at] = !g.isValue(at)
	}
	g.requests = append(g.requests, r)
}

// matchLoosely takes an intent of which the message has the better part, to be asked about.
func (g *reading) matchLoosely() {
	const leastCoverage = 0.5
	var best match
	for _, m := range g.words.sayings.find(&g.message, g.all()) {
		telling := slices.ContainsFunc(m.tokens, func(at int) bool { return !g.is(at, scan.Harmless|scan.Asking) && g.cues[at] == 0 })
		if m.isIntent() && telling && m.coverage >= leastCoverage && m.score() > best.score() {
			best = m
		}
	}
	if best.saying != nil {
		g.accept(request{task: g.taskNamed(best), tokens: best.tokens, saying: best.saying, loose: true})
	}
}

// nearestQuestion returns the match that asks for a fixed answer or a slot.
func (g *reading) nearestQuestion(matches []match, s Stretch) (best match, ok bool) {
	const least, statementPenalty = 0.45, 0.7
	bestScore := least
	for _, m := range matches {
		score := m.score()
		switch {
		case m.isIntent(), !m.isWhole() && len(m.tokens) == 1 && g.namesSecret(m.tokens[0]):
			continue
		case m.precision > 0.99 && len(m.tokens) > 1:
			// A short question may be all within a longer one.
			score = max(score, least+score/10)
		}
		if m.question && !g.isQuestion(m.tokens[0]) && !g.isQuestion(s.End-1) {
			score *= statementPenalty
		}
		if score > bestScore {
			best, bestScore = m, score
		}
	}
	return best, best.saying != nil
}

// namesSecret is true of the "PIN" of "my PIN is", which is all that is left once the secret has been taken out.
func (g *reading) namesSecret(at int) bool {
	return g.isMention(at) && g.Slots[g.Notes[at].Mention.Slot].Secret
}

func (g *reading) addQuestion(m match, clause Stretch) {
	at := Stretch{m.tokens[0], m.tokens[0]}
	slot, isSlot := g.Place(m.Key)
	switch {
	case m.Key.Slot == dialog.SlotAnswer:
		g.addBuiltIn(m.Act, m.Key, ontology.Of(m.Value), at, certain)
		if g.isQuestion(at.Start) && g.clauseOf[clause.Start] == g.clauseOf[clause.End-1] {
			g.use(clause) // "Are you open on Sunday?" chooses no day
		}
	case !isSlot:
		g.addBuiltIn(m.Act, m.Key, ontology.Value{}, at, certain)
	case g.hasValueFor(slot, clause):
		return // "Is the fare 80?" is read with its value
	case !g.has(m.Act, slot):
		g.addSlot(m.Act, slot, ontology.Value{}, at, certain)
	}
	// The "a" of "what does a seat cost?" is the question's own word, and no count.
	isWordForWord := m.isWhole() && m.Key.Slot != dialog.SlotDefault
	for token := clause.Start; token < clause.End; token++ {
		isOwn := slices.Contains(m.tokens, token) || isWordForWord && g.is(token, scan.Idle) && g.cues[token] == 0
		g.used[token] = g.used[token] || isOwn && (isWordForWord || !g.isValue(token))
	}
}

func (g *reading) hasValueFor(slot int, s Stretch) bool {
	return slices.ContainsFunc(g.Mentions, func(m scan.Mention) bool {
		return m.Slot == slot && !m.IsName() && m.IsFirm() && m.Parsed && s.overlaps(Stretch{m.Start, m.End})
	})
}
