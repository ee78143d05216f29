package bot

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/ontology"
)

// respond deals with what is not about the task, and then goes on with that.
func (t *turn) respond(r Request) error {
	t.user, t.now, t.Due = r.User, r.Time, nil
	if t.now.IsZero() {
		t.now = t.opts.Now()
	}
	if err := t.listen(r); err != nil {
		return err
	}
	first := t.Turns == 0
	t.Turns++
	missed := len(t.heard)+len(t.changed) == 0 && (!first || strings.TrimSpace(r.Text) != "")
	if t.Misses++; !missed {
		t.Misses = 0
	}
	if t.HandedOff = t.HandedOff || t.heard.Has(dialog.ActAskPerson) || t.Misses >= t.opts.MaxMisses; t.HandedOff {
		// What this turn gave has been neither checked nor repeated.
		t.say(dialog.ActHandOff)
		return t.unset(t.changed...)
	}
	if first {
		t.say(dialog.ActGreet)
	}
	if slices.ContainsFunc(t.heard, isRestart) {
		t.say(dialog.ActRestart)
	}
	if t.heard.Has(dialog.ActAskRepeat) && len(t.heard) == 1 && len(t.Prompt) > 0 {
		t.said = t.Prompt
		return nil
	}
	if ok, err := t.review(); !ok {
		return err
	}
	t.giveAnswers()
	if left, err := t.leave(); left || err != nil {
		return err
	}
	if missed {
		t.say(dialog.ActClarify)
	}
	if t.Misses > 1 {
		t.say(dialog.ActOfferPerson)
	}
	if t.chooseIntent(); t.opts.Policy != nil {
		return t.consult()
	}
	return t.pursue()
}

func (t *turn) giveAnswers() {
	for arg := range t.heard.Args(dialog.ActRequest) {
		for _, answer := range t.domain.Info().Answers {
			if arg.Key.Slot == dialog.SlotAnswer && arg.Value == ontology.Of(answer.Name) {
				base, _, _ := strings.Cut(t.Lang, "-")
				t.sayText(cmp.Or(answer.Text[t.Lang], answer.Text[base], answer.Text[t.opts.Lang], answer.Text[slices.Min(slices.Collect(maps.Keys(answer.Text)))]))
			}
		}
	}
}

// answered reports whether the user has said a bare yes or no to one of the bot's acts.
func (t *turn) answered(answer dialog.Act, prompts ...dialog.Act) bool {
	return slices.ContainsFunc(t.heard, func(a dialog.Action) bool { return a.Act() == answer && len(a.Args()) == 0 }) && slices.ContainsFunc(prompts, t.Prompt.Has)
}

// only reports whether the turn has changed nothing, and has no acts but these and courtesies.
func (t *turn) only(acts ...dialog.Act) bool {
	return len(t.changed) == 0 && !slices.ContainsFunc(t.heard, func(a dialog.Action) bool {
		return !slices.Contains(acts, a.Act()) && a.Act() != dialog.ActThank && a.Act() != dialog.ActGreet && a.Act() != dialog.ActChat
	})
}

func (t *turn) isUnderWay() bool {
	return !t.Agenda.Settled && (t.Agenda.Intent != "" || t.form() != nil && len(t.values(t.form())) > 0)
}

// leave ends a task that the user gives up, and reports whether the turn ends there.
func (t *turn) leave() (left bool, err error) {
	closing := []dialog.Act{dialog.ActGoodbye, dialog.ActSatisfy, dialog.ActDisconfirm, dialog.ActDrop}
	named := t.namedIntents(dialog.ActInform)
	switch {
	case t.heard.Has(dialog.ActGoodbye) && (t.only(closing...) || !t.isUnderWay() && t.only(append(closing, dialog.ActConfirm)...)),
		t.heard.Has(dialog.ActSatisfy) && t.only(closing...) && t.Agenda.Offer != nil && t.form() != nil && !t.form().Transactional,
		t.Prompt.Has(dialog.ActAskMore) && t.only(closing...) && (t.heard.Has(dialog.ActSatisfy) || t.answered(dialog.ActDisconfirm, dialog.ActAskMore)):
		if t.isUnderWay() && t.form().Transactional {
			err = t.drop()
		}
		t.say(dialog.ActGoodbye)
		return true, err
	case slices.Contains(t.namedIntents(dialog.ActDisconfirm), t.Agenda.Intent) && t.isUnderWay():
		return false, t.drop()
	case t.answered(dialog.ActDisconfirm, dialog.ActUnavailable, dialog.ActFailed) && t.only(dialog.ActDisconfirm):
		t.say(dialog.ActOfferPerson)
		t.say(dialog.ActAskMore)
		return true, nil
	// "Cancel that" gives up a booking that is being made, and cancels one that has been.
	case t.heard.Has(dialog.ActDrop) && t.isUnderWay() && len(t.changed) == 0 && !slices.Contains(named, t.Agenda.Intent):
		t.heard = slices.DeleteFunc(t.heard, func(a dialog.Action) bool {
			purpose, _ := dialog.FindArg(a, dialog.SlotPurpose)
			return len(named) > 0 && purpose.Value == ontology.Of(named[0]) && isCancelling(named[0])
		})
		return false, t.drop()
	case t.heard.Has(dialog.ActThank) && !t.isUnderWay() && t.only(dialog.ActConfirm):
		t.say(dialog.ActWelcome)
		t.say(dialog.ActAskMore)
		return true, nil
	}
	return false, nil
}

func isCancelling(intent string) bool {
	return strings.Contains(strings.ToLower(intent), "cancel") || strings.Contains(intent, "取消")
}

func (t *turn) drop() error {
	// After a failure the task may have been done, so the bot does not say that it has left it.
	if !t.Prompt.Has(dialog.ActFailed) {
		t.say(dialog.ActDropped)
	}
	err := t.forget(t.form())
	t.Agenda, t.Prompt = agenda{}, nil
	return err
}

// forget unsets a form's values. A booking's name and number are kept, since the next is likely to have the same.
func (t *turn) forget(f *form) error {
	var keys []ontology.Key
	for _, own := range f.fields {
		if kind := own.Info().Kind; own.constraint || !f.searches || kind != ontology.KindText && kind != ontology.KindPattern {
			keys = append(keys, own.key)
		}
	}
	if err := t.unset(keys...); err != nil || t.opts.Prefill == nil {
		return err
	}
	known, err := t.opts.Prefill(t.ctx, t.user)
	t.keepSecrets(known...)
	return cmp.Or(err, t.amend(slices.DeleteFunc(slices.Clone(known), func(a dialog.Action) bool {
		return slices.ContainsFunc(a.Args(), func(arg dialog.Arg) bool { return !t.state.Value(arg.Key).IsUnset() })
	})...))
}
