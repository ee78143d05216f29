package sim_test

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"

	"go.uber.org/goleak"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/dialog/corpus"
	"github.com/dialogkit/dialogkit/dialog/sim"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/ontology"
	"github.com/dialogkit/dialogkit/ontology/builtin"
	"github.com/dialogkit/dialogkit/track/simdial"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func simulate(t *testing.T, domain string, opts sim.Options, n int, change func(*sim.Parts)) ([]dialog.Dialog, error) {
	parts := testenv.Must(simdial.Parts(testenv.Must(builtin.Load(domain)), &simdial.Options{Options: opts}))
	if change != nil {
		change(&parts)
	}
	s, err := sim.New(t.Context(), parts, &opts)
	if err != nil {
		return nil, err
	}
	return dialog.Collect(s.Generate(t.Context(), n, nil))
}

// features lists the acts and built-in slots that dialogs hold, and "range" for a range.
func features(dialogs []dialog.Dialog) map[string]bool {
	found := map[string]bool{}
	for _, d := range dialogs {
		for _, t := range d.Turns {
			for _, a := range t.Worded() {
				found[string(a.Act())] = true
				for _, arg := range a.Args() {
					found[string(t.Speaker)+arg.Key.Slot], found["range"] = true, found["range"] || arg.Value.IsRange()
				}
			}
		}
	}
	return found
}

func TestExtrasWorkAndAreOffInThePresets(t *testing.T) {
	mix := features(testenv.Must(simulate(t, "bus", sim.Options{Complexity: testenv.Must(sim.Preset("Mix"))}, 300, nil)))
	dialogs := testenv.Must(simulate(t, "bus", sim.Options{Complexity: everything()}, 300, nil))
	all := features(dialogs)
	for _, extra := range strings.Fields("chat clarify ask_repeat ask_rephrase user#again user#purpose system#purpose no_match range self_disclosure ref_shared violation_sn") {
		if mix[extra] || !all[extra] {
			t.Errorf("%s: in Mix %v, with everything on %v", extra, mix[extra], all[extra])
		}
	}
	var stats corpus.Stats
	for _, d := range dialogs {
		stats.Add(d)
	}
	if stats.Outcomes[dialog.Succeeded] < 290 {
		t.Errorf("outcomes: %v", stats.Outcomes)
	}
}

func TestARepairBringsTheLostTurnBack(t *testing.T) {
	repairs := 0
	for _, d := range testenv.Must(simulate(t, "restaurant", sim.Options{Complexity: sim.Complexity{Interaction: sim.Interaction{AskRepeat: 0.3}}}, 20, nil)) {
		for i, turn := range d.Turns {
			if turn.Actions.Has(dialog.ActAskRepeat) {
				repairs++
				testenv.Equal(t, d.Turns[i-1].Labels.Actions, d.Turns[i+1].Labels.Actions)
			}
		}
		testenv.Equal(t, dialog.Succeeded, d.Simulation.Outcome)
	}
	if repairs == 0 {
		t.Error("no turn was lost")
	}
}

func TestUsersWantFromNoFactToAll(t *testing.T) {
	for reference, want := range map[bool][]int{false: {1, 2, 3, 4}, true: {1, 2, 3}} {
		var sizes []int
		for _, d := range testenv.Must(simulate(t, "restaurant", sim.Options{Reference: reference}, 100, nil)) {
			sizes = append(sizes, len(d.Simulation.Searches[0].Wants))
		}
		slices.Sort(sizes)
		testenv.Equal(t, want, slices.Compact(sizes))
	}
}

func TestChineseUsersFalterInChinese(t *testing.T) {
	options := sim.Options{Lang: "zh", Complexity: sim.Complexity{Interaction: sim.Interaction{Hesitation: 1, SelfRestart: 1}}}
	for _, d := range testenv.Must(simulate(t, "restaurant", options, 20, nil)) {
		if text := d.Turns[1].Text; !strings.Contains(text, "就是说") || !strings.ContainsAny(text, "呃那唔") || strings.ContainsAny(text, " aeiou") {
			t.Error(text)
		}
	}
}

type stepper func(dialog.Turn) (dialog.Turn, error)

func (s stepper) Step(_ context.Context, heard dialog.Turn) (dialog.LabelledTurn, error) {
	t, err := s(heard)
	return dialog.LabelledTurn{Turn: t}, err
}

func (s stepper) agent(uint64) sim.Agent { return s }

func TestEitherSideCanBeReplaced(t *testing.T) {
	parrot := stepper(func(heard dialog.Turn) (dialog.Turn, error) { return dialog.Turn{Text: "You said: " + heard.Text}, nil })
	d := testenv.Must(simulate(t, "weather", sim.Options{MaxTurns: 9}, 1, func(p *sim.Parts) { p.System = parrot.agent }))[0]
	testenv.Equal(t, 9, len(d.Turns))
	testenv.Equal(t, "You said: "+d.Turns[7].Text, d.Turns[8].Text)
	testenv.Equal(t, dialog.Abandoned, d.Simulation.Outcome)

	hasty := stepper(func(dialog.Turn) (dialog.Turn, error) {
		return dialog.UserTurn("Ciao", dialog.NewAction(dialog.ActGoodbye)), nil
	})
	d = testenv.Must(simulate(t, "weather", sim.Options{}, 1, func(p *sim.Parts) { p.User = hasty.agent }))[0]
	testenv.Equal(t, []string{"Ciao", "goodbye()"}, []string{d.Turns[1].Text, d.Turns[2].Actions.String()})
}

type failing struct{ ontology.Database }

func (f failing) Lookup(ctx context.Context, q ontology.Query) ([]ontology.Row, error) {
	if len(q.Constraints) > 0 {
		return nil, errors.New("the inventory is down")
	}
	return f.Database.Lookup(ctx, q)
}

func TestFaultyPartsAreNamed(t *testing.T) {
	for cause, change := range map[string]func(*sim.Parts){
		"Parts.System":          func(p *sim.Parts) { p.System = nil },
		"Fillers.Hesitations":   func(p *sim.Parts) { p.Fillers = dialog.Fillers{} },
		"no rows":               func(p *sim.Parts) { p.Database = testenv.Must(ontology.NewTable(p.Domain, nil)) },
		"database: row 1":       func(p *sim.Parts) { p.Domain = testenv.Must(builtin.Load("movie")) },
		"the inventory is down": func(p *sim.Parts) { p.Database = failing{p.Database} },
		"dialog 0, turn 1: the user: ill": func(p *sim.Parts) {
			p.User = stepper(func(dialog.Turn) (dialog.Turn, error) { return dialog.Turn{}, errors.New("ill") }).agent
		},
	} {
		_, err := simulate(t, "restaurant", sim.Options{Complexity: testenv.Must(sim.Preset("Interact"))}, 50, change)
		testenv.WantError(t, err, cause)
	}
}

func TestGenerationStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	s := testenv.Must(simdial.New(ctx, testenv.Must(builtin.Load("bus")), nil))
	_, err := dialog.Collect(s.Generate(ctx, 1<<30, &sim.GenerateOptions{Progress: func(int, int) { cancel() }}))
	testenv.Equal(t, true, errors.Is(err, context.Canceled))
}
