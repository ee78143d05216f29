// Package chat is a conversation as the agent keeps it, and as DeepPavlov's services see it in JSON.
//
// Services read one [Dialog] at the same time, and stores share its parts between turns. So nothing
// that a dialog holds is changed in place: copy it, or use [Object.With].
package chat

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/dialogkit/dialogkit/internal/file/textio"
)

// An Object is a JSON object whose values stay encoded, so that whatever a service sent survives.
// Nil is the empty object.
type Object map[string]json.RawMessage

// Get decodes a value. It is the zero T if the key is absent.
func Get[T any](o Object, key string) (v T, err error) {
	if data, ok := o[key]; ok {
		if err = json.Unmarshal(data, &v); err != nil {
			err = fmt.Errorf("%s: %w", key, textio.Reword(err))
		}
	}
	return v, err
}

// Set returns a copy of o in which the key has the value v.
func Set[T any](o Object, key string, v T) (Object, error) {
	data, err := textio.Marshal(v)
	if err != nil {
		return o, fmt.Errorf("%s: %w", key, err)
	}
	return o.With(key, data), nil
}

// With is [Set] for a value that is JSON already.
func (o Object) With(key string, value json.RawMessage) Object {
	changed := make(Object, len(o)+1)
	maps.Copy(changed, o)
	changed[key] = value
	return changed
}

// MarshalJSON implements [json.Marshaler].
func (o Object) MarshalJSON() ([]byte, error) { return o.appendTo(nil), nil }

func (o Object) appendTo(out []byte) []byte { return append(o.appendMembers(append(out, '{')), '}') }

// appendMembers continues an object that is open.
func (o Object) appendMembers(out []byte) []byte {
	keys := make([]string, 0, 8)
	for key := range o {
		keys = append(keys, key)
	}
	slices.Sort(keys)
	for _, key := range keys {
		if out = appendKey(out, key); len(o[key]) == 0 {
			out = append(out, "null"...)
		}
		out = append(out, o[key]...)
	}
	return out
}

func (o Object) check() error {
	for key, value := range o {
		if len(value) > 0 && !json.Valid(value) {
			return fmt.Errorf("%s: %.40q is not JSON", key, value)
		}
	}
	return nil
}

func appendKey(out []byte, key string) []byte {
	if out[len(out)-1] != '{' {
		out = append(out, ',')
	}
	return append(textio.AppendString(out, key), ':')
}

func appendText(out []byte, key, text string) []byte {
	return textio.AppendString(appendKey(out, key), text)
}

func appendObject(out []byte, key string, o Object) []byte { return o.appendTo(appendKey(out, key)) }

func appendNumber(out []byte, key string, x float64) []byte {
	return strconv.AppendFloat(appendKey(out, key), x, 'g', -1, 64)
}
