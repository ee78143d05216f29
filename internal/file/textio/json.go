package textio

import (
	"bytes"
	"encoding"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/dialogkit/dialogkit/internal/text/suggest"
)

// DecodeJSON reads one JSON value into out and ignores unknown fields, as other
// people's formats need. An error names the line and the field.
func DecodeJSON[T any](rec Record, maxDepth int, out *T) error {
	if err := checkShape[T](rec, maxDepth); err != nil {
		return err
	}
	return explain(rec, json.Unmarshal(rec.Data, out))
}

// DecodeStrictJSON is DecodeJSON for our own formats, where an unknown field is a mistake.
func DecodeStrictJSON[T any](rec Record, maxDepth int, out *T) error {
	if err := checkShape[T](rec, maxDepth); err != nil {
		return err
	}
	return explain(rec, Strict(rec.Data, out))
}

// Strict is json.Unmarshal, but refuses an unknown field and offers the nearest known one.
func Strict[T any](data []byte, out *T) error {
	dec := json.NewDecoder(bytes.NewReader(data))
	dec.DisallowUnknownFields()
	if err := dec.Decode(out); err != nil {
		// encoding/json has no error type for this case.
		if quoted, ok := strings.CutPrefix(err.Error(), "json: unknown field "); ok {
			name, _ := strconv.Unquote(quoted)
			return suggest.Unknown("field", name, fieldNames(reflect.TypeFor[T](), map[reflect.Type]bool{}))
		}
		return err
	}
	if _, err := dec.Token(); !errors.Is(err, io.EOF) {
		return errors.New("more text follows the JSON value")
	}
	return nil
}

// fieldNames lists the JSON names found anywhere within t.
func fieldNames(t reflect.Type, seen map[reflect.Type]bool) []string {
	if seen[t] {
		return nil
	}
	seen[t] = true
	var names []string
	switch t.Kind() {
	case reflect.Pointer, reflect.Slice, reflect.Map:
		names = fieldNames(t.Elem(), seen)
	case reflect.Struct:
		for field := range t.Fields() {
			name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
			if name == "" && field.IsExported() && !field.Anonymous {
				name = field.Name
			}
			if name != "" && name != "-" {
				names = append(names, name)
			}
			if name != "" || field.Anonymous {
				names = append(names, fieldNames(field.Type, seen)...)
			}
		}
	}
	return names
}

// explain is Reword with the line.
func explain(rec Record, err error) error {
	if err == nil {
		return nil
	}
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		at := min(max(0, int(syntax.Offset)-1), len(rec.Data))
		line := LineAt(rec.Data, at, rec.Line)
		// encoding/json would show only the first byte of such a character.
		if r, size := utf8.DecodeRune(rec.Data[at:]); size > 1 {
			return fmt.Errorf("line %d: invalid JSON: %U (%s) cannot stand here", line, r, describe(r))
		}
		return fmt.Errorf("line %d: invalid JSON: %w", line, err)
	}
	line := rec.Line
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		line = LineAt(rec.Data, int(mismatch.Offset), rec.Line)
	}
	return fmt.Errorf("line %d: %w", line, Reword(err))
}

func describe(r rune) string {
	if r == '\uFEFF' {
		return "a byte order mark, as joining two files leaves"
	}
	return strconv.QuoteRune(r)
}

// Reword puts an error of encoding/json in the file's terms instead of Go's.
func Reword(err error) error {
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		field := ""
		if mismatch.Field != "" {
			field = fmt.Sprintf("field %q: ", withoutEmbedded(mismatch.Field))
		}
		return fmt.Errorf("%sexpected %s, found a JSON %s", field, jsonKind(mismatch.Type), mismatch.Value)
	}
	if fault, ok := errors.AsType[*time.ParseError](err); ok {
		return fmt.Errorf("expected a time with its zone, such as 2027-03-14T15:30:00+01:00; found %.40q", fault.Value)
	}
	if errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF) {
		return errors.New("invalid JSON: the text is cut short")
	}
	return err
}

// withoutEmbedded drops the names of embedded Go types from a path, since the file has no such fields.
func withoutEmbedded(path string) string {
	names := strings.Split(path, ".")
	last := names[len(names)-1]
	return strings.Join(append(slices.DeleteFunc(names[:len(names)-1], func(name string) bool { return name != strings.ToLower(name) }), last), ".")
}

func jsonKind(t reflect.Type) string {
	if reflect.PointerTo(t).Implements(reflect.TypeFor[encoding.TextUnmarshaler]()) {
		return "a string"
	}
	switch t.Kind() {
	case reflect.String:
		return "a string"
	case reflect.Bool:
		return "true or false"
	case reflect.Slice, reflect.Array:
		return "a list"
	case reflect.Struct, reflect.Map:
		return "an object"
	case reflect.Float32, reflect.Float64:
		return "a number"
	case reflect.Pointer:
		return jsonKind(t.Elem())
	default:
		return "a whole number"
	}
}

// An ID is a name that files write as a string or as a number.
type ID string

// UnmarshalJSON accepts a string or a number.
func (id *ID) UnmarshalJSON(data []byte) error {
	var text string
	if json.Unmarshal(data, &text) == nil {
		*id = ID(text)
		return nil
	}
	var number json.Number
	if json.Unmarshal(data, &number) != nil {
		return fmt.Errorf("expected an id, as a string or a number; found %.40s", data)
	}
	*id = ID(number)
	return nil
}

// MarshalJSON writes a number where that reads back as the same id.
func (id ID) MarshalJSON() ([]byte, error) {
	if n, err := strconv.ParseInt(string(id), 10, 32); err == nil && strconv.FormatInt(n, 10) == string(id) {
		return []byte(id), nil
	}
	return Marshal(string(id))
}

// Marshal is json.Marshal that leaves <, > and & readable.
func Marshal[T any](v T) ([]byte, error) {
	var out bytes.Buffer
	enc := json.NewEncoder(&out)
	enc.SetEscapeHTML(false)
	if err := enc.Encode(v); err != nil {
		return nil, err
	}
	return bytes.TrimSuffix(out.Bytes(), []byte{'\n'}), nil
}
