package flow

import (
	"slices"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/ontology"
)

// The stack holds at most this many tasks. The one that has waited longest goes first.
const mostTasks = 8

const (
	// A value with a lower score is asked about. Any other is repeated, so that the user can object.
	leastTrust = 0.6
	// An intent needs less, since each question that follows shows which task has started.
	leastTrustInIntent = 0.3
)

func (t *turn) namedIntents(act dialog.Act) (names []string) {
	for arg := range t.Heard.Args(act) {
		if name, _ := arg.Value.One(); arg.Key.Slot == dialog.SlotPurpose && name != "" && t.plans[name] != nil {
			names = appendNew(names, name)
		}
	}
	return names
}

// trustIn returns the score with which the turn names an intent.
func (t *turn) trustIn(intent string) (score float64) {
	for _, a := range t.Heard {
		if arg, ok := dialog.FindArg(a, dialog.SlotPurpose); ok && a.Act() == dialog.ActInform && arg.Value == ontology.Of(intent) {
			score = max(score, dialog.Score(a))
		}
	}
	return score
}

// chooseTask takes up the intents that the user names, with the first on top. Failing that, it goes by their values.
func chooseTask(t *turn) verdict {
	if !isMiss(t) {
		t.Misses = 0
	}
	named := t.namedIntents(dialog.ActInform)
	for _, name := range slices.Backward(named) {
		t.because("the message names an intent")
		t.takeUp(name, t.trustIn(name) < leastTrustInIntent)
	}
	if len(named) > 0 || t.isUnderWay() || len(t.pending()) > 0 || isOutOfScope(t) || namesTwoIntents(t) {
		return goOn
	}
	if p := t.inferPlan(); p != nil {
		t.because("the message names no intent, and only one task fits it")
		t.takeUp(p.Name, t.needsAsking(p))
	}
	return goOn
}

// takeUp makes an intent the task in hand. One that was waiting goes on where it was.
func (t *turn) takeUp(intent string, guessed bool) {
	if top := t.top(); top != nil && top.Intent == intent {
		top.Guessed, top.Settled = top.Guessed && guessed, false
		return
	}
	// What was last asked was about another task.
	t.prompt, t.changed = nil, nil
	var search Task
	if top := t.top(); top != nil && (top.Settled || top.Guessed) {
		search = t.pop()
	}
	if at := slices.IndexFunc(t.Tasks, func(task Task) bool { return task.Intent == intent }); at >= 0 {
		waiting := t.Tasks[at]
		waiting.Prerequisite = false
		t.Tasks = append(slices.Delete(t.Tasks, at, at+1), waiting)
		return
	}
	t.push(intent).Guessed = guessed
	if search.Settled && t.plans[search.Intent].searches() && t.plan().searches() {
		t.continueSearch(search)
	}
}

// push starts a task with what is known of its slots.
func (t *turn) push(intent string) *Task {
	task := Task{Intent: intent, Started: t.Now, Turn: t.Turns}
	for _, name := range t.plans[intent].slots {
		for _, v := range []ontology.Value{t.Prefilled[name], t.Lasting[name]} {
			if !v.IsUnset() {
				task.Values.set(name, dialog.Candidate{Value: v, Score: 1})
			}
		}
		if c, ok := t.Loose[name]; ok && !slices.ContainsFunc(t.given, func(own change) bool { return own.slot == name }) {
			t.given = append(t.given, change{name, c, true})
		}
	}
	t.Tasks, t.Loose = append(t.Tasks[max(len(t.Tasks)+1-mostTasks, 0):], task), nil
	return t.top()
}

// continueSearch lets "book it" go on from the item that a search has just told.
func (t *turn) continueSearch(search Task) {
	task := t.top()
	for name, c := range search.Values {
		if slices.Contains(t.plan().slots, name) {
			task.Values.set(name, c)
		}
	}
	task.Offer, task.Excluded = search.Offer, search.Excluded
	task.Offer.Accepted = true
}

// giveUp ends the task in hand, and any that needed it.
func (t *turn) giveUp() {
	for t.top() != nil && t.pop().Prerequisite {
		continue
	}
	t.changed, t.recap, t.dropped = nil, nil, true
	t.returnToWaiting()
}

// returnToWaiting says which task the next question is about.
func (t *turn) returnToWaiting() {
	t.progress, t.agreed = progress{returned: t.top() != nil}, false
}

// inferPlan returns the one task that the turn's values and questions point to, or nil.
func (t *turn) inferPlan() *plan {
	given, searching := t.givenSlots(), t.asksForItem()
	fits := func(p *plan) bool {
		hasAll := !slices.ContainsFunc(given, func(name string) bool { return !p.has(name) })
		return hasAll && (p.searches() || !searching) && !slices.Contains(t.namedIntents(dialog.ActDisconfirm), p.Name)
	}
	if p := t.plan(); p != nil && fits(p) {
		return nil // the search that has just been told goes on
	}
	isOver := t.dropped || t.prompt.Has(dialog.ActAskMore) && !t.heardBare(dialog.ActConfirm)
	if len(given) == 0 && !searching && (len(t.order) > 1 || isOver) {
		return nil
	}
	candidates := slices.DeleteFunc(slices.Clone(t.order), func(p *plan) bool { return !fits(p) })
	// A search is a harmless guess.
	if at := slices.IndexFunc(candidates, func(p *plan) bool { return p.searches() && !p.Transactional }); at >= 0 {
		return candidates[at]
	}
	if len(candidates) == 1 {
		return candidates[0]
	}
	return nil
}

func (t *turn) givenSlots() (names []string) {
	for _, c := range t.given {
		if !c.Value.IsUnset() {
			names = append(names, c.slot)
		}
	}
	for arg := range t.Heard.Args(dialog.ActLine, dialog.ActAddLine) {
		names = append(names, arg.Key.Slot)
	}
	return names
}

// asksForItem reports whether the turn wants a suggestion, or to know something that only an item can tell.
func (t *turn) asksForItem() bool {
	hasItem := t.top() != nil && t.top().Offer.Row != nil
	for arg := range t.Heard.Args(dialog.ActRequest, dialog.ActYesNoQuestion) {
		if t.opts.Searches && (arg.Key.Slot == dialog.SlotDefault || !arg.IsBuiltIn() && !hasItem) {
			return true
		}
	}
	return false
}

// needsAsking reports whether a task that nobody has named must be offered before it starts. Values alone
// never lead to an effect: the user agrees to the task, or to an item that its search offers.
func (t *turn) needsAsking(p *plan) bool {
	unread := len(slices.Collect(t.Heard.Args(dialog.ActUnread)))
	hasSureValue := slices.ContainsFunc(t.given, func(c change) bool { return c.Score >= leastTrust })
	switch {
	case p.Name == "", p.searches() && !p.Transactional:
		return false
	case p.searches():
		return unread > 1 || unread > 0 && (!hasSureValue || asksAboutSlot(t))
	case len(t.order) == 1:
		return p.Transactional && (unread > 0 || asksAboutSlot(t))
	}
	return unread > 0 || p.Transactional && !givesLines(t)
}

func answersGuess(t *turn) bool {
	return t.top() != nil && t.top().Guessed && t.prompt.Has(dialog.ActOfferIntent) && len(t.namedIntents(dialog.ActInform)) == 0 &&
		(t.heardBare(dialog.ActConfirm) || t.heardBare(dialog.ActDisconfirm))
}

func takeAnswerToGuess(t *turn) verdict {
	t.prompt = nil
	if t.heardBare(dialog.ActConfirm) {
		t.top().Guessed = false
		return goOn
	}
	t.giveUp()
	return goOn
}

func namesTwoIntents(t *turn) bool {
	_, found := t.heardArg(dialog.ActAmbiguous, dialog.SlotPurpose)
	return found
}

func askWhichIntent(t *turn) verdict {
	arg, _ := t.heardArg(dialog.ActAmbiguous, dialog.SlotPurpose)
	return t.askPurpose(slices.DeleteFunc(arg.Value.Items(), func(name string) bool { return t.plans[name] == nil }))
}

// A question about the intent lists at most this many.
const mostIntents = 5

// askWhatNext ends a turn that leaves no task under way.
func (t *turn) askWhatNext() verdict {
	helps := t.Heard.Has(dialog.ActAskHelp)
	if helps {
		t.say(dialog.ActOfferPerson)
	}
	isOver := t.said.Has(dialog.ActDropped) || t.progress.finished || t.top() != nil && !t.answered(dialog.ActConfirm, dialog.ActAskMore)
	if isOver && !helps {
		t.say(dialog.ActAskMore)
		return stop
	}
	if len(t.order) == 1 {
		t.say(dialog.ActRequest, t.arg(dialog.SlotNeed, ontology.Value{}))
		return stop
	}
	var fitting, others []string
	for _, p := range t.order {
		switch {
		case p.needed:
		case len(t.Loose) > 0 && !hasAny(t.Loose.plain(), func(name string, _ ontology.Value) bool { return !p.has(name) }):
			fitting = append(fitting, p.Name)
		default:
			others = append(others, p.Name)
		}
	}
	if len(fitting) < 2 {
		fitting = append(fitting, others...)
	}
	return t.askPurpose(fitting)
}

func (t *turn) askPurpose(intents []string) verdict {
	intents = intents[:min(len(intents), mostIntents)]
	t.say(dialog.ActRequest, t.arg(dialog.SlotPurpose, ontology.Of(intents...)))
	for _, name := range intents {
		t.choices = append(t.choices, dialog.InformIntent(t.domain, name))
	}
	return stop
}
