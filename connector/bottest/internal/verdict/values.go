package verdict

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
)

// An Order says how a slot's items compare.
type Order uint8

// The orders.
const (
	Unordered  Order = iota
	ByNumber         // as numbers and amounts do
	BySpelling       // as stored dates and times do
)

func (w Wish) allows(have []string) bool {
	return slices.ContainsFunc(w.Allowed, func(want []string) bool { return w.meets(have, want) })
}

// meets reports whether a value is the wanted one, or lies in the wanted range. A row may have more items than were asked for.
func (w Wish) meets(have, want []string) bool {
	switch {
	case sameItems(have, want):
		return true
	case len(have) == 0 || len(want) == 0:
		return false
	case w.Order != Unordered && len(have) == 1 && !isBound(have[0]):
		return !slices.ContainsFunc(want, func(bound string) bool { return !w.Order.Within(have[0], bound) })
	}
	return w.OfRow && !slices.ContainsFunc(want, func(item string) bool { return !slices.Contains(have, item) })
}

func sameItems(a, b []string) bool {
	return slices.Equal(slices.Sorted(slices.Values(a)), slices.Sorted(slices.Values(b)))
}

func isBound(item string) bool { return strings.HasPrefix(item, "<") || strings.HasPrefix(item, ">") }

// Within reports whether an item meets a bound such as ">=3". A bound with no sign is met by that item alone.
func (o Order) Within(item, bound string) bool {
	limit := strings.TrimLeft(bound, "<>=")
	sign := cmp.Or(strings.TrimSuffix(bound, limit), "=")
	order := strings.Compare(item, limit)
	if o == ByNumber {
		have, haveUnit, haveErr := number(item)
		want, wantUnit, wantErr := number(limit)
		if haveErr != nil || wantErr != nil || math.IsNaN(have) || haveUnit != wantUnit {
			return false
		}
		order = cmp.Compare(have, want)
	}
	return strings.Contains(sign, []string{"<", "=", ">"}[order+1])
}

// number reads "3" or "50.00 USD".
func number(item string) (n float64, currency string, err error) {
	digits, currency, _ := strings.Cut(item, " ")
	n, err = strconv.ParseFloat(digits, 64)
	return n, currency, err
}

// summary writes lines so that their order does not matter, nor whether two of a kind are one line or two.
func summary(lines []Values, counter string) (all []string) {
	counts := map[string]int{}
	for _, line := range lines {
		var parts []string
		count := 1
		for _, slot := range slices.Sorted(maps.Keys(line)) {
			items := strings.Join(slices.Sorted(slices.Values(line[slot])), "+")
			if n, err := strconv.Atoi(items); slot == counter && err == nil {
				count = n
			} else {
				parts = append(parts, slot+" "+items)
			}
		}
		counts[strings.Join(parts, ", ")] += count
	}
	for _, kind := range slices.Sorted(maps.Keys(counts)) {
		all = append(all, fmt.Sprintf("%d × (%s)", counts[kind], kind))
	}
	return all
}

func list(items []string) string { return cmp.Or(strings.Join(items, ", "), "none") }
