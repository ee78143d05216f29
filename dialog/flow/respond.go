package flow

import (
	"slices"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/ontology"
)

// takeResponse applies the answer to a request, and says whether the steps are to be walked again.
func (t *turn) takeResponse(request Request, r Response) verdict {
	switch {
	case request.Kind == Handle:
		return t.takeResult(request.Order, r)
	case r.Failed:
		return t.apologise(request)
	case r.Refused:
		return t.takeRefusal(r)
	}
	task := t.top()
	switch request.Kind {
	case Validate:
		put(&task.Passed, validation, task.digest())
	case Read:
		return t.takeRead(request, r)
	case Lookup:
		return t.takeRow(request.Query, r)
	default:
		return t.takeDecision(r)
	}
	return goOn
}

// apologise leaves no value standing that the validators could not check.
func (t *turn) apologise(request Request) verdict {
	if request.Kind == Validate {
		for _, name := range t.changed {
			delete(t.top().Values, name)
		}
		t.recap = nil
	}
	return t.askYesOrNo(dialog.ActUnavailable)
}

func (t *turn) takeRead(request Request, r Response) verdict {
	task := t.top()
	if into := t.plan().resultOf(request.Name); into != "" {
		if r.Value.IsUnset() || t.slots[into].Check(r.Value) != nil {
			return t.apologise(request)
		}
		put(&task.Computed, into, r.Value)
	}
	put(&task.Passed, request.Name, task.digest())
	if hasAny(request.Order.Values, func(name string, _ ontology.Value) bool { return t.slots[name].Secret }) {
		put(&task.Passed, secretCheck(request.Name), task.digest())
	}
	return goOn
}

func (t *turn) takeDecision(r Response) verdict {
	t.said = append(t.said, r.Say...)
	task := t.top()
	if task == nil {
		return stop
	}
	if r.Row != nil {
		task.Offer.Row = r.Row
	}
	if r.Say.Has(dialog.ActReadBack) {
		o := t.orderOf(t.plan().slots)
		o.Handler = task.Intent
		t.noteReadBack(o)
	}
	return stop
}

// takeRefusal asks for a value again, or ends the task if the refusal names none of its slots.
func (t *turn) takeRefusal(r Response) verdict {
	task, p := t.top(), t.plan()
	switch {
	case r.HandOff:
		t.sayText(r.Text)
		t.giveUp()
		return handOff(t)
	case slices.Contains(p.line, r.Slot):
		t.refuse(r.Slot, r.Text)
		t.say(dialog.ActAskChange)
		return stop
	case !p.has(r.Slot):
		t.sayText(r.Text)
		t.giveUp()
		if r.Text == "" {
			t.say(dialog.ActDropped)
		}
		t.progress.finished = true
		return goOn
	}
	if slices.Contains(p.constraints, r.Slot) {
		task.Offer.Row, task.Offer.Accepted = nil, false
	}
	t.refuse(r.Slot, r.Text)
	return t.ask(r.Slot)
}

// takeResult ends a task whose handler has answered.
func (t *turn) takeResult(o Order, r Response) verdict {
	t.Due = nil
	switch {
	case r.Failed && o.Effect:
		t.Unsettled = slices.Insert(t.Unsettled, 0, o)
		return t.askYesOrNo(dialog.ActFailed)
	case r.Failed:
		return t.askYesOrNo(dialog.ActUnavailable)
	}
	put(&t.Finished, o.Intent, t.Finished[o.Intent]+1)
	if o.Effect && t.plans[o.Intent] != nil {
		t.Tasks = append(t.Tasks, o.task())
		t.fitDomain(&t.Stack)
	}
	isInHand := t.top() != nil && t.top().Intent == o.Intent
	if r.Refused && isInHand {
		return t.takeRefusal(r)
	}
	t.sayText(r.Text)
	if r.Text == "" && !r.Refused {
		t.say(dialog.ActDone)
	}
	if isInHand {
		t.finish()
	}
	for name, v := range r.Remember {
		put(&t.Lasting, name, v)
	}
	t.Heard, t.prompt, t.given = nil, nil, nil
	if r.HandOff {
		return handOff(t)
	}
	// A task cannot start itself, or it might never end.
	if t.plans[r.Next] != nil && r.Next != "" && r.Next != o.Intent {
		t.takeUp(r.Next, false)
		t.progress = progress{}
	}
	return goOn
}

func (o *Order) task() Task {
	if o.Task == nil {
		return Task{Intent: o.Intent}
	}
	task := o.Task.clone()
	task.Intent = o.Intent
	return task
}
