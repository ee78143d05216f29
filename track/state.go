package track

import (
	"cmp"
	"context"
	"encoding/json"
	"maps"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/file/textio"
	"github.com/dialogkit/dialogkit/ontology"
)

// State is the state of this package's trackers. Its size does not grow with the dialog.
type State struct {
	dialog.Belief
	// Prompt is the system's last turn, until the user has answered it.
	Prompt Prompt `json:"prompt,omitzero"`
	// Pending are results from tools that the system has yet to tell.
	Pending dialog.Actions `json:"pending,omitempty"`
	// Offers are the system's last value for each slot, which the user may yet accept. Only [Learned] keeps them.
	Offers []Offer `json:"offers,omitempty"`
	// Topics are the domains that the user has talked about, the latest first. Only [Learned] keeps them,
	// and only for turns that do not name their domains.
	Topics []string `json:"topics,omitempty"`
	// Goals are what the user has asked to be told. Only [Confidence] keeps them.
	Goals []dialog.Goal `json:"goals,omitempty"`
	// Own has the states of trackers with another type of state; see [Adapt].
	Own map[string]json.RawMessage `json:"own,omitempty"`
}

// A Prompt is what the system said and meant.
type Prompt struct {
	Text        string         `json:"text,omitempty"`
	Actions     dialog.Actions `json:"actions,omitempty"`
	Translation string         `json:"translation,omitempty"` // the best, if it had any
	// Read is what [Learned] made of the words of a turn that had no actions. The scores are probabilities.
	Read dialog.Actions `json:"read,omitempty"`
}

// meant returns the actions that were given, or else those that were read.
func (p Prompt) meant() dialog.Actions {
	if len(p.Actions) > 0 {
		return p.Actions
	}
	return p.Read
}

// words returns all that there is to read.
func (p Prompt) words() string {
	if p.Translation == "" {
		return p.Text
	}
	return p.Text + "\n" + p.Translation
}

// Summary implements [dialog.State].
func (s State) Summary() dialog.Summary {
	summary := s.Belief.Summary()
	summary.Pending, summary.Goals = s.Pending, s.Goals
	return summary
}

// Options are the settings of a tracker. Nil or zero means the default.
type Options struct {
	MaxUtteranceBytes int // 64 KiB
	MaxModelBytes     int // of a model that is loaded, once unzipped; 256 MiB
	// OtherDomains lets [Load] take domains that the model was not trained on, and do without some that it was.
	OtherDomains bool
	// Encoder has [Train] match words to values, slots and descriptions by their meaning too.
	// [Load] needs the same one again.
	Encoder dialog.Encoder
	// Names are values that open slots are known to take, such as a database's; see [ontology.ReadNames]. The learned
	// tracker finds them even if misspelt. A model does not hold them: [Load] needs them again, and they may have changed.
	Names map[ontology.Key][]string
}

func (o *Options) maxUtteranceBytes() int {
	return cmp.Or(cmp.Or(o, &Options{}).MaxUtteranceBytes, textio.MaxUtteranceBytes)
}

// update is what all trackers share. It leaves only the user's turns to hear, which gets
// a state with the prompt and with maps of its own.
func update(ctx context.Context, prev State, t dialog.Turn, limit int, hear func(*State, dialog.Turn) error) (State, error) {
	return updateShared(ctx, prev, t, limit, func(st *State, t dialog.Turn) error {
		st.ownMaps()
		return hear(st, t)
	})
}

func (s *State) ownMaps() { s.Candidates, s.Intents = maps.Clone(s.Candidates), maps.Clone(s.Intents) }

// updateShared is update for a hear that calls ownMaps itself, if it must.
func updateShared(ctx context.Context, prev State, t dialog.Turn, limit int, hear func(*State, dialog.Turn) error) (State, error) {
	if err := cmp.Or(ctx.Err(), t.Check(), t.CheckSize(limit)); err != nil {
		return prev, err
	}
	next := prev
	if t.NewSegment {
		next = State{Belief: dialog.Belief{Calibrated: prev.Calibrated}, Prompt: prev.Prompt}
	}
	switch t.Speaker {
	case dialog.System:
		next.Prompt, next.Pending = promptOf(t), nil
	case dialog.Tool:
		next.Pending = cloneActions(t.Actions)
	default:
		heard, err := listen(next, t, limit, hear)
		if err != nil {
			return prev, err
		}
		next = heard
	}
	return next, nil
}

func listen(st State, t dialog.Turn, limit int, hear func(*State, dialog.Turn) error) (State, error) {
	if st.Prompt.Text == "" && st.Prompt.Actions == nil && t.Previous != nil && t.Previous.Speaker == dialog.System {
		if err := cmp.Or(t.Previous.Check(), t.Previous.CheckSize(limit)); err != nil {
			return st, err
		}
		st.Prompt = promptOf(*t.Previous)
	}
	st.Requested = nil
	err := hear(&st, t)
	st.Prompt = Prompt{}
	return st, err
}

func promptOf(t dialog.Turn) Prompt {
	p := Prompt{Text: t.Text, Actions: cloneActions(t.Actions)}
	if len(t.Translations) > 0 {
		p.Translation = t.Translations[0].Text
	}
	return p
}

// cloneActions lets the caller reuse a turn's slice.
func cloneActions(actions dialog.Actions) dialog.Actions {
	return append(dialog.Actions(nil), actions...)
}

// set gives a slot its candidates. The state must own its maps.
func (s *State) set(key ontology.Key, candidates ...dialog.Candidate) {
	s.Candidates = setEntry(s.Candidates, key, candidates, len(candidates) > 0)
}

func (s *State) setIntent(domain, intent string) {
	s.Intents = setEntry(s.Intents, domain, intent, intent != "")
}

// setEntry keeps no empty map, so that a state is the same after a JSON round trip.
func setEntry[K comparable, V any](m map[K]V, key K, v V, keep bool) map[K]V {
	switch {
	case keep && m == nil:
		return map[K]V{key: v}
	case keep:
		m[key] = v
	default:
		if delete(m, key); len(m) == 0 {
			return nil
		}
	}
	return m
}
