package hear

import (
	"slices"
	"strings"
	"time"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/ontology"
)

// readPeriods reads "in the morning" and "next week" as ranges, where the turn has no closer time or date.
func (r *reader) readPeriods() {
	for at, t := range r.Tokens {
		if r.moves[at]&hello != 0 || r.taken[at] && r.Notes[at].Mention == nil {
			continue
		}
		pair := t.Text
		if at+1 < len(r.Tokens) {
			pair += r.Tokens[at+1].Text
		}
		if v := partOfDay(strings.TrimSuffix(t.Text, "s")); !v.IsUnset() {
			r.addPeriod(ontology.KindTime, v, Stretch{at, at + 1})
		} else if v := partOfDay(pair); !v.IsUnset() {
			r.addPeriod(ontology.KindTime, v, Stretch{at, at + 2})
		} else if v := r.week(t.Text); !v.IsUnset() {
			r.addPeriod(ontology.KindDate, v, Stretch{at, at + 1})
		} else if v := r.week(pair); !v.IsUnset() {
			r.addPeriod(ontology.KindDate, v, Stretch{at, at + 2})
		}
	}
}

func partOfDay(word string) ontology.Value {
	switch word {
	case "morning", "上午", "早上", "明早":
		return ontology.Of("<12:00")
	case "afternoon", "afterlunch", "下午":
		return ontology.Of(">12:00")
	case "evening", "tonight", "晚上", "傍晚":
		return ontology.Of(">17:00")
	}
	return ontology.Value{}
}

func (r *reader) week(word string) ontology.Value {
	monday := -(int(r.Now.Weekday()) + 6) % 7
	first, last := 0, monday+6
	switch word {
	case "thisweek", "这周", "本周":
	case "nextweek", "下周":
		first, last = monday+7, monday+13
	case "weekend", "周末":
		first = max(monday+5, 0)
	default:
		return ontology.Value{}
	}
	day := func(ahead int) string { return r.Now.AddDate(0, 0, ahead).Format(time.DateOnly) }
	switch {
	case r.Now.IsZero():
		return ontology.Value{}
	case first == last:
		return ontology.Of(day(first))
	}
	return ontology.Of(">="+day(first), "<="+day(last))
}

// addPeriod fills only a constraint: a supplied time must be exact.
func (r *reader) addPeriod(kind ontology.Kind, v ontology.Value, at Stretch) {
	slot := slices.IndexFunc(r.slots, func(s slot) bool { return s.Kind == kind && s.role.Has(ontology.Constraint) })
	if slot < 0 || r.given[slot] || !r.slots[slot].Accepts(v) {
		return
	}
	if r.isNegated(at.Start) {
		r.addValue(dialog.ActDisconfirm, slot, v, at, 1)
	} else {
		r.addValue(dialog.ActInform, slot, v, at, 1)
	}
}
