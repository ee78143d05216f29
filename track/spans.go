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
		if profiles[i].isChosen {
			kinds[i].Facets = append(kinds[i].Facets, "chosen")
		}
		if kin := profiles[i].kin; kin.Slot != "" {
			kinds[i].Kin = kin.String()
			if profiles[i].isNew {
				kinds[i].List = kin.Slot
			}
		}
	}
	return kinds
}

func (l *Learned) queryOf(sc *scene, user *scan.Utterance) tagger.Query {
	sp, st, q := l.spotter, sc.state, tagger.Query{Text: user, Strange: sc.strange}
	for i := range sp.Slots {
		s := &sp.Slots[i]
		if !isOpen(s) || !s.InPlay(sc.turn.Domains) {
			continue
		}
		standing := linear.Hash("standing").If(st.Value(s.Key).IsUnset())
		for _, a := range st.Prompt.meant() {
			if slices.ContainsFunc(a.Args(), func(arg dialog.Arg) bool { return arg.Key == s.Key }) {
				standing = standing.With(linear.Hash(string(a.Act())))
				break
			}
		}
		intent := sp.IntentOf(s.Key.Domain, st.Intents[s.Key.Domain])
		part := standing.If(intent.Name == "").If(slices.Contains(intent.Required, s.Key.Slot) || slices.Contains(intent.Optional, s.Key.Slot))
		q.Kinds, q.Hints = append(q.Kinds, i), append(q.Hints, crf.Hint{Type: i, End: len(user.Tokens), Feature: part})
		q.Hints = hintMentions(q.Hints, i, user)
		if topic := sc.topicOf(s.Key.Domain); topic != 0 {
			q.Hints = append(q.Hints, crf.Hint{Type: i, End: len(user.Tokens), Feature: topic})
		}
		for arg := range st.Prompt.meant().Args(dialog.ActOffer, dialog.ActRequest) {
			if arg.Key == s.Key {
				q.Hints = hintValue(q.Hints, i, user, arg.Value, linear.Hash("offered"))
			}
		}
		q.Hints = hintDescribed(q.Hints, i, user, l.profiles[i])
	}
	return q
}

// hintMentions marks what follows a slot's name, and its known values.
func hintMentions(hints []crf.Hint, slot int, u *scan.Utterance) []crf.Hint {
	for _, m := range u.Mentions {
		if m.Slot == slot && m.IsFirm() && m.IsName() {
			hints = append(hints, crf.Hint{Type: slot, Start: m.End, End: min(m.End+5, len(u.Tokens)), Feature: linear.Hash("after its name")})
		} else if m.Slot == slot && m.IsFirm() {
			hints = tagger.SpanHints(hints, slot, m.Start, m.End, linear.Hash("example"))
		}
	}
	return hints
}

func hintValue(hints []crf.Hint, slot int, u *scan.Utterance, v ontology.Value, f linear.Feature) []crf.Hint {
	if start, end, found := findWording(u, v); found {
		return tagger.SpanHints(hints, slot, start, end, f)
	}
	return hints
}

// hintDescribed marks the tokens around a word that sets a slot's description apart.
func hintDescribed(hints []crf.Hint, slot int, u *scan.Utterance, p *profile) []crf.Hint {
	for at, token := range u.Tokens[:min(len(u.Tokens), maxBagTokens)] {
		if p.traits != nil && len(token.Text) >= stemLength && slices.Contains(p.described, stem(token.Text, stemLength)) {
			hints = append(hints, crf.Hint{Type: slot, Start: max(at-2, 0), End: at, Feature: linear.Hash("before its word")},
				crf.Hint{Type: slot, Start: at + 1, End: min(at+6, len(u.Tokens)), Feature: linear.Hash("after its word")})
		}
	}
	return hints
}

const leastTag = 0.03

// spansOf takes the labelled spans of open text, and finds the new values that have none.
func (ex *example) spansOf(l *Learned) (spans []crf.Span) {
	sp := l.spotter
	for _, given := range ex.user.news {
		if start, end, ok := findWording(ex.user.said, given.value); ok && isOpen(&sp.Slots[given.slot]) {
			spans = append(spans, crf.Span{Type: given.slot, Start: start, End: end})
		} else if l.spellings[given.slot].Form != "" {
			for _, f := range l.formsIn(ex.user.said) {
				if ontology.Of(f.Label) == given.value {
					spans = append(spans, crf.Span{Type: given.slot, Start: f.Start, End: f.End})
				}
			}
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

func (l *Learned) trainTagger(ctx context.Context, examples []*example, steps int, seed uint64) (*tagger.Tagger, error) {
	var tagged []tagger.Example
	for _, ex := range examples {
		// A large corpus has enough turns without a span.
		spans := ex.spansOf(l)
		if spans == nil && len(examples) > steps/2 && ex.dialog%2 == 1 {
			continue
		}
		if q := l.queryOf(ex.scene(), ex.user.said); q.Kinds != nil {
			q.Fold = tagger.FoldOf(ex.dialog)
			tagged = append(tagged, tagger.Example{Query: q, Spans: spans})
		}
	}
	return l.fitTagger(ctx, tagged, steps, seed)
}

// fitTagger takes about so many steps. It returns nil if no example has a span.
func (l *Learned) fitTagger(ctx context.Context, tagged []tagger.Example, steps int, seed uint64) (*tagger.Tagger, error) {
	strangers, spans := 0.0, 0
	for _, ex := range tagged {
		if spans += len(ex.Spans); ex.Strange {
			strangers++
		}
	}
	if spans == 0 {
		return nil, nil
	}
	t := tagger.New(kindsOf(l.spotter, l.profiles), tagged)
	settings := linear.Settings{Epochs: linear.EpochsFor(len(tagged), steps, 2, 10), Rate: 0.12, Damping: 0.3, Decay: 0.0005, Prune: 0.02, Seed: seed}
	return t, t.Train(ctx, tagged, tagger.Training{Settings: settings, Dropout: 0.3, Strangers: strangers / float64(len(tagged))})
}
