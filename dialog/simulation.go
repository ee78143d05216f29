package dialog

import "github.com/dialogkit/dialogkit/ontology"

// A Simulation records how a dialog was made, what its user wanted, and how it ended.
type Simulation struct {
	Domain     string `json:"domain"`
	Complexity string `json:"complexity,omitempty"`
	Database   string `json:"database,omitempty"` // a digest of its rows
	// Seed and Index make the dialog again, given the same settings.
	Seed     uint64   `json:"seed"`
	Index    int      `json:"index"`
	Searches []Search `json:"searches,omitempty"`
	Outcome  Outcome  `json:"outcome,omitempty"`
}

// A Search is one goal of a simulated user.
type Search struct {
	Intent string `json:"intent,omitempty"`
	// Values are the user's own, after any that they relaxed.
	Values map[ontology.Key]ontology.Value `json:"values"`
	Wants  []ontology.Key                  `json:"wants"`
	// Row is the item that the user accepted, if any, and Fits says whether it meets their values.
	Row  string `json:"row,omitempty"`
	Fits bool   `json:"fits"`
}

// An Outcome is how a simulated dialog ended.
type Outcome string

// The outcomes.
const (
	Succeeded   Outcome = "succeeded"   // the user was told all that they wanted, of items that fit
	Compromised Outcome = "compromised" // the same, but an item does not fit
	Abandoned   Outcome = "abandoned"   // the dialog ended before that
)
