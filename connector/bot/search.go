package bot

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/guard"
	"github.com/dialogkit/dialogkit/ontology"
)

// An item is chosen among this many.
const mostRows = 1000

type search struct {
	db          ontology.Database
	form        *form
	constraints []dialog.Arg
	allows      func(ontology.Row) bool
	near        *ontology.Row // an item to stay close to, or nil
}

// best returns the row nearest to what was asked among those that meet all constraints but some, or nil.
func (s search) best(ctx context.Context, relaxed ...string) (*ontology.Row, error) {
	q := ontology.Query{Constraints: make(map[string]ontology.Value, len(s.constraints)), Limit: mostRows}
	for _, arg := range s.constraints {
		if !arg.Value.IsDontCare() && !slices.Contains(relaxed, arg.Key.Slot) {
			q.Constraints[arg.Key.Slot] = arg.Value
		}
	}
	rows, err := guard.Call(func() ([]ontology.Row, error) { return s.db.Lookup(ctx, q) })
	if err != nil {
		return nil, err
	}
	var best *ontology.Row
	least := math.Inf(1)
	for i := 0; i < len(rows) && least > 0; i++ {
		if d := s.distance(rows[i]); d < least && s.allows(rows[i]) {
			best, least = &rows[i], d
		}
	}
	return best, nil
}

// closest relaxes a time, a date, both, a number, or any other constraint, in that order.
func (s search) closest(ctx context.Context, firm []string) (*ontology.Row, error) {
	var clocks, days []string
	var rest [][]string
	for _, own := range slices.Backward(s.form.fields) {
		name, kind := own.key.Slot, own.Info().Kind
		switch {
		case slices.Contains(firm, name) || !slices.ContainsFunc(s.constraints, func(arg dialog.Arg) bool { return arg.Key == own.key && !arg.Value.IsDontCare() }):
		case kind == ontology.KindTime:
			clocks = append(clocks, name)
		case kind == ontology.KindDate:
			days = append(days, name)
		case kind.Ordered():
			rest = slices.Insert(rest, 0, []string{name})
		default:
			rest = append(rest, []string{name})
		}
	}
	for _, relaxed := range slices.Concat([][]string{clocks, days, slices.Concat(clocks, days)}, rest) {
		if len(relaxed) == 0 {
			continue
		}
		if row, err := s.best(ctx, relaxed...); row != nil || err != nil {
			return row, err
		}
	}
	return nil, nil
}

// distance is how far a row's times, dates and numbers are from those asked for. Where none was, earlier is nearer.
func (s search) distance(row ontology.Row) (d float64) {
	const year = 365 * 24 * 60
	// An item that sounds like the one turned down is a last resort.
	if s.near != nil && !slices.ContainsFunc(s.form.fields, func(own field) bool {
		return own.constraint && row.Values[own.key.Slot] != s.near.Values[own.key.Slot]
	}) {
		d = year
	}
	for _, own := range s.form.fields {
		kind := own.Info().Kind
		if !own.constraint || !kind.Ordered() {
			continue
		}
		have, known := place(kind, row.Values[own.key.Slot])
		want, wanted := 0.0, kind == ontology.KindDate || kind == ontology.KindTime
		if at := slices.IndexFunc(s.constraints, func(arg dialog.Arg) bool { return arg.Key == own.key && !arg.Value.IsDontCare() }); at >= 0 {
			want, wanted = place(kind, s.constraints[at].Value)
		}
		if s.near != nil && wanted {
			want, wanted = place(kind, s.near.Values[own.key.Slot])
		}
		if known && wanted {
			d += math.Abs(have - want)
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
	switch item = strings.TrimLeft(item, "<>="); kind {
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

// moment returns a row's date and time of day as text that sorts, as far as the form has them.
// For a nil row it returns the present in the same form.
func moment(f *form, row *ontology.Row, now time.Time) string {
	var day, clock string
	for _, own := range f.fields {
		item := ""
		if row != nil {
			item, _ = row.Values[own.key.Slot].One()
		}
		switch kind := own.Info().Kind; {
		case !own.constraint:
		case kind == ontology.KindDate && row == nil:
			day = now.Format(time.DateOnly)
		case kind == ontology.KindTime && row == nil:
			clock = now.Format("15:04")
		case kind == ontology.KindDate:
			day = cmp.Or(day, item)
		case kind == ontology.KindTime:
			clock = cmp.Or(clock, item)
		}
	}
	return day + clock
}

// isPast is false of a time of day alone, which may be tomorrow's.
func isPast(moment, now string) bool {
	return len(moment) >= len(time.DateOnly) && len(now) >= len(moment) && moment < now[:len(moment)]
}
