package flow

import (
	"slices"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/text/words"
	"github.com/dialogkit/dialogkit/ontology"
)

// progress is what a turn has done for the task in hand. The steps are walked again after each response,
// and this keeps them from doing a thing twice.
type progress struct {
	returned  bool // to a task that was waiting
	finished  bool // a task has ended
	fresh     bool // the item on offer has just been found
	told      bool // and told
	rechecked bool // the inventory has been asked at the yes
}

// advance goes on with the tasks until there is a question for the user, or a request.
func (t *turn) advance() {
	t.startWhatIsLacked()
	for t.advanceOnce() == goOn {
		continue
	}
}

func (t *turn) advanceOnce() verdict {
	task := t.top()
	switch {
	case len(t.pending()) > 0:
		return t.askToRetry(t.pending()[0])
	case task != nil && task.Guessed:
		return t.askYesOrNo(dialog.ActOfferIntent, t.arg(dialog.SlotPurpose, ontology.Of(task.Intent)))
	case task == nil && t.opts.Delegates && !t.dropped:
		return t.send(Request{Kind: Decide})
	case task == nil || task.Settled && !t.opts.Delegates:
		return t.askWhatNext()
	}
	if t.progress.returned && task.Intent != "" && task.Turn < t.Turns {
		t.say(dialog.ActResume, t.arg(dialog.SlotPurpose, ontology.Of(task.Intent)))
	}
	t.progress.returned = false
	w := walk{turn: t}
	if w.list(t.plan().steps) == stop {
		return verdict(!w.switched)
	}
	return w.end()
}

func (t *turn) send(r Request) verdict {
	t.request = &r
	return stop
}

// A walk goes through the steps of the task in hand, from the top, until one has to wait.
type walk struct {
	*turn
	path     []string // the slots of the steps that it has passed
	needs    []string // and the tasks that they need
	vetted   bool
	switched bool // another task is in hand now
}

func (w *walk) list(steps []ontology.Step) verdict {
	for i, s := range steps {
		if s.Kind != ontology.StepNeeds && !w.vetted {
			w.vetted = true
			if w.vet() == stop {
				w.noteRan("check the values", "")
				return stop
			}
		}
		name := w.plan().stepNames[&steps[i]]
		switch {
		case s.Kind == ontology.StepIf:
			w.notePassed(name)
			if w.list(w.branchOf(s)) == stop {
				return stop
			}
		case w.step(s, steps[i+1:]) == stop:
			w.noteRan(name, whyWaits(s.Kind))
			return stop
		default:
			w.notePassed(name)
		}
	}
	return goOn
}

func (w *walk) step(s ontology.Step, rest []ontology.Step) verdict {
	switch s.Kind {
	case ontology.StepNeeds:
		return w.need(s.Name)
	case ontology.StepCollect, ontology.StepOptional:
		if w.slots[s.Slots[0]].Secret {
			return w.collectSecret(s.Slots[0], rest[0].Name)
		}
		return w.collect(s)
	case ontology.StepEach:
		return w.askForLines()
	case ontology.StepCall:
		return w.call(s)
	case ontology.StepSearch:
		return w.search()
	case ontology.StepConfirm:
		return w.confirm(w.order(rest[0].Name))
	case ontology.StepDo:
		return w.carryOut()
	default:
		return w.decide()
	}
}

func (w *walk) need(intent string) verdict {
	if slices.Contains(w.Done, intent) {
		w.needs = append(w.needs, intent)
		return goOn
	}
	w.pushNeeded(intent)
	w.switched = true
	return stop
}

func (t *turn) pushNeeded(intent string) {
	t.Tasks = slices.DeleteFunc(t.Tasks, func(task Task) bool { return task.Intent == intent })
	t.push(intent).Prerequisite = true
	t.agreed, t.changed = false, nil
}

func (w *walk) collect(s ontology.Step) verdict {
	for _, name := range s.Slots {
		w.path = appendNew(w.path, name)
		if s.Source != "" && w.chooseFrom(name) == stop {
			return stop
		}
		lacks := w.plan().lacks(w.top().Values, name) && s.Kind == ontology.StepCollect
		if slices.Contains(w.top().Reopened, name) {
			w.because("the value was turned down, or is not exact")
			return w.ask(name)
		}
		if lacks {
			return w.ask(name)
		}
	}
	return goOn
}

// chooseFrom holds a value against its list, and gives it the list's spelling.
func (w *walk) chooseFrom(name string) verdict {
	c, options := w.top().Values[name], w.options(name)
	given, _ := c.Value.One()
	at := slices.IndexFunc(options, func(item string) bool { return words.Key(item) == words.Key(given) })
	switch {
	case c.Value.IsUnset():
	case at < 0:
		w.refuse(name, "")
	default:
		w.top().Values[name] = dialog.Candidate{Value: ontology.Of(options[at]), Score: c.Score}
		if said := slices.Index(w.recap, w.arg(name, c.Value)); said >= 0 {
			w.recap[said].Value = ontology.Of(options[at])
		}
	}
	return goOn
}

// ask ends the turn with the question for a slot.
func (t *turn) ask(name string) verdict {
	dodges := t.wasAsked(name) && t.heardOnly(dialog.ActConfirm, dialog.ActDisconfirm, dialog.ActHedge, dialog.ActUnread) && !t.progress.finished
	if dodges || t.Heard.Has(dialog.ActAskHelp) {
		t.hint(name)
	}
	t.say(dialog.ActRequest, t.arg(name, ontology.Value{}))
	if options := t.options(name); len(options) <= mostOptions {
		for _, item := range options {
			t.choices = append(t.choices, dialog.NewAction(dialog.ActInform, t.arg(name, ontology.Of(item))))
		}
	}
	return stop
}

// collectSecret asks for it anew unless its check has passed for just these values.
func (w *walk) collectSecret(name, check string) verdict {
	digest := w.top().digest()
	secret, given := w.secrets[name]
	switch {
	case w.top().Passed[secretCheck(check)] == digest:
		w.top().Passed[check] = digest
		return goOn
	case !given || w.slots[name].Check(secret) != nil || len(secret.Items()) != 1:
		return w.ask(name)
	}
	w.because("the secret goes to its check")
	delete(w.secrets, name)
	r := Request{Kind: Read, Name: check, Order: w.soFar()}
	r.Order.Values[name] = secret
	return w.send(r)
}

// secretCheck is where a task notes that a call has accepted a secret. Such a call cannot run again at the yes.
func secretCheck(name string) string { return "#secret " + name }

func (w *walk) branchOf(s ontology.Step) []ontology.Step {
	v := w.valueOf(s.When.Slot)
	if slices.Contains(w.path, s.When.Slot) && len(v.Items()) > 0 && w.fits(s.When.Slot, v, s.When.Value) {
		return s.Then
	}
	return s.Else
}

func (w *walk) call(s ontology.Step) verdict {
	if w.top().Passed[s.Name] != w.top().digest() {
		return w.send(Request{Kind: Read, Name: s.Name, Order: w.soFar()})
	}
	w.path = append(w.path, s.Slots...)
	return goOn
}

// valueOf returns a slot's value as the handler would get it. An item's takes the place of the constraint that it met.
func (t *turn) valueOf(name string) ontology.Value {
	task, p := t.top(), t.plan()
	if row := task.Offer.Row; row != nil && slices.Contains(p.constraints, name) && !row.Values[name].IsUnset() {
		return row.Values[name]
	}
	if v, computed := task.Computed[name]; computed {
		return v
	}
	if v := p.valueIn(task.Values, name); t.slots[name].Check(v) == nil {
		return v
	}
	return ontology.Value{}
}

// soFar returns all that the task has, for a call.
func (w *walk) soFar() Order { return w.orderOf(slices.Concat(w.plan().slots, w.path)) }

// order returns what a handler gets: the values of the steps that were taken, but for lists to choose from.
func (w *walk) order(handler string) Order {
	o := w.orderOf(w.path)
	o.Handler, o.Needs = handler, w.needs
	for _, source := range w.plan().sources {
		delete(o.Values, source)
	}
	return o
}

func (t *turn) orderOf(slots []string) Order {
	task, p := t.top(), t.plan()
	o := Order{Intent: task.Intent, Values: map[string]ontology.Value{}, List: p.list, Lines: t.linesOf(task), Row: task.Offer.Row}
	for _, name := range slots {
		if v := t.valueOf(name); !v.IsUnset() {
			o.Values[name] = v
		}
	}
	return o
}

// end finishes a task that has no effect.
func (w *walk) end() verdict {
	p := w.plan()
	switch {
	case p.Transactional: // every branch that has a do was passed by
		w.giveUp()
		w.say(dialog.ActDropped)
	case p.handled:
		o := w.order(p.Name)
		o.Key = w.keyFor(&o)
		return w.handOver(o)
	case p.needed && !p.searches() && !w.top().Prerequisite: // such as a sign-in that the user asked for
		w.say(dialog.ActDone)
		w.finish()
	default:
		w.finish()
	}
	return goOn
}

// finish ends the task in hand. A search stays, to be asked about, unless another task waits.
func (t *turn) finish() {
	task, p := t.top(), t.plan()
	t.keepLasting(task)
	if p.searches() && !p.Transactional && len(t.Tasks) == 1 {
		task.Settled, t.progress.finished = true, true
		return
	}
	isPrerequisite := t.pop().Prerequisite
	t.returnToWaiting()
	t.progress.returned = t.progress.returned && !isPrerequisite
	t.progress.finished, t.dropped, t.changed = true, true, nil
}

func (t *turn) keepLasting(task *Task) {
	if t.plans[task.Intent].needed {
		t.Done = appendNew(t.Done, task.Intent)
	}
	for name, c := range task.Values {
		if t.slots[name].Lasts {
			put(&t.Lasting, name, c.Value)
		}
	}
}

// decide lets the application's policy go on, unless the user has agreed to what it read back.
func (w *walk) decide() verdict {
	o := w.orderOf(w.plan().slots)
	if w.agreed && w.plan().handled && w.top().ReadBack.digest() == o.digest() {
		return w.carryOut()
	}
	w.top().Reopened = nil
	return w.send(Request{Kind: Decide, Order: o})
}
