package flow

import (
	"maps"
	"slices"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/ontology"
)

// pending returns the places of the unsettled orders that go before anything else.
func (t *turn) pending() (places []int) {
	for i, o := range t.Unsettled {
		if !o.Parked && t.lackedBy(o) == "" {
			places = append(places, i)
		}
	}
	return places
}

// lackedBy returns a task that an order needed and that has been forgotten since, such as signing in, or "".
// Until that is done again, the order is neither shown nor tried again.
func (t *turn) lackedBy(o Order) string {
	for _, intent := range o.Needs {
		if t.plans[intent] != nil && !slices.Contains(t.Done, intent) {
			return intent
		}
	}
	return ""
}

// startWhatIsLacked starts such a task, and says why. It does so once, so that the user can decline.
func (t *turn) startWhatIsLacked() {
	for i, o := range t.Unsettled {
		if intent := t.lackedBy(o); intent != "" && !o.Parked && !o.Mentioned {
			t.Unsettled[i].Mentioned = true
			t.noteRan("settle", "the outcome of an earlier task is unknown, and it needs another to be done first")
			t.say(dialog.ActUnsettled, t.arg(dialog.SlotPurpose, ontology.Of(o.Intent)))
			t.pushNeeded(intent)
			return
		}
	}
}

// askToRetry says what is not known to have happened. Only the handler can tell, and it is asked only after a yes,
// since it will do the task if it has not yet. An order that can no longer be done goes to a person.
func (t *turn) askToRetry(at int) verdict {
	o := &t.Unsettled[at]
	t.noteRan("settle", "the outcome of an earlier task is unknown")
	t.say(dialog.ActUnsettled, t.argsOf(o)...)
	if t.isOverdue(o) {
		o.Parked = true
		return handOff(t)
	}
	return t.askYesOrNo(dialog.ActFailed)
}

// isOverdue reports whether a day of an order has passed since it was agreed to, or the domain has lost its intent.
func (t *turn) isOverdue(o *Order) bool {
	agreed, today := ontology.DayOf(o.Time.In(t.Now.Location())).String(), ontology.DayOf(t.Now).String()
	return t.plans[o.Intent] == nil || hasAny(o.Values, func(name string, v ontology.Value) bool {
		day, _ := v.One()
		return t.slots[name].Kind == ontology.KindDate && t.slots[name].Tense != ontology.Past && agreed <= day && day < today
	})
}

func agreesToRetry(t *turn) bool {
	if len(t.pending()) == 0 || !t.prompt.Has(dialog.ActFailed) || !t.isPlainYes() || !t.isRecent(t.Seen) {
		return false
	}
	o := &t.Unsettled[t.pending()[0]]
	return dialog.Score(t.Heard.Find(dialog.ActConfirm)) >= leastConsent && !t.isOverdue(o) && !o.differsFrom(t.Heard)
}

// differsFrom reports whether a turn names a value or an intent that the order does not have.
// A plain yes may repeat those of the task in hand, which is another than the one to be tried again.
func (o *Order) differsFrom(heard dialog.Actions) bool {
	return slices.ContainsFunc(slices.Collect(heard.Args(dialog.ActInform)), func(arg dialog.Arg) bool {
		if arg.Key.Slot == dialog.SlotPurpose {
			return arg.Value != ontology.Of(o.Intent)
		}
		return arg.Value != o.Values[arg.Key.Slot]
	})
}

// retry gives the handler the same key and the same values again.
func retry(t *turn) verdict {
	at := t.pending()[0]
	o := t.Unsettled[at]
	o.Mentioned = false
	t.Unsettled, t.Misses = slices.Delete(t.Unsettled, at, at+1), 0
	t.Tasks = slices.DeleteFunc(t.Tasks, o.isAskedAgainBy)
	return t.handOver(o)
}

// isAskedAgainBy reports whether a task has nothing but what the order has. A user who was left in doubt asks
// again for the one thing, and must not be led on to a second once the first is settled.
func (o *Order) isAskedAgainBy(task Task) bool {
	first := o.task()
	differs := func(name string, v ontology.Value) bool { return v != first.Values[name].Value && v != o.Values[name] }
	hasSameLines := slices.EqualFunc(task.Lines, first.Lines, func(a, b Values) bool { return maps.Equal(a.plain(), b.plain()) })
	return task.Intent == o.Intent && !hasAny(task.Values.plain(), differs) && (len(task.Lines) == 0 || hasSameLines)
}

func declinesRetry(t *turn) bool {
	declines := t.heardBare(dialog.ActDisconfirm) || t.Heard.Has(dialog.ActDrop) || t.Heard.Has(dialog.ActGoodbye)
	return len(t.pending()) > 0 && t.prompt.Has(dialog.ActFailed) && declines &&
		t.heardOnly(dialog.ActDisconfirm, dialog.ActDrop, dialog.ActGoodbye, dialog.ActUnread)
}

// park does not say that the task has been left, since it may have been done. It comes up again before
// the next task of its intent is read back.
func park(t *turn) verdict {
	o := &t.Unsettled[t.pending()[0]]
	o.Parked, t.Misses = true, 0
	t.say(dialog.ActUnsettled, t.argsOf(o)...)
	t.say(dialog.ActOfferPerson)
	t.Heard, t.prompt = nil, nil
	t.returnToWaiting()
	t.progress.finished, t.dropped = true, true
	t.advance()
	return stop
}
