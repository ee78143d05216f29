package flow

import (
	"slices"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/ontology"
)

// A change is a value that the turn gives a slot, or with the zero Value takes away.
type change struct {
	slot string
	dialog.Candidate
	isNew bool // it differs from what the slot had
}

// noteChanges holds the tracked state against the stack's. A value that is only said again counts too,
// since it may be for another task, and makes the old one surer.
func (t *turn) noteChanges() {
	before, after := t.Engine.State(t.Stack), t.Input.State
	if after == nil {
		after = before
	}
	for _, s := range t.domain.Slots() {
		key := s.Key()
		informed, isInformed := t.heardArg(dialog.ActInform, key.Slot)
		_, isChecked := findArg(t.prompt, dialog.ActExplicitConfirm, key.Slot)
		v := after.Value(key)
		switch isNew := v != before.Value(key); {
		case s.Info().Secret && isInformed:
			put(&t.secrets, key.Slot, informed.Value)
		case s.Info().Secret, !s.Info().Role.Informable(), s.Check(v) != nil:
		case isNew, !v.IsUnset() && (isInformed || isChecked && t.heardBare(dialog.ActConfirm)):
			t.given = append(t.given, change{key.Slot, dialog.Candidate{Value: v, Score: dialog.Confidence(after, key)}, isNew})
		}
	}
	// A tracker may have found an intent that the understander did not.
	intent := after.Summary().Intents[t.domain.Name()]
	if intent != "" && intent != before.Intents[t.domain.Name()] && len(t.namedIntents(dialog.ActInform)) == 0 {
		t.Heard = append(slices.Clip(t.Heard), dialog.InformIntent(t.domain, intent))
	}
}

func givesValues(t *turn) bool {
	return len(t.given) > 0 || slices.ContainsFunc([]dialog.Act{dialog.ActDisconfirm, dialog.ActRefuse, dialog.ActAmbiguous}, t.Heard.Has)
}

// takeValues gives each value to the task in hand. One that it has no slot for goes to a task that the turn
// named along with it, or that needs it.
func takeValues(t *turn) verdict {
	t.recapAt = len(t.said)
	if t.top() == nil || namesTwoIntents(t) {
		t.keepLoose()
		return goOn
	}
	for _, c := range t.given {
		for i := range slices.Backward(t.Tasks) {
			task := &t.Tasks[i]
			isMeant := i == len(t.Tasks)-1 || t.Tasks[i+1].Prerequisite || slices.Contains(t.namedIntents(dialog.ActInform), task.Intent)
			if isMeant && slices.Contains(t.plans[task.Intent].slots, c.slot) {
				t.give(task, c)
				break
			}
		}
	}
	t.takeRejections()
	t.inferBranch()
	return goOn
}

// inferBranch takes an address, which only a delivery asks for, as the choice of a delivery, if none has been made.
func (t *turn) inferBranch() {
	task, p := t.top(), t.plan()
	collects := func(steps []ontology.Step, name string) (count int) {
		for s := range (ontology.Intent{Steps: steps}).AllSteps() {
			if (s.Kind == ontology.StepCollect || s.Kind == ontology.StepOptional) && slices.Contains(s.Slots, name) {
				count++
			}
		}
		return count
	}
	for _, s := range p.steps {
		choice := s.When.Slot
		_, isExact := s.When.Value.One()
		isOpen := slices.Contains(p.slots, choice) && p.valueIn(task.Values, choice).IsUnset() && !slices.Contains(task.Reopened, choice)
		if s.Kind != ontology.StepIf || !isExact || s.When.Value.IsRange() || !isOpen || task.Excluded[choice] != nil {
			continue
		}
		for _, c := range t.given {
			if own := collects(s.Then, c.slot); own > 0 && own == collects(p.steps, c.slot) && isGiven(c.Value) && c.Score >= leastTrust {
				t.give(task, change{choice, dialog.Candidate{Value: s.When.Value, Score: c.Score}, true})
			}
		}
	}
}

// keepLoose holds values until the user says what they are for, unless an order is still to be settled.
func (t *turn) keepLoose() {
	t.Loose = nil
	for _, c := range t.given {
		if !c.Value.IsUnset() && len(t.pending()) == 0 && len(t.namedIntents(dialog.ActDisconfirm)) == 0 {
			t.Loose.set(c.slot, c.Candidate)
		}
	}
}

func (t *turn) give(task *Task, c change) {
	old, inHand := task.Values[c.slot], task == t.top()
	switch {
	case c.Value.IsUnset() && (old.Value.IsUnset() || !t.prompt.Has(dialog.ActExplicitConfirm)):
		delete(task.Values, c.slot)
	case c.Value.IsUnset():
		task.reopen(c.slot)
	case t.isTooVague(task, c):
		task.reopen(c.slot)
		if c.Value.IsRange() {
			put(&task.Within, c.slot, c.Value)
		}
		if inHand && t.wasAsked(c.slot) {
			t.say(dialog.ActNeedExact, t.arg(c.slot, ontology.Value{}))
		}
	default:
		if old.Value == c.Value {
			c.Score = either(old.Score, c.Score)
		}
		task.Values.set(c.slot, c.Candidate)
		task.Reopened = without(task.Reopened, c.slot)
		if excluded := task.Excluded[c.slot]; !c.Value.IsRange() && !c.Value.IsDontCare() && excluded != nil {
			task.Excluded[c.slot] = slices.DeleteFunc(slices.Clone(excluded), func(v ontology.Value) bool { return t.fits(c.slot, c.Value, v) })
		}
	}
	now := task.Values[c.slot].Value
	if now == old.Value || !inHand {
		return
	}
	t.changed, task.Settled = append(t.changed, c.slot), false
	if !now.IsUnset() && !task.Guessed && task.Values[c.slot].Score >= leastTrust {
		t.recap = append(t.recap, t.arg(c.slot, now))
	}
}

// either is the chance that at least one of two hearings is right.
func either(p, q float64) float64 { return 1 - (1-p)*(1-q) }

// isTooVague is true of "in the evening" or "any amount" for a task that will act on the value as it stands.
func (t *turn) isTooVague(task *Task, c change) bool {
	p, s := t.plans[task.Intent], t.slots[c.slot]
	if !p.Transactional || slices.Contains(p.constraints, c.slot) {
		return false
	}
	isOpenEnded := c.Value.IsDontCare() && s.Values() == nil && slices.Contains(p.Required, c.slot)
	return isOpenEnded || s.Kind.Ordered() && c.Value.IsRange()
}

func (e *Engine) fits(slot string, have, want ontology.Value) bool {
	return ontology.Fits(e.slots[slot].Slot, have, want)
}

// A task remembers so many values of a slot that the user has ruled out.
const mostExcluded = 20

// takeRejections deals with values that the user rules out, wants changed, gives twice, or that cannot be.
func (t *turn) takeRejections() {
	task, p := t.top(), t.plan()
	for _, a := range t.Heard {
		for i, arg := range a.Args() {
			name := arg.Key.Slot
			switch act := a.Act(); {
			case !p.has(name):
			case act == dialog.ActRefuse:
				t.refuse(name, "")
			case act == dialog.ActAmbiguous && i == 0:
				t.say(dialog.ActClarify, t.arg(name, ontology.Value{}))
				t.reopen(name)
			case act == dialog.ActDisconfirm && arg.Value.IsUnset():
				t.reopen(name)
			case act == dialog.ActDisconfirm && slices.Contains(p.slots, name):
				t.exclude(task, name, arg.Value)
			}
		}
	}
}

func (t *turn) exclude(task *Task, slot string, v ontology.Value) {
	if t.slots[slot].Slot == nil || t.slots[slot].Multi || v.IsDontCare() || v.IsUnset() {
		return
	}
	excluded := task.Excluded[slot]
	put(&task.Excluded, slot, appendNew(slices.Clone(excluded[max(len(excluded)+1-mostExcluded, 0):]), v))
	if have := task.Values[slot].Value; !have.IsRange() && len(have.Items()) > 0 && t.fits(slot, have, v) {
		t.reopen(slot)
	}
	task.Settled = false
}

// reopen takes a slot's value away, and has it asked for even if it is optional.
func (task *Task) reopen(slot string) {
	delete(task.Values, slot)
	task.Reopened, task.Settled = appendNew(task.Reopened, slot), false
}

// reopen does so for the task in hand. A secret has no value to take away, and a line's is asked for by its step.
func (t *turn) reopen(slot string) {
	t.recap = slices.DeleteFunc(t.recap, func(arg dialog.Arg) bool { return arg.Key.Slot == slot && arg.Role != dialog.RoleLine })
	t.agreed = false
	if slices.Contains(t.plan().slots, slot) && !t.slots[slot].Secret {
		t.top().reopen(slot)
		t.changed = appendNew(t.changed, slot)
	}
}

// refuse turns a value down, with the application's reason or else with what the slot can take.
func (t *turn) refuse(slot, reason string) {
	t.reopen(slot)
	if reason != "" {
		t.sayText(reason)
		return
	}
	t.say(dialog.ActRefuse, t.arg(slot, ontology.Value{}))
	t.hint(slot)
}

// A hint or a choice of buttons has at most this many values.
const mostOptions = 6

// options returns the values that a slot can now take, if they are listed.
func (t *turn) options(slot string) []string {
	if p := t.plan(); p != nil && p.sources[slot] != "" {
		return t.top().Computed[p.sources[slot]].Items()
	}
	return t.slots[slot].Values()
}

// hint names what a slot can take.
func (t *turn) hint(slot string) {
	s, items := t.slots[slot], t.options(slot)
	if s.Secret || s.Kind == ontology.KindBool || t.said.Has(dialog.ActOptions) {
		return
	}
	if items == nil && s.Kind != ontology.KindText {
		items = s.Examples[:min(len(s.Examples), 1)]
	}
	var args []dialog.Arg
	for _, item := range items[:min(len(items), mostOptions)] {
		args = append(args, t.arg(slot, ontology.Of(item)))
	}
	if s.Values() == nil && s.Min != "" && s.Max != "" {
		args = []dialog.Arg{t.arg(slot, ontology.Of(">="+s.Min, "<="+s.Max))}
	}
	if args != nil {
		t.say(dialog.ActOptions, args...)
	}
}
