// Package inventory asks a bot's database: for the item that a task wants, and for the open text that items have.
package inventory

import (
	"context"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/dialogkit/dialogkit/dialog/flow"
	"github.com/dialogkit/dialogkit/internal/guard"
	"github.com/dialogkit/dialogkit/ontology"
)

// Find returns the row nearest to what was asked among all that meet the query, or else the closest that does not.
// For that it relaxes a time, a date, both, a number, or any other constraint, in that order.
func Find(ctx context.Context, db ontology.Database, q flow.Query) (row *ontology.Row, closest bool, err error) {
	if q.Still != nil {
		row, err = findAgain(ctx, db, q)
		return row, false, err
	}
	for i, relaxed := range append([][]string{nil}, relaxations(q)...) {
		if row, err := nearest(ctx, db, q, relaxed); row != nil || err != nil {
			return row, i > 0, err
		}
	}
	return nil, false, nil
}

func lookup(ctx context.Context, db ontology.Database, constraints map[string]ontology.Value) ([]ontology.Row, error) {
	return guard.Call(func() ([]ontology.Row, error) { return db.Lookup(ctx, ontology.Query{Constraints: constraints}) })
}

// findAgain looks for the item by its own values, so one that has been moved to another time is gone.
func findAgain(ctx context.Context, db ontology.Database, q flow.Query) (*ontology.Row, error) {
	constraints := map[string]ontology.Value{}
	for _, s := range q.Slots {
		if v := q.Still.Values[s.Key().Slot]; len(v.Items()) > 0 {
			constraints[s.Key().Slot] = v
		}
	}
	rows, err := lookup(ctx, db, constraints)
	at := slices.IndexFunc(rows, func(row ontology.Row) bool { return row.ID == q.Still.ID })
	if err != nil || at < 0 {
		return nil, err
	}
	return &rows[at], nil
}

func nearest(ctx context.Context, db ontology.Database, q flow.Query, relaxed []string) (best *ontology.Row, err error) {
	constraints := maps.Clone(q.Constraints)
	for _, name := range relaxed {
		delete(constraints, name)
	}
	rows, err := lookup(ctx, db, constraints)
	axes, least := axesOf(q), math.Inf(1)
	for i := 0; i < len(rows) && least > 0 && err == nil; i++ {
		if d := distance(q, axes, rows[i]); d < least && q.Allows(rows[i]) {
			best, least = &rows[i], d
		}
	}
	return best, err
}

func relaxations(q flow.Query) [][]string {
	var clocks, days []string
	var numbers, others [][]string
	for _, s := range slices.Backward(q.Slots) {
		name, kind := s.Key().Slot, s.Info().Kind
		switch {
		case slices.Contains(q.Firm, name) || q.Constraints[name].IsUnset():
		case kind == ontology.KindTime:
			clocks = append(clocks, name)
		case kind == ontology.KindDate:
			days = append(days, name)
		case kind.Ordered():
			numbers = slices.Insert(numbers, 0, []string{name})
		default:
			others = append(others, []string{name})
		}
	}
	all := [][]string{clocks, days}
	if clocks != nil && days != nil {
		all = append(all, slices.Concat(clocks, days))
	}
	return slices.DeleteFunc(slices.Concat(all, numbers, others), func(names []string) bool { return names == nil })
}

// An axis is an ordered slot, with the place on it that the user is after.
type axis struct {
	slot string
	kind ontology.Kind
	goal float64
}

// axesOf takes it that earlier is better, where no date or time was asked for.
func axesOf(q flow.Query) (axes []axis) {
	for _, s := range q.Slots {
		a := axis{slot: s.Key().Slot, kind: s.Info().Kind}
		matters := a.kind == ontology.KindDate || a.kind == ontology.KindTime
		if want, asked := q.Constraints[a.slot]; asked && a.kind.Ordered() {
			a.goal, matters = place(a.kind, want)
		}
		if q.Near != nil && matters {
			a.goal, matters = place(a.kind, q.Near.Values[a.slot])
		}
		if matters {
			axes = append(axes, a)
		}
	}
	return axes
}

func distance(q flow.Query, axes []axis, row ontology.Row) (d float64) {
	const year = 365 * 24 * 60
	// An item that sounds like the one turned down is a last resort.
	differs := func(s ontology.Slot) bool { return row.Values[s.Key().Slot] != q.Near.Values[s.Key().Slot] }
	if q.Near != nil && !slices.ContainsFunc(q.Slots, differs) {
		d = year
	}
	for _, a := range axes {
		if at, known := place(a.kind, row.Values[a.slot]); known {
			d += math.Abs(at - a.goal)
		}
	}
	return d
}

// place puts a value, or the first bound of a range, on a line. Times and dates count minutes.
func place(kind ontology.Kind, v ontology.Value) (float64, bool) {
	item, single := v.One()
	if !single && v.IsRange() {
		item = v.Items()[0]
	}
	item, _, _ = strings.Cut(strings.TrimLeft(item, "<>="), " ")
	switch kind {
	case ontology.KindDate:
		day, err := time.Parse(time.DateOnly, item)
		return float64(day.Unix() / 60), err == nil
	case ontology.KindTime:
		clock, err := time.Parse("15:04", item)
		return float64(60*clock.Hour() + clock.Minute()), err == nil
	default:
		number, err := strconv.ParseFloat(item, 64)
		return number, err == nil
	}
}
