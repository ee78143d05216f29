package track

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"math/rand/v2"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/ml/linear"
	"github.com/dialogkit/dialogkit/internal/scan"
	"github.com/dialogkit/dialogkit/ontology"
	"github.com/dialogkit/dialogkit/track/internal/reader"
)

// TrainOptions are the settings of [Train]. Nil or zero means the default.
type TrainOptions struct {
	Options
	// Epochs is the number of passes over the dialogs. The default is 12, and fewer above 20,000 turns.
	Epochs int
	// Foreign trains for users who speak another language than the dialogs' users, given the domains'
	// wording in it. The model learns no word of the users, and to rely more on what the system says.
	Foreign bool
	// Seed orders the examples. The same seed and dialogs give the same model.
	Seed uint64
	// Progress is called after each pass, from the goroutine that called Train.
	Progress func(done, total int)
}

// Wording and weights are learned from all folds but one and tried on that one, to see how
// well they serve on new dialogs.
const folds = 3

// A rehearsal learns its memory and its weights from no more turns than these, and sheets are laid
// anew on each pass above so many turns. That bounds the time and memory that a large corpus takes.
const mostRemembered, mostPractised, mostSheets = 20_000, 6_000, 8_000

// Train learns a tracker from the user's turns that have a labelled state. A labelled slot
// must be in domains. A labelled value that its slot refuses is learned as beyond reach.
func Train(ctx context.Context, domains ontology.Domains, corpus iter.Seq2[dialog.Dialog, error], opts *TrainOptions) (*Learned, error) {
	o := *cmp.Or(opts, &TrainOptions{})
	if o.Epochs < 0 {
		return nil, errors.New("the number of epochs is negative")
	}
	l, err := newLearned(domains, &o.Options)
	if err != nil {
		return nil, err
	}
	examples, err := l.readCorpus(ctx, corpus, o)
	if err != nil {
		return nil, err
	}
	settings := linear.Settings{Epochs: cmp.Or(o.Epochs, linear.EpochsFor(len(examples), 240_000, 2, 12)), Rate: 0.2, Damping: 0.3, Decay: 0.001, Noise: 0.02, Prune: 0.02, Seed: o.Seed}
	if l.several {
		// Its options have several times as many weights.
		settings.Rate = 0.1
	}
	settings.Epoch = linear.Report(o.Progress, (folds+1)*settings.Epochs)
	if err := l.fit(ctx, examples, settings); err != nil {
		return nil, err
	}
	return l, nil
}

func (l *Learned) fit(ctx context.Context, examples []*example, settings linear.Settings) (err error) {
	rehearsals := make([]rehearsal, folds)
	for fold := range rehearsals {
		inside, outside := split(examples, fold)
		m, err := l.remember(ctx, atMost(outside, mostRemembered), settings.Seed)
		if err != nil {
			return err
		}
		rehearsals[fold] = rehearsal{&Learned{rules: l.rules, reader: l.reader, spotter: l.spotter, memory: m, temperature: 1}, inside}
		rehearsals[fold].annotate(len(examples) <= mostSheets)
	}
	for fold, r := range rehearsals {
		_, outside := split(examples, fold)
		if r.weights, err = l.fitWeights(ctx, atMost(outside, mostPractised), settings); err != nil {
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
	if l.weights, err = l.fitWeights(ctx, examples, settings); err != nil {
		return err
	}
	l.memory, err = l.remember(ctx, examples, settings.Seed)
	return err
}

func newLearned(domains ontology.Domains, opts *Options) (*Learned, error) {
	rules, err := NewRules(domains, opts)
	if err != nil {
		return nil, err
	}
	index := scan.New(domains, scan.Options{Tolerant: true})
	return &Learned{rules: rules, reader: reader.New(index, domains, reader.Lessons{}), spotter: index, temperature: 1, several: len(domains) > 1}, nil
}

func (l *Learned) readCorpus(ctx context.Context, corpus iter.Seq2[dialog.Dialog, error], o TrainOptions) ([]*example, error) {
	var examples []*example
	number, random := 0, rand.New(rand.NewPCG(o.Seed, 2))
	for d, err := range corpus {
		if err != nil {
			return nil, err
		}
		own, err := l.examplesOf(ctx, d, number)
		if err != nil {
			return nil, err
		}
		for i := 0; o.Foreign && i < len(own); i++ {
			own[i].estrange(l.spotter, random)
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

func (r rehearsal) annotate(keepSheets bool) {
	var b board
	for _, ex := range r.examples {
		ex.memory, ex.tags = r.memory, r.memory.tag(nil, r.spotter, ex.before, ex.turn, ex.user.said, ex.strange)
		if keepSheets {
			ex.sheet = ex.lay(r.reader, &b).Clone()
		}
	}
}

func (ex *example) lay(r *reader.Reader, b *board) *linear.Sheet {
	if ex.sheet != nil {
		return ex.sheet
	}
	b.strange = ex.strange
	b.prepare(r, ex.memory, ex.before.Prompt, ex.system.said)
	b.lay(ex.before, ex.turn, ex.user.said, ex.tags)
	ex.markRight(r.Index, b)
	return &b.sheet
}

func (l *Learned) fitWeights(ctx context.Context, examples []*example, settings linear.Settings) (*linear.Model, error) {
	var b board
	return linear.TrainEach(ctx, len(examples), func(i int) *linear.Sheet { return examples[i].lay(l.reader, &b) }, settings)
}
