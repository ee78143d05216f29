package nlg

import (
	"cmp"
	"context"
	"errors"
	"io"
	"iter"
	"slices"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/file/modelfile"
	"github.com/dialogkit/dialogkit/internal/file/textio"
	"github.com/dialogkit/dialogkit/internal/ml/linear"
	"github.com/dialogkit/dialogkit/ontology"
)

// TrainOptions are the settings of [Train]. Nil or zero means the default.
type TrainOptions struct {
	// Speaker limits training to the turns of the user or of the system.
	Speaker dialog.Speaker
	// Epochs is the number of passes. The default is from 2 to 30, the fewer the larger the corpus.
	Epochs int
	// Seed orders the examples. The same seed and dialogs give the same model.
	Seed uint64
	// Progress is called after each pass, from the goroutine that called Train.
	Progress func(done, total int)
}

// Train learns a generator from turns that have text and actions. It learns only from those whose
// text has all of their values and no other, since the rest would teach it to drop and to invent.
func Train(ctx context.Context, corpus iter.Seq2[dialog.Dialog, error], opts *TrainOptions) (*Learned, error) {
	o, l := *cmp.Or(opts, &TrainOptions{}), &Learned{}
	if o.Epochs < 0 {
		return nil, errors.New("the number of epochs is negative")
	}
	samples, values, err := l.read(ctx, corpus, o.Speaker)
	if err == nil {
		l.Guard, err = newGuard(ctx, samples, values, o.Seed)
	}
	if err != nil {
		return nil, err
	}
	if samples = slices.DeleteFunc(samples, func(s sample) bool { return !l.Guard.passes(s.meaning, s.plain) }); len(samples) == 0 {
		return nil, errors.New("the corpus has no turn whose text says all that its actions do, and no more")
	}
	sentences := l.learnTokens(samples)
	epochs := cmp.Or(o.Epochs, max(linear.EpochsFor(len(samples), 30_000, 2, 5), linear.EpochsFor(len(samples), 3000, 2, 30)))
	settings := linear.Settings{Epochs: epochs, Rate: 0.1, Damping: 0.5, Decay: 0.001, Prune: 0.01, Seed: o.Seed, Epoch: linear.Report(o.Progress, epochs)}
	trainer, c := linear.NewMatrixTrainer(len(l.Tokens), settings), composer{Learned: l}
	gradient := make([]float32, len(l.Tokens))
	var thinned []linear.Feature
	const dropout = 0.2
	l.Weights, err = trainer.Run(ctx, len(samples), func(i int) {
		d := c.begin(samples[i].meaning, samples[i].speaker)
		for _, token := range sentences[i] {
			if c.choose(d); !slices.Contains(c.choices, token) {
				return // it mixes up the things that it compares
			}
			c.describe(d)
			thinned = trainer.Thin(thinned[:0], c.features, dropout)
			c.predict(trainer, thinned)
			for k, choice := range c.choices {
				gradient[choice] = float32(c.chances[k])
			}
			gradient[token]--
			trainer.Step(thinned, gradient, c.choices)
			d = c.extend(d, token)
		}
	})
	if err != nil {
		return nil, err
	}
	return l, nil
}

func (l *Learned) read(ctx context.Context, corpus iter.Seq2[dialog.Dialog, error], speaker dialog.Speaker) (samples []sample, values map[ontology.Key]map[string]int, err error) {
	values = map[ontology.Key]map[string]int{}
	for d, err := range corpus {
		if err = cmp.Or(err, ctx.Err(), d.Check()); err != nil {
			return nil, nil, err
		}
		for _, t := range d.Turns {
			m := meaningOf(t.Worded())
			if m.acts == nil || cmp.Or(speaker, t.Speaker) != t.Speaker {
				continue
			}
			l.Acts = slices.Compact(slices.Sorted(slices.Values(append(l.Acts, m.acts...))))
			for _, it := range m.items {
				if values[it.key] == nil {
					values[it.key] = map[string]int{}
				}
				if it.stance == verbatim {
					values[it.key][it.text]++
				}
			}
			if len(m.items) > maxItems || t.CheckSize(textio.MaxUtteranceBytes) != nil {
				continue
			}
			if tokens, ok := m.delexicalise(t.Text); ok && len(tokens) > 0 && len(tokens) < maxSentenceTokens {
				samples = append(samples, sample{m, linear.Hash(string(t.Speaker)), tokens, bareAll(tokens)})
			}
		}
	}
	return samples, values, nil
}

// learnTokens returns each sample as numbers, with the closing edge.
func (l *Learned) learnTokens(samples []sample) [][]int32 {
	ids, seen, sentences := map[string]int32{}, map[[2]int32]bool{}, make([][]int32, len(samples))
	id := func(token string) int32 {
		if _, known := ids[token]; !known {
			ids[token], l.Tokens, l.Followers = int32(len(l.Tokens)), append(l.Tokens, token), append(l.Followers, nil)
		}
		return ids[token]
	}
	id("")
	for i, s := range samples {
		last := int32(edge)
		for _, token := range append(s.tokens, "") {
			next := id(token)
			if !seen[[2]int32{last, next}] {
				seen[[2]int32{last, next}], l.Followers[last] = true, append(l.Followers[last], next)
			}
			sentences[i], last = append(sentences[i], next), next
		}
	}
	l.index()
	return sentences
}

const (
	modelKind    = "generator"
	modelVersion = 1
)

// Save writes the model.
func (l *Learned) Save(w io.Writer) error {
	return modelfile.Write(w, modelKind, modelVersion, l.languageModel)
}

// LoadOptions are the settings of [Load]. Nil or zero means the default.
type LoadOptions struct {
	MaxModelBytes int // once unzipped; 256 MiB
}

// Load reads a model that [Learned.Save] wrote.
func Load(r io.Reader, opts *LoadOptions) (*Learned, error) {
	l := &Learned{}
	err := modelfile.Read(r, modelKind, modelVersion, cmp.Or(cmp.Or(opts, &LoadOptions{}).MaxModelBytes, modelfile.MaxBytes), &l.languageModel)
	if err == nil && !l.isSound() {
		err = modelfile.Damaged(errors.New("its words and weights do not agree"))
	}
	if err != nil {
		return nil, textio.InFile(r, err)
	}
	l.index()
	return l, nil
}

func (m languageModel) isSound() bool {
	if m.Weights == nil || m.Guard == nil || m.Guard.Stances == nil || m.Guard.Stances.Labels() != int(stances) {
		return false
	}
	unknown := func(token int32) bool { return token < 0 || int(token) >= len(m.Tokens) }
	return len(m.Tokens) > 0 && m.Weights.Labels() == len(m.Tokens) && len(m.Followers) == len(m.Tokens) &&
		!slices.ContainsFunc(m.Followers, func(tokens []int32) bool { return slices.ContainsFunc(tokens, unknown) })
}
