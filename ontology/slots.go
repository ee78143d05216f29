package ontology

import (
	"fmt"
	"math"

	"golang.org/x/exp/constraints"
)

// Enum adds a slot that holds one of values.
func Enum[T ~string](b *Builder, name string, values ...T) Typed[T] {
	c := StringCodec[T]()
	return typed(b.declare(name, SlotInfo{Kind: KindEnum}, mapped(values, c.Format)), c)
}

// Set adds a slot that holds any number of values.
func Set[T ~string](b *Builder, name string, values ...T) Typed[[]T] {
	return Multi(b, Enum(b, name, values...))
}

// Multi makes a slot of b multi-valued. Use the handle that it returns in place of s.
func Multi[T any](b *Builder, s Typed[T]) Typed[[]T] {
	b.edit(s, func(info *SlotInfo) { info.Multi = true })
	return listOf(s)
}

// Number adds a slot for numbers from low to high, both included. An infinite bound is none.
func Number[T constraints.Integer | constraints.Float](b *Builder, name string, low, high T) Typed[T] {
	c, info := NumberCodec[T](), SlotInfo{Kind: KindInteger}
	if isFloat[T]() {
		info.Kind = KindNumber
	}
	if !math.IsInf(float64(low), -1) {
		info.Min = c.Format(low)
	}
	if !math.IsInf(float64(high), 1) {
		info.Max = c.Format(high)
	}
	return typed(b.declare(name, info, nil), c)
}

// Bool adds a yes-or-no slot.
func Bool(b *Builder, name string) Typed[bool] {
	return typed(b.declare(name, SlotInfo{Kind: KindBool}, nil), BoolCodec())
}

// Text adds a slot for any text. The examples show trackers what its values look like.
func Text(b *Builder, name string, examples ...string) Typed[string] {
	return typed(b.declare(name, SlotInfo{Kind: KindText, Examples: examples}, nil), StringCodec[string]())
}

// Pattern adds a slot for text that wholly matches a regular expression, such as an order number.
func Pattern(b *Builder, name, pattern string, examples ...string) Typed[string] {
	return typed(b.declare(name, SlotInfo{Kind: KindPattern, Pattern: pattern, Examples: examples}, nil), StringCodec[string]())
}

// Date adds a slot for a calendar date.
func Date(b *Builder, name string) Typed[Day] {
	return typed(b.declare(name, SlotInfo{Kind: KindDate}, nil), DayCodec())
}

// TimeOfDay adds a slot for a time of day.
func TimeOfDay(b *Builder, name string) Typed[Clock] {
	return typed(b.declare(name, SlotInfo{Kind: KindTime}, nil), ClockCodec())
}

// Custom adds an open slot for a type of your own. It accepts what c can parse and writes back unchanged.
func Custom[T any](b *Builder, name string, c Codec[T], examples ...T) Typed[T] {
	s := b.declare(name, SlotInfo{}, nil)
	if c.Format == nil || c.Parse == nil {
		b.fail(s.key, errHalfCodec)
		return Typed[T]{}
	}
	s.info.Examples = mapped(examples, c.Format)
	s.custom = func(item string) error {
		v, err := c.Parse(item)
		if err == nil && c.Format(v) != item {
			return fmt.Errorf("write %q as %q", item, c.Format(v))
		}
		return err
	}
	return typed(s, c)
}
