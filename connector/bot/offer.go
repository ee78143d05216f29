package bot

import (
	"fmt"
	"slices"

	"github.com/dialogkit/dialogkit/connector/internal/hear"
	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/ontology"
)

// The session remembers so many items that the user has turned down.
const mostDeclined = 20

func (t *turn) constraints(f *form) []dialog.Arg {
	return slices.DeleteFunc(t.values(f), func(arg dialog.Arg) bool {
		return !slices.ContainsFunc(f.fields, func(own field) bool { return own.key == arg.Key && own.constraint })
	})
}

// unmet returns the constraints that the item on offer does not meet.
func (t *turn) unmet(f *form) []dialog.Arg {
	return slices.DeleteFunc(t.constraints(f), func(arg dialog.Arg) bool {
		s, _ := t.domain.Slot(arg.Key.Slot)
		return ontology.Fits(s, t.Agenda.Offer.Values[arg.Key.Slot], arg.Value)
	})
}

// takeVerdict keeps, accepts or withdraws the item on offer, by what the user has said.
func (t *turn) takeVerdict(f *form) error {
	a := &t.Agenda
	narrowed := slices.ContainsFunc(f.fields, func(own field) bool { return own.constraint && slices.Contains(t.changed, own.key) })
	if narrowed {
		a.Declined, a.Firm = nil, nil
	}
	if a.Offer == nil || !f.searches {
		return nil
	}
	unmet, another := t.unmet(f), t.heard.Find(dialog.ActNewSearch)
	insists := slices.IndexFunc(unmet, func(arg dialog.Arg) bool { return t.restates(arg.Key) || t.rejectsOffered(arg.Key) })
	switch {
	case narrowed && len(unmet) == 0 && !slices.ContainsFunc(t.changed, func(key ontology.Key) bool { return t.state.Value(key).IsUnset() }):
	case narrowed:
		a.Offer = nil
	case insists >= 0:
		a.Offer, a.Declined, a.Firm = nil, nil, append(a.Firm, unmet[insists].Key.Slot)
	case another != nil && len(another.Args()) > 0, t.answered(dialog.ActDisconfirm, dialog.ActAskAccept) && len(t.changed) == 0,
		slices.ContainsFunc(t.domain.Slots(), func(s ontology.Slot) bool { return t.rejectsOffered(s.Key()) }):
		a.Declined, a.Settled = append(a.Declined[max(len(a.Declined)-mostDeclined, 0):], a.Offer.ID), false
		t.declined, a.Offer = a.Offer, nil
	case t.answered(dialog.ActConfirm, dialog.ActAskAccept), t.Prompt.Has(dialog.ActAskAccept) && len(unmet) == 0 && len(t.changed) > 0:
		a.Accepted = true
		// The user has given way on what the item does not meet.
		var adopted dialog.Actions
		for _, arg := range unmet {
			arg.Value = a.Offer.Values[arg.Key.Slot]
			adopted = append(adopted, dialog.NewAction(dialog.ActDisconfirm, dialog.Arg{Key: arg.Key}), dialog.NewAction(dialog.ActInform, orDontCare(arg)))
		}
		return t.amend(adopted...)
	}
	a.Accepted = a.Accepted && a.Offer != nil
	return nil
}

func orDontCare(arg dialog.Arg) dialog.Arg {
	if arg.Value.IsUnset() {
		arg.Value = ontology.DontCare()
	}
	return arg
}

// rejectsOffered reports whether the user has said no to the offered item's value of a slot.
func (t *turn) rejectsOffered(key ontology.Key) bool {
	offer := t.Agenda.Offer
	if offer == nil {
		offer = t.declined
	}
	return slices.ContainsFunc(slices.Collect(t.heard.Args(dialog.ActDisconfirm, dialog.ActNewSearch)), func(arg dialog.Arg) bool {
		return arg.Key == key && (arg.Value == offer.Values[key.Slot] && !arg.Value.IsUnset() || arg.Value.IsUnset() && t.heard.Has(dialog.ActNewSearch))
	})
}

// offer finds an item if there is none, and tells of it. It reports whether the task can go on with that item.
func (t *turn) offer(f *form) (ok bool, err error) {
	a := &t.Agenda
	fresh := a.Offer == nil
	if fresh {
		if ok, err := t.find(f); !ok {
			return false, err
		}
	}
	missing := slices.ContainsFunc(f.fields, func(own field) bool { return own.required && t.lacks(own) })
	asks := len(t.unmet(f)) > 0 || f.Transactional && missing && !a.Accepted
	// After an answer about it, the user still has the item in mind.
	if fresh || !t.said.Has(dialog.ActInform) && (asks || !f.Transactional) {
		t.say(dialog.ActInform, dialog.Arg{Key: t.key(dialog.SlotDefault), Value: ontology.Of(a.Offer.ID), Role: dialog.RoleGoal})
		t.describe(f)
	}
	if t.tellWanted(); asks {
		t.say(dialog.ActAskAccept)
	}
	a.Accepted = !asks
	return !asks, nil
}

// describe tells the item's value of each constraint, so that the user can see whether they were understood.
func (t *turn) describe(f *form) {
	var args []dialog.Arg
	for _, own := range f.fields {
		if v := t.Agenda.Offer.Values[own.key.Slot]; own.constraint && len(v.Items()) > 0 {
			args = append(args, dialog.Arg{Key: own.key, Value: v})
		}
	}
	if args != nil {
		t.say(dialog.ActDescribe, args...)
	}
}

// find puts an item on offer: one that fits, or else the closest. Without any it ends the turn.
func (t *turn) find(f *form) (found bool, err error) {
	s := t.newSearch(f)
	row, err := s.best(t.ctx)
	if err == nil && row == nil {
		if len(t.Agenda.Declined) > 0 {
			t.say(dialog.ActExhausted)
		} else if len(s.constraints) > 0 {
			t.say(dialog.ActUnmatched, s.constraints...)
		}
		if row, err = s.closest(t.ctx, t.Agenda.Firm); row != nil {
			t.say(dialog.ActClosest)
		}
	}
	if err != nil {
		return false, t.fail(fmt.Errorf("look up the rows: %w", err), dialog.ActUnavailable)
	}
	if t.Agenda.Offer, t.Agenda.Accepted = row, false; row == nil {
		if !t.said.Has(dialog.ActExhausted) && !t.said.Has(dialog.ActUnmatched) {
			t.say(dialog.ActExhausted)
		}
		t.Agenda.Declined = nil
		t.say(dialog.ActAskChange)
	}
	return row != nil, nil
}

func (t *turn) newSearch(f *form) search {
	s := search{db: t.opts.Database, form: f, constraints: t.constraints(f), near: t.declined}
	shift, _ := dialog.FindArg(orNoAction(t.heard.Find(dialog.ActNewSearch)), dialog.SlotDefault)
	now := moment(f, nil, t.now)
	s.allows = func(row ontology.Row) bool {
		if slices.Contains(t.Agenda.Declined, row.ID) || f.Transactional && isPast(moment(f, &row, t.now), now) {
			return false
		}
		if t.declined == nil {
			return true
		}
		switch at, was := moment(f, &row, t.now), moment(f, t.declined, t.now); {
		case was != "" && shift.Value == ontology.Of(hear.Later) && at <= was, was != "" && shift.Value == ontology.Of(hear.Earlier) && at >= was:
			return false
		}
		return !slices.ContainsFunc(t.domain.Slots(), func(slot ontology.Slot) bool {
			return row.Values[slot.Key().Slot] == t.declined.Values[slot.Key().Slot] && t.rejectsOffered(slot.Key())
		})
	}
	return s
}

func orNoAction(a dialog.Action) dialog.Action {
	if a == nil {
		return dialog.NewAction("")
	}
	return a
}
