package ontology

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// A Range is a stretch of an ordered slot's values, such as "after 3 pm". As a [Value] it is
// one item for each bound, behind >, >=, < or <=: [">15:00", "<=17:00"].
type Range[T any] struct{ Min, Max Bound[T] }

// A Bound is one end of a Range. The zero Bound leaves that end open.
type Bound[T any] struct {
	Value     T
	Set       bool
	Exclusive bool // Value itself is outside the range
}

// AtLeast returns the range from v up.
func AtLeast[T any](v T) Range[T] { return Range[T]{Min: Bound[T]{v, true, false}} }

// AtMost returns the range up to and including v.
func AtMost[T any](v T) Range[T] { return Range[T]{Max: Bound[T]{v, true, false}} }

// Above returns the range of all that comes after v.
func Above[T any](v T) Range[T] { return Range[T]{Min: Bound[T]{v, true, true}} }

// Below returns the range of all that comes before v.
func Below[T any](v T) Range[T] { return Range[T]{Max: Bound[T]{v, true, true}} }

// Between returns the range from low to high, both included.
func Between[T any](low, high T) Range[T] { return Range[T]{AtLeast(low).Min, AtMost(high).Max} }

// Contains reports whether v is in r, in the order of compare: [cmp.Compare], [Day.Compare]
// or [Clock.Compare].
func (r Range[T]) Contains(v T, compare func(a, b T) int) bool {
	inside := func(b Bound[T], side int) bool {
		if !b.Set {
			return true
		}
		order := side * compare(v, b.Value)
		return order > 0 || order == 0 && !b.Exclusive
	}
	return inside(r.Min, 1) && inside(r.Max, -1)
}

// Ranges returns a handle that reads and writes the values of an ordered slot as ranges.
// A single value is the range from itself to itself, and a range without bounds is don't-care.
func Ranges[T any](s Typed[T]) Typed[Range[T]] {
	if s.binding == nil {
		return Typed[Range[T]]{}
	}
	return Typed[Range[T]]{&binding[Range[T]]{
		slot: s.slot,
		encode: func(r Range[T]) Value {
			text, _ := mapRange(r, func(v T) (string, error) { // never fails
				item, _ := s.Encode(v).One()
				return item, nil
			})
			return rangeValue(text)
		},
		decode: func(v Value) (Range[T], error) {
			if !s.Info().Kind.Ordered() {
				return Range[T]{}, fmt.Errorf("the kind %q has no order, and so no ranges", s.Info().Kind)
			}
			text, err := parseRange(v)
			if err != nil {
				return Range[T]{}, err
			}
			return mapRange(text, func(item string) (T, error) { return s.decode(Of(item)) })
		},
	}}
}

// IsRange reports whether v is written as a range. It is one only in an ordered slot.
func (v Value) IsRange() bool {
	isBound := func(item string) bool { return strings.HasPrefix(item, "<") || strings.HasPrefix(item, ">") }
	if item, ok := v.One(); ok {
		return isBound(item)
	}
	return slices.ContainsFunc(v.Items(), isBound)
}

func mapRange[T, U any](r Range[T], convert func(T) (U, error)) (Range[U], error) {
	one := func(b Bound[T]) (Bound[U], error) {
		if !b.Set {
			return Bound[U]{}, nil
		}
		v, err := convert(b.Value)
		return Bound[U]{v, true, b.Exclusive}, err
	}
	low, lowErr := one(r.Min)
	high, highErr := one(r.Max)
	return Range[U]{low, high}, errors.Join(lowErr, highErr)
}

func rangeValue(r Range[string]) Value {
	if r.Min == r.Max && r.Min.Set && !r.Min.Exclusive {
		return Of(r.Min.Value)
	}
	var items []string
	for i, b := range []Bound[string]{r.Min, r.Max} {
		sign := "><"[i : i+1]
		if !b.Exclusive {
			sign += "="
		}
		if b.Set {
			items = append(items, sign+b.Value)
		}
	}
	if items == nil {
		return DontCare()
	}
	return Of(items...)
}

func parseRange(v Value) (Range[string], error) {
	if item, ok := v.One(); ok && !v.IsRange() {
		return Between(item, item), nil
	}
	var r Range[string]
	for _, item := range v.Items() {
		var end *Bound[string]
		switch {
		case strings.HasPrefix(item, ">") && !r.Min.Set && !r.Max.Set:
			end = &r.Min
		case strings.HasPrefix(item, "<") && !r.Max.Set:
			end = &r.Max
		default:
			return r, fmt.Errorf("a range is a lower bound, an upper bound or both in that order; found %s", v)
		}
		text, inclusive := strings.CutPrefix(item[1:], "=")
		*end = Bound[string]{text, true, !inclusive}
	}
	return r, nil
}

// checkRange lets a bound lie outside the slot's own, as long as some value is left.
func checkRange(info SlotInfo, v Value) error {
	r, err := parseRange(v)
	if err != nil {
		return err
	}
	if _, err := mapRange(r, func(item string) (string, error) { return item, checkForm(info.Kind, item) }); err != nil {
		return err
	}
	crossed := func(low, high Bound[string]) bool {
		if !low.Set || !high.Set {
			return false
		}
		order := info.Kind.compare(low.Value, high.Value)
		return order > 0 || order == 0 && (low.Exclusive || high.Exclusive)
	}
	lowest, highest := Bound[string]{info.Min, info.Min != "", false}, Bound[string]{info.Max, info.Max != "", false}
	if crossed(r.Min, r.Max) || crossed(r.Min, highest) || crossed(lowest, r.Max) {
		return fmt.Errorf("the range %s leaves no value", v)
	}
	return nil
}
