package bot

import (
	"encoding/json"
	"time"

	"github.com/dialogkit/dialogkit/connector/internal/mask"
	"github.com/dialogkit/dialogkit/dialog"
)

// A Request is a user's turn.
type Request struct {
	// Session is that of the last reply. Without one a conversation starts.
	Session json.RawMessage `json:"session,omitempty"`
	User    string          `json:"user,omitempty"` // for Prefill, the calls and the handlers
	Text    string          `json:"text"`
	Lang    string          `json:"lang,omitempty"` // one that the bot does not speak is passed over
	Time    time.Time       `json:"time,omitzero"`  // in the place of Options.Now
	// Confidence and Hypotheses are a recogniser's; see [dialog.Turn].
	Confidence float64             `json:"confidence,omitempty"`
	Hypotheses []dialog.Hypothesis `json:"hypotheses,omitempty"`
	// Actions are what the user did without words, as by pressing a [Choice].
	Actions dialog.Actions `json:"actions,omitempty"`
	// Interrupted says that someone else has spoken to the user since the last reply, so that
	// a yes or no is not taken as an answer to it.
	Interrupted bool `json:"interrupted,omitempty"`
}

// A Reply is the bot's turn.
type Reply struct {
	Text    string          `json:"text"`
	Session json.RawMessage `json:"session"`
	// Choices are the answers that the text asks for, if they are few enough for buttons.
	Choices []Choice `json:"choices,omitempty"`
	// Heard is what the bot made of the user's turn, and Actions are what its text says.
	Heard   dialog.Actions `json:"heard,omitempty"`
	Actions dialog.Actions `json:"actions,omitempty"`
	// State has the values and the intent of the task in hand after the turn, and Lines those of its list.
	State dialog.Frame   `json:"state"`
	Lines []dialog.Frame `json:"lines,omitempty"`
	// Due says that the reply is to go through [Bot.Fulfil]. Until then its text offers to try again.
	// Store its session first: a bot that finds it unanswered knows that the outcome is in doubt.
	Due bool `json:"due,omitempty"`
	// HandOff says that a person should take over.
	HandOff bool `json:"hand_off,omitempty"`
	// Sensitive are the sensitive values in this turn, and the words that gave them.
	Sensitive []string `json:"sensitive,omitempty"`
	// Redacted is the user's text without its secrets, if it had any. Keep and log this in the place of the text.
	Redacted string `json:"redacted,omitempty"`
	// Fault is an error of the database, a call or a handler, which the text apologises for.
	Fault error `json:"-"`
}

// A Choice is an answer that can be a button. Send its Actions, or its Text, in the next [Request].
type Choice struct {
	Text    string         `json:"text"`
	Actions dialog.Actions `json:"actions"`
}

// Mask hides the turn's sensitive values in a text, such as the user's own.
func (r Reply) Mask(text string) string { return mask.New(r.Sensitive).Text(text) }
