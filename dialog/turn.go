package dialog

import (
	"fmt"
	"math"
	"time"

	"github.com/dialogkit/dialogkit/internal/file/textio"
	"github.com/dialogkit/dialogkit/internal/text/suggest"
	"github.com/dialogkit/dialogkit/ontology"
)

// A Speaker is who takes a turn.
type Speaker string

// The speakers.
const (
	User   Speaker = "user"
	System Speaker = "system"
	Tool   Speaker = "tool" // a database or service that answers the system
)

// A Turn is all that a model may see of one utterance. What it is to predict is in [Labels].
type Turn struct {
	Speaker Speaker   `json:"speaker"`
	Name    string    `json:"name,omitempty"` // of who speaks, where several share a Speaker
	Text    string    `json:"text,omitempty"`
	Lang    string    `json:"lang,omitempty"`
	Time    time.Time `json:"time,omitzero"` // what "tomorrow" is relative to

	// Confidence is the recogniser's in the whole turn, up to 1. Zero means that none was given.
	Confidence float64 `json:"confidence,omitempty"`
	// Hypotheses are the recogniser's n-best list. Trackers prefer them to Text.
	Hypotheses   []Hypothesis  `json:"hypotheses,omitempty"`
	Translations []Translation `json:"translations,omitempty"`

	// Actions are what the system meant, or what an [Understander] made of the user's words.
	Actions Actions `json:"actions,omitempty"`
	// Domains names the domains in play. Empty means all.
	Domains []string `json:"domains,omitempty"`
	// NewSegment starts a part of the dialog to which no earlier state carries over.
	NewSegment bool `json:"new_segment,omitempty"`
	// Previous is the turn before, for models without state. Its own Previous is nil.
	Previous *Turn `json:"-"`
	// Scene is how the dialog stands before a user's turn. A bot gives it to its [Understander].
	Scene *Scene `json:"-"`
}

// A Scene is what a user's words can refer to, beside the turn before.
type Scene struct {
	State State
	// Intent is the task in hand, or "". Values go only to its slots, unless the turn names another.
	Intent string
	// Searches says that the values of constraints choose an item, which the user then sees.
	Searches bool
	// Choices are the items among which an open slot's value must now be, such as a user's own payees.
	Choices map[ontology.Key][]string
	// Within is what the user has said of a slot short of an exact value, such as "in the evening".
	Within map[ontology.Key]ontology.Value
	// Sensitive are the slots that the application masks, beside those that the domain marks.
	Sensitive []ontology.Slot
	// NoReadBack are the intents whose handlers run without a read-back, since they have no effect.
	NoReadBack []string
}

// A Hypothesis is one reading of what was said. Scores are weights, or logarithms of weights
// if any in the list is negative. A list whose scores are all zero is weighted by rank.
type Hypothesis struct {
	Text  string  `json:"text"`
	Score float64 `json:"score,omitempty"`
}

// A Translation is a turn's text in another language. A turn lists them best first.
type Translation struct {
	Text      string  `json:"text"`
	Lang      string  `json:"lang,omitempty"`
	Score     float64 `json:"score,omitempty"`
	Alignment []Link  `json:"alignment,omitempty"` // in the order of the original's words
}

// A Link aligns a word of the original with words of a translation.
type Link struct {
	Word    string `json:"word"`
	Targets []int  `json:"targets"` // positions among the translation's space-separated words
}

// UserTurn returns a turn in which the user says text.
func UserTurn(text string, actions ...Action) Turn {
	return Turn{Speaker: User, Text: text, Actions: actions}
}

// SystemTurn returns a turn in which the system says text.
func SystemTurn(text string, actions ...Action) Turn {
	return Turn{Speaker: System, Text: text, Actions: actions}
}

// After returns t with previous as the turn before it.
func (t Turn) After(previous Turn) Turn {
	previous.Previous = nil
	t.Previous = &previous
	return t
}

// Check says what is wrong with t, apart from any domain.
func (t Turn) Check() error {
	if t.Speaker != User && t.Speaker != System && t.Speaker != Tool {
		return suggest.Unknown("speaker", string(t.Speaker), []Speaker{User, System, Tool})
	}
	if !isProbability(t.Confidence) {
		return fmt.Errorf("the confidence is %v; expected 0 to 1", t.Confidence)
	}
	for i, h := range t.Hypotheses {
		if math.IsNaN(h.Score) || math.IsInf(h.Score, 0) {
			return fmt.Errorf("hypotheses[%d]: the score is %v; expected a finite number", i, h.Score)
		}
	}
	for i, translation := range t.Translations {
		if math.IsNaN(translation.Score) || math.IsInf(translation.Score, 0) {
			return fmt.Errorf("translations[%d]: the score is %v; expected a finite number", i, translation.Score)
		}
	}
	return t.Actions.check()
}

// CheckSize refuses a turn whose text, or any hypothesis or translation, is over limit bytes.
func (t Turn) CheckSize(limit int) error {
	size := len(t.Text)
	for _, h := range t.Hypotheses {
		size = max(size, len(h.Text))
	}
	for _, translation := range t.Translations {
		size = max(size, len(translation.Text))
	}
	if size > limit {
		return textio.TooLarge("the utterance", limit, "MaxUtteranceBytes")
	}
	return nil
}

// Readings returns what was probably said: the hypotheses with scores that sum to 1,
// or else Text alone.
func (t Turn) Readings() []Hypothesis {
	if len(t.Hypotheses) == 0 {
		return []Hypothesis{{t.Text, 1}}
	}
	lowest, highest := math.Inf(1), math.Inf(-1)
	for _, h := range t.Hypotheses {
		lowest, highest = min(lowest, h.Score), max(highest, h.Score)
	}
	readings, total := make([]Hypothesis, len(t.Hypotheses)), 0.0
	for rank, h := range t.Hypotheses {
		switch {
		case lowest < 0:
			h.Score = math.Exp(h.Score - highest)
		case highest == 0:
			h.Score = 1 / float64(rank+1)
		default:
			h.Score /= highest
		}
		readings[rank], total = h, total+h.Score
	}
	for i := range readings {
		readings[i].Score /= total
	}
	return readings
}
