package policy

import (
	"cmp"
	"context"
	"errors"
	"io"
	"iter"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/file/modelfile"
	"github.com/dialogkit/dialogkit/internal/file/textio"
	"github.com/dialogkit/dialogkit/internal/ml/linear"
	"github.com/dialogkit/dialogkit/ontology"
)

// TrainOptions are the settings of [TrainPredictor]. Nil or zero means the default.
type TrainOptions struct {
	PredictorOptions
	Speaker dialog.Speaker // whose acts to predict; the system's
	// Epochs is the number of passes. The default is from 2 to 10, the fewer the larger the corpus.
	Epochs int
	// Seed orders the examples. The same seed and dialogs give the same model.
	Seed uint64
	// Progress is called after each pass, from the goroutine that called TrainPredictor.
	Progress func(done, total int)
}

// TrainPredictor learns from a speaker's turns that have actions. Domains may be nil; they tell it
// which slots an intent needs, and may include ones that the corpus lacks.
func TrainPredictor(ctx context.Context, domains ontology.Domains, corpus iter.Seq2[dialog.Dialog, error], opts *TrainOptions) (*Predictor, error) {
	o := *cmp.Or(opts, &TrainOptions{})
	p, err := newPredictor(domains, &o.PredictorOptions)
	if err != nil {
		return nil, err
	}
	var situations []dialog.Situation
	var made [][]move
	seen := map[move]bool{}
	for d, err := range corpus {
		if err = cmp.Or(err, ctx.Err(), d.Check()); err != nil {
			return nil, err
		}
		for i, s := range Situations(d, cmp.Or(o.Speaker, dialog.System)) {
			if moves := movesOf(d.Turns[i].Worded()); moves != nil {
				situations, made = append(situations, s), append(made, moves)
				for _, m := range moves {
					seen[m] = true
				}
			}
		}
	}
	switch {
	case made == nil:
		return nil, errors.New("the corpus has no turn of that speaker with actions")
	case o.Epochs < 0:
		return nil, errors.New("the number of epochs is negative")
	}
	p.repertoire = newRepertoire(slices.SortedFunc(maps.Keys(seen), move.compare), domains)
	settings := linear.Settings{Epochs: cmp.Or(o.Epochs, linear.EpochsFor(len(made), 150_000, 2, 10)), Rate: 0.07, Damping: 1, Decay: 0.001, Prune: 0.005, Seed: o.Seed}
	settings.Epoch = linear.Report(o.Progress, settings.Epochs)
	var b board
	random := rand.New(rand.NewPCG(o.Seed, 1))
	p.weights, err = linear.TrainEach(ctx, len(made), func(i int) *linear.Sheet {
		// Some turns are shown as if their domain were new, so that what domains share can stand alone.
		b.strange = len(domains) > 1 && random.Float64() < 0.3
		b.lay(p, situations[i])
		for k, m := range b.moves {
			if slices.Contains(made[i], m) {
				b.sheet.MarkRight(2*k + 1)
			} else {
				b.sheet.MarkRight(2 * k)
			}
		}
		return &b.sheet
	}, settings)
	if err != nil {
		return nil, err
	}
	return p, nil
}

// A repertoire is the moves that a speaker may make.
type repertoire struct {
	seen     []move
	byDomain map[string][]move // in order; those without a slot are under ""
	names    []string
	// anyMove has, for each declared domain, every act that was done on a slot with each of its slots.
	anyMove map[string][]move
}

func newRepertoire(seen []move, domains ontology.Domains) repertoire {
	r := repertoire{seen: seen, byDomain: map[string][]move{}, anyMove: map[string][]move{}}
	for _, m := range seen {
		r.byDomain[m.Key.Domain] = append(r.byDomain[m.Key.Domain], m)
	}
	for _, d := range domains {
		moves := map[move]bool{}
		for _, m := range seen {
			if strings.HasPrefix(m.Key.Slot, "#") {
				moves[move{m.Act, ontology.Key{Domain: d.Name(), Slot: m.Key.Slot}}] = true
			} else if m.Key.Slot != "" {
				for _, s := range d.Slots() {
					moves[move{m.Act, s.Key()}] = true
				}
			}
		}
		r.anyMove[d.Name()] = slices.SortedFunc(maps.Keys(moves), move.compare)
	}
	r.names = slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(slices.AppendSeq(slices.Collect(maps.Keys(r.byDomain)), maps.Keys(r.anyMove))))), func(name string) bool { return name == "" })
	return r
}

const (
	modelKind    = "next-act"
	modelVersion = 2
)

type savedPredictor struct {
	Moves     []move        `json:"moves"`
	Weights   *linear.Model `json:"weights"`
	Threshold float64       `json:"threshold,omitempty"` // if one was set; version 1 has none
}

// Save writes the model. It does not hold the domains.
func (p *Predictor) Save(w io.Writer) error {
	return modelfile.Write(w, modelKind, modelVersion, savedPredictor{p.seen, p.weights, p.opts.Threshold})
}

// LoadPredictor reads a model that [Predictor.Save] wrote. The domains may differ from those of training.
func LoadPredictor(r io.Reader, domains ontology.Domains, opts *PredictorOptions) (*Predictor, error) {
	p, err := newPredictor(domains, opts)
	if err != nil {
		return nil, err
	}
	var saved savedPredictor
	err = modelfile.Read(r, modelKind, modelVersion, cmp.Or(p.opts.MaxModelBytes, modelfile.MaxBytes), &saved)
	nameless := func(m move) bool { return m.Act == "" }
	if err == nil && (saved.Weights == nil || len(saved.Moves) == 0 || slices.ContainsFunc(saved.Moves, nameless)) {
		err = modelfile.Damaged(errors.New("it lacks its weights or its acts"))
	}
	if err != nil {
		return nil, textio.InFile(r, err)
	}
	p.repertoire, p.weights = newRepertoire(saved.Moves, domains), saved.Weights
	p.opts.Threshold = cmp.Or(p.opts.Threshold, saved.Threshold)
	return p, nil
}
