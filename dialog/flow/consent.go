package flow

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/vocab"
	"github.com/dialogkit/dialogkit/ontology"
)

// A yes that was heard less surely is asked for again.
const leastConsent = 0.9

func hasReadBack(t *turn) bool { return t.top() != nil && t.top().ReadBack != nil }

// isPlainYes reports whether the turn is a yes and nothing else: it may only be polite, and repeat what stands.
func (t *turn) isPlainYes() bool {
	saysMore := func(a dialog.Action) bool {
		switch a.Act() {
		case dialog.ActConfirm, dialog.ActSatisfy:
			return false
		case dialog.ActInform:
			return slices.ContainsFunc(a.Args(), func(arg dialog.Arg) bool { return t.slots[arg.Key.Slot].Secret })
		default:
			return !vocab.IsCourtesy(a.Act())
		}
	}
	isNew := slices.ContainsFunc(t.given, func(c change) bool { return c.isNew })
	return t.heardBare(dialog.ActConfirm) && !isNew && len(t.changed) == 0 && !slices.ContainsFunc(t.Heard, saysMore)
}

func (t *turn) isRecent(then time.Time) bool {
	age := t.Now.Sub(then)
	return !then.IsZero() && age <= t.opts.Expiry.ReadBack && age >= -t.opts.Expiry.ReadBack
}

// weighConsent decides whether the user has agreed to the read-back, and says why if a yes does not count.
// Once they have, every check of the task runs again.
func weighConsent(t *turn) verdict {
	task := t.top()
	before := task.Consent
	task.Consent = 0
	switch {
	case !t.prompt.Has(dialog.ActReadBack):
	case !t.isPlainYes():
		t.because("the message is not a plain yes and nothing else")
		hedges := t.Heard.Has(dialog.ActHedge) || t.heardBare(dialog.ActConfirm)
		if hedges && len(t.changed) == 0 {
			t.say(dialog.ActNeedYes)
		}
	case !t.isRecent(task.ReadBack.Time):
		t.because("the read-back has expired")
		t.say(dialog.ActExpired, t.arg(vocab.SlotPast, ontology.Value{}))
		task.forgetChecks()
	default:
		task.Consent = either(before, dialog.Score(t.Heard.Find(dialog.ActConfirm)))
		t.agreed = task.Consent >= leastConsent
		if t.agreed {
			t.because("the message is a plain yes, so every check runs again")
			task.forgetChecks()
		} else {
			t.because("the yes was not heard surely enough")
			t.say(dialog.ActAskRepeat)
		}
	}
	return goOn
}

func (task *Task) forgetChecks() {
	maps.DeleteFunc(task.Passed, func(name, _ string) bool { return !strings.HasPrefix(name, secretCheck("")) })
}

// confirm lets the task pass only if the user has just agreed to exactly this order. Otherwise it reads it back.
func (w *walk) confirm(o Order) verdict {
	task := w.top()
	isSame := task.ReadBack != nil && task.ReadBack.digest() == o.digest()
	if w.agreed && isSame {
		return goOn
	}
	if at := slices.IndexFunc(w.Unsettled, func(old Order) bool { return old.Intent == o.Intent }); at >= 0 && !task.Warned {
		task.Warned, w.Unsettled[at].Parked = true, false
		return w.askToRetry(at)
	}
	if w.agreed {
		w.because("the task has changed since it was read back")
		w.say(dialog.ActChanged)
	}
	w.noteReadBack(o)
	// The read-back tells of the item too.
	w.said = slices.DeleteFunc(w.said, func(a dialog.Action) bool { return a.Act() == dialog.ActDescribe })
	task.Questions = slices.DeleteFunc(task.Questions, func(arg dialog.Arg) bool { return !o.Values[arg.Key.Slot].IsUnset() })
	w.tellQuestions()
	return w.askYesOrNo(dialog.ActReadBack, w.argsOf(&o)...)
}

// noteReadBack gives the order its key now, a turn before any effect, so that the key outlives a crash.
func (t *turn) noteReadBack(o Order) {
	task := t.top()
	o.Key, o.Time, o.Effect = t.keyFor(&o), t.Now, t.plan().Transactional
	if task.ReadBack != nil && task.ReadBack.digest() == o.digest() {
		o.Key = task.ReadBack.Key
	} else {
		task.Consent = 0
	}
	task.ReadBack = &o
}

// keyFor has the values in the key, so that others never reach a handler under it. An unsettled order with
// the same values lends its own, so that asking anew cannot do it twice.
func (t *turn) keyFor(o *Order) string {
	digest := o.digest()
	for _, old := range t.Unsettled {
		if old.digest() == digest {
			return old.Key
		}
	}
	sum := sha256.Sum256(fmt.Appendf(nil, "%q %d %s", t.ID, t.Finished[o.Intent], digest))
	return fmt.Sprintf("%x", sum[:16])
}

// argsOf lists an order's lines, and then its values: the task's own in their order, and then those that were computed.
func (e *Engine) argsOf(o *Order) (args []dialog.Arg) {
	var names []string
	if p := e.plans[o.Intent]; p != nil {
		args, names = e.lineArgs(p, o.Lines), slices.Clone(p.slots)
	}
	for _, s := range e.domain.Slots() {
		names = appendNew(names, s.Key().Slot)
	}
	for _, name := range names {
		if v := o.Values[name]; !v.IsUnset() {
			args = append(args, e.arg(name, v))
		}
	}
	if o.Intent != "" {
		args = append(args, e.arg(dialog.SlotPurpose, ontology.Of(o.Intent)))
	}
	return args
}

// carryOut hands over the order that the user has agreed to. One with an effect leaves the stack, so that
// nothing can change it until its outcome is known.
func (t *turn) carryOut() verdict {
	o := *t.top().ReadBack
	o.Row = t.top().Offer.Row
	if o.Effect {
		task := t.pop()
		task.ReadBack, task.Consent = nil, 0
		o.Task = &task
		t.Unsettled = slices.DeleteFunc(t.Unsettled, func(old Order) bool { return old.Key == o.Key })
	}
	return t.handOver(o)
}

func (t *turn) handOver(o Order) verdict {
	t.Due, t.agreed = &o, false
	return t.send(Request{Kind: Handle, Name: o.Handler, Order: o})
}
