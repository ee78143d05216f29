package scan

import (
	"slices"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/text/lexicon"
	"github.com/dialogkit/dialogkit/ontology"
)

// readValues gives each stretch of text to the one slot that it fits best.
func (r *reader) readValues() {
	quality := make([]lexicon.Quality, len(r.Slots)) // of what filled each slot
	for from, to := 0, 0; from < len(r.Mentions); from = to {
		for end := r.Mentions[from].End; to < len(r.Mentions) && r.Mentions[to].Start < end; to++ {
			end = max(end, r.Mentions[to].End)
		}
		m := r.likeliest(from, to)
		switch {
		case m == nil:
		case r.rejects(m):
			r.add(dialog.ActDisconfirm, m.Slot, m.Value, m)
		// The later value corrects the earlier, unless it is the looser match.
		case !r.filled[m.Slot] || r.Slots[m.Slot].Multi || m.Quality <= max(quality[m.Slot], lexicon.Inflected):
			r.add(dialog.ActInform, m.Slot, m.Value, m)
			quality[m.Slot] = m.Quality
		}
	}
}

// rejects reads "no thai" at the start of a turn as a correction to thai, unless thai was on the table.
func (r *reader) rejects(m *Mention) bool {
	s := &r.Slots[m.Slot]
	if m.Negated != TightNo || m.Start > 1 || s.Multi {
		return m.Negated != 0
	}
	return r.State.Value(s.Key) == m.Value ||
		slices.ContainsFunc(r.Checked, func(arg dialog.Arg) bool { return arg.Key == s.Key && arg.Value == m.Value })
}

// likeliest picks among overlapping mentions. It is nil if none has evidence enough.
func (r *reader) likeliest(from, to int) *Mention {
	var best *Mention
	bestScore, rivals := 0, 0
	for i := from; i < to; i++ {
		m := &r.Mentions[i]
		s := &r.Slots[m.Slot]
		if m.IsName() || m.Covered || !s.Role.Informable() || s.IsIntent() {
			continue
		}
		support := r.support(i)
		if m.Quality == lexicon.Faint && support == 0 || m.Quality == lexicon.Partial && (support == 0 || r.isShared(i)) {
			continue
		}
		score := 100*support + 10*r.expectation(m) - int(m.Quality)
		if best == nil || score > bestScore {
			best, bestScore, rivals = m, score, 0
		} else if score == bestScore {
			rivals++
		}
	}
	// A number that several slots could take equally well is not guessed at.
	if best != nil && rivals > 0 && bestScore < 100 && r.Slots[best.Slot].parsed == ontology.KindNumber {
		return nil
	}
	return best
}

// support is highest for a value straight after or before its slot's name, and 0 if nothing points to the slot.
func (r *reader) support(i int) int {
	m, support := &r.Mentions[i], 0
	if r.asked(m.Slot) && !r.filled[m.Slot] {
		support = 3
	}
	const reach = 3
	for _, step := range []int{-1, 1} {
		for j := i + step; j >= 0 && j < len(r.Mentions); j += step {
			name := &r.Mentions[j]
			if name.Start > m.End+reach || name.Start < m.Start-2*reach {
				break
			}
			gap := max(m.Start-name.End, name.Start-m.End)
			if name.Slot != m.Slot || !name.IsName() || name.Quality == lexicon.Faint || gap < 0 || gap > reach ||
				r.Notes[name.Start].Clause != r.Notes[m.Start].Clause {
				continue
			}
			closeness := 2 * (reach - gap)
			// "From" precedes its city, and "nights" follows its number.
			if isCount := r.Slots[m.Slot].parsed == ontology.KindNumber; isCount == (step > 0) {
				closeness++
			}
			support = max(support, closeness)
		}
	}
	return support
}

// expectation favours a slot that is still open, and one that the dialog is about.
func (r *reader) expectation(m *Mention) int {
	s, score := &r.Slots[m.Slot], 0
	if !r.filled[m.Slot] && r.State.Value(s.Key).IsUnset() || r.State.Value(s.Key) == m.Value {
		score++
	}
	intent := r.State.Summary().Intents[s.Key.Domain]
	for _, f := range r.found[:min(len(r.found), len(r.Slots))] {
		if f.Slot >= 0 && r.Slots[f.Slot].IsIntent() && r.Slots[f.Slot].Key.Domain == s.Key.Domain {
			intent, _ = f.Value.One()
			score += 4
		}
	}
	if active := r.intents[[2]string{s.Key.Domain, intent}]; slices.Contains(active.Required, s.Key.Slot) || slices.Contains(active.Optional, s.Key.Slot) {
		score += 2
	}
	return score
}
