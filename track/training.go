package track

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/ml/linear"
	"github.com/dialogkit/dialogkit/internal/scan"
)

// A training fits a tracker's models, each after those whose output it reads.
type training struct {
	*Learned
	examples    []*example
	foreign     bool
	settings    linear.Settings
	rehearsals  []rehearsal
	progress    func(done, total int)
	done, total int
}

const encodedAtOnce = 256

func (t *training) run(ctx context.Context, encoder dialog.Encoder) error {
	rehearsed := folds
	if len(t.examples) > 2*mostRehearsed {
		rehearsed = 1 // it has turns enough
	}
	t.total, t.settings.Epoch = 2*(folds+1)+(rehearsed+1)*t.settings.Epochs, t.step
	if encoder != nil {
		t.total += (len(t.examples) + encodedAtOnce - 1) / encodedAtOnce
		if err := t.encode(ctx, encoder); err != nil {
			return err
		}
	}
	if err := t.findKin(ctx); err != nil {
		return err
	}
	for fold := range folds {
		inside, _ := t.split(fold)
		t.rehearsals = append(t.rehearsals, rehearsal{&Learned{setup: t.setup, temperature: 1}, inside})
	}
	if err := t.fitEach(ctx, fitGuides); err != nil {
		return err
	}
	for _, r := range t.rehearsals {
		r.guide()
		r.forgetGuides()
	}
	if err := t.fitEach(ctx, fitMemory); err != nil {
		return err
	}
	for _, r := range t.rehearsals {
		r.annotate(len(t.examples) <= mostSheets)
	}
	if err := t.calibrate(ctx, t.rehearsals[:rehearsed]); err != nil {
		return err
	}
	return t.fitWeights(ctx, t.Learned, t.examples)
}

func (t *training) step() {
	if t.done++; t.progress != nil {
		t.progress(t.done, t.total)
	}
}

func (t *training) split(fold int) (inside, outside []*example) {
	for _, ex := range t.examples {
		if ex.dialog%folds == fold {
			inside = append(inside, ex)
		} else {
			outside = append(outside, ex)
		}
	}
	return inside, outside
}

func (t *training) encode(ctx context.Context, encoder dialog.Encoder) error {
	if err := t.learnMeaning(ctx, encoder, t.examples); err != nil {
		return err
	}
	random := rand.New(rand.NewPCG(t.settings.Seed, 3))
	for batch := range slices.Chunk(t.examples, encodedAtOnce) {
		said := make([]*scan.Utterance, len(batch))
		for i, ex := range batch {
			said[i] = ex.original
		}
		senses, err := t.meaning.senses(ctx, said...)
		if err != nil {
			return err
		}
		for i, ex := range batch {
			if ex.heard.sense = senses[i]; t.foreign {
				ex.heard.sense = senses[i].blurred(random)
			}
		}
		t.step()
	}
	return nil
}

// A fitter learns some of a tracker's models in about so many steps.
type fitter func(ctx context.Context, l *Learned, examples []*example, steps int, seed uint64) error

// fitEach fits each rehearsal without its own fold, and the tracker on all of them.
func (t *training) fitEach(ctx context.Context, fit fitter) error {
	for fold, r := range t.rehearsals {
		_, outside := t.split(fold)
		if err := fit(ctx, r.Learned, outside, rehearsalSteps, t.settings.Seed); err != nil {
			return err
		}
		t.step()
	}
	defer t.step()
	return fit(ctx, t.Learned, t.examples, finalSteps, t.settings.Seed)
}

// fitGuides learns what comes before the user's words: the system's actions, and the topics.
func fitGuides(ctx context.Context, l *Learned, examples []*example, steps int, seed uint64) (err error) {
	examples = atMost(examples, steps*3/4)
	if l.topics, err = l.trainTopics(ctx, examples, seed); err != nil {
		return err
	}
	l.prompts, err = l.trainPrompts(ctx, examples, steps, seed)
	return err
}

func fitMemory(ctx context.Context, l *Learned, examples []*example, steps int, seed uint64) (err error) {
	l.memory, err = l.remember(ctx, examples, steps, seed)
	return err
}

// calibrate fits the temperature and the echo to the mistakes of some rehearsals.
func (t *training) calibrate(ctx context.Context, rehearsals []rehearsal) (err error) {
	for fold, r := range rehearsals {
		_, outside := t.split(fold)
		if err := t.fitWeights(ctx, r.Learned, atMost(outside, mostPractised)); err != nil {
			return err
		}
	}
	if t.temperature, err = fitTemperature(ctx, rehearsals); err != nil {
		return err
	}
	for _, r := range rehearsals {
		r.temperature = t.temperature
	}
	t.echoWeights, err = trainEcho(ctx, rehearsals, t.settings.Seed)
	for _, r := range rehearsals {
		r.weights = nil
	}
	return err
}

func (t *training) fitWeights(ctx context.Context, l *Learned, examples []*example) (err error) {
	var b board
	l.weights, err = linear.TrainEach(ctx, len(examples), func(i int) *linear.Sheet { return examples[i].lay(&b) }, t.settings)
	return err
}

func (ex *example) lay(b *board) *linear.Sheet {
	if ex.sheet != nil {
		return ex.sheet
	}
	b.prepare(ex.tracker, ex.tracker.situate(ex.scene()))
	b.lay(&ex.heard)
	ex.markRight(b.spotter, b)
	return &b.sheet
}
