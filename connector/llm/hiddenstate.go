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

// A hiddenState is the part of a tracker's turn that rules read in the model's place.
type hiddenState struct {
	hiding
	read    track.State    // the state after the turn, by the rules
	changed []ontology.Key // the hidden slots that they have found something for
}

// hide is given the states before the turn, and after its actions without its words.
func (tr *Tracker) hide(ctx context.Context, prev, unread track.State, t dialog.Turn) (h hiddenState, err error) {
	slots := tr.privacy.hiddenSlots(sceneOf(t))
	if slots != nil {
		matcher, err := tr.matcher()
		if err != nil {
			return h, err
		}
		if h.read, err = matcher.Update(ctx, prev, t); err != nil {
			return h, err
		}
	}
	for _, s := range slots {
		if !slices.Equal(unread.Candidates[s.Key()], h.read.Candidates[s.Key()]) {
			h.changed = append(h.changed, s.Key())
		}
	}
	h.hiding, err = tr.privacy.hide(ctx, t, slices.Concat(informsOf(prev), informsOf(h.read)))
	return h, err
}

// isGuess says that the model has given a slot a value that comes of what it was not shown.
func (h hiddenState) isGuess(s ontology.Slot, v ontology.Value) bool {
	switch {
	case h.slots == nil:
		return false
	case slices.ContainsFunc(v.Items(), mask.IsIn):
		return true
	case !h.hides(s.Key()):
		return false
	case slices.Contains(h.changed, s.Key()):
		return true
	}
	return slices.ContainsFunc(h.words, mask.IsIn) && !h.shows(v)
}

// restore gives the model's state what the rules have found for the hidden slots.
func (h hiddenState) restore(st track.State) track.State {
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
