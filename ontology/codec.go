package ontology

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"golang.org/x/exp/constraints"

	"github.com/dialogkit/dialogkit/internal/text/canon"
)

// A Codec converts between a Go type and a slot's item. Parse must undo Format.
type Codec[T any] struct {
	Format func(T) string
	Parse  func(item string) (T, error)

	fits func(Kind) bool // nil for a user's codec, which may read any kind
}

// StringCodec keeps an item as it is. It fits a slot of any kind.
func StringCodec[T ~string]() Codec[T] {
	return Codec[T]{
		Format: func(v T) string { return string(v) },
		Parse:  func(item string) (T, error) { return T(item), nil },
	}
}

// NumberCodec reads and writes decimals. Parse refuses a number that T cannot hold.
func NumberCodec[T constraints.Integer | constraints.Float]() Codec[T] {
	return Codec[T]{
		Format: formatNumber[T],
		Parse:  parseNumber[T],
		fits:   func(k Kind) bool { return k == KindInteger || k == KindNumber && isFloat[T]() },
	}
}

func isFloat[T constraints.Integer | constraints.Float]() bool { return T(1)/2 != 0 }

func formatNumber[T constraints.Integer | constraints.Float](v T) string {
	switch {
	case v == 0: // -0 too
		return "0"
	case isFloat[T]():
		bits, precise := 64, 0.1
		if float64(T(precise)) != precise {
			bits = 32
		}
		return strconv.FormatFloat(float64(v), 'f', -1, bits)
	case v < 0:
		return strconv.FormatInt(int64(v), 10)
	default:
		return strconv.FormatUint(uint64(v), 10)
	}
}

func parseNumber[T constraints.Integer | constraints.Float](item string) (T, error) {
	text, err := canon.Number(item)
	if err != nil {
		return 0, err
	}
	var v T
	switch {
	case isFloat[T]():
		f, _ := strconv.ParseFloat(text, 64) // infinite if too large
		if v = T(f); !math.IsInf(float64(v), 0) {
			return v, nil
		}
	case strings.HasPrefix(text, "-"):
		i, _ := strconv.ParseInt(text, 10, 64) // any failure shows in the comparison below
		v = T(i)
	default:
		u, _ := strconv.ParseUint(text, 10, 64)
		v = T(u)
	}
	if formatNumber(v) != text {
		return 0, fmt.Errorf("%.40s does not fit the type %T", text, v)
	}
	return v, nil
}

// BoolCodec reads and writes true and false.
func BoolCodec() Codec[bool] {
	return Codec[bool]{
		Format: strconv.FormatBool,
		Parse: func(item string) (bool, error) {
			text, err := canon.Bool(item)
			return text == "true", err
		},
		fits: func(k Kind) bool { return k == KindBool },
	}
}

// DayCodec reads and writes dates.
func DayCodec() Codec[Day] { return calendarCodec(KindDate, time.DateOnly, DayOf) }

// ClockCodec reads and writes times of day.
func ClockCodec() Codec[Clock] {
	return calendarCodec(KindTime, "15:04", func(t time.Time) Clock { return Clock{t.Hour(), t.Minute()} })
}

func calendarCodec[T fmt.Stringer](kind Kind, layout string, from func(time.Time) T) Codec[T] {
	return Codec[T]{
		Format: T.String,
		Parse: func(item string) (T, error) {
			text, spellErr := kind.spell(item)
			t, err := time.Parse(layout, text)
			return from(t), cmp.Or(spellErr, err)
		},
		fits: func(k Kind) bool { return k == kind },
	}
}
