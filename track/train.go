package track

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"math"
	"slices"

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

// Wording is mined from all dialogs but one in this many, and tried on the rest. The weights
// then reflect how well it serves on new dialogs. Calibration holds out the same share.
const folds = 5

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
	dialogs, examples, err := l.readCorpus(ctx, corpus)
	if err != nil {
		return nil, err
	}
	sheets := l.laySheets(examples)
	settings := linear.Settings{Epochs: o.Epochs, Rate: 0.2, Damping: 0.3, Decay: 0.001, Noise: 0.02, Prune: 0.002, Seed: o.Seed}
	if done := 0; o.Progress != nil {
		settings.Epoch = func() { done++; o.Progress(done, 2*o.Epochs) }
	}
	if err := l.calibrate(ctx, dialogs, examples, sheets, settings); err != nil {
		return nil, err
	}
	l.memory = remember(l.spotter, examples)
	if l.weights, err = linear.Train(ctx, sheets, settings); err != nil {
		return nil, err
	}
	return l, nil
}

func newLearned(domains ontology.Domains, opts *Options) (*Learned, error) {
	rules, err := NewRules(domains, opts)
	if err != nil {
		return nil, err
	}
	return &Learned{rules: rules, spotter: spot.New(domains, true), temperature: 1}, nil
}

func (l *Learned) readCorpus(ctx context.Context, corpus iter.Seq2[dialog.Dialog, error]) (dialogs []dialog.Dialog, examples []*example, _ error) {
	for d, err := range corpus {
		if err != nil {
			return nil, nil, err
		}
		own, err := l.examplesOf(ctx, d, len(dialogs))
		if err != nil {
			return nil, nil, err
		}
		if len(own) > 0 {
			dialogs, examples = append(dialogs, d), append(examples, own...)
		}
	}
	if len(examples) == 0 {
		return nil, nil, errors.New("the corpus has no turn of the user with a labelled state")
	}
	return dialogs, examples, nil
}

func outside(examples []*example, fold int) []*example {
	return slices.DeleteFunc(slices.Clone(examples), func(ex *example) bool { return ex.dialog%folds == fold })
}

func (l *Learned) laySheets(examples []*example) []*linear.Sheet {
	sheets := make([]*linear.Sheet, len(examples))
	var b board
	for fold := range folds {
		m := remember(l.spotter, outside(examples, fold))
		for i, ex := range examples {
			if ex.dialog%folds == fold {
				b.lay(l.spotter, m, ex.before, ex.turn, ex.said.Text)
				ex.markRight(l.spotter, &b)
				sheets[i] = b.sheet.Clone()
			}
		}
	}
	return sheets
}

// calibrate sets the temperature at which a model trained without some dialogs tracks them
// with the lowest Brier score.
func (l *Learned) calibrate(ctx context.Context, dialogs []dialog.Dialog, examples []*example, sheets []*linear.Sheet, settings linear.Settings) error {
	const heldOut, mostDialogs = folds - 1, 200
	var rest []*linear.Sheet
	for i, ex := range examples {
		if ex.dialog%folds != heldOut {
			rest = append(rest, sheets[i])
		}
	}
	var trial []dialog.Dialog
	for i := heldOut; i < len(dialogs) && len(trial) < mostDialogs; i += folds {
		trial = append(trial, dialogs[i])
	}
	var err error
	l.memory = remember(l.spotter, outside(examples, heldOut))
	if l.weights, err = linear.Train(ctx, rest, settings); err != nil {
		return err
	}
	bestTemperature, lowest := 1.0, math.Inf(1)
	for _, l.temperature = range []float64{1, 0.85, 1.15, 0.7, 1.35, 1.6, 2} {
		// The pull towards 1 decides when there is little to go on.
		loss := math.Abs(math.Log(l.temperature))
		for _, d := range trial {
			tracked, err := follow(ctx, l, d, false)
			if err != nil {
				return err
			}
			loss += l.brier(tracked)
		}
		if loss < lowest {
			bestTemperature, lowest = l.temperature, loss
		}
	}
	l.temperature = bestTemperature
	return nil
}

func (l *Learned) brier(tracked Tracked) float64 {
	loss := 0.0
	for _, p := range tracked.Pairs() {
		wrong := map[ontology.Key]bool{}
		for _, m := range p.Mistakes() {
			wrong[m.Key] = true
		}
		for _, s := range l.spotter.Slots {
			miss := dialog.Confidence(p.Predicted, s.Key)
			if !wrong[s.Key] {
				miss = 1 - miss
			}
			loss += miss * miss
		}
	}
	return loss
}
