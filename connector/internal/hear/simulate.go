package hear

import (
	"context"
	"slices"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/dialog/sim"
	"github.com/dialogkit/dialogkit/internal/text/draw"
	"github.com/dialogkit/dialogkit/nlg"
	"github.com/dialogkit/dialogkit/ontology"
	"github.com/dialogkit/dialogkit/track/simdial"
)

// Simulate learns from n dialogs of a user who makes every kind of move.
func (l *Learner) Simulate(ctx context.Context, lang string, phrases map[string]nlg.Phrases, n int, seed uint64) error {
	d := l.ear.domain
	if !slices.ContainsFunc(d.Slots(), func(s ontology.Slot) bool { return s.Info().Role.Informable() }) {
		return nil
	}
	users := sim.Complexity{
		Proposition: sim.Proposition{YesNoQuestion: 0.4, DontCare: 0.05, Ranges: 0.2, Purpose: 0.5, NoMatch: 0.2, MultiGoals: map[int]float64{1: 0.5, 2: 0.5}},
		Interaction: sim.Interaction{Chat: 0.05, Clarify: 0.02, AskRepeat: 0.02, AskRephrase: 0.02},
	}
	opts := &simdial.Options{Options: sim.Options{Complexity: users, Lang: lang, Seed: seed}, DatabaseSeed: seed, Phrases: phrases}
	parts, err := simdial.Parts(small{d}, opts)
	if err != nil {
		return err
	}
	simulator, err := sim.New(ctx, parts, &opts.Options)
	if err != nil {
		return err
	}
	for simulated, err := range simulator.Generate(ctx, n, nil) {
		if err != nil {
			return err
		}
		for _, t := range simulated.Turns {
			if t.Speaker != l.memory.Speaker {
				continue
			}
			if t.Speaker == dialog.User {
				t.Actions = t.Labels.Actions
			}
			seed = draw.Mix(seed)
			if err := l.rehearse(ctx, t.Turn, parts.Generator, seed); err != nil {
				return err
			}
		}
	}
	return nil
}

// small is a domain whose drawn database has the default size, however large the real one is.
type small struct{ ontology.Domain }

func (s small) Info() ontology.DomainInfo {
	info := s.Domain.Info()
	info.Rows = 0
	return info
}

// rehearse words each of the speaker's actions on its own, since a whole turn would not tell
// which of its sentences does what.
func (l *Learner) rehearse(ctx context.Context, t dialog.Turn, g dialog.Generator, seed uint64) error {
	for i, a := range t.Actions {
		if a.Act() == dialog.ActQuery || a.Act() == dialog.ActKBReturn {
			continue
		}
		alone, err := g.Generate(ctx, dialog.Turn{Speaker: t.Speaker, Lang: t.Lang, Time: t.Time, Actions: dialog.Actions{a}}, seed+uint64(i))
		if err != nil {
			return err
		}
		l.Learn(alone)
	}
	return nil
}
