// Package explain says why a turn went as it did.
//
// Ask for explanations through the context. Whatever then handles the turn adds what it knows, be that a reader
// alone, a bot, or a pipeline with several bots:
//
//	ctx, recording := explain.Record(ctx)
//	reply, err := assistant.Call(ctx, request)
//	for _, turn := range recording.Turns() {
//		fmt.Print(turn)
//	}
//
// Without a recording nothing is worked out. An explanation is for people to read, and its wording may change.
package explain

import "github.com/dialogkit/dialogkit/dialog"

// A Turn explains one turn of a user. A bot masks sensitive values in it, and leaves secrets out.
type Turn struct {
	// Session and Number tell a bot's turns apart. An understander leaves them zero.
	Session string `json:"session,omitempty"`
	Number  int    `json:"number,omitempty"`

	Text    string   `json:"text,omitempty"`
	Heard   []string `json:"heard,omitempty"` // the actions that the turn was taken for
	Values  []Value  `json:"values,omitempty"`
	Unread  []Words  `json:"unread,omitempty"` // that may matter, and that nothing accounts for
	Intents []Intent `json:"intents,omitempty"`
	Notes   []string `json:"notes,omitempty"` // whatever else an understander has to say

	Steps []Step   `json:"steps,omitempty"`
	Calls []Call   `json:"calls,omitempty"`
	Stack []Task   `json:"stack,omitempty"` // after the turn, with the task in hand first
	Said  []string `json:"said,omitempty"`  // the actions of the reply
}

// Words are a stretch of the text. The span counts in what the user sent, before any masking.
type Words struct {
	Text string      `json:"text"`
	Span dialog.Span `json:"span,omitzero"`
}

// A Value is one that was found in the text.
type Value struct {
	SlotValue
	Words Words `json:"words,omitzero"`
	// Act is what the user does with it, such as inform or disconfirm. It is "" for a value that was not taken.
	Act   dialog.Act `json:"act,omitempty"`
	Score float64    `json:"score"`
	Why   string     `json:"why,omitempty"`
	// Rivals are the other readings of the same words, which lost.
	Rivals []SlotValue `json:"rivals,omitempty"`
}

// A SlotValue is a slot's name with a value.
type SlotValue struct {
	Slot  string `json:"slot"`
	Value string `json:"value"`
}

// An Intent is an intent or a fixed answer that the turn may ask for.
type Intent struct {
	Name  string  `json:"name"` // "" stands for none of them
	Score float64 `json:"score"`
	Why   string  `json:"why,omitempty"`
}

// A Step is a repair that applied to the turn, or a step of a task that the turn came to.
type Step struct {
	Name string `json:"name"` // a task's step has its intent first, as in "order: collect address"
	// Passed says that the step had nothing to wait for. Why is given for any other.
	Passed bool   `json:"passed,omitempty"`
	Why    string `json:"why,omitempty"`
}

// A Call is a request to the application: for a call step, the validators, a lookup, a policy or a handler.
type Call struct {
	Kind string `json:"kind"`
	Name string `json:"name,omitempty"`
	Task Task   `json:"task"`
	// Outcome is passed, refused or failed.
	Outcome string `json:"outcome"`
	// Result is the value that was computed, the row that was found, or the slot that was refused.
	Result SlotValue `json:"result,omitzero"`
	Text   string    `json:"text,omitempty"` // of a handler's result, or the reason for a refusal
}

// A Task is an intent with its values.
type Task struct {
	Intent string        `json:"intent"`
	Status Status        `json:"status,omitempty"` // of one on the stack
	Values []SlotValue   `json:"values,omitempty"`
	Lines  [][]SlotValue `json:"lines,omitempty"`
}

// A Status says where a task on the stack stands.
type Status string

// The statuses.
const (
	InHand    Status = "in hand"
	Waiting   Status = "waiting"
	Offered   Status = "offered, and not yet agreed to"
	Told      Status = "its item has been told"
	Unsettled Status = "its outcome is unknown"
)
