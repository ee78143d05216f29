package dstc5

import (
	"slices"
	"time"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/scan"
	"github.com/dialogkit/dialogkit/ontology"
)

// The corpus labels a segment's first utterance with all that the segment will say. A tracker can
// only learn from labels that grow as the values are said, so each value is given an onset.

type fact struct {
	key  ontology.Key
	item string
}

type segment struct {
	turns []dialog.LabelledTurn
	facts []fact
	said  [][]*scan.Utterance // by turn: its text, and its best translation
}

func segmentsOf(sp *scan.Index, dialogs []dialog.Dialog) (segments []*segment) {
	for _, d := range dialogs {
		for i, t := range d.Turns {
			if t.Speaker != dialog.User || t.Labels.State == nil {
				continue
			}
			if i == 0 || t.NewSegment || d.Turns[i-1].Speaker != dialog.User || d.Turns[i-1].Labels.State == nil {
				segments = append(segments, &segment{turns: d.Turns[i:i], facts: factsOf(sp, t.Labels.State)})
			}
			s := segments[len(segments)-1]
			said := []*scan.Utterance{sp.Scan(t.Text, time.Time{}, t.Domains)}
			if len(t.Translations) > 0 {
				said = append(said, sp.Scan(t.Translations[0].Text, time.Time{}, t.Domains))
			}
			s.turns, s.said = s.turns[:len(s.turns)+1], append(s.said, said)
		}
	}
	return segments
}

// factsOf leaves out the slots that the ontology lacks.
func factsOf(sp *scan.Index, f *dialog.Frame) (facts []fact) {
	for key, v := range f.All() {
		for _, item := range v.Items() {
			if _, declared := sp.Place(key); declared {
				facts = append(facts, fact{key, item})
			}
		}
	}
	return facts
}

type sign struct {
	word string
	fact
}

// spreadLabels has each value enter the state at the first turn that names it, or else at the turn
// with the word that best predicts it over all segments.
func spreadLabels(domains ontology.Domains, dialogs []dialog.Dialog) {
	sp := scan.New(domains, scan.Options{Tolerant: true})
	segments, counts := segmentsOf(sp, dialogs), map[sign]int{}
	for _, s := range segments {
		seen := map[string]bool{}
		for _, said := range s.said {
			for _, token := range said[0].Tokens {
				seen[token.Text] = true
			}
		}
		for word := range seen {
			counts[sign{word: word}]++
			for _, f := range s.facts {
				counts[sign{word, f}]++
			}
		}
	}
	for _, s := range segments {
		onsets := make([]int, len(s.facts))
		for i, f := range s.facts {
			onsets[i] = s.onsetOf(sp, f, counts)
		}
		state := dialog.Frame{}
		for at := range s.turns {
			for i, f := range s.facts {
				if onsets[i] == at {
					state = state.With(f.key, ontology.Of(append(state.Value(f.key).Items(), f.item)...).Sorted())
				}
			}
			s.turns[at].Labels.State = new(state)
		}
	}
}

func (s *segment) onsetOf(sp *scan.Index, f fact, counts map[sign]int) (onset int) {
	names := func(m scan.Mention) bool {
		return m.IsFirm() && sp.Slots[m.Slot].Key == f.key && m.Value == ontology.Of(f.item)
	}
	best := 0.0
	for at, said := range s.said {
		if slices.ContainsFunc(said, func(u *scan.Utterance) bool { return slices.ContainsFunc(u.Mentions, names) }) {
			return at
		}
		for _, token := range said[0].Tokens {
			if fit := share(counts[sign{token.Text, f}], counts[sign{word: token.Text}]+3); fit > best {
				onset, best = at, fit
			}
		}
	}
	return onset
}
