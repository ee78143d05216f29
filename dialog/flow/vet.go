package flow

import (
	"slices"
	"strings"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/vocab"
	"github.com/dialogkit/dialogkit/ontology"
)

// validation is where a task notes for which values the application's validators last ran.
const validation = "#validate"

// vet holds all of a task's values against each other, the clock and the validators, whichever of them the turn gave.
// Then it asks about one that is in doubt, or that the user wants to change.
func (w *walk) vet() verdict {
	task, p := w.top(), w.plan()
	for _, name := range p.slots {
		w.vetClash(name)
		w.vetTime(name)
	}
	w.vetOffer()
	if w.opts.Validates && len(task.Values)+len(task.Lines) > 0 && task.Passed[validation] != task.digest() {
		return w.send(Request{Kind: Validate, Order: w.soFar()})
	}
	if w.opts.Delegates {
		return goOn
	}
	for _, name := range p.slots {
		if c, ok := task.Values[name]; ok && c.Score < leastTrust && p.sources[name] == "" {
			w.because("a value's score is under 0.6, so it is asked about")
			return w.askYesOrNo(dialog.ActExplicitConfirm, w.arg(name, c.Value))
		}
	}
	for _, name := range p.slots {
		switch {
		case !slices.Contains(task.Reopened, name) || !slices.Contains(w.changed, name):
		case w.isAskedAtOnce(name):
			w.because("a value was turned down, and is asked for again")
			return w.ask(name)
		case p.sources[name] != "":
			return goOn // its step fetches the list, and asks
		}
	}
	return goOn
}

// isAskedAtOnce is false of a slot that was only given too vaguely, or whose list is yet to be fetched.
func (t *turn) isAskedAtOnce(name string) bool {
	return t.top().Within[name].IsUnset() && t.plan().sources[name] == ""
}

// vetClash keeps the newer of two values that must differ, and refuses an end that does not follow its start.
func (t *turn) vetClash(name string) {
	values, s := t.top().Values, t.slots[name]
	v := values[name].Value
	item, isExact := v.One()
	if !isExact || v.IsRange() {
		return
	}
	if other := s.DiffersFrom; other != "" && values[other].Value == v {
		older := name
		if slices.Contains(t.changed, name) && !slices.Contains(t.changed, other) {
			older = other
		}
		delete(values, older)
		t.recap = slices.DeleteFunc(t.recap, func(arg dialog.Arg) bool { return arg.Key.Slot == older })
		t.changed = appendNew(t.changed, older)
	}
	start := values[s.After].Value
	if first, hasStart := start.One(); hasStart && !start.IsRange() && t.fits(name, start, ontology.Of(">="+item)) {
		t.reopen(name)
		t.say(dialog.ActRefuse, t.arg(name, ontology.Value{}))
		t.say(dialog.ActOptions, t.arg(name, ontology.Of(">"+first)))
	}
}

// vetTime refuses a date, a period or a time of day that is on the wrong side of now.
func (t *turn) vetTime(name string) {
	task, s := t.top(), t.slots[name]
	first, last := boundsOf(s.Kind, task.Values[name].Value)
	today := ontology.DayOf(t.Now).String()
	isGone := false
	switch s.Kind {
	case ontology.KindDate, ontology.KindPeriod:
		if s.Tense == ontology.Past && first > today {
			t.refuse(name, "")
		}
		isGone = last != "" && last < today && t.mustLieAhead(name, last)
	case ontology.KindTime:
		day := t.dayOf(task)
		isGone = last != "" && last < t.Now.Format("15:04") && task.Values[day].Value == ontology.Of(today) && t.looksAhead(day) && s.After == ""
	default:
	}
	if isGone {
		t.say(dialog.ActRefuse, t.arg(name, ontology.Value{}), t.arg(vocab.SlotPast, ontology.Value{}))
		t.reopen(name)
	}
}

// mustLieAhead is true of a day that is declared so or chooses an item, and of one that has passed since the task began.
func (t *turn) mustLieAhead(name, day string) bool {
	p, tense := t.plan(), t.slots[name].Tense
	hasPassed := !t.top().Started.IsZero() && day >= ontology.DayOf(t.top().Started.In(t.Now.Location())).String()
	return tense == ontology.Future || tense == "" && p.Transactional && (slices.Contains(p.constraints, name) || hasPassed)
}

// looksAhead reports whether a time of day on a slot's date must still be to come.
func (t *turn) looksAhead(date string) bool {
	tense := t.slots[date].Tense
	return tense == ontology.Future || tense == "" && t.plan().Transactional && t.isConstraint(date)
}

// dayOf returns the first slot of a task that has a date, or "".
func (t *turn) dayOf(task *Task) string {
	for _, name := range t.plans[task.Intent].slots {
		if t.slots[name].Kind == ontology.KindDate {
			return name
		}
	}
	return ""
}

// boundsOf returns the first and the last item that a value allows. An open end is "".
func boundsOf(kind ontology.Kind, v ontology.Value) (first, last string) {
	for _, item := range v.Items() {
		switch bound := strings.TrimLeft(item, "<>="); {
		case kind == ontology.KindPeriod:
			first, last, _ = strings.Cut(item, "/")
		case strings.HasPrefix(item, ">"):
			first = bound
		case strings.HasPrefix(item, "<"):
			last = bound
		default:
			first, last = item, item
		}
	}
	return first, last
}

// vetOffer withdraws an item whose time has come and gone.
func (t *turn) vetOffer() {
	offer := &t.top().Offer
	if offer.Row != nil && t.query().isPast(*offer.Row) {
		offer.Row, offer.Accepted = nil, false
		if !t.said.Has(dialog.ActRefuse) {
			t.say(dialog.ActChanged)
		}
	}
}
