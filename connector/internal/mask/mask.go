// Package mask hides sensitive stretches of text.
package mask

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/dialogkit/dialogkit/connector/chat"
	"github.com/dialogkit/dialogkit/internal/file/textio"
)

const stars = "***"

// A Mask is some secrets, the longest first. The nil Mask hides nothing.
type Mask []string

// New returns the mask of some secrets.
func New(secrets []string) Mask {
	m := slices.DeleteFunc(slices.Clone(secrets), func(s string) bool { return strings.TrimSpace(s) == "" })
	slices.Sort(m)
	slices.SortStableFunc(m, func(a, b string) int { return len(b) - len(a) })
	return slices.Compact(m)
}

// OfMessage returns what the hypotheses of a message mark.
func OfMessage(m *chat.Message) Mask {
	var secrets []string
	for _, h := range m.Hypotheses {
		secrets = append(secrets, h.Sensitive...)
	}
	return New(secrets)
}

// OfDialog returns what any turn marks, since a value may have been said before it was understood.
func OfDialog(d *chat.Dialog) Mask {
	var secrets []string
	for _, e := range d.History {
		var m chat.Message
		if bytes.Contains(e.Message, []byte(`"sensitive"`)) && json.Unmarshal(e.Message, &m) == nil {
			secrets = append(secrets, OfMessage(&m)...)
		}
	}
	return New(secrets)
}

// Text hides each secret, in any letter case, unless it is part of a longer word or number.
func (m Mask) Text(text string) string {
	if len(m) == 0 {
		return text
	}
	var out strings.Builder
	for at := 0; at < len(text); {
		i := slices.IndexFunc(m, func(s string) bool {
			end := at + len(s)
			return end <= len(text) && strings.EqualFold(text[at:end], s) && !joins(text, at) && !joins(text, end)
		})
		if i >= 0 {
			out.WriteString(stars)
			at += len(m[i])
		} else {
			out.WriteByte(text[at])
			at++
		}
	}
	return out.String()
}

func joins(text string, at int) bool {
	before, _ := utf8.DecodeLastRuneInString(text[:at])
	after, _ := utf8.DecodeRuneInString(text[at:])
	return unicode.IsDigit(before) && unicode.IsDigit(after) || unicode.Is(unicode.Latin, before) && unicode.Is(unicode.Latin, after)
}

// Error hides the secrets in an error's message, and keeps its cause.
func (m Mask) Error(err error) error {
	if err == nil || m.Text(err.Error()) == err.Error() {
		return err
	}
	return maskedError{m.Text(err.Error()), err}
}

type maskedError struct {
	text  string
	cause error
}

func (e maskedError) Error() string { return e.text }
func (e maskedError) Unwrap() error { return e.cause }

// Masked is a value whose JSON has its strings masked. Keys, ids and times stay.
type Masked[T any] struct {
	Value T
	Mask  Mask
}

// MarshalJSON implements [json.Marshaler].
func (m Masked[T]) MarshalJSON() ([]byte, error) {
	data, err := textio.Marshal(m.Value)
	if err != nil || len(m.Mask) == 0 {
		return data, err
	}
	var out []byte
	key := ""
	for {
		start := bytes.IndexByte(data, '"')
		if start < 0 {
			return append(out, data...), nil
		}
		end := start + 1
		for ; data[end] != '"'; end++ {
			if data[end] == '\\' {
				end++
			}
		}
		var text string
		if err := json.Unmarshal(data[start:end+1], &text); err != nil {
			return nil, err
		}
		if end+1 < len(data) && data[end+1] == ':' {
			key = text
		} else if key != "id" && !strings.HasSuffix(key, "_id") && !slices.Contains([]string{"date_time", "date_start", "date_finish"}, key) {
			text = m.Mask.Text(text)
		}
		out, data = textio.AppendString(append(out, data[:start]...), text), data[end+1:]
	}
}
