package track

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"maps"
	"math/rand/v2"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/ml/linear"
	"github.com/dialogkit/dialogkit/internal/scan"
	"github.com/dialogkit/dialogkit/ontology"
	"github.com/dialogkit/dialogkit/track/internal/reader"
	"github.com/dialogkit/dialogkit/track/internal/spelling"
)

// TrainOptions are the settings of [Train]. Nil or zero means the default.
type TrainOptions struct {
	Options
	// Epochs is the number of passes over the dialogs. The default is 12, and fewer above 20,000 turns.
	Epochs int
	// Foreign trains for users who speak another language than the dialogs' users, given the domains'
	// wording in it. The model learns no word of the users, and to rely more on what the system says.
	// With a multilingual encoder it still learns what they mean.
	Foreign bool
	// Seed orders the examples. The same seed and dialogs give the same model.
	Seed uint64
	// Progress is called after each step of the work, from the goroutine that called Train.
	Progress func(done, total int)
}

// Wording and weights are learned from all folds but one and tried on that one, to see how
// well they serve on new dialogs.
const folds = 3

// These bound the time and memory that a large corpus takes.
const (
	rehearsalSteps, finalSteps = 20_000, 60_000 // of a tagger, and of the reader of the system's turns
	mostPractised              = 8_000          // turns from which a rehearsal learns its weights
	mostSheets                 = 8_000          // above so many turns, sheets are laid anew on each pass
)

// Train learns a tracker from the user's turns that have a labelled state. A labelled slot
// must be in domains. A labelled value that its slot refuses is learned as beyond reach.
// The tracker reads numbers, dates and stock phrases in the language of the first domain.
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
	settings.VectorRate = settings.Rate
	if o.Foreign {
		// The vector is all that it can learn of the users' words.
		settings.VectorRate = 16 * settings.Rate
	}
	l.noteNewSlots(examples)
	l.learnSpelling(examples)
	t := training{Learned: l, examples: examples, foreign: o.Foreign, settings: settings, progress: o.Progress}
	if err := t.run(ctx, o.Encoder); err != nil {
		return nil, err
	}
	return l, nil
}

func newLearned(domains ontology.Domains, opts *Options) (*Learned, error) {
	rules, err := NewRules(domains, opts)
	if err != nil {
		return nil, err
	}
	names := maps.Clone(cmp.Or(opts, &Options{}).Names)
	wordings, err := nameWordings(domains, names)
	if err != nil {
		return nil, err
	}
	for s := range domains.Slots() {
		if names := flagNames(s); names != nil {
			wordings[s.Key()] = map[string][]string{"": names}
		}
	}
	index := scan.New(domains, scan.Options{Tolerant: true, Wordings: wordings})
	l := &Learned{temperature: 1, setup: setup{
		rules: rules, spotter: index, several: len(domains) > 1, revision: modelVersion, names: names,
	}}
	l.listenIn(domains[0].Info().Lang)
	l.profiles = profilesOf(index, domains, l.several)
	l.setSpelling(make([]spelling.Habit, len(index.Slots)))
	return l, nil
}

// listenIn sets the language of numbers, dates and stock phrases. One that is not built in is listened to as English.
func (l *Learned) listenIn(lang string) {
	l.lang, l.spotter = lang, l.spotter.In(scan.Builtin(lang))
	l.reader = reader.New(l.spotter, l.rules.domains, reader.Lessons{})
}

// noteNewSlots marks the slots of the domains that no turn has in play, and lists the others.
func (l *Learned) noteNewSlots(examples []*example) {
	inPlay := map[string]bool{}
	for _, ex := range examples {
		if len(ex.turn.Domains) == 0 {
			return
		}
		for _, name := range ex.turn.Domains {
			inPlay[name] = true
		}
	}
	for i, s := range l.spotter.Slots {
		l.profiles[i].isNew = !inPlay[s.Key.Domain]
		if l.several && inPlay[s.Key.Domain] && !s.IsIntent() {
			l.trained = append(l.trained, declarationOf(&s))
		}
	}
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
			own[i].estrange(l.spotter, lostShare(o.Encoder), random)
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
