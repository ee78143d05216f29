package chat

import (
	"bytes"
	"crypto/rand"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"time"

	"github.com/dialogkit/dialogkit/internal/file/textio"
)

const (
	idLength      = 32
	shortIDLength = 24
	none          = "None" // what the wire format has for a field that is not set yet
)

// A Dialog is one conversation of a user, or its last turns.
type Dialog struct {
	ID         string // 32 hex digits
	Channel    string
	Closed     bool
	Attributes Object
	Human      Human
	Bot        Bot
	// Start and Finish are the times of the first and the last utterance that is stored.
	Start, Finish time.Time

	// Turns counts the finished turns, and History holds the last of them, in order.
	Turns   int
	History []Exchange
	// Message and Answer are the turn under way, as far as it has come.
	Message *Message
	Answer  *Answer
}

// NewDialog returns an empty dialog with a fresh id.
func NewDialog(h Human, channel string) *Dialog {
	return &Dialog{ID: randomID(idLength), Channel: channel, Human: h, Bot: Bot{ID: randomID(shortIDLength)}}
}

func randomID(digits int) string {
	var random [idLength / 2]byte
	_, _ = rand.Read(random[:]) // it cannot fail
	return hex.EncodeToString(random[:digits/2])
}

// ShortID returns the first 24 digits of the id of a dialog or an utterance. They are the dialog's _id
// in JSON, and are unique too.
func ShortID(id string) string { return id[:min(len(id), shortIDLength)] }

// Window returns d with at most the last n turns of its history, or all of them if n is negative.
func (d *Dialog) Window(n int) *Dialog {
	if n < 0 || n >= len(d.History) {
		return d
	}
	cut := *d
	cut.History = d.History[len(d.History)-n:]
	return &cut
}

// LastText returns the text of the turn under way: the answer's, or else the message's.
func (d *Dialog) LastText() string {
	switch {
	case d.Answer != nil:
		return d.Answer.Text
	case d.Message != nil:
		return d.Message.Text
	}
	return ""
}

// Current returns the turn under way, as it would stand in the history.
func (d *Dialog) Current() (e Exchange) {
	if d.Message != nil {
		e.Message = d.Message.appendTo(make([]byte, 0, 768))
	}
	if d.Answer != nil {
		e.Answer = d.Answer.appendTo(make([]byte, 0, 384))
	}
	return e
}

// MarshalJSON implements [json.Marshaler].
func (d *Dialog) MarshalJSON() ([]byte, error) { return bytes.Join(d.JSONParts(), nil), nil }

// JSONParts returns d's JSON in parts, which share memory with its history. A transport can send them one after the
// other, and so need not copy a long dialog for every call. Do not change them.
func (d *Dialog) JSONParts() [][]byte {
	current, comma := d.Current(), []byte(",")
	parts := append(make([][]byte, 0, 8*len(d.History)+16), d.opening())
	list := func(start string, messages, answers bool) {
		parts = append(parts, []byte(start))
		first := len(parts)
		add := func(wanted bool, utterance []byte) {
			if !wanted || utterance == nil {
				return
			}
			if len(parts) > first {
				parts = append(parts, comma)
			}
			parts = append(parts, utterance)
		}
		for _, e := range d.History {
			add(messages, e.Message)
			add(answers, e.Answer)
		}
		add(messages, current.Message)
		add(answers, current.Answer)
	}
	list(`,"utterances":[`, true, true)
	list(`],"human_utterances":[`, true, false)
	list(`],"bot_utterances":[`, false, true)
	return append(parts, d.closing())
}

// opening is the JSON before the lists of utterances.
func (d *Dialog) opening() []byte {
	shortID := ShortID(d.ID)
	if d.Start.IsZero() {
		shortID = none
	}
	out := appendText(append(make([]byte, 0, 96), '{'), "_id", shortID)
	return appendText(out, "dialog_id", d.ID)
}

// closing is the JSON after the last utterance.
func (d *Dialog) closing() []byte {
	active := "True"
	if d.Closed {
		active = "False"
	}
	out := append(make([]byte, 0, 1024), ']')
	out = d.Human.appendTo(appendKey(out, "human"))
	out = d.Bot.appendTo(appendKey(out, "bot"))
	out = appendText(out, "channel_type", d.Channel)
	out = appendTime(out, "date_start", d.Start)
	out = appendTime(out, "date_finish", d.Finish)
	out = appendText(out, "_active", active)
	return append(appendObject(out, "attributes", d.Attributes), '}')
}

// UnmarshalJSON implements [json.Unmarshaler], for a service that is sent a dialog. The last turn
// becomes the one under way.
func (d *Dialog) UnmarshalJSON(data []byte) error {
	var wire struct {
		ID         string            `json:"dialog_id"`
		Utterances []json.RawMessage `json:"utterances"`
		Human      Human             `json:"human"`
		Bot        Bot               `json:"bot"`
		Channel    string            `json:"channel_type"`
		Start      wireTime          `json:"date_start"`
		Finish     wireTime          `json:"date_finish"`
		Active     string            `json:"_active"`
		Attributes Object            `json:"attributes"`
	}
	if err := json.Unmarshal(data, &wire); err != nil {
		return textio.Reword(err)
	}
	history, err := pairUp(wire.Utterances)
	if err != nil {
		return err
	}
	*d = Dialog{
		ID: wire.ID, Channel: wire.Channel, Closed: wire.Active == "False", Attributes: wire.Attributes,
		Human: wire.Human, Bot: wire.Bot, Start: time.Time(wire.Start), Finish: time.Time(wire.Finish),
	}
	if len(history) == 0 {
		return nil
	}
	d.Turns = len(history) - 1
	d.History = history[:d.Turns]
	message, answer, err := history[d.Turns].Decode()
	if history[d.Turns].Message != nil {
		d.Message = &message
	}
	if history[d.Turns].Answer != nil {
		d.Answer = &answer
	}
	return err
}

func pairUp(utterances []json.RawMessage) (history []Exchange, err error) {
	for i, data := range utterances {
		var u struct {
			Skill json.RawMessage `json:"active_skill"`
		}
		switch last := len(history) - 1; {
		case json.Unmarshal(data, &u) != nil:
			return nil, fmt.Errorf("utterances[%d]: expected an object, found %.40q", i, data)
		case u.Skill == nil:
			history = append(history, Exchange{Message: data})
		case last >= 0 && history[last].Answer == nil:
			history[last].Answer = data
		default:
			history = append(history, Exchange{Answer: data})
		}
	}
	return history, nil
}
