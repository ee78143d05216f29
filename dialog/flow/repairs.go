package flow

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/ontology"
)

// A repair deals with a turn that is more than an answer to the last question. It applies to every task.
type repair struct {
	name    string
	applies func(*turn) bool
	run     func(*turn) verdict
	why     string // for an explanation; "" if run gives the reason, whenever it does anything
}

// repairs is the one table of them. Each turn goes down it, and runs every row that applies, until one
// says stop. If none does, the task in hand goes on. docs/extending.md shows how to add a row.
func repairs() []repair {
	return []repair{
		{"greet", isFirstTurn, greet, "it is the first turn"},
		{"start over", asksToStartOver, startOver, "the user asks to start over"},
		{"hand off", needsPerson, handOff, "the user asks for a person, or was not understood too often"},
		{"expire", hasExpired, sayExpired, "the task has waited too long"},
		{"repeat", asksToRepeat, repeat, "the user asks to hear it again"},
		{"fixed answer", asksForAnswer, giveAnswers, "the user asks a question that has a fixed answer"},
		{"try again", agreesToRetry, retry, "the user agrees to another try"},
		{"leave unsettled", declinesRetry, park, "the user declines another try"},
		{"give up on a fault", declinesAfterFault, offerPerson, "the user declines another try"},
		{"goodbye", saysGoodbye, goodbye, "the user is leaving"},
		{"cancel", cancels, cancel, "the user gives the task up"},
		{"thanks", onlyThanks, welcome, "the user only says thanks"},
		{"answer a guess", answersGuess, takeAnswerToGuess, "the user says whether that task was meant"},
		{"out of scope", isOutOfScope, sayOutOfScope, "the user asks for what no intent does"},
		{"choose the task", always, chooseTask, ""},
		{"take values", givesValues, takeValues, "the message gives or rejects values"},
		{"take lines", givesLines, takeLines, "the message has values of a line"},
		{"not understood", isNotUnderstood, sayNotUnderstood, "words that matter were left unread"},
		{"which intent", namesTwoIntents, askWhichIntent, "two intents fit equally well"},
		{"bare objection", objectsWithoutSaying, takeObjection, "the user says no, and not what is wrong"},
		{"answer an offer", hasOffer, takeVerdict, ""},
		{"side question", asksAboutSlot, answerQuestions, "the user asks about a slot"},
		{"consent", hasReadBack, weighConsent, ""},
	}
}

func always(*turn) bool { return true }

func isFirstTurn(t *turn) bool { return t.Turns == 0 }

func greet(t *turn) verdict {
	t.say(dialog.ActGreet)
	return goOn
}

func asksToStartOver(t *turn) bool { return t.heardBare(dialog.ActNewSearch) }

// startOver keeps what must outlive it: an order whose outcome is unknown, and the count that makes keys differ.
func startOver(t *turn) verdict {
	t.Stack = Stack{ID: t.ID, Prefilled: t.Prefilled, Finished: t.Finished, Unsettled: t.Unsettled, Turns: t.Turns}
	at := slices.IndexFunc(t.Heard, func(a dialog.Action) bool { return a.Act() == dialog.ActNewSearch && len(a.Args()) == 0 })
	t.Heard, t.prompt, t.expired = t.Heard[at:], nil, false
	t.given = slices.DeleteFunc(t.given, func(c change) bool {
		_, saidAfter := t.heardArg(dialog.ActInform, c.slot)
		return !saidAfter
	})
	t.say(dialog.ActRestart)
	return goOn
}

// isMiss reports whether nothing of the turn could be used.
func isMiss(t *turn) bool {
	isUsed := func(a dialog.Action) bool { return a.Act() != dialog.ActUnread && a.Act() != dialog.ActOutOfScope }
	return len(t.given) == 0 && !slices.ContainsFunc(t.Heard, isUsed) && (!t.Blank || t.Turns > 0)
}

func needsPerson(t *turn) bool {
	return t.HandedOff || t.Heard.Has(dialog.ActAskPerson) || isMiss(t) && t.Misses+1 >= t.opts.MaxMisses
}

func handOff(t *turn) verdict {
	t.HandedOff = true
	t.say(dialog.ActHandOff)
	return stop
}

func hasExpired(t *turn) bool { return t.expired }

func sayExpired(t *turn) verdict {
	t.say(dialog.ActExpired)
	return goOn
}

func asksToRepeat(t *turn) bool {
	return len(t.Heard) == 1 && t.Heard.Has(dialog.ActAskRepeat) && len(t.prompt) > 0 && !t.prompt.Has(dialog.ActFailed)
}

func repeat(t *turn) verdict {
	t.said, t.Misses = slices.Clone(t.prompt), 0
	return stop
}

func asksForAnswer(t *turn) bool {
	_, asks := t.heardArg(dialog.ActRequest, dialog.SlotAnswer)
	return asks
}

func giveAnswers(t *turn) verdict {
	base, _, _ := strings.Cut(t.Lang, "-")
	for _, answer := range t.domain.Info().Answers {
		isAsked := func(arg dialog.Arg) bool {
			return arg.Key.Slot == dialog.SlotAnswer && arg.Value == ontology.Of(answer.Name)
		}
		if slices.ContainsFunc(slices.Collect(t.Heard.Args(dialog.ActRequest)), isAsked) {
			own, first := cmp.Or(t.domain.Info().Lang, "en"), slices.Min(slices.Collect(maps.Keys(answer.Text)))
			t.sayText(cmp.Or(answer.Text[t.Lang], answer.Text[base], answer.Text[own], answer.Text[first]))
		}
	}
	return goOn
}

func declinesAfterFault(t *turn) bool {
	return t.answered(dialog.ActDisconfirm, dialog.ActUnavailable) && t.heardOnly(dialog.ActDisconfirm)
}

func offerPerson(t *turn) verdict {
	t.say(dialog.ActOfferPerson)
	t.say(dialog.ActAskMore)
	return stop
}

func saysGoodbye(t *turn) bool {
	closing := []dialog.Act{dialog.ActGoodbye, dialog.ActSatisfy, dialog.ActDisconfirm, dialog.ActDrop, dialog.ActUnread, dialog.ActHedge}
	if !t.isUnderWay() {
		closing = append(closing, dialog.ActConfirm)
	}
	hasEnough := t.Heard.Has(dialog.ActSatisfy)
	switch {
	case !t.heardOnly(closing...) || len(t.pending()) > 0:
		return false
	case t.Heard.Has(dialog.ActGoodbye):
		return true
	case t.prompt.Has(dialog.ActAskMore):
		return hasEnough || t.heardBare(dialog.ActDisconfirm) && !t.Heard.Has(dialog.ActUnread)
	}
	return hasEnough && t.top() != nil && t.top().Offer.Row != nil && !t.plan().Transactional
}

// goodbye gives up every task that would have an effect.
func goodbye(t *turn) verdict {
	before := len(t.Tasks)
	underWay := t.isUnderWay() && !t.top().Guessed
	t.Tasks = slices.DeleteFunc(t.Tasks, func(task Task) bool { return t.plans[task.Intent].Transactional || task.Prerequisite })
	if len(t.Tasks) < before && underWay {
		t.say(dialog.ActDropped)
	}
	t.Misses = 0
	t.say(dialog.ActGoodbye)
	return stop
}

// cancels is true of "never mind" and "I don't want to book", but not of "cancel it" while a cancellation is in hand.
func cancels(t *turn) bool {
	if !t.isUnderWay() {
		return false
	}
	named, own := t.namedIntents(dialog.ActInform), t.top().Intent
	givesValues := slices.ContainsFunc(t.given, func(c change) bool { return c.isNew && !c.Value.IsUnset() })
	drops := t.Heard.Has(dialog.ActDrop) && !slices.Contains(named, own) && (!givesValues || len(named) > 0) && !givesLines(t)
	// "No, unblock it" turns the read-back down for another task with an effect.
	wantsOther := !slices.Contains(named, own) && slices.ContainsFunc(named, func(name string) bool { return t.plans[name].Transactional })
	replaces := wantsOther && t.answered(dialog.ActDisconfirm, dialog.ActReadBack)
	return drops || replaces || slices.Contains(t.namedIntents(dialog.ActDisconfirm), own)
}

func cancel(t *turn) verdict {
	t.giveUp()
	t.say(dialog.ActDropped)
	t.prompt = nil
	return goOn
}

func onlyThanks(t *turn) bool {
	return t.Heard.Has(dialog.ActThank) && !t.isUnderWay() && !t.dropped && len(t.pending()) == 0 &&
		t.heardOnly(dialog.ActConfirm, dialog.ActUnread, dialog.ActHedge)
}

func welcome(t *turn) verdict {
	t.Misses = 0
	t.say(dialog.ActWelcome)
	t.say(dialog.ActAskMore)
	return stop
}

func isOutOfScope(t *turn) bool { return t.Heard.Has(dialog.ActOutOfScope) }

func sayOutOfScope(t *turn) verdict {
	t.say(dialog.ActOutOfScope)
	t.say(dialog.ActOfferPerson)
	return goOn
}

// isNotUnderstood is also true where a part of the turn that matters was not: a value that went nowhere,
// or any words in answer to a read-back.
func isNotUnderstood(t *turn) bool {
	_, leftValue := t.heardArg(dialog.ActUnread, dialog.SlotValue)
	atReadBack := t.prompt.Has(dialog.ActReadBack) && t.Heard.Has(dialog.ActUnread)
	return isMiss(t) || atReadBack || leftValue && t.isUnderWay() && t.plan().Transactional
}

func sayNotUnderstood(t *turn) verdict {
	if !isMiss(t) {
		t.say(dialog.ActClarify, t.arg(dialog.SlotValue, ontology.Value{}))
		return goOn
	}
	t.Misses++
	if isOutOfScope(t) {
		return goOn
	}
	t.say(dialog.ActClarify)
	if t.Misses > 1 {
		t.say(dialog.ActOfferPerson)
	}
	return goOn
}

// objectsWithoutSaying is true of a no that does not say what is wrong.
func objectsWithoutSaying(t *turn) bool {
	isAboutValues := t.prompt.Has(dialog.ActReadBack) || t.prompt.Has(dialog.ActRecap) && t.prompt.Has(dialog.ActRequest)
	isAboutNothing := !slices.ContainsFunc(t.Heard, func(a dialog.Action) bool { return a.Act() == dialog.ActDisconfirm && len(a.Args()) > 0 })
	return isAboutValues && isAboutNothing && t.isUnderWay() && !t.opts.Delegates && t.heardBare(dialog.ActDisconfirm) &&
		t.heardOnly(dialog.ActDisconfirm, dialog.ActUnread)
}

// takeObjection asks again for the one value that was just repeated, or else what to change.
// A task without values has nothing to change, and is given up.
func takeObjection(t *turn) verdict {
	if p := t.plan(); len(p.slots)+len(p.line) == 0 {
		return cancel(t)
	}
	t.top().ReadBack = nil
	if recap := t.prompt.Find(dialog.ActRecap); recap != nil && len(recap.Args()) == 1 && !t.prompt.Has(dialog.ActReadBack) {
		t.reopen(recap.Args()[0].Key.Slot)
		return goOn
	}
	t.say(dialog.ActAskChange)
	return stop
}
