package track

import (
	"context"
	"slices"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/ml/crf"
	"github.com/dialogkit/dialogkit/internal/ml/linear"
	"github.com/dialogkit/dialogkit/internal/ml/tagger"
	"github.com/dialogkit/dialogkit/internal/scan"
	"github.com/dialogkit/dialogkit/ontology"
)

// The tagger finds open text. Its kinds of span are the slots.

func isOpen(s *scan.Slot) bool { return s.Kind == ontology.KindText && s.Role.Informable() }

func kindsOf(sp *scan.Index, profiles []*profile) []tagger.Kind {
	kinds := make([]tagger.Kind, len(sp.Slots))
	for i, s := range sp.Slots {
		kinds[i] = tagger.Kind{Name: s.Key.String(), List: s.Key.Slot}
		for _, word := range profiles[i].words {
			kinds[i].Facets = append(kinds[i].Facets, "word "+word)
		}
	}
	return kinds
}

func queryOf(sp *scan.Index, st State, t dialog.Turn, user *scan.Utterance) tagger.Query {
	q := tagger.Query{Text: user}
	for i := range sp.Slots {
		s := &sp.Slots[i]
		if !isOpen(s) || !s.InPlay(t.Domains) {
			continue
		}
		standing := linear.Hash("standing").If(st.Value(s.Key).IsUnset())
		for _, a := range st.Prompt.Actions {
			if slices.ContainsFunc(a.Args(), func(arg dialog.Arg) bool { return arg.Key == s.Key }) {
				standing = standing.With(linear.Hash(string(a.Act())))
				break
			}
		}
		intent := sp.IntentOf(s.Key.Domain, st.Intents[s.Key.Domain])
		part := standing.If(intent.Name == "").If(slices.Contains(intent.Required, s.Key.Slot) || slices.Contains(intent.Optional, s.Key.Slot))
		q.Kinds, q.Hints = append(q.Kinds, i), append(q.Hints, crf.Hint{Type: i, End: len(user.Tokens), Feature: part})
		for _, m := range user.Mentions {
			if m.Slot == i && m.IsFirm() && m.IsName() {
				q.Hints = append(q.Hints, crf.Hint{Type: i, Start: m.End, End: min(m.End+5, len(user.Tokens)), Feature: linear.Hash("after its name")})
			} else if m.Slot == i && m.IsFirm() {
				q.Hints = tagger.SpanHints(q.Hints, i, m.Start, m.End, linear.Hash("example"))
			}
		}
	}
	return q
}

const leastTag = 0.03

func (m *memory) tag(dst []crf.Span, sp *scan.Index, st State, t dialog.Turn, user *scan.Utterance, strange bool) []crf.Span {
	if m.tagger == nil {
		return dst
	}
	q := queryOf(sp, st, t, user)
	q.Strange = strange
	return m.tagger.Tag(dst, q, leastTag)
}

// spansOf takes the labelled spans of open text, and finds the new values that have none.
func (ex *example) spansOf(sp *scan.Index) (spans []crf.Span) {
	for _, given := range ex.user.news {
		if start, end, ok := findWording(ex.user.said, given.value); ok && isOpen(&sp.Slots[given.slot]) {
			spans = append(spans, crf.Span{Type: given.slot, Start: start, End: end})
		}
	}
	for arg := range ex.meant.Args(dialog.ActInform, dialog.ActSelect) {
		slot, known := sp.Place(arg.Key)
		if start, end, ok := ex.user.said.Covering(arg.Span); ok && known && isOpen(&sp.Slots[slot]) {
			spans = slices.Insert(spans, 0, crf.Span{Type: slot, Start: start, End: end})
		}
	}
	return crf.Disjoint(spans)
}

// trainTagger returns nil if no example has open text.
func trainTagger(ctx context.Context, sp *scan.Index, profiles []*profile, examples []*example, seed uint64) (*tagger.Tagger, error) {
	var tagged []tagger.Example
	strangers, count := 0.0, 0
	for _, ex := range examples {
		if q := queryOf(sp, ex.before, ex.turn, ex.user.said); q.Kinds != nil {
			q.Fold = tagger.FoldOf(ex.dialog)
			tagged = append(tagged, tagger.Example{Query: q, Spans: ex.spansOf(sp)})
			if count += len(tagged[len(tagged)-1].Spans); ex.strange {
				strangers++
			}
		}
	}
	if count == 0 {
		return nil, nil
	}
	t := tagger.New(kindsOf(sp, profiles), tagged)
	settings := linear.Settings{Epochs: linear.EpochsFor(len(tagged), 40_000, 2, 10), Rate: 0.12, Damping: 0.3, Decay: 0.0005, Prune: 0.02, Seed: seed}
	return t, t.Train(ctx, tagged, tagger.Training{Settings: settings, Dropout: 0.3, Strangers: strangers / float64(len(tagged))})
}
