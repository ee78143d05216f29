package ontology

import (
	"errors"
	"fmt"
	"slices"
)

// Typed is a Slot whose values are of type T in Go. Get one from a [Builder] or from [Bind].
// A handle can be a map's key. The zero Typed belongs to no domain, and refuses every value.
type Typed[T any] struct {
	*binding[T] // a pointer, so that a handle is comparable and can be a map's key
}

type binding[T any] struct {
	slot   Slot
	encode func(T) Value
	decode func(Value) (T, error)
}

// Key implements [Slot].
func (s Typed[T]) Key() Key { return s.untyped().Key() }

// Values implements [Slot].
func (s Typed[T]) Values() []string { return s.untyped().Values() }

// Check implements [Slot].
func (s Typed[T]) Check(v Value) error { return s.untyped().Check(v) }

// Info implements [Slot].
func (s Typed[T]) Info() SlotInfo { return s.untyped().Info() }

var errUnbound = errors.New("the handle was neither declared nor bound")

func (s Typed[T]) untyped() Slot {
	if s.binding == nil {
		return &declared{custom: func(string) error { return errUnbound }}
	}
	return s.slot
}

// Encode returns v as a Value. It does not check bounds or membership: Check does.
func (s Typed[T]) Encode(v T) Value {
	if s.binding == nil {
		return Value{}
	}
	return s.encode(v)
}

// Decode checks v and returns it as a T. Unset and don't-care are errors.
func (s Typed[T]) Decode(v Value) (T, error) {
	var zero T
	switch {
	case s.binding == nil:
		return zero, errUnbound
	case v.IsUnset() || v.IsDontCare():
		return zero, fmt.Errorf("slot %s: expected a value, found %s", s.Key(), v)
	}
	if err := s.Check(v); err != nil {
		return zero, err
	}
	decoded, err := s.decode(v)
	if err != nil {
		return zero, fmt.Errorf("slot %s: %w", s.Key(), err)
	}
	return decoded, nil
}

func typed[T any](s Slot, c Codec[T]) Typed[T] {
	return Typed[T]{&binding[T]{
		slot:   s,
		encode: func(v T) Value { return Of(c.Format(v)) },
		decode: func(v Value) (T, error) {
			item, ok := v.One()
			if !ok {
				var zero T
				return zero, fmt.Errorf("expected one value, found %s", v)
			}
			return c.Parse(item)
		},
	}}
}

func listOf[T any](s Typed[T]) Typed[[]T] {
	if s.binding == nil {
		return Typed[[]T]{}
	}
	return Typed[[]T]{&binding[[]T]{
		slot: s.slot,
		encode: func(list []T) Value {
			var items []string
			for _, v := range list {
				if item, _ := s.encode(v).One(); !slices.Contains(items, item) {
					items = append(items, item)
				}
			}
			return Of(items...)
		},
		decode: func(v Value) ([]T, error) {
			list := []T{}
			for _, item := range v.Items() {
				decoded, err := s.decode(Of(item))
				if err != nil {
					return nil, err
				}
				list = append(list, decoded)
			}
			return list, nil
		},
	}}
}

// Bind returns a typed handle on a single-valued slot of d. It fails unless c can read
// the slot's kind, and every value, example and bound that the slot lists.
func Bind[T any](d Domain, name string, c Codec[T]) (Typed[T], error) {
	return bind(d, name, c, false)
}

// BindMulti is [Bind] for a multi-valued slot.
func BindMulti[T any](d Domain, name string, c Codec[T]) (Typed[[]T], error) {
	s, err := bind(d, name, c, true)
	return listOf(s), err
}

func bind[T any](d Domain, name string, c Codec[T], multi bool) (Typed[T], error) {
	s, err := Domains{d}.Slot(Key{d.Name(), name})
	if err != nil {
		return Typed[T]{}, err
	}
	if err := c.fit(s, multi); err != nil {
		return Typed[T]{}, fmt.Errorf("bind slot %s: %w", s.Key(), err)
	}
	return typed(s, c), nil
}

var errHalfCodec = errors.New("the codec needs both Format and Parse")

func (c Codec[T]) fit(s Slot, multi bool) error {
	info := s.Info()
	switch {
	case c.Format == nil || c.Parse == nil:
		return errHalfCodec
	case info.Multi && !multi:
		return errors.New("it is multi-valued; use BindMulti")
	case multi && !info.Multi:
		return errors.New("it is single-valued; use Bind")
	case c.fits != nil && !c.fits(info.Kind) && info.Kind != KindEnum && info.Kind != KindCustom:
		return fmt.Errorf("the type %T cannot hold the kind %q", *new(T), info.Kind)
	}
	for _, item := range slices.Concat(s.Values(), info.Examples, []string{info.Min, info.Max}) {
		if item == "" {
			continue
		}
		v, err := c.Parse(item)
		if err != nil {
			return err
		}
		if back := c.Format(v); back != item {
			return fmt.Errorf("the codec writes the value %q back as %q", item, back)
		}
	}
	return nil
}
