package bot

import (
	"slices"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/ontology"
)

const (
	// A value with a lower score is asked about. Any other is repeated, so that the user can object.
	leastTrust = 0.6
	// A yes that was heard less surely is asked for again.
	leastConsent = 0.9
)

// pursue is the default policy. It ends the turn with the next question that the task needs.
func (t *turn) pursue() error {
	f := t.form()
	if f == nil {
		t.answerQuestions()
		t.askPurpose()
		return nil
	}
	if t.consents() {
		t.answerQuestions()
		return t.carryOut()
	}
	if len(t.changed) > 0 || len(t.Agenda.Reopened) > 0 {
		t.Agenda.Settled, t.Agenda.Consent = false, 0
	}
	// Asked again, the bot tells its item again.
	if f.searches && !f.Transactional && (t.heard.Has(dialog.ActInform) || slices.ContainsFunc(slices.Collect(t.heard.Args(dialog.ActRequest)), func(arg dialog.Arg) bool {
		return arg.Key.Slot == dialog.SlotDefault
	})) {
		t.Agenda.Settled = false
	}
	if stop, err := t.takeObjection(); stop || err != nil {
		return err
	}
	if err := t.takeVerdict(f); err != nil {
		return err
	}
	t.answerQuestions()
	if t.Agenda.Settled {
		t.askPurpose()
		return nil
	}
	if t.askAbout(f, func(own field) bool { return own.constraint || !f.searches || !f.Transactional }) {
		return nil
	}
	if f.searches {
		if ok, err := t.offer(f); !ok {
			return err
		}
	}
	switch {
	case t.askAbout(f, func(field) bool { return true }):
	case f.Transactional:
		t.readBack(f)
	case t.handler(f) != nil:
		return t.carryOut()
	default:
		t.Agenda.Settled = true
		t.say(dialog.ActAskMore)
	}
	return nil
}

func (t *turn) askPurpose() {
	if t.heard.Has(dialog.ActAskHelp) {
		t.say(dialog.ActOfferPerson)
	}
	switch {
	case t.said.Has(dialog.ActDropped), t.Agenda.Settled && !t.answered(dialog.ActConfirm, dialog.ActAskMore) && !t.heard.Has(dialog.ActAskHelp):
		t.say(dialog.ActAskMore)
	case len(t.forms) > 1:
		t.say(dialog.ActRequest, dialog.Arg{Key: t.key(dialog.SlotPurpose)})
	default:
		t.say(dialog.ActRequest, dialog.Arg{Key: t.key(dialog.SlotNeed)})
	}
}

// consents reports whether the user has now agreed to the task as it was read back.
func (t *turn) consents() bool {
	if !t.answered(dialog.ActConfirm, dialog.ActReadBack, dialog.ActFailed) || len(t.changed) > 0 || len(t.Agenda.Reopened) > 0 ||
		slices.ContainsFunc([]dialog.Act{dialog.ActDisconfirm, dialog.ActNewSearch, dialog.ActDrop}, t.heard.Has) {
		if !t.only(dialog.ActAskRepeat) {
			t.Agenda.Consent = 0
		}
		return false
	}
	t.Agenda.Consent = either(t.Agenda.Consent, dialog.Score(t.heard.Find(dialog.ActConfirm)))
	if t.Agenda.Consent < leastConsent {
		t.say(dialog.ActAskRepeat)
	}
	return t.Agenda.Consent >= leastConsent
}

// takeObjection deals with a no that does not say what is wrong. It reports whether the turn ends there.
func (t *turn) takeObjection() (stop bool, err error) {
	if !t.answered(dialog.ActDisconfirm, dialog.ActReadBack, dialog.ActRecap, dialog.ActRequest) || !t.only(dialog.ActDisconfirm) || len(t.Agenda.Reopened) > 0 ||
		t.Prompt.Has(dialog.ActExplicitConfirm) || t.Prompt.Has(dialog.ActAskAccept) {
		return false, nil
	}
	if recap := t.Prompt.Find(dialog.ActRecap); recap != nil && len(recap.Args()) == 1 && !t.Prompt.Has(dialog.ActReadBack) {
		t.reopen(recap.Args()[0].Key)
		return false, t.unset(recap.Args()[0].Key)
	} else if recap == nil && !t.Prompt.Has(dialog.ActReadBack) {
		return false, nil
	}
	t.say(dialog.ActAskChange)
	return true, nil
}

// askAbout confirms a doubtful value, or else asks for a missing one, among the fields that pass a test.
func (t *turn) askAbout(f *form, passes func(field) bool) (asked bool) {
	t.Agenda.Reopened = slices.DeleteFunc(t.Agenda.Reopened, func(name string) bool {
		return !f.has(t.key(name)) || slices.Contains(t.changed, t.key(name)) && !t.state.Value(t.key(name)).IsUnset() || t.restates(t.key(name))
	})
	for _, own := range f.fields {
		if v := t.state.Value(own.key); !v.IsUnset() && dialog.Confidence(t.state, own.key) < leastTrust {
			t.say(dialog.ActExplicitConfirm, dialog.Arg{Key: own.key, Value: v})
			return true
		}
	}
	at := slices.IndexFunc(f.fields, func(own field) bool { return slices.Contains(t.Agenda.Reopened, own.key.Slot) })
	if at < 0 {
		at = slices.IndexFunc(f.fields, func(own field) bool { return own.required && passes(own) && t.lacks(own) })
	}
	if at < 0 {
		return false
	}
	if key := f.fields[at].key; t.heard.Has(dialog.ActAskHelp) || t.wasAsked(key) && t.only(dialog.ActConfirm, dialog.ActDisconfirm) {
		t.hint(key)
	}
	t.say(dialog.ActRequest, dialog.Arg{Key: f.fields[at].key})
	return true
}

func (t *turn) lacks(own field) bool {
	v := t.state.Value(own.key)
	return v.IsUnset() || own.Check(v) != nil
}

func (t *turn) wasAsked(key ontology.Key) bool {
	return slices.ContainsFunc(slices.Collect(t.Prompt.Args(dialog.ActRequest)), func(arg dialog.Arg) bool { return arg.Key == key })
}

// restates reports whether the user has given a slot the value that it has.
func (t *turn) restates(key ontology.Key) bool {
	return slices.ContainsFunc(slices.Collect(t.heard.Args(dialog.ActInform)), func(arg dialog.Arg) bool { return arg.Key == key && arg.Value == t.state.Value(key) })
}

// values returns those of a form: the user's, or the intent's defaults.
func (t *turn) values(f *form) (args []dialog.Arg) {
	for _, own := range f.fields {
		v := t.state.Value(own.key)
		if item, ok := f.Defaults[own.key.Slot]; ok && v.IsUnset() && own.Check(ontology.Of(item)) == nil {
			v = ontology.Of(item)
		}
		if !v.IsUnset() {
			args = append(args, dialog.Arg{Key: own.key, Value: v})
		}
	}
	return args
}

// taskValues are those of a form, with the offered item's in the place of the constraints that it met.
func (t *turn) taskValues(f *form) (args []dialog.Arg) {
	given := t.values(f)
	for _, own := range f.fields {
		at := slices.IndexFunc(given, func(arg dialog.Arg) bool { return arg.Key == own.key })
		if offer := t.Agenda.Offer; own.constraint && offer != nil && !offer.Values[own.key.Slot].IsUnset() {
			args = append(args, dialog.Arg{Key: own.key, Value: offer.Values[own.key.Slot]})
		} else if at >= 0 {
			args = append(args, given[at])
		}
	}
	return args
}

func (t *turn) readBack(f *form) {
	// The read-back tells of the item too.
	t.said = slices.DeleteFunc(t.said, func(a dialog.Action) bool { return a.Act() == dialog.ActDescribe })
	args := t.taskValues(f)
	if f.Name != "" {
		args = append(args, dialog.Arg{Key: t.key(dialog.SlotPurpose), Value: ontology.Of(f.Name)})
	}
	t.say(dialog.ActReadBack, args...)
}

// answerQuestions tells of the item on offer. Without one it names a slot's values, or keeps the question for later.
func (t *turn) answerQuestions() {
	deferred := false
	for arg := range t.heard.Args(dialog.ActRequest, dialog.ActYesNoQuestion) {
		s, known := t.domain.Slot(arg.Key.Slot)
		switch {
		case !known:
		case t.Agenda.Offer == nil && s.Info().Role.Informable():
			t.hint(arg.Key)
		case !slices.ContainsFunc(t.Agenda.Wanted, func(wanted dialog.Arg) bool { return wanted.Key == arg.Key }):
			t.Agenda.Wanted, deferred = append(t.Agenda.Wanted, dialog.Arg{Key: arg.Key, Value: arg.Value}), true
		}
	}
	if t.Agenda.Offer != nil {
		t.tellWanted()
	} else if deferred && len(t.changed) == 0 {
		t.say(dialog.ActDefer)
	}
}

func (t *turn) tellWanted() {
	var args []dialog.Arg
	for _, wanted := range t.Agenda.Wanted {
		if _, known := t.domain.Slot(wanted.Key.Slot); !known {
			continue
		}
		if args = append(args, dialog.Arg{Key: wanted.Key, Value: t.Agenda.Offer.Values[wanted.Key.Slot], Role: dialog.RoleGoal}); !wanted.Value.IsUnset() {
			args = append(args, dialog.Arg{Key: wanted.Key, Value: wanted.Value, Role: dialog.RoleExpected})
		}
	}
	if t.Agenda.Wanted = nil; args != nil {
		t.say(dialog.ActInform, args...)
	}
}
