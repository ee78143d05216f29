package ontology

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/dialogkit/dialogkit/internal/file/textio"
)

// A Value is what a slot holds. The zero Value is unset: nothing was said. Any other is
// don't-care, or a list of items, all of which hold; that list may be empty.
// Values are comparable with == and can be map keys.
//
// In JSON these are null, "dontcare" and a list of strings.
type Value struct {
	form form
	text string // the item, or several, each behind its length and a colon
}

type form uint8

const (
	unset form = iota
	dontCare
	single
	packed
)

const dontCareText = "dontcare"

// Of returns the value with the given items, in that order.
func Of(items ...string) Value {
	if len(items) == 1 {
		return Value{single, items[0]}
	}
	var text []byte
	for _, item := range items {
		text = append(append(strconv.AppendInt(text, int64(len(item)), 10), ':'), item...)
	}
	return Value{packed, string(text)}
}

// DontCare returns the value of a slot about which the user said that anything will do.
func DontCare() Value { return Value{form: dontCare} }

// IsUnset reports whether v is the zero Value.
func (v Value) IsUnset() bool { return v.form == unset }

// IsDontCare reports whether v is [DontCare].
func (v Value) IsDontCare() bool { return v.form == dontCare }

// One returns the item of a value that has exactly one.
func (v Value) One() (item string, ok bool) {
	if v.form != single {
		return "", false
	}
	return v.text, true
}

// Items returns a new slice of the items. Unset and don't-care have none.
func (v Value) Items() []string {
	if v.form == single {
		return []string{v.text}
	}
	var items []string
	for rest := v.text; rest != ""; {
		digits, after, _ := strings.Cut(rest, ":")
		size, _ := strconv.Atoi(digits) // Of wrote it
		items, rest = append(items, after[:size]), after[size:]
	}
	return items
}

// Equal reports whether v and w are the same, with their items in the same order.
func (v Value) Equal(w Value) bool { return v == w }

// Sorted returns v with its items in order and without repeats, for comparing values as sets.
func (v Value) Sorted() Value {
	if v.form != packed {
		return v
	}
	items := v.Items()
	slices.Sort(items)
	return Of(slices.Compact(items)...)
}

// String is for people to read. It does not tell every two values apart.
func (v Value) String() string {
	if item, ok := v.One(); ok {
		return item
	}
	switch {
	case v.form == unset:
		return "(unset)"
	case v.form == dontCare:
		return "(don't care)"
	case v == Of():
		return "(empty)"
	}
	return strings.Join(v.Items(), ", ")
}

// isPlain reports whether JSON has a text as it is. Most values are one such item, and a session has dozens.
func isPlain(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return r < ' ' || r > '~' || r == '"' || r == '\\' })
}

// MarshalJSON implements [json.Marshaler].
func (v Value) MarshalJSON() ([]byte, error) {
	if v.form == single && isPlain(v.text) {
		return []byte(`["` + v.text + `"]`), nil
	}
	switch v.form {
	case unset:
		return []byte("null"), nil
	case dontCare:
		return textio.Marshal(dontCareText)
	default:
		return textio.Marshal(append([]string{}, v.Items()...))
	}
}

// UnmarshalJSON implements [json.Unmarshaler]. It refuses any bare string but "dontcare",
// since a misspelt one would otherwise pass for an item.
func (v *Value) UnmarshalJSON(data []byte) error {
	item, opens := strings.CutPrefix(string(data), `["`)
	if item, closes := strings.CutSuffix(item, `"]`); opens && closes && isPlain(item) {
		*v = Of(item)
		return nil
	}
	var pointers []*string
	var text string
	switch {
	case string(data) == "null":
		*v = Value{}
	case json.Unmarshal(data, &pointers) == nil && !slices.Contains(pointers, nil):
		items := make([]string, len(pointers))
		for i, item := range pointers {
			items[i] = *item
		}
		*v = Of(items...)
	case json.Unmarshal(data, &text) == nil && text == dontCareText:
		*v = DontCare()
	default:
		return fmt.Errorf(`expected a value: a list of strings such as ["thai"], %q or null; found %.60s`, dontCareText, data)
	}
	return nil
}
