package dialog

import (
	"cmp"
	"fmt"
	"iter"

	"github.com/dialogkit/dialogkit/internal/stream"
	"github.com/dialogkit/dialogkit/ontology"
)

// A Dialog is a recorded conversation, labelled or not.
type Dialog struct {
	ID         string         `json:"id"`
	Turns      []LabelledTurn `json:"turns"`
	Simulation *Simulation    `json:"simulation,omitempty"` // nil for a real dialog
}

// A LabelledTurn is a turn with the right answers for it.
type LabelledTurn struct {
	Turn
	Labels Labels `json:"labels,omitzero"`
	// Belief is what the system believed before it spoke, where that was recorded. No model sees it.
	Belief *Summary `json:"belief,omitempty"`
}

// Labels are the right answers for a turn. No contract takes them, so they cannot leak into a prediction.
type Labels struct {
	// State is the state after the turn. A turn without one is not scored.
	State *Frame `json:"state,omitempty"`
	// Alternatives are further wordings of a slot's value in State, each as right as the first.
	Alternatives map[ontology.Key][]string `json:"alternatives,omitempty"`
	// Actions are what the speaker meant.
	Actions Actions `json:"actions,omitempty"`
	// Heard are the actions that the text expresses, with their spans, where simulated noise
	// may have made them differ from Actions.
	Heard Actions `json:"heard,omitempty"`
}

// Worded returns the actions that the turn's text expresses.
func (t LabelledTurn) Worded() Actions {
	switch {
	case t.Labels.Heard != nil:
		return t.Labels.Heard
	case t.Labels.Actions != nil:
		return t.Labels.Actions
	}
	return t.Actions
}

// Inputs yields each turn as a model may see it: without labels, and with the turn before.
func (d Dialog) Inputs() iter.Seq2[int, Turn] {
	return func(yield func(int, Turn) bool) {
		for i, labelled := range d.Turns {
			t := labelled.Turn
			if i > 0 {
				t = t.After(d.Turns[i-1].Turn)
			}
			if !yield(i, t) {
				return
			}
		}
	}
}

// Check says what is wrong with d, apart from any domain.
func (d Dialog) Check() error {
	for i, t := range d.Turns {
		if err := cmp.Or(t.Check(), t.Labels.Actions.check(), t.Labels.Heard.check()); err != nil {
			return fmt.Errorf("dialog %q: turns[%d]: %w", d.ID, i, err)
		}
	}
	return nil
}

// Stream returns dialogs in the form in which corpora are read, trained on and scored.
func Stream(dialogs ...Dialog) iter.Seq2[Dialog, error] { return stream.Items(dialogs) }

// Collect reads a corpus into memory, to its end or first error.
func Collect(corpus iter.Seq2[Dialog, error]) ([]Dialog, error) { return stream.Collect(corpus) }
