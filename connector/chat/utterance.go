package chat

import (
	"cmp"
	"encoding/json"
	"fmt"
	"time"

	"github.com/dialogkit/dialogkit/internal/file/textio"
)

// A Message is what the human said, with what the services made of it.
type Message struct {
	ID          string       `json:"utt_id"`
	Text        string       `json:"text"`
	Human       Human        `json:"user"` // as of this turn
	Annotations Object       `json:"annotations"`
	Hypotheses  []Hypothesis `json:"hypotheses"`
	Time        time.Time    `json:"-"`
	Attributes  Object       `json:"attributes"` // from the request
	// OriginalText is what the human sent, if a service has reworded it and the request had a key.
	OriginalText *string `json:"orig_text,omitempty"`
}

// An Answer is what the bot said.
type Answer struct {
	ID           string    `json:"utt_id"`
	Text         string    `json:"text"`
	OriginalText string    `json:"orig_text"` // before any service reworded it
	Skill        string    `json:"active_skill"`
	Confidence   float64   `json:"confidence"`
	Annotations  Object    `json:"annotations"`
	Time         time.Time `json:"-"`
	Bot          Bot       `json:"user"` // as of this turn
	Attributes   Object    `json:"attributes"`
	// Pending names the services that were still to run when the answer was stored, and may or may not have.
	Pending []string `json:"pending,omitempty"`
}

// An Exchange is a finished turn: the JSON of its [Message] and of its [Answer]. History stays
// encoded, since most of it is only ever passed on.
type Exchange struct {
	Message, Answer json.RawMessage
}

// Decode returns both utterances. One is zero where a dialog from elsewhere did not alternate.
func (e Exchange) Decode() (m Message, a Answer, err error) {
	if e.Message != nil {
		err = json.Unmarshal(e.Message, &m)
	}
	if e.Answer != nil {
		err = cmp.Or(err, json.Unmarshal(e.Answer, &a))
	}
	return m, a, err
}

// MarshalJSON implements [json.Marshaler].
func (m Message) MarshalJSON() ([]byte, error) { return m.appendTo(make([]byte, 0, 1024)), nil }

func (m *Message) appendTo(out []byte) []byte {
	out = appendText(append(out, '{'), "utt_id", m.ID)
	out = appendText(out, "text", m.Text)
	if m.OriginalText != nil {
		out = appendText(out, "orig_text", *m.OriginalText)
	}
	out = m.Human.appendTo(appendKey(out, "user"))
	out = appendObject(out, "annotations", m.Annotations)
	out = append(appendKey(out, "hypotheses"), '[')
	for _, h := range m.Hypotheses {
		out = h.appendTo(appendItem(out))
	}
	out = appendTime(append(out, ']'), "date_time", m.Time)
	return append(appendObject(out, "attributes", m.Attributes), '}')
}

// UnmarshalJSON implements [json.Unmarshaler].
func (m *Message) UnmarshalJSON(data []byte) error {
	type plain Message
	return textio.Reword(json.Unmarshal(data, &struct {
		*plain
		Time *wireTime `json:"date_time"`
	}{(*plain)(m), (*wireTime)(&m.Time)}))
}

// MarshalJSON implements [json.Marshaler].
func (a Answer) MarshalJSON() ([]byte, error) { return a.appendTo(make([]byte, 0, 512)), nil }

func (a *Answer) appendTo(out []byte) []byte {
	out = appendText(append(out, '{'), "utt_id", a.ID)
	out = appendText(out, "text", a.Text)
	out = appendText(out, "orig_text", a.OriginalText)
	out = appendText(out, "active_skill", a.Skill)
	out = appendNumber(out, "confidence", a.Confidence)
	out = appendObject(out, "annotations", a.Annotations)
	out = appendTime(out, "date_time", a.Time)
	out = a.Bot.appendTo(appendKey(out, "user"))
	if len(a.Pending) > 0 {
		out = append(appendKey(out, "pending"), '[')
		for _, name := range a.Pending {
			out = textio.AppendString(appendItem(out), name)
		}
		out = append(out, ']')
	}
	return append(appendObject(out, "attributes", a.Attributes), '}')
}

// UnmarshalJSON implements [json.Unmarshaler].
func (a *Answer) UnmarshalJSON(data []byte) error {
	type plain Answer
	return textio.Reword(json.Unmarshal(data, &struct {
		*plain
		Time *wireTime `json:"date_time"`
	}{(*plain)(a), (*wireTime)(&a.Time)}))
}

func appendItem(out []byte) []byte {
	if out[len(out)-1] == '[' {
		return out
	}
	return append(out, ',')
}

// A wireTime is written as Python prints a time without a zone. Ours are in UTC, so that replicas agree.
type wireTime time.Time

func appendTime(out []byte, key string, t time.Time) []byte {
	if t.IsZero() {
		return appendText(out, key, none)
	}
	layout := `"2006-01-02 15:04:05.000000"`
	if t.Nanosecond() < 1000 {
		layout = `"2006-01-02 15:04:05"`
	}
	return t.UTC().AppendFormat(appendKey(out, key), layout)
}

func (w *wireTime) UnmarshalText(text []byte) error {
	t, err := time.Parse(time.DateTime, string(text))
	if *w = wireTime(t); err != nil && string(text) != none {
		return fmt.Errorf("expected a time such as 2027-01-31 09:05:07, found %.40q", text)
	}
	return nil
}
