package slu

import (
	"cmp"
	"context"
	"math"
	"slices"
	"sync"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/file/textio"
	"github.com/dialogkit/dialogkit/internal/ml/crf"
	"github.com/dialogkit/dialogkit/internal/ml/linear"
	"github.com/dialogkit/dialogkit/internal/ml/tagger"
	"github.com/dialogkit/dialogkit/internal/scan"
	"github.com/dialogkit/dialogkit/internal/values"
	"github.com/dialogkit/dialogkit/ontology"
)

// Options are the settings of a model. Nil or zero means the default.
type Options struct {
	// Threshold is the least probability of an action that is returned. The default is 0.4, or for a
	// model that is loaded the one that it was saved with.
	Threshold float64
	// IntentThreshold takes Threshold's place for the intent, down to 0.05, and is also saved.
	// Lower it where every turn is known to have one of the intents.
	IntentThreshold float64
	// Encoder adds meaning to the choice of the intent and, if it is a [TokenEncoder], to the tagging
	// of values. A model that was trained with one needs it again.
	Encoder           dialog.Encoder
	MaxUtteranceBytes int // 64 KiB
	MaxModelBytes     int // of a model that is loaded, once unzipped; 256 MiB
}

// A Model is a [dialog.Understander]. Get one from [Train] or [Load]. It is safe for concurrent use.
type Model struct {
	opts Options
	inventory
	spotter *scan.Index  // nil without domains
	lang    string       // of a turn that names none
	intents *IntentModel // nil if no turn had one; its classes are the inventory's intents
	tagger  *tagger.Tagger
	weights *linear.Matrix
	scratch sync.Pool
}

var _ dialog.Understander = (*Model)(nil)

func newModel(domains ontology.Domains, opts *Options) (*Model, error) {
	m := &Model{opts: *cmp.Or(opts, &Options{})}
	if err := cmp.Or(checkThreshold(m.opts.Threshold), checkThreshold(m.opts.IntentThreshold)); err != nil {
		return nil, err
	}
	m.opts.MaxUtteranceBytes = cmp.Or(m.opts.MaxUtteranceBytes, textio.MaxUtteranceBytes)
	if len(domains) == 0 {
		return m, nil
	}
	if err := domains.Check(); err != nil {
		return nil, err
	}
	m.spotter, m.lang = scan.New(domains, scan.Options{Tolerant: true}), domains[0].Info().Lang
	return m, nil
}

// Understand implements [dialog.Understander]. The intent comes first, then the actions without a
// span, then the others in the order of the text. Each action has at most one argument.
//
// If the model has domains, a span becomes a value of its slot: a listed one, or a number, time, range
// or date, which counts from the turn's Time. A span gives no action if its slot cannot hold it, or if
// the value is in doubt, as "3/4" is in English. Of an n-best list the model reads the best hypothesis,
// and spans count in that.
func (m *Model) Understand(ctx context.Context, t dialog.Turn) (dialog.Actions, error) {
	t.Speaker = cmp.Or(t.Speaker, dialog.User)
	if err := cmp.Or(ctx.Err(), m.check(t)); err != nil {
		return nil, err
	}
	r, ok := m.scratch.Get().(*reading)
	if !ok {
		r = m.newReading(m.weights.Labels())
	}
	defer m.scratch.Put(r)
	u := m.read(t)
	if len(u.Tokens) == 0 {
		return nil, nil
	}
	vectors, err := m.encode(ctx, u)
	if err != nil {
		return nil, err
	}
	m.describe(r, t, u, 0)
	m.score(r, m.weights, r.features)

	actions := make(dialog.Actions, 0, 4)
	intent, p := m.intentOf(intentInput{wordsOf(u.Text), vectors.text, r.features}, t.Domains)
	threshold := cmp.Or(m.opts.Threshold, defaultThreshold)
	if intent > 0 && p >= cmp.Or(m.opts.IntentThreshold, threshold) {
		actions = append(actions, m.Intents[intent].action(dialog.Arg{}, p))
	}
	for _, g := range r.inPlay {
		if p := m.chance(r, g); p >= threshold {
			for k, share := range m.shares(r, g, t.Domains) {
				if p*share >= threshold {
					actions = append(actions, m.Labels[m.groups[g].labels[k]].action(dialog.Arg{}, p*share))
				}
			}
		}
	}
	q := m.query(r, t, u, intent)
	q.Hits, q.Vectors = r.hits, vectors.tokens
	r.spans = m.tagger.Tag(r.spans[:0], q, threshold)
	for _, s := range crf.Disjoint(r.spans) {
		kind := m.Kinds[s.Type]
		if v := m.valueOf(kind.Key, u, s, t); !v.IsUnset() {
			actions = append(actions, kind.action(dialog.Arg{Value: v, Text: u.Wording(s.Start, s.End), Span: u.Span(s.Start, s.End)}, s.Probability))
		}
	}
	return actions, nil
}

// intentOf returns the likeliest of the intents in play, or 0 for none.
func (m *Model) intentOf(in intentInput, domains []string) (intent int, probability float64) {
	if m.intents == nil {
		return 0, 0
	}
	chances := m.intents.logOdds(in)
	for i, l := range m.Intents {
		if !l.inPlay(domains) {
			chances[i] = math.Inf(-1)
		}
	}
	linear.Softmax(chances)
	best := slices.Max(chances[:len(m.Intents)])
	if best < leastIntent {
		return 0, 0
	}
	return slices.Index(chances, best), best
}

func (m *Model) check(t dialog.Turn) error {
	err := cmp.Or(t.Check(), t.CheckSize(m.opts.MaxUtteranceBytes))
	if err == nil && t.Previous != nil {
		err = cmp.Or(t.Previous.Check(), t.Previous.CheckSize(m.opts.MaxUtteranceBytes))
	}
	return err
}

func (m *Model) read(t dialog.Turn) *scan.Utterance {
	if len(t.Hypotheses) > 0 {
		t.Text = slices.MaxFunc(t.Readings(), func(a, b dialog.Hypothesis) int { return cmp.Compare(a.Score, b.Score) }).Text
	}
	if m.spotter == nil {
		return scan.Tokenize(t.Text)
	}
	return m.spotterFor(t).Scan(t.Text, t.Time, t.Domains)
}

// spotterFor reads numbers and dates in the turn's language, where "1.500" and "3/4" have their own sense.
func (m *Model) spotterFor(t dialog.Turn) *scan.Index {
	return m.spotter.In(scan.Builtin(cmp.Or(t.Lang, m.lang)))
}

func (m *Model) valueOf(key ontology.Key, u *scan.Utterance, s crf.Span, t dialog.Turn) ontology.Value {
	var learned ontology.Value
	if wordings := m.Wordings[key]; wordings != nil {
		learned = wordings[u.Phrase(s.Start, s.End)]
	}
	slot, declared := m.slot(key)
	switch {
	case !declared:
		return cmp.Or(learned, ontology.Of(u.Wording(s.Start, s.End)))
	case m.isInDoubt(u, slot, s):
		return ontology.Value{}
	case !learned.IsUnset() && m.spotter.Slots[slot].Accepts(learned):
		return learned
	}
	return m.spotterFor(t).ValueOf(u, slot, s.Start, s.End, t.Time)
}

// isInDoubt reports whether a span is part of a number, date or time that the rules could not read whole.
func (m *Model) isInDoubt(u *scan.Utterance, slot int, s crf.Span) bool {
	return slices.ContainsFunc(u.Values, func(v values.Value) bool {
		return v.Doubtful && v.Start < s.End && s.Start < v.End && m.spotter.Slots[slot].Takes(v.Kind)
	})
}

func (m *Model) slot(key ontology.Key) (int, bool) {
	if m.spotter == nil {
		return 0, false
	}
	return m.spotter.Place(key)
}
