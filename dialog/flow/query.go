package flow

import (
	"cmp"
	"slices"
	"time"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/ontology"
)

// A Query says which item a task wants. The answer is a row that meets the Constraints and that Allows, or
// else the closest that Allows.
type Query struct {
	Slots       []ontology.Slot // that choose an item, in the task's order
	Constraints map[string]ontology.Value
	Firm        []string      // constraints that are not to be relaxed
	Near        *ontology.Row // an item that the user has just turned down, to stay close to
	// Still asks only whether this item is still there. The answer is its row as it is now, or none.
	Still *ontology.Row
	// From is the moment before which no item may lie, or zero.
	From time.Time

	declined []string
	excluded map[string][]ontology.Value
	shift    ontology.Value
	domain   ontology.Domain
}

func (t *turn) query() Query {
	task, p := t.top(), t.plan()
	q := Query{Constraints: map[string]ontology.Value{}, Firm: task.Offer.Firm, Near: t.declined}
	q.declined, q.excluded, q.domain = task.Offer.Declined, task.Excluded, t.domain
	for _, name := range p.constraints {
		q.Slots = append(q.Slots, t.slots[name].Slot)
		if v := p.valueIn(task.Values, name); len(v.Items()) > 0 && t.slots[name].Check(v) == nil {
			q.Constraints[name] = v
		}
	}
	if shift, ok := t.heardArg(dialog.ActNewSearch, dialog.SlotDefault); ok {
		q.shift = shift.Value
	}
	if p.Transactional && t.slots[t.dayOf(task)].Tense != ontology.Past {
		q.From = t.Now
	}
	return q
}

// Allows reports whether a row is neither past, nor turned down, nor ruled out by one of its values.
func (q Query) Allows(row ontology.Row) bool {
	if slices.Contains(q.declined, row.ID) || q.isPast(row) || q.isExcluded(row) {
		return false
	}
	if q.Near == nil || q.moment(*q.Near) == "" {
		return true
	}
	order := cmp.Compare(q.moment(row), q.moment(*q.Near))
	return (q.shift != ontology.Of(dialog.Later) || order > 0) && (q.shift != ontology.Of(dialog.Earlier) || order < 0)
}

func (q Query) isExcluded(row ontology.Row) bool {
	for name, values := range q.excluded {
		s, _ := q.domain.Slot(name) // a stack has only the domain's slots
		have := row.Values[name]
		if !have.IsUnset() && slices.ContainsFunc(values, func(v ontology.Value) bool { return ontology.Fits(s, have, v) }) {
			return true
		}
	}
	return false
}

// moment returns a row's date and time of day as text that sorts, as far as it has them.
func (q Query) moment(row ontology.Row) string {
	var day, clock string
	for _, s := range q.Slots {
		item, _ := row.Values[s.Key().Slot].One()
		switch s.Info().Kind {
		case ontology.KindDate:
			day = cmp.Or(day, item)
		case ontology.KindTime:
			clock = cmp.Or(clock, item)
		default:
		}
	}
	return day + clock
}

// isPast is false of a time of day alone, which may be tomorrow's.
func (q Query) isPast(row ontology.Row) bool {
	moment := q.moment(row)
	return !q.From.IsZero() && len(moment) >= len(time.DateOnly) && moment < q.From.Format(time.DateOnly + "15:04")[:min(len(moment), len("2006-01-0215:04"))]
}
