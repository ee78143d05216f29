package corpora

import (
	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/ontology"
	"github.com/dialogkit/dialogkit/track"
)

// A Prediction is the state after a user's turn, as a line of a predictions file.
type Prediction struct {
	Dialog    string                          `json:"dialog"`
	Turn      int                             `json:"turn"` // counts the user's turns, from 0
	State     map[ontology.Key]ontology.Value `json:"state"`
	Requested []ontology.Key                  `json:"requested"`
	Intents   map[string]string               `json:"intents,omitempty"`
}

// Predictions returns a line for each turn of the user. With bare set, keys go without their domain.
func Predictions(tracked track.Tracked, bare bool) []Prediction {
	name := func(key ontology.Key) ontology.Key {
		if bare {
			key.Domain = ""
		}
		return key
	}
	var lines []Prediction
	for i, t := range tracked.Dialog.Turns {
		if t.Speaker != dialog.User {
			continue
		}
		summary := tracked.States[i].Summary()
		p := Prediction{tracked.Dialog.ID, len(lines), map[ontology.Key]ontology.Value{}, []ontology.Key{}, summary.Intents}
		for key, v := range tracked.States[i].All() {
			p.State[name(key)] = v
		}
		for _, key := range summary.Requested {
			p.Requested = append(p.Requested, name(key))
		}
		lines = append(lines, p)
	}
	return lines
}
