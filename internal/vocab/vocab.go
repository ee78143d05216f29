// Package vocab has the parts of the vocabulary of actions that only the library's own packages pass to each other.
package vocab

import "github.com/dialogkit/dialogkit/dialog"

// Built-in slots, beside those that package dialog names.
const (
	SlotHappy       = "#happy"        // whether an answer sufficed
	SlotSelfCorrect = "#self_correct" // flags an inform in which the user first says this value by mistake
	SlotAgain       = "#again"        // flags a rephrased action
	SlotPast        = "#past"         // flags a refusal or an expiry that is about something whose time has gone
)

// IsCourtesy reports whether an act of the user's is mere politeness, which changes nothing.
func IsCourtesy(act dialog.Act) bool {
	return act == dialog.ActGreet || act == dialog.ActThank || act == dialog.ActChat
}
