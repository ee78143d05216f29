package slu

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"math"
	"slices"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/ml/linear"
	"github.com/dialogkit/dialogkit/internal/ml/tagger"
	"github.com/dialogkit/dialogkit/ontology"
)

// TrainOptions are the settings of [Train]. Nil or zero means the default.
type TrainOptions struct {
	Options
	// Speaker limits training to the turns of the user or of the system.
	Speaker dialog.Speaker
	// Epochs is the number of passes. The default is from 2 to 30, the fewer the larger the corpus.
	Epochs int
	// Seed orders the examples. The same seed and dialogs give the same model.
	Seed uint64
	// Progress is called after each pass, from the goroutine that called Train.
	Progress func(done, total int)
}

// Train learns from the actions that turns express. Where a turn has an aligned translation, it
// also learns from that, with the spans projected. If no action has a span, values are sought in the
// text. Domains may be nil; they add their values and wording as gazetteers, and make values typed.
func Train(ctx context.Context, domains ontology.Domains, corpus iter.Seq2[dialog.Dialog, error], opts *TrainOptions) (*Model, error) {
	o := *cmp.Or(opts, &TrainOptions{})
	if o.Epochs < 0 {
		return nil, errors.New("the number of epochs is negative")
	}
	m, err := newModel(domains, &o.Options)
	if err != nil {
		return nil, err
	}
	var examples []*example
	number := 0
	for d, err := range corpus {
		var own []*example
		if err = cmp.Or(err, ctx.Err()); err == nil {
			own, err = m.examplesOf(d, number, o.Speaker)
		}
		if err != nil {
			return nil, err
		}
		examples, number = append(examples, own...), number+1
	}
	if len(examples) == 0 {
		return nil, errors.New("the corpus has no turn with both text and actions")
	}
	settings := linear.Settings{Epochs: cmp.Or(o.Epochs, epochsFor(len(examples))), Damping: 0.3, Prune: 0.01, Seed: o.Seed}
	settings.Epoch = linear.Report(o.Progress, 2*settings.Epochs)
	if err := m.fit(ctx, examples, settings); err != nil {
		return nil, err
	}
	return m, nil
}

func epochsFor(examples int) int {
	return max(linear.EpochsFor(examples, 200_000, 2, 14), linear.EpochsFor(examples, 20_000, 2, 30))
}

func (m *Model) fit(ctx context.Context, examples []*example, settings linear.Settings) error {
	m.collect(examples)
	encoded, err := m.encodeExamples(ctx, examples)
	if err != nil {
		return err
	}
	tagged := make([]tagger.Example, len(examples))
	for i, ex := range examples {
		tagged[i] = tagger.Example{Query: tagger.Query{Text: ex.text, Kinds: m.KindsOf[ex.intent], Fold: ex.fold}, Spans: ex.spans}
	}
	m.tagger = tagger.New(m.taggerKinds(), tagged)
	if err := m.fitClassifier(ctx, examples, settings); err != nil {
		return err
	}
	var r reading
	whole := 0
	intents := m.intentSet(examples, encoded)
	for i, ex := range examples {
		m.describe(&r, ex.turn, ex.text, ex.fold)
		if intents != nil {
			in := intentInput{wordsOf(ex.text.Text), ex.vectors.text, slices.Clone(r.features)}
			intents.samples = append(intents.samples, sample{intentInput: in, class: ex.intent})
		}
		q := m.query(&r, ex.turn, ex.text, ex.intent)
		q.Whole, q.Fold, q.Vectors = slices.Clone(q.Whole), ex.fold, ex.vectors.tokens
		tagged[i].Query, whole = q, whole+len(q.Whole)
	}
	if intents != nil {
		m.intents = &IntentModel{}
		if m.intents.learned, err = intents.fit(ctx); err != nil {
			return err
		}
	}
	// The more features a span has, the smaller the step that each must take.
	const tokenFeatures = 25
	settings.Rate, settings.Decay = 0.12*math.Sqrt(tokenFeatures/(tokenFeatures+float64(whole)/float64(len(examples)))), 0.0005
	training := tagger.Training{Settings: settings, Dropout: 0.35, WholeDropout: 0.4}
	if m.tagsByVectors() {
		training.VectorWidth, training.VectorRate = len(encoded.Nonsense), 1.5
		training.Dropout, training.VectorDropout = 0.2, 0.35
	}
	return m.tagger.Train(ctx, tagged, training)
}

// intentSet returns a set without samples, or nil if the examples have no intent.
func (m *Model) intentSet(examples []*example, encoded meaning) *trainingSet {
	if len(m.Intents) == 1 {
		return nil
	}
	return &trainingSet{
		classes:  m.intentClasses(),
		meaning:  encoded,
		competes: func(sample, class int) bool { return m.Intents[class].inPlay(examples[sample].turn.Domains) },
	}
}

// intentClasses takes the turns without an intent to be out of scope.
func (v *inventory) intentClasses() []class {
	classes := []class{{Name: OutOfScope}}
	for _, l := range v.Intents[1:] {
		classes = append(classes, class{Name: l.name()})
	}
	return classes
}
