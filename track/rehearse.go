package track

import (
	"context"
	"math"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/ml/linear"
	"github.com/dialogkit/dialogkit/ontology"
)

// A rehearsal is a tracker trained without one fold of the corpus, with that fold's turns.
// Its mistakes there are like those to expect on new dialogs.
type rehearsal struct {
	*Learned
	examples []*example
}

// More turns than this would slow training, and teach the few weights that rehearsals set nothing more.
const mostRehearsed = 1500

// run tracks the examples, and shows visit the state before and after each.
func (r rehearsal) run(ctx context.Context, visit func(ex *example, before, after State)) error {
	var st State
	for _, ex := range atMost(r.examples, mostRehearsed) {
		if ex.aside {
			continue
		} else if ex.opens {
			st = r.Start()
		}
		st.Prompt, st.Offers = ex.before.Prompt, ex.before.Offers
		turn := ex.turn
		turn.Actions = nil
		next, err := r.Update(ctx, st, turn)
		if err != nil {
			return err
		}
		visit(ex, st, next)
		st = next
	}
	return nil
}

// trainEcho learns how to reweigh a belief by the system's turn.
func trainEcho(ctx context.Context, rehearsals []rehearsal, seed uint64) (*linear.Model, error) {
	var sheets []*linear.Sheet
	var e echo
	for _, r := range rehearsals {
		err := r.run(ctx, func(ex *example, before, _ State) {
			e.lay(r.spotter, before, ex.turn, ex.system.said, repeatsIn(nil, r.spotter, r.memory, before.Prompt, ex.system.said))
			e.markRight(r.spotter, ex)
			sheets = append(sheets, e.sheet.Clone())
		})
		if err != nil {
			return nil, err
		}
	}
	return linear.Train(ctx, sheets, linear.Settings{Epochs: 10, Rate: 0.15, Damping: 1, Decay: 0.005, Seed: seed})
}

// fitTemperature returns the temperature at which the rehearsals have the lowest Brier score.
func fitTemperature(ctx context.Context, rehearsals []rehearsal) (float64, error) {
	best, lowest := 1.0, math.Inf(1)
	for _, temperature := range []float64{0.7, 0.85, 1, 1.15, 1.35, 1.6, 2} {
		// The pull towards 1 decides when there is little to go on.
		loss := math.Abs(math.Log(temperature))
		for _, r := range rehearsals {
			r.temperature = temperature
			if err := r.run(ctx, func(ex *example, _, after State) { loss += r.brier(ex, after) }); err != nil {
				return 0, err
			}
		}
		if loss >= lowest {
			break
		}
		best, lowest = temperature, loss
	}
	return best, nil
}

func (r rehearsal) brier(ex *example, st State) float64 {
	loss := 0.0
	for i := range r.spotter.Slots {
		s := &r.spotter.Slots[i]
		if !s.InPlay(ex.turn.Domains) {
			continue
		}
		top := orUnset(st.Candidates[s.Key])[0]
		if ex.same(s, top.Value.Sorted(), ex.after.Value(s.Key).Sorted()) {
			top.Score--
		}
		loss += top.Score * top.Score
	}
	return loss
}

func orUnset(candidates []dialog.Candidate) []dialog.Candidate {
	if len(candidates) == 0 {
		return []dialog.Candidate{{Value: ontology.Value{}, Score: 1}}
	}
	return candidates
}
