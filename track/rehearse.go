package track

import (
	"context"
	"math"
	"slices"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/ml/linear"
	"github.com/dialogkit/dialogkit/internal/scan"
	"github.com/dialogkit/dialogkit/ontology"
	"github.com/dialogkit/dialogkit/track/internal/reader"
)

// A rehearsal is a tracker trained without one fold of the corpus, with that fold's turns.
// Its mistakes there are like those to expect on new dialogs.
type rehearsal struct {
	*Learned
	examples []*example
}

// So many turns are enough to set the temperature. The echo needs more, to meet each slot of a large corpus.
const mostRehearsed, mostEchoed = 1500, 15_000

// Of the dialogs that have the system's actions, one in so many is shown without them.
const unaidedEvery = 2

// guide gives each example what this rehearsal reads in the system's words, and takes for its topics.
func (r rehearsal) guide() {
	var b board
	var st State // only its offers and topics
	for i, ex := range r.examples {
		if ex.aside {
			twin := r.examples[i-1]
			ex.before, ex.domains, ex.topics = twin.before, twin.domains, twin.topics
			continue
		} else if ex.opens {
			st = State{}
		}
		if r.prompts != nil && ex.dialog/strangerEvery%unaidedEvery == 1 && ex.told.said != nil && ex.told.said.Text != "" {
			ex.before.Prompt.Actions = nil
		}
		if r.prompts != nil && ex.told.said != nil && len(ex.before.Prompt.Actions) == 0 {
			known := ex.told.state
			known.Offers, known.Topics = st.Offers, st.Topics
			ex.before.Prompt.Read = r.readPrompt(&b, promptScene(known, ex.told.domains, ex.strange), ex.told.said)
		}
		if ex.told.said != nil {
			st.noteOffers(r.Learned, ex.before.Prompt.meant())
		}
		if r.readsPrompts() {
			ex.before.Offers = st.Offers
		}
		ex.before.Topics, ex.domains = st.Topics, ex.turn.Domains
		sc := ex.scene()
		r.narrow(&b, sc, ex.user.said)
		ex.domains, ex.topics, st.Topics = sc.turn.Domains, sc.topics, sc.topicsAfter()
	}
}

// forgetGuides frees what only guide needs, which is a fifth of the memory of a large corpus.
func (r rehearsal) forgetGuides() {
	r.prompts = nil
	for _, ex := range r.examples {
		ex.told = telling{}
	}
}

// annotate gives each example what this rehearsal finds in the user's words.
func (r rehearsal) annotate(keepSheets bool) {
	var b board
	for _, ex := range r.examples {
		ex.tracker, ex.heard.user = r.Learned, ex.user.said
		r.study(&ex.heard, r.situate(ex.scene()))
		ex.heard.findings = slices.Clone(slices.DeleteFunc(ex.heard.findings, func(f reader.Finding) bool { return f.Act == dialog.ActUnread }))
		if keepSheets {
			ex.sheet = ex.lay(&b).Clone()
		}
	}
}

// run tracks about so many of the examples, and shows visit the state before and after each.
func (r rehearsal) run(ctx context.Context, most int, visit func(ex *example, before, after State)) error {
	var st State
	for _, ex := range atMost(r.examples, most) {
		if ex.aside {
			continue
		} else if ex.opens {
			st = r.Start()
		}
		st.Prompt, st.Offers, st.Topics = ex.before.Prompt, ex.before.Offers, ex.before.Topics
		turn := ex.turn
		turn.Actions = nil
		next, err := update(ctx, st, turn, r.rules.limit, func(st *State, t dialog.Turn) error {
			return r.hear(ctx, st, t, r.sensesOf(ex))
		})
		if err != nil {
			return err
		}
		visit(ex, st, next)
		st = next
	}
	return nil
}

// sensesOf spares encoding an example again, and gives a garbled one the meaning of its original.
func (r rehearsal) sensesOf(ex *example) senser {
	return func(ctx context.Context, all ...*scan.Utterance) ([]sense, error) {
		if len(all) == 1 && all[0].Text == ex.user.said.Text {
			return []sense{ex.heard.sense}, nil
		}
		return r.meaning.senses(ctx, all...)
	}
}

// trainEcho learns how to reweigh a belief by the system's turn.
func trainEcho(ctx context.Context, rehearsals []rehearsal, seed uint64) (*linear.Model, error) {
	var sheets []*linear.Sheet
	var e echo
	for _, r := range rehearsals {
		err := r.run(ctx, mostEchoed, func(ex *example, before, _ State) {
			e.lay(r.spotter, before, ex.turn, ex.system.said, r.repeatsIn(nil, before.Prompt, ex.system.said))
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
	// The search goes up from 1 while that helps, and else down.
	for _, temperatures := range [][]float64{{1, 1.15, 1.35, 1.6, 2}, {0.85, 0.7}} {
		for _, temperature := range temperatures {
			loss, err := brierAt(ctx, rehearsals, temperature)
			if err != nil {
				return 0, err
			}
			if loss >= lowest {
				break
			}
			best, lowest = temperature, loss
		}
		if best != 1 {
			break
		}
	}
	return best, nil
}

func brierAt(ctx context.Context, rehearsals []rehearsal, temperature float64) (float64, error) {
	// The pull towards 1 decides when there is little to go on.
	loss := math.Abs(math.Log(temperature))
	for _, r := range rehearsals {
		r.temperature = temperature
		if err := r.run(ctx, mostRehearsed, func(ex *example, _, after State) { loss += r.brier(ex, after) }); err != nil {
			return 0, err
		}
	}
	return loss, nil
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
