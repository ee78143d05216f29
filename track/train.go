package track

import (
	"cmp"
	"context"
	"errors"
	"iter"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/linear"
	"github.com/dialogkit/dialogkit/internal/spot"
	"github.com/dialogkit/dialogkit/ontology"
)

// TrainOptions are the settings of [Train]. Nil or zero means the default.
type TrainOptions struct {
	Options
	// Epochs is the number of passes over the dialogs. The default is 12.
	Epochs int
	// Seed orders the examples. The same seed and dialogs give the same model.
	Seed uint64
	// Progress is called after each pass, from the goroutine that called Train.
	Progress func(done, total int)
}

// Wording and weights are learned from all folds but one and tried on that one, to see how
// well they serve on new dialogs.
const folds = 3

// Train learns a tracker from the user's turns that have a labelled state. A labelled slot
// must be in domains. A labelled value that its slot refuses is learned as beyond reach.
func Train(ctx context.Context, domains ontology.Domains, corpus iter.Seq2[dialog.Dialog, error], opts *TrainOptions) (*Learned, error) {
	o := *cmp.Or(opts, &TrainOptions{})
	if o.Epochs = cmp.Or(o.Epochs, 12); o.Epochs < 0 {
		return nil, errors.New("the number of epochs is negative")
	}
	l, err := newLearned(domains, &o.Options)
	if err != nil {
		return nil, err
	}
	examples, err := l.readCorpus(ctx, corpus)
	if err != nil {
		return nil, err
	}
	settings := linear.Settings{Epochs: o.Epochs, Rate: 0.2, Damping: 0.3, Decay: 0.001, Noise: 0.02, Prune: 0.02, Seed: o.Seed}
	if done := 0; o.Progress != nil {
		settings.Epoch = func() { done++; o.Progress(done, (folds+1)*o.Epochs) }
	}
	if err := l.fit(ctx, examples, settings); err != nil {
		return nil, err
	}
	return l, nil
}

func (l *Learned) fit(ctx context.Context, examples []*example, settings linear.Settings) (err error) {
	rehearsals := make([]rehearsal, folds)
	for fold := range rehearsals {
		inside, outside := split(examples, fold)
		rehearsals[fold] = rehearsal{&Learned{rules: l.rules, spotter: l.spotter, memory: remember(l.spotter, outside), temperature: 1}, inside}
		rehearsals[fold].laySheets()
	}
	for fold, r := range rehearsals {
		_, outside := split(examples, fold)
		if r.weights, err = linear.Train(ctx, sheetsOf(outside), settings); err != nil {
			return err
		}
	}
	if l.temperature, err = fitTemperature(ctx, rehearsals); err != nil {
		return err
	}
	for _, r := range rehearsals {
		r.temperature = l.temperature
	}
	if l.echoWeights, err = trainEcho(ctx, rehearsals, settings.Seed); err != nil {
		return err
	}
	l.memory = remember(l.spotter, examples)
	l.weights, err = linear.Train(ctx, sheetsOf(examples), settings)
	return err
}

func newLearned(domains ontology.Domains, opts *Options) (*Learned, error) {
	rules, err := NewRules(domains, opts)
	if err != nil {
		return nil, err
	}
	return &Learned{rules: rules, spotter: spot.New(domains, true), temperature: 1}, nil
}

func (l *Learned) readCorpus(ctx context.Context, corpus iter.Seq2[dialog.Dialog, error]) ([]*example, error) {
	var examples []*example
	number := 0
	for d, err := range corpus {
		if err != nil {
			return nil, err
		}
		own, err := l.examplesOf(ctx, d, number)
		if err != nil {
			return nil, err
		}
		if len(own) > 0 {
			number, examples = number+1, append(examples, own...)
		}
	}
	if len(examples) == 0 {
		return nil, errors.New("the corpus has no turn of the user with a labelled state")
	}
	return examples, nil
}

func split(examples []*example, fold int) (inside, outside []*example) {
	for _, ex := range examples {
		if ex.dialog%folds == fold {
			inside = append(inside, ex)
		} else {
			outside = append(outside, ex)
		}
	}
	return inside, outside
}

func (r rehearsal) laySheets() {
	var b board
	for _, ex := range r.examples {
		b.prepare(r.spotter, r.memory, ex.before.Prompt, ex.system.said)
		b.lay(ex.before, ex.turn, ex.user.said)
		ex.markRight(r.spotter, &b)
		ex.sheet = b.sheet.Clone()
	}
}

func sheetsOf(examples []*example) []*linear.Sheet {
	sheets := make([]*linear.Sheet, len(examples))
	for i, ex := range examples {
		sheets[i] = ex.sheet
	}
	return sheets
}
