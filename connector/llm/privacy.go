package llm

import (
	"context"
	"maps"
	"slices"

	"github.com/dialogkit/dialogkit/connector/internal/mask"
	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/ontology"
	"github.com/dialogkit/dialogkit/track"
)

// A privacy keeps the values of sensitive slots in this process. The zero privacy hides nothing.
type privacy struct {
	keys   []ontology.Key
	reader *track.Matcher // of those slots, in the model's place
}

func newPrivacy(domains ontology.Domains, o *Options) (p privacy, err error) {
	for s := range domains.Slots() {
		if s.Info().Secret || s.Info().Sensitive && !o.SendSensitive {
			p.keys = append(p.keys, s.Key())
		}
	}
	if p.keys != nil {
		p.reader, err = track.NewFuzzy(domains, &track.Options{MaxUtteranceBytes: o.MaxUtteranceBytes})
	}
	return p, err
}

// A hiding is what the model is not shown of a turn.
type hiding struct {
	keys    []ontology.Key
	secrets mask.Mask
	words   []string // the user's, masked

	read    track.State    // the state after the turn, by the reader
	changed []ontology.Key // the sensitive slots that the reader has found something for
	// whole says that the words cannot be sent at all: they answer a question about a sensitive slot, and the
	// reader has not found which of them are the value.
	whole bool
}

// hide is given the states before the turn, and after its actions without its words.
func (p privacy) hide(ctx context.Context, prev, unread track.State, t dialog.Turn) (h hiding, err error) {
	h = hiding{keys: p.keys, words: wordsOf(t)}
	if p.keys == nil {
		return h, nil
	}
	if h.read, err = p.reader.Update(ctx, prev, t); err != nil {
		return h, err
	}
	prompt := promptOf(prev, t)
	secrets, asked := slices.Concat(p.valuesIn(prompt.Actions), p.valuesIn(t.Actions)), p.isAskedBy(prompt)
	for _, key := range p.keys {
		for _, c := range slices.Concat(prev.Candidates[key], h.read.Candidates[key]) {
			secrets = append(secrets, c.Value.Items()...)
		}
		if !slices.Equal(unread.Candidates[key], h.read.Candidates[key]) {
			h.changed = append(h.changed, key)
		}
	}
	for _, text := range h.words {
		reading := dialog.Turn{Speaker: dialog.User, Text: text, Lang: t.Lang, Time: t.Time, Domains: t.Domains}
		actions, err := p.reader.Understand(ctx, reading.After(prompt))
		if err != nil {
			return h, err
		}
		found := p.valuesIn(actions)
		secrets, h.whole = append(secrets, found...), h.whole || asked && found == nil
	}
	h.secrets = mask.New(secrets)
	for i, text := range h.words {
		h.words[i] = h.secrets.Text(text)
	}
	return h, nil
}

// valuesIn returns the sensitive values of some actions, as they are stored and as they were worded.
func (p privacy) valuesIn(actions dialog.Actions) (values []string) {
	for _, a := range actions {
		for _, arg := range a.Args() {
			if slices.Contains(p.keys, arg.Key) && len(arg.Value.Items()) > 0 && a.Act() != dialog.ActOptions {
				values = append(append(values, arg.Text), arg.Value.Items()...)
			}
		}
	}
	return values
}

func (p privacy) isAskedBy(prompt dialog.Turn) bool {
	for arg := range prompt.Actions.Args(dialog.ActRequest) {
		if slices.Contains(p.keys, arg.Key) {
			return true
		}
	}
	return false
}

// value returns what the model is shown of a slot. A sensitive one looks unset, since stars might not fit its schema.
func (h hiding) value(s ontology.Slot, v ontology.Value) ontology.Value {
	items := v.Items()
	switch {
	case slices.Contains(h.keys, s.Key()):
		return ontology.Value{}
	case s.Info().Kind != ontology.KindText || len(items) == 0:
		return v
	}
	for i, item := range items {
		items[i] = h.secrets.Text(item)
	}
	return ontology.Of(items...)
}

// isGuess says that the model has given a slot a value that comes of what it was not shown.
func (h hiding) isGuess(s ontology.Slot, v ontology.Value) bool {
	switch {
	case h.keys == nil:
		return false
	case slices.ContainsFunc(v.Items(), mask.IsIn):
		return true
	case !slices.Contains(h.keys, s.Key()):
		return false
	case v.IsUnset() || slices.Contains(h.changed, s.Key()):
		return true
	}
	wasShown := func(text string) bool { return mask.New(v.Items()).Text(text) != text }
	return slices.ContainsFunc(h.words, mask.IsIn) && !slices.ContainsFunc(h.words, wasShown)
}

// restore gives the model's state what the reader has found for the sensitive slots.
func (h hiding) restore(st track.State) track.State {
	if h.changed == nil {
		return st
	}
	candidates := map[ontology.Key][]dialog.Candidate{}
	maps.Copy(candidates, st.Candidates)
	for _, key := range h.changed {
		candidates[key] = h.read.Candidates[key]
		if len(candidates[key]) == 0 {
			delete(candidates, key)
		}
	}
	st.Candidates, st.Calibrated = candidates, st.Calibrated && h.read.Calibrated
	return st
}
