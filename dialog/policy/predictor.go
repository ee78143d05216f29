package policy

import (
	"cmp"
	"context"
	"iter"
	"slices"
	"sync"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/ml/linear"
	"github.com/dialogkit/dialogkit/ontology"
)

// A Predictor is a learned [dialog.Policy]: it says which acts a speaker will do next, and on which
// slots. It goes by the earlier actions and the state, and reads no text. A slot is described by its
// part in the active intent and in the dialog, so domains that training lacked are predicted too.
// Get one from [TrainPredictor] or [LoadPredictor]. It is safe for concurrent use.
type Predictor struct {
	opts PredictorOptions
	repertoire
	domains ontology.Domains
	weights *linear.Model
	boards  sync.Pool
}

// PredictorOptions are the settings of a [Predictor]. Nil or zero means the default.
type PredictorOptions struct {
	// Threshold is the least probability of an action that is returned. The default is 0.4, or for a
	// model that is loaded the one that it was saved with.
	Threshold     float64
	MaxModelBytes int // of a model that is loaded, once unzipped; 256 MiB
}

const defaultThreshold = 0.4

var _ dialog.Policy = (*Predictor)(nil)

// A move is an act, on a slot or on none.
type move struct {
	Act dialog.Act   `json:"act"`
	Key ontology.Key `json:"slot,omitzero"`
}

func (m move) compare(other move) int {
	return cmp.Or(m.Key.Compare(other.Key), cmp.Compare(m.Act, other.Act))
}

func movesOf(actions dialog.Actions) (moves []move) {
	for _, a := range actions {
		before := len(moves)
		for _, arg := range a.Args() {
			if arg.Role != dialog.RoleConstraint {
				moves = append(moves, move{a.Act(), arg.Key})
			}
		}
		if len(moves) == before {
			moves = append(moves, move{Act: a.Act()})
		}
	}
	slices.SortFunc(moves, move.compare)
	return slices.Compact(moves)
}

func newPredictor(domains ontology.Domains, opts *PredictorOptions) (*Predictor, error) {
	p := &Predictor{opts: *cmp.Or(opts, &PredictorOptions{}), domains: slices.Clone(domains)}
	if len(domains) == 0 {
		return p, nil
	}
	return p, domains.Check()
}

// Decide implements [dialog.Policy]. It returns the likely actions, the likeliest first and always at
// least that one. Each has a score, and at most one argument, which has no value. It considers the
// domains of the last turn, and does best when that has its actions and Earlier is given.
func (p *Predictor) Decide(ctx context.Context, s dialog.Situation) (dialog.Actions, error) {
	if err := cmp.Or(ctx.Err(), checkSituation(s)); err != nil {
		return nil, err
	}
	if s.Earlier == nil && s.Last.Previous != nil {
		s.Earlier = []dialog.Turn{*s.Last.Previous}
	}
	for _, t := range s.Earlier {
		if err := t.Check(); err != nil {
			return nil, err
		}
	}
	b, ok := p.boards.Get().(*board)
	if !ok {
		b = new(board)
	}
	defer p.boards.Put(b)
	b.lay(p, s)
	chances := p.weights.Probabilities(nil, &b.sheet, 1)
	order := make([]int, len(b.moves))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(chances[2*b+1], chances[2*a+1]) })
	var actions dialog.Actions
	for _, i := range order {
		m, chance := b.moves[i], chances[2*i+1]
		if chance < cmp.Or(p.opts.Threshold, defaultThreshold) && actions != nil {
			break
		}
		a := dialog.NewAction(m.Act)
		if m.Key.Slot != "" {
			a = dialog.NewAction(m.Act, dialog.Arg{Key: m.Key})
		}
		actions = append(actions, dialog.WithScore(a, chance))
	}
	return actions, nil
}

// Situations yields, for each turn of a speaker, all that came before it: the labelled state, and the
// turns with the actions that they truly had.
func Situations(d dialog.Dialog, speaker dialog.Speaker) iter.Seq2[int, dialog.Situation] {
	return func(yield func(int, dialog.Situation) bool) {
		s, turns := dialog.Situation{State: dialog.Frame{}}, make([]dialog.Turn, 0, len(d.Turns))
		for i, t := range d.Turns {
			if t.Speaker == speaker && !yield(i, s) {
				return
			}
			if t.Actions = t.Worded(); t.Labels.State != nil {
				s.State = *t.Labels.State
			}
			s.Earlier, s.Last, turns = slices.Clip(turns), t.Turn, append(turns, t.Turn)
		}
	}
}
