package flow

import (
	"slices"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/ontology"
)

// A task remembers so many items that the user has turned down.
const mostDeclined = 20

// unmet returns the constraints that the item on offer does not meet.
func (t *turn) unmet() (names []string) {
	task, p := t.top(), t.plan()
	for _, name := range p.constraints {
		if !t.fits(name, task.Offer.Row.Values[name], t.query().Constraints[name]) {
			names = append(names, name)
		}
	}
	return names
}

func hasOffer(t *turn) bool { return t.top() != nil && t.plan().searches() && !t.opts.Delegates }

// takeVerdict keeps, accepts or withdraws the item on offer, by what the user has said.
func takeVerdict(t *turn) verdict {
	task, p := t.top(), t.plan()
	offer := &task.Offer
	narrowed := slices.ContainsFunc(t.changed, func(name string) bool { return slices.Contains(p.constraints, name) })
	if narrowed {
		offer.Declined, offer.Firm = nil, nil
	}
	// Asked again, a search tells its item again.
	if _, asks := t.heardArg(dialog.ActRequest, dialog.SlotDefault); asks || len(t.given) > 0 {
		task.Settled = false
	}
	if offer.Row == nil {
		return goOn
	}
	unmet := t.unmet()
	insisted := slices.IndexFunc(unmet, t.insistsOn)
	lostValue := slices.ContainsFunc(t.changed, func(name string) bool {
		return slices.Contains(p.constraints, name) && task.Values[name].Value.IsUnset()
	})
	switch {
	case narrowed && (len(unmet) > 0 || lostValue || t.query().isExcluded(*offer.Row)):
		t.because("the item no longer fits the values")
		offer.Row = nil
	case narrowed:
	case insisted >= 0:
		t.because("the user insists on a value that the item lacks")
		offer.Row, offer.Declined, offer.Firm = nil, nil, appendNew(offer.Firm, unmet[insisted])
	case t.declinesOffer():
		t.because("the user turns the item down")
		t.decline()
	case t.answered(dialog.ActConfirm, dialog.ActAskAccept), t.prompt.Has(dialog.ActAskAccept) && len(unmet) == 0 && len(t.changed) > 0:
		t.because("the user accepts the item")
		t.acceptOffer(unmet)
	}
	offer.Accepted = offer.Accepted && offer.Row != nil
	return goOn
}

// insistsOn reports whether the user has said a constraint again, or rejected the item's value for it.
func (t *turn) insistsOn(name string) bool {
	rejected, rejects := t.heardArg(dialog.ActDisconfirm, name)
	restates := slices.ContainsFunc(t.given, func(c change) bool { return c.slot == name && !c.isNew })
	return restates || rejects && rejected.Value == t.top().Offer.Row.Values[name]
}

func (t *turn) declinesOffer() bool {
	_, wantsAnother := t.heardArg(dialog.ActNewSearch, dialog.SlotDefault)
	saysNo := t.answered(dialog.ActDisconfirm, dialog.ActAskAccept) && len(t.changed) == 0
	return wantsAnother || saysNo || t.query().isExcluded(*t.top().Offer.Row)
}

// decline also rules out the item's value for a slot that the user names, as in "another doctor".
func (t *turn) decline() {
	task := t.top()
	offer := &task.Offer
	for arg := range t.Heard.Args(dialog.ActNewSearch) {
		if !arg.IsBuiltIn() {
			t.exclude(task, arg.Key.Slot, offer.Row.Values[arg.Key.Slot])
		}
	}
	offer.Declined = append(offer.Declined[max(len(offer.Declined)-mostDeclined, 0):], offer.Row.ID)
	t.declined, offer.Row, task.Settled = offer.Row, nil, false
}

// acceptOffer takes it that the user has given way on what the item does not meet.
func (t *turn) acceptOffer(unmet []string) {
	task := t.top()
	task.Offer.Accepted = true
	for _, name := range unmet {
		v := task.Offer.Row.Values[name]
		if v.IsUnset() {
			v = ontology.DontCare()
		}
		task.Values.set(name, dialog.Candidate{Value: v, Score: 1})
	}
}

// search has an item found if there is none, and tells of it. At the yes it has the item looked up again.
func (w *walk) search() verdict {
	task, p := w.top(), w.plan()
	offer := &task.Offer
	if offer.Row == nil || w.agreed && !w.progress.rechecked {
		q := w.query()
		q.Still = offer.Row
		return w.send(Request{Kind: Lookup, Query: q})
	}
	missing := slices.ContainsFunc(p.Required, func(name string) bool { return task.Values[name].Value.IsUnset() })
	asks := len(w.unmet()) > 0 || p.Transactional && missing && !offer.Accepted
	// After an answer about it, the user still has the item in mind.
	tells := w.progress.fresh || !w.said.Has(dialog.ActInform) && (asks || !p.Transactional)
	if tells && !w.progress.told {
		w.progress.told = true
		w.describe()
	}
	w.tellQuestions()
	offer.Accepted = !asks
	if asks {
		return w.askYesOrNo(dialog.ActAskAccept)
	}
	return goOn
}

// describe tells the item's value of each constraint, so that the user can see whether they were understood.
func (t *turn) describe() {
	row := t.top().Offer.Row
	t.say(dialog.ActInform, dialog.Arg{Key: t.key(dialog.SlotDefault), Value: ontology.Of(row.ID), Role: dialog.RoleGoal})
	var args []dialog.Arg
	for _, name := range t.plan().constraints {
		if v := row.Values[name]; len(v.Items()) > 0 {
			args = append(args, t.arg(name, v))
		}
	}
	if args != nil {
		t.say(dialog.ActDescribe, args...)
	}
}

// takeRow puts an item on offer: one that fits, or else the closest. Without any it ends the turn.
func (t *turn) takeRow(q Query, r Response) verdict {
	offer := &t.top().Offer
	if q.Still != nil {
		t.progress.rechecked, offer.Row = true, r.Row
		if r.Row == nil {
			t.agreed, offer.Accepted = false, false
			t.say(dialog.ActChanged)
		}
		return goOn
	}
	var constraints []dialog.Arg
	for _, name := range t.plan().constraints {
		if v := t.plan().valueIn(t.top().Values, name); !v.IsUnset() {
			constraints = append(constraints, t.arg(name, v))
		}
	}
	switch {
	case r.Row != nil && !r.Closest:
	case len(offer.Declined) > 0 || constraints == nil:
		t.say(dialog.ActExhausted)
	default:
		t.say(dialog.ActUnmatched, constraints...)
	}
	offer.Row, offer.Accepted, t.progress.fresh, t.progress.told, t.agreed = r.Row, false, true, false, false
	if r.Row == nil {
		offer.Declined = nil
		t.say(dialog.ActAskChange)
		return stop
	}
	if r.Closest {
		t.say(dialog.ActClosest)
	}
	return goOn
}
