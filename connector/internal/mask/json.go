package mask

import (
	"bytes"
	"encoding/json"
	"strings"

	"github.com/dialogkit/dialogkit/connector/chat"
	"github.com/dialogkit/dialogkit/connector/internal/wire"
	"github.com/dialogkit/dialogkit/internal/file/textio"
)

// OfMessage returns what the hypotheses of a message mark.
func OfMessage(m *chat.Message) Mask {
	var secrets []string
	for _, h := range m.Hypotheses {
		secrets = append(secrets, h.Sensitive...)
	}
	return New(secrets)
}

// OfDialog returns what any turn of a dialog marks, since a value may have been said before it was understood.
func OfDialog(d *chat.Dialog) Mask {
	var secrets []string
	for _, e := range d.History {
		if !bytes.Contains(e.Message, []byte(`"sensitive"`)) {
			continue
		}
		var message struct {
			Hypotheses []struct {
				Sensitive []string `json:"sensitive"`
			} `json:"hypotheses"`
		}
		_ = json.Unmarshal(e.Message, &message) // a key of another type marks nothing, and the others are still read
		for _, h := range message.Hypotheses {
			secrets = append(secrets, h.Sensitive...)
		}
	}
	return New(secrets)
}

// Masked is a value whose JSON has its strings and long numbers masked. Keys, and the format's own ids, times
// and labels, stay.
type Masked[T any] struct {
	Value T
	Index *Index
}

// MarshalJSON implements [json.Marshaler].
func (m Masked[T]) MarshalJSON() ([]byte, error) {
	data, err := wire.Encode(m.Value)
	if err != nil || m.Index == nil {
		return data, err
	}
	out, key := make([]byte, 0, len(data)), []byte(nil)
	for len(data) > 0 {
		token := wire.NextToken(data)
		data = data[len(token):]
		switch {
		case token[0] == '"' && bytes.HasPrefix(bytes.TrimLeft(data, " \t\r\n"), []byte(":")):
			key = token
		case token[0] == '"' && !belongsToFormat(key, token):
			token, err = m.Index.jsonString(token)
		case len(token) >= minDigits && len(bytes.Trim(token, "0123456789")) == 0:
			token = m.Index.jsonNumber(token)
		}
		if err != nil {
			return nil, err
		}
		out = append(out, token...)
	}
	return out, nil
}

func (x *Index) jsonString(token []byte) ([]byte, error) {
	text := string(token[1 : len(token)-1])
	if strings.Contains(text, `\`) {
		var unescaped string
		if err := json.Unmarshal(token, &unescaped); err != nil {
			return nil, err
		}
		text = unescaped
	}
	if masked := x.Text(text); masked != text {
		return textio.AppendString(nil, masked), nil
	}
	return token, nil
}

func (x *Index) jsonNumber(token []byte) []byte {
	if x.Text(string(token)) == stars {
		return []byte(`"` + stars + `"`)
	}
	return token
}

// belongsToFormat takes a key and a value, each in its quotes. A slot may be named id too, so an id must look like ours.
func belongsToFormat(key, value []byte) bool {
	switch string(key) {
	case `"id"`, `"_id"`, `"dialog_id"`, `"utt_id"`:
		return len(value) >= 24 && len(bytes.Trim(value, `"0123456789abcdef`)) == 0
	case `"user_external_id"`, `"date_time"`, `"date_start"`, `"date_finish"`, `"$date"`, `"_active"`, `"user_type"`,
		`"channel_type"`, `"active_skill"`, `"skill_name"`:
		return true
	}
	return false
}
