package track

import (
	"slices"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/ml/crf"
	"github.com/dialogkit/dialogkit/internal/ml/linear"
	"github.com/dialogkit/dialogkit/internal/ml/tagger"
	"github.com/dialogkit/dialogkit/internal/scan"
	"github.com/dialogkit/dialogkit/ontology"
)

// A promptReader finds the actions in a system's turn that came without any.
type promptReader struct {
	Acts    []dialog.Act   `json:"acts"`
	Weights *linear.Model  `json:"weights"`
	Tagger  *tagger.Tagger `json:"tagger,omitempty"` // nil if the system said no open text
}

// A less likely action is left out, and so is a less likely span that has no rival. The tracker is told
// the scores of the others.
const leastGuess, leastSpan = 0.25, 0.15

// promptScene returns the scene in which a system's turn is read. One that does not name
// its domains is about those that the user last spoke of.
func promptScene(st State, domains []string, strange bool) *scene {
	if len(domains) == 0 {
		domains = st.Topics[:min(len(st.Topics), 2)]
	}
	return &scene{state: st, turn: dialog.Turn{Domains: domains}, strange: strange}
}

// readPrompt returns the actions that a system's words seem to have, with their probabilities as scores.
func (l *Learned) readPrompt(b *board, sc *scene, said *scan.Utterance) (read dialog.Actions) {
	b.layPrompt(l, sc, said, l.prompts.Acts)
	b.probabilities = l.prompts.Weights.Probabilities(b.probabilities[:0], &b.sheet, 1)
	act, likeliest := dialog.ActOffer, 0.0
	for i, g := range b.guesses {
		if g.kind == valuesAct && b.probabilities[i] > likeliest {
			act, likeliest = g.act, b.probabilities[i]
		}
	}
	add := func(act dialog.Act, score float64, args ...dialog.Arg) {
		read = append(read, dialog.WithScore(dialog.NewAction(act, args...), score))
	}
	for _, span := range l.promptSpans(sc, said) {
		s := &l.spotter.Slots[span.Type]
		if v := l.spell(span.Type, ontology.Of(said.Wording(span.Start, span.End))); s.Accepts(v) {
			add(act, span.Probability, dialog.Arg{Key: s.Key, Value: v})
		}
	}
	// The bare acts come last, since an action with arguments may have theirs already.
	for i, g := range slices.Backward(b.guesses) {
		switch p, s := b.probabilities[i], &l.spotter.Slots[g.slot]; {
		case p < leastGuess:
		case g.kind == givesValue && s.IsIntent():
			add(dialog.ActOfferIntent, p, dialog.Arg{Key: s.Key, Value: g.value})
		case g.kind == givesValue:
			add(act, p, dialog.Arg{Key: s.Key, Value: g.value})
		case g.kind == asksFor:
			add(dialog.ActRequest, p, dialog.Arg{Key: s.Key})
		case g.kind == hasAct && p > 0.5 && !read.Has(g.act):
			add(g.act, p)
		}
	}
	return read
}

// promptSpans keeps the likeliest stretches of text, each with the slots that it may be for.
func (l *Learned) promptSpans(sc *scene, said *scan.Utterance) (kept []crf.Span) {
	if l.prompts.Tagger == nil {
		return nil
	}
	for _, span := range l.prompts.Tagger.Tag(nil, l.promptQuery(sc, said), leastSpan) {
		clashes := func(k crf.Span) bool {
			return k.Start < span.End && span.Start < k.End && (k.Type == span.Type || span.Probability < leastGuess)
		}
		if !slices.ContainsFunc(kept, clashes) && len(kept) < maxProposals {
			kept = append(kept, span)
		}
	}
	slices.Reverse(kept) // of several offers for a slot, the state keeps the last
	return kept
}

// promptQuery tells the tagger what part each slot plays, and where the values that are known stand.
func (l *Learned) promptQuery(sc *scene, said *scan.Utterance) tagger.Query {
	q := tagger.Query{Text: said, Strange: sc.strange}
	for i := range l.spotter.Slots {
		s := &l.spotter.Slots[i]
		if s.Kind != ontology.KindText || !s.InPlay(sc.turn.Domains) {
			continue
		}
		held := sc.state.Value(s.Key)
		part := l.partOf(sc.state, s).If(held.IsUnset()).If(slices.Index(sc.state.Topics, s.Key.Domain) > 0)
		q.Kinds = append(q.Kinds, i)
		q.Hints = append(q.Hints, crf.Hint{Type: i, End: len(said.Tokens), Feature: part})
		if slices.Contains(sc.state.Requested, s.Key) {
			q.Hints = append(q.Hints, crf.Hint{Type: i, End: len(said.Tokens), Feature: linear.Hash("requested")})
		}
		q.Hints = hintValue(q.Hints, i, said, held, linear.Hash("held"))
		for _, o := range sc.state.Offers {
			if o.Key == s.Key {
				q.Hints = hintValue(q.Hints, i, said, o.Value, linear.Hash("offered"))
			}
		}
		q.Hints = hintMentions(q.Hints, i, said)
		q.Hints = hintDescribed(q.Hints, i, said, l.profiles[i])
	}
	return q
}

// partOf describes what a slot is to its domain's active intent, and to the other intents.
func (l *Learned) partOf(st State, s *scan.Slot) linear.Feature {
	intent := l.spotter.IntentOf(s.Key.Domain, st.Intents[s.Key.Domain])
	slot, _ := l.spotter.Place(s.Key)
	return linear.Hash("part").If(intent.Name == "").If(intent.Transactional).If(s.Role.Informable()).If(l.profiles[slot].isChosen).
		If(slices.Contains(intent.Required, s.Key.Slot)).If(slices.Contains(intent.Optional, s.Key.Slot))
}
