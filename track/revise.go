package track

import (
	"cmp"
	"slices"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/scan"
	"github.com/dialogkit/dialogkit/ontology"
)

// A change is an outcome with its probability over all readings.
type change struct {
	outcome
	probability float64
}

func (b *board) weigh(o outcome, probability float64) {
	if o.effect == keep || probability < leastScore {
		return
	}
	if i := slices.IndexFunc(b.changes, func(c change) bool { return c.outcome == o }); i >= 0 {
		b.changes[i].probability += probability
	} else {
		b.changes = append(b.changes, change{o, probability})
	}
}

func (l *Learned) revise(st *State, changes []change) {
	changes = slices.DeleteFunc(changes, func(c change) bool { return c.probability < leastChange })
	slices.SortStableFunc(changes, func(a, b change) int { return cmp.Compare(a.slot, b.slot) })
	for len(changes) > 0 {
		count := 1
		for count < len(changes) && changes[count].slot == changes[0].slot {
			count++
		}
		s, own := &l.spotter.Slots[changes[0].slot], changes[:count]
		changes = changes[count:]
		if slices.ContainsFunc(own, func(c change) bool { return c.effect == request && c.probability > 0.5 }) {
			st.request(s.Key)
		}
		if s.IsIntent() {
			intent, _ := believe([]dialog.Candidate{{Value: valueOf(*st, s), Score: 1}}, own)[0].Value.One()
			st.setIntent(s.Key.Domain, intent)
		} else if slices.ContainsFunc(own, func(c change) bool { return c.effect != request }) {
			if next := believe(editItems(s, st.Candidates[s.Key], own), own); next[0].Value == st.Value(s.Key) || !isIdle(own) {
				st.set(s.Key, next...)
			}
		}
	}
	st.Calibrated = true
}

// isIdle reports whether a turn very likely left its slot alone. Such a turn may add doubt but
// cannot overturn a value, as a long run of them otherwise would.
func isIdle(changes []change) bool {
	total := 0.0
	for _, c := range changes {
		if c.effect != request {
			total += c.probability
		}
	}
	return total < 0.2
}

// valueOf also reads a domain's intent, as the value of its built-in slot.
func valueOf[S dialog.State](st S, s *scan.Slot) ontology.Value {
	if !s.IsIntent() {
		return st.Value(s.Key)
	}
	if intent := st.Summary().Intents[s.Key.Domain]; intent != "" {
		return ontology.Of(intent)
	}
	return ontology.Value{}
}

// believe gives each new value its probability, and scales the earlier candidates by that of no change.
func believe(earlier []dialog.Candidate, changes []change) []dialog.Candidate {
	kept := 1.0
	for _, c := range changes {
		if c.effect == assign || c.effect == elsewhere {
			kept -= c.probability
		}
	}
	next := make([]dialog.Candidate, 0, len(earlier)+len(changes))
	for _, c := range earlier {
		next = addScore(next, c.Value, c.Score*max(kept, 0))
	}
	for _, c := range changes {
		if c.effect == assign {
			next = addScore(next, c.value, c.probability)
		}
	}
	return best(next)
}

// editItems adds and removes the items of a multi-valued slot, each on its own.
func editItems(s *scan.Slot, candidates []dialog.Candidate, changes []change) []dialog.Candidate {
	candidates = orUnset(candidates)
	for _, c := range changes {
		if c.effect != addItem && c.effect != removeItem {
			continue
		}
		var next []dialog.Candidate
		for _, earlier := range candidates {
			edited := without(earlier.Value, c.value, true)
			if c.effect == addItem {
				edited = with(earlier.Value, c.value, s.SlotInfo)
			}
			next = addScore(next, earlier.Value, earlier.Score*max(1-c.probability, 0))
			next = addScore(next, edited, earlier.Score*c.probability)
		}
		candidates = best(next)
	}
	return candidates
}

func addScore(candidates []dialog.Candidate, v ontology.Value, score float64) []dialog.Candidate {
	if i := slices.IndexFunc(candidates, func(c dialog.Candidate) bool { return c.Value == v }); i >= 0 {
		candidates[i].Score = min(candidates[i].Score+score, 1)
		return candidates
	}
	return append(candidates, dialog.Candidate{Value: v, Score: min(score, 1)})
}

func best(candidates []dialog.Candidate) []dialog.Candidate {
	slices.SortStableFunc(candidates, func(a, b dialog.Candidate) int { return cmp.Compare(b.Score, a.Score) })
	count := min(len(candidates), maxCandidates)
	for count > 1 && candidates[count-1].Score < leastScore {
		count--
	}
	return candidates[:count]
}
