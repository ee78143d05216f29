package ontology

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"time"

	"github.com/dialogkit/dialogkit/internal/text/canon"
	"github.com/dialogkit/dialogkit/internal/text/draw"
)

const (
	maxRows = 10_000_000
	// An open constraint slot has this many values in a drawn table, so that searches find several rows.
	drawnValues = 12
	drawTries   = 200
)

// DrawValue makes up a value that s accepts: one of its values or examples, text that matches
// its pattern, or a number, time or date within its bounds. A date without bounds lies in the four
// weeks from today. A multi-valued slot gets one or two items.
func DrawValue(s Slot, r *rand.Rand, today Day) (Value, error) {
	info := s.Info()
	for range drawTries {
		v := Of(drawItem(s, &info, r, today))
		if info.Multi && r.IntN(2) == 0 {
			v = Of(append(v.Items(), drawItem(s, &info, r, today))...).Sorted()
		}
		if s.Check(v) == nil {
			return v, nil
		}
	}
	return Value{}, fmt.Errorf("slot %s: no value that it accepts could be made up; give it examples", s.Key())
}

func drawItem(s Slot, info *SlotInfo, r *rand.Rand, today Day) string {
	switch {
	case len(s.Values()) > 0:
		return draw.Pick(r, s.Values())
	case len(info.Examples) > 0 && (info.Kind == KindText || info.Kind == KindCustom || r.IntN(4) == 0):
		return draw.Pick(r, info.Examples)
	case info.Kind == KindPattern:
		return draw.Matching(r, info.Pattern)
	case info.Kind == KindMoney:
		bounds := SlotInfo{Kind: KindInteger, Min: amountOf(info.Min), Max: amountOf(info.Max)}
		return info.withCurrency(drawNumber(&bounds, r))
	case info.Kind == KindPeriod:
		days := []string{drawDate(info, r, today), drawDate(info, r, today)}
		return slices.Min(days) + "/" + slices.Max(days)
	case info.Kind == KindDate:
		return drawDate(info, r, today)
	case info.Kind == KindTime:
		return drawTime(info, r)
	case info.Kind.Ordered():
		return drawNumber(info, r)
	}
	return draw.Name(r)
}

// drawDate stays as near to today as the bounds allow.
func drawDate(info *SlotInfo, r *rand.Rand, today Day) string {
	const span = 27
	if info.Tense == Past {
		today = today.AddDays(-span)
	}
	first, _ := time.Parse(time.DateOnly, max(info.Min, today.String())) // bounds have been checked
	last := first.AddDate(0, 0, span)
	if limit, err := time.Parse(time.DateOnly, info.Max); err == nil && limit.Before(last) {
		if last = limit; limit.Before(first) {
			first, _ = time.Parse(time.DateOnly, max(info.Min, limit.AddDate(0, 0, -span).Format(time.DateOnly)))
		}
	}
	return first.AddDate(0, 0, r.IntN(max(int(last.Sub(first).Hours()/24), 0)+1)).Format(time.DateOnly)
}

// drawTime prefers the daytime and round minutes, as people do.
func drawTime(info *SlotInfo, r *rand.Rand) string {
	minutes := func(clock string) int {
		t, _ := time.Parse("15:04", clock) // bounds have been checked
		return 60*t.Hour() + t.Minute()
	}
	first := minutes(cmp.Or(info.Min, min("07:00", cmp.Or(info.Max, "07:00"))))
	last := max(minutes(cmp.Or(info.Max, "22:00")), first)
	at := first + r.IntN(last-first+1)
	at = max(at-at%draw.Pick(r, []int{60, 30, 15}), first)
	return canon.FormatClock(at/60, at%60)
}

func drawNumber(info *SlotInfo, r *rand.Rand) string {
	low, noLow := strconv.ParseFloat(info.Min, 64)
	high, noHigh := strconv.ParseFloat(info.Max, 64)
	if noLow != nil {
		low = min(1, high-1)
	}
	if noLow != nil && noHigh != nil {
		low = 1
	}
	if noHigh != nil {
		high = low + 99
	}
	decimals, share := 0, r.Float64()
	if info.Kind == KindNumber {
		decimals = int(min(max(2-math.Floor(math.Log10(high-low)), 0), 20))
	} else {
		low, high = low-0.5, high+0.5
	}
	// The conversions keep a processor from fusing the product with the sum.
	item, _ := canon.Number(strconv.FormatFloat(float64(low*(1-share))+float64(high*share), 'f', decimals, 64)) // the slot's Check decides
	return item
}

// DrawTable makes up a database as SimDial does: each slot's cells follow a distribution of its
// own, drawn from a flat Dirichlet. The rows depend only on the domain and the seed, and their
// ids count from 0. Dates are spread evenly over the four weeks from 1 March 2027.
func DrawTable(d Domain, seed uint64) (*Table, error) {
	return DrawTableFrom(d, seed, DayOf(draw.Epoch()))
}

// DrawTableFrom is [DrawTable] with the dates in the four weeks from another day.
func DrawTableFrom(d Domain, seed uint64, today Day) (*Table, error) {
	if err := (Domains{d}).Check(); err != nil {
		return nil, err
	}
	rows := make([]Row, cmp.Or(d.Info().Rows, 100))
	for i := range rows {
		rows[i] = Row{strconv.Itoa(i), map[string]Value{}}
	}
	for _, s := range d.Slots() {
		if !isStored(s) {
			continue
		}
		next, err := column(s, rand.New(rand.NewPCG(seed, draw.Seed(0, s.Key().String()))), today)
		for i := 0; i < len(rows) && err == nil; i++ {
			var v Value
			for try := 0; err == nil && (try == 0 || try < drawTries && Clashes(d, rows[i].Values, slotName(s), v)); try++ {
				v, err = next(try > drawTries/2)
			}
			rows[i].Values[slotName(s)] = v
		}
		if err != nil {
			return nil, err
		}
	}
	return NewTable(d, rows)
}

// column returns a source of a slot's cells, which can be asked to ignore their distribution.
func column(s Slot, r *rand.Rand, today Day) (func(evenly bool) (Value, error), error) {
	fresh := func(bool) (Value, error) { return DrawValue(s, r, today) }
	pool := mapped(s.Values(), func(item string) Value { return Of(item) })
	if s.Info().Multi || len(pool) == 0 && (!s.Info().Role.Has(Constraint) || s.Info().Kind == KindDate) {
		return fresh, nil
	}
	for len(s.Values()) == 0 && len(pool) < drawnValues {
		v, err := fresh(true)
		if err != nil {
			return nil, err
		}
		pool = append(pool, v)
	}
	cumulative, total := make([]float64, len(pool)), 0.0
	for i := range pool {
		total += r.ExpFloat64()
		cumulative[i] = total
	}
	return func(evenly bool) (Value, error) {
		if evenly {
			return draw.Pick(r, pool), nil
		}
		at, _ := slices.BinarySearch(cumulative, r.Float64()*total)
		return pool[at], nil
	}, nil
}

// Clashes reports whether giving a slot the value v would break a DiffersFrom with values, which are by slot name.
func Clashes(d Domain, values map[string]Value, slot string, v Value) bool {
	for _, s := range d.Slots() {
		switch own, other := slotName(s), s.Info().DiffersFrom; {
		case other == "" || v.IsUnset() || v.IsDontCare():
		case own == slot && values[other] == v, other == slot && values[own] == v:
			return true
		}
	}
	return false
}
