package flow

import (
	"slices"

	"github.com/dialogkit/dialogkit/dialog"
)

func asksAboutSlot(t *turn) bool {
	for arg := range t.Heard.Args(dialog.ActRequest, dialog.ActYesNoQuestion) {
		if t.slots[arg.Key.Slot].Slot != nil {
			return !t.opts.Delegates
		}
	}
	return false
}

// answerQuestions tells of the item on offer, or of a computed value. Without either it names a slot's values,
// or keeps the question for later.
func answerQuestions(t *turn) verdict {
	task, deferred := t.top(), false
	for arg := range t.Heard.Args(dialog.ActRequest, dialog.ActYesNoQuestion) {
		s := t.slots[arg.Key.Slot]
		switch {
		case s.Slot == nil || s.Secret:
		case s.Role.Informable() && (task == nil || task.Offer.Row == nil):
			t.hint(arg.Key.Slot)
		case task == nil:
			deferred = true
		case !slices.ContainsFunc(task.Questions, func(old dialog.Arg) bool { return old.Key == arg.Key }):
			task.Questions, deferred = append(task.Questions, dialog.Arg{Key: arg.Key, Value: arg.Value}), true
		}
	}
	if task != nil && (task.Offer.Row != nil || len(task.Computed) > 0 && len(t.changed) == 0) {
		t.tellQuestions()
	} else if deferred && len(t.changed) == 0 {
		t.say(dialog.ActDefer)
	}
	return goOn
}

func (t *turn) tellQuestions() {
	task := t.top()
	var args []dialog.Arg
	for _, question := range task.Questions {
		name := question.Key.Slot
		answer := dialog.Arg{Key: question.Key, Value: task.Computed[name], Role: dialog.RoleGoal}
		if answer.Value.IsUnset() && task.Offer.Row != nil {
			answer.Value = task.Offer.Row.Values[name]
		}
		if t.slots[name].Slot == nil || question.Key.Domain != t.domain.Name() {
			continue
		}
		args = append(args, answer)
		if !question.Value.IsUnset() {
			args = append(args, dialog.Arg{Key: question.Key, Value: question.Value, Role: dialog.RoleExpected})
		}
	}
	task.Questions = nil
	if args != nil {
		t.say(dialog.ActInform, args...)
	}
}
