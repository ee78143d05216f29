package chat

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/dialogkit/dialogkit/internal/file/textio"
)

// A Hypothesis is an answer that a skill proposes.
type Hypothesis struct {
	Skill      string // the label of its service, unless it names another
	Text       string
	Confidence float64

	Annotations Object
	// Attributes go to the client with the answer.
	Attributes Object
	// These are merged into the human and the bot if the hypothesis wins.
	HumanAttributes, BotAttributes Object
	// Sensitive are stretches of text that exports and the HTTP API's views of this user's dialogs mask, with
	// their parts, whether the hypothesis wins or not. The store keeps them as they are.
	Sensitive []string
	// Extra has any other keys of its JSON, and those whose value is not of the type above.
	Extra Object

	noText, noConfidence bool // in the JSON that it came from
}

// HasText is false for a hypothesis from JSON that had no text.
func (h Hypothesis) HasText() bool { return !h.noText || h.Text != "" }

// HasConfidence is false for a hypothesis from JSON that had no confidence.
func (h Hypothesis) HasConfidence() bool { return !h.noConfidence || h.Confidence != 0 }

// Check says why h cannot be written as JSON.
func (h Hypothesis) Check() error {
	if math.IsNaN(h.Confidence) || math.IsInf(h.Confidence, 0) {
		return fmt.Errorf("the confidence is %v", h.Confidence)
	}
	return cmp.Or(h.Annotations.check(), h.Attributes.check(), h.HumanAttributes.check(), h.BotAttributes.check(), h.Extra.check())
}

// MarshalJSON implements [json.Marshaler].
func (h Hypothesis) MarshalJSON() ([]byte, error) { return h.appendTo(nil), h.Check() }

func (h Hypothesis) appendTo(out []byte) []byte {
	out = append(out, '{')
	// A field takes the place of an extra key of its name.
	written := make([]string, 0, 8)
	has := func(key string, present bool) bool {
		if present {
			written = append(written, key)
		}
		return present
	}
	if has("skill_name", h.Skill != "") {
		out = appendText(out, "skill_name", h.Skill)
	}
	if has("annotations", h.Annotations != nil || h.Skill != "") {
		out = appendObject(out, "annotations", h.Annotations)
	}
	if has("text", h.HasText()) {
		out = appendText(out, "text", h.Text)
	}
	if has("confidence", h.HasConfidence()) {
		out = appendNumber(out, "confidence", h.Confidence)
	}
	for i, o := range [...]Object{h.HumanAttributes, h.BotAttributes, h.Attributes} {
		if key := [...]string{"human_attributes", "bot_attributes", "attributes"}[i]; has(key, o != nil) {
			out = appendObject(out, key, o)
		}
	}
	if has("sensitive", len(h.Sensitive) > 0) {
		out = append(appendKey(out, "sensitive"), '[')
		for _, text := range h.Sensitive {
			out = textio.AppendString(appendItem(out), text)
		}
		out = append(out, ']')
	}
	var extra Object
	for key, value := range h.Extra {
		if extra == nil {
			extra = make(Object, len(h.Extra))
		}
		if !slices.Contains(written, key) {
			extra[key] = value
		}
	}
	return append(extra.appendMembers(out), '}')
}

// UnmarshalJSON implements [json.Unmarshaler].
func (h *Hypothesis) UnmarshalJSON(data []byte) error {
	var fields Object
	if json.Unmarshal(data, &fields) != nil || fields == nil {
		return fmt.Errorf("expected a hypothesis, which is an object; found %.60q", data)
	}
	*h = Hypothesis{}
	take(fields, "skill_name", &h.Skill)
	h.noText, h.noConfidence = !take(fields, "text", &h.Text), !take(fields, "confidence", &h.Confidence)
	take(fields, "annotations", &h.Annotations)
	take(fields, "attributes", &h.Attributes)
	take(fields, "human_attributes", &h.HumanAttributes)
	take(fields, "bot_attributes", &h.BotAttributes)
	if texts, err := Get[[]string](fields, "sensitive"); err == nil && len(texts) > 0 {
		take(fields, "sensitive", &h.Sensitive)
	}
	if len(fields) > 0 {
		h.Extra = fields
	}
	return nil
}

func take[T any](fields Object, key string, into *T) bool {
	data, ok := fields[key]
	if ok = ok && string(data) != "null" && json.Unmarshal(data, into) == nil; ok {
		delete(fields, key)
	}
	return ok
}

// MostConfident returns the hypothesis with the highest confidence, the earliest of equals. A confidence of
// null, which is how Python's NaN arrives, loses to any other.
func MostConfident(hypotheses []Hypothesis) (Hypothesis, error) {
	best := -1
	for i, h := range hypotheses {
		switch {
		case !h.HasConfidence() && string(h.Extra["confidence"]) == "null":
		case !h.HasConfidence():
			return Hypothesis{}, fmt.Errorf("a hypothesis of %s has no confidence", h.Skill)
		case best < 0 || h.Confidence > hypotheses[best].Confidence:
			best = i
		}
	}
	if best < 0 {
		return Hypothesis{}, errors.New("there is no hypothesis to choose from")
	}
	return hypotheses[best], nil
}
