package sim

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/dialog/internal/told"
	"github.com/dialogkit/dialogkit/dialog/policy"
	"github.com/dialogkit/dialogkit/internal/text/draw"
)

// Dialog makes the dialog with that index. It depends on nothing but the index and the simulator.
//
// A user's turn has no Actions of its own, so that no model sees the answer: what they meant, what
// was heard and the true state are in its Labels. The database answers in a turn of its own.
func (s *Simulator) Dialog(ctx context.Context, index int) (dialog.Dialog, error) {
	w, r := s.world, newRand(draw.Mix(s.world.Seed)+uint64(index))
	c := conversation{
		Simulator: s, rand: r, user: s.parts.User(r.Uint64()), system: s.parts.System(r.Uint64()), rowSeed: r.Uint64(),
		turns: make([]dialog.LabelledTurn, 0, usualTurns),
	}
	if err := c.run(ctx); err != nil {
		return dialog.Dialog{}, fmt.Errorf("dialog %d, turn %d: %w", index, len(c.turns), err)
	}
	record := &dialog.Simulation{Domain: w.domain.Name(), Complexity: w.Complexity.Name, Database: w.digest, Seed: w.Seed, Index: index}
	if reporter, ok := c.user.(Reporter); ok {
		record.Searches, record.Outcome = reporter.Report()
	}
	return dialog.Dialog{ID: strconv.Itoa(index), Turns: c.turns, Simulation: record}, nil
}

const usualTurns = 27

type conversation struct {
	*Simulator
	rand         *rand.Rand
	user, system Agent
	rowSeed      uint64
	turns        []dialog.LabelledTurn
	state        dialog.Frame
	unheard      dialog.Turn // what the system has said since the user spoke
}

func (c *conversation) run(ctx context.Context) error {
	if c.user == nil || c.system == nil {
		return errors.New("an agent is nil")
	}
	var heard dialog.Turn
	for {
		err := c.systemTurn(ctx, heard)
		if err != nil {
			return fmt.Errorf("the system: %w", err)
		}
		said, left := &c.turns[len(c.turns)-1].Turn, c.world.MaxTurns-len(c.turns)
		if said.Actions.Has(dialog.ActGoodbye) || left < 2 {
			return nil
		}
		// The last two turns are for goodbyes.
		lastChance := left < 4
		var result dialog.Action
		if query := said.Actions.Find(dialog.ActQuery); query != nil && !lastChance {
			searcher := policy.Searcher{Database: c.parts.Database, Nearest: c.world.Complexity.Proposition.NoMatch == 0}
			if result, err = searcher.Answer(ctx, query, c.rowSeed); err != nil {
				return err
			}
		}
		if result != nil && !c.world.Reference {
			heard = c.stamp(dialog.Turn{Actions: dialog.Actions{result}}, dialog.Tool)
			c.turns = append(c.turns, dialog.LabelledTurn{Turn: heard})
		} else if heard, err = c.userTurn(ctx, result, lastChance); err != nil {
			return fmt.Errorf("the user: %w", err)
		}
		heard.Previous = said
	}
}

func (c *conversation) stamp(t dialog.Turn, speaker dialog.Speaker) dialog.Turn {
	if t.Speaker, t.Lang = speaker, c.world.Lang; c.world.hasDates {
		t.Time = c.world.Now
	}
	return t
}

func (c *conversation) systemTurn(ctx context.Context, heard dialog.Turn) error {
	t, err := c.system.Step(ctx, heard)
	if err != nil {
		return err
	}
	t.Turn = c.stamp(t.Turn, dialog.System)
	if err = t.Check(); err == nil && t.Text == "" {
		t.Actions = c.socialise(t.Actions)
		t.Turn, err = c.parts.Generator.Generate(ctx, t.Turn, c.rand.Uint64())
	}
	if err != nil {
		return err
	}
	c.turns = append(c.turns, t)
	before := c.unheard
	if c.unheard = t.Turn; before.Text != "" {
		c.unheard = insert(t.Turn, 0, before.Text+fillers(c.parts.Fillers).space())
	}
	if before.Actions != nil {
		c.unheard.Actions = slices.Concat(before.Actions, c.unheard.Actions)
	}
	return nil
}

// socialise puts remarks before the question that ends a turn.
func (c *conversation) socialise(actions dialog.Actions) dialog.Actions {
	social := c.world.Complexity.Social
	if social == (Social{}) || len(actions) == 0 || actions.Has(dialog.ActQuery) || actions.Has(dialog.ActGoodbye) {
		return actions
	}
	add := func(act dialog.Act, p float64) {
		if happens(c.rand, p) {
			actions = slices.Insert(slices.Clone(actions), len(actions)-1, dialog.NewAction(act))
		}
	}
	add(actSelfDisclosure, social.SelfDisclosure)
	if len(c.turns) > 0 {
		add(actSharedExperience, social.SharedExperience)
	}
	add(actNormViolation, social.NormViolation)
	return actions
}

// userTurn records the user's next turn, and returns it as the system hears it.
func (c *conversation) userTurn(ctx context.Context, result dialog.Action, lastChance bool) (heard dialog.Turn, err error) {
	var t dialog.LabelledTurn
	if lastChance {
		t.Actions = dialog.Actions{dialog.NewAction(dialog.ActGoodbye)}
	} else if t, err = c.user.Step(ctx, c.unheard); err != nil {
		return heard, err
	}
	c.unheard, t.Turn = dialog.Turn{}, c.stamp(t.Turn, dialog.User)
	if err := t.Check(); err != nil {
		return heard, err
	}
	if result != nil {
		t.Actions = append(slices.Clip(t.Actions), result)
	}
	if t.Labels.Actions = t.Actions; t.Labels.State == nil {
		t.Labels.State = told.After(c.state, t.Actions)
	}
	c.state = *t.Labels.State
	lost := false
	if t.Text == "" {
		if t.Turn, err = c.utter(ctx, t.Turn, c.rand); err != nil {
			return heard, err
		}
		if lost = result == nil && !lastChance && happens(c.rand, c.world.Complexity.Interaction.lost()); lost {
			t.Confidence = leastConfidence
		}
	}
	if heard = t.Turn; lost {
		heard.Text, heard.Actions = "", nil
	}
	t.Labels.Heard, t.Actions = t.Actions, nil
	c.turns = append(c.turns, t)
	return heard, nil
}

// Say passes a user's actions through the channels, for a conversation that you run yourself.
// The turn comes back with its text and confidence, and with the actions that the text expresses.
func (s *Simulator) Say(ctx context.Context, t dialog.Turn, seed uint64) (dialog.Turn, error) {
	t.Speaker, t.Lang = dialog.User, s.world.Lang
	if err := t.Check(); err != nil {
		return t, err
	}
	return s.utter(ctx, t, newRand(seed))
}

func (s *Simulator) utter(ctx context.Context, t dialog.Turn, r *rand.Rand) (dialog.Turn, error) {
	t.Actions, t.Confidence = s.world.mishear(t.Actions, r)
	t, err := s.parts.Generator.Generate(ctx, t, r.Uint64())
	if err != nil {
		return t, err
	}
	return fillers(s.parts.Fillers).falter(t, &s.world.Complexity.Interaction, r), nil
}
