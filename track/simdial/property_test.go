package simdial_test

import (
	"bytes"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/dialog/corpus"
	"github.com/dialogkit/dialogkit/dialog/sim"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/ontology"
	"github.com/dialogkit/dialogkit/ontology/builtin"
	"github.com/dialogkit/dialogkit/track/simdial"
)

func TestMain(m *testing.M) { testenv.RunSeeded(m) }

func drawDomain(t *rapid.T) ontology.Domain {
	if rapid.IntRange(0, 4).Draw(t, "bundled") == 4 {
		return testenv.Must(builtin.Load(rapid.SampledFrom(builtin.Names()).Draw(t, "name")))
	}
	b := ontology.NewBuilder("shop")
	b.SetRows(rapid.IntRange(1, 60).Draw(t, "rows"))
	items := rapid.SliceOfNDistinct(rapid.SampledFrom([]string{"red", "dark red", "50% off", "{odd} (one|two)", "红 色", "a 🙂 face", `"x"`}), 1, 5, rapid.ID)
	var given []string
	for i := range rapid.IntRange(1, 6).Draw(t, "slots") {
		name := fmt.Sprint("slot_", i)
		s := []func() ontology.Slot{
			func() ontology.Slot { return ontology.Enum(b, name, items.Draw(t, "values")...) },
			func() ontology.Slot { return ontology.Set(b, name, items.Draw(t, "values")...) },
			func() ontology.Slot { return ontology.Number(b, name, 1, rapid.IntRange(1, 40).Draw(t, "most")) },
			func() ontology.Slot { return ontology.Number(b, name, -1.5, 2.5) },
			func() ontology.Slot { return ontology.Bool(b, name) },
			func() ontology.Slot { return ontology.Text(b, name) },
			func() ontology.Slot { return ontology.Pattern(b, name, `[A-C]\d{3}`) },
			func() ontology.Slot { return ontology.Date(b, name) },
			func() ontology.Slot { return ontology.TimeOfDay(b, name) },
		}[rapid.IntRange(0, 8).Draw(t, "kind")]()
		roles := []ontology.Role{ontology.Constraint, ontology.Supplied, ontology.Constraint | ontology.Requestable, ontology.Supplied | ontology.Requestable, ontology.Requestable}
		role := rapid.SampledFrom(roles[:min(4+i, 5)]).Draw(t, "role")
		if b.SetRole(role, s); role.Informable() {
			given = append(given, name)
		}
	}
	for i := range rapid.IntRange(0, 2).Draw(t, "intents") {
		cut := rapid.IntRange(0, len(given)).Draw(t, "required")
		b.AddIntent(ontology.Intent{Name: fmt.Sprint("task_", i), Required: given[:cut], Optional: given[cut:rapid.IntRange(cut, len(given)).Draw(t, "used")]})
	}
	return testenv.Must(b.Build())
}

func drawComplexity(t *rapid.T, noisy bool) sim.Complexity {
	p := func() float64 { return rapid.SampledFrom([]float64{0, 0.3, 1}).Draw(t, "chance") }
	counts := func() map[int]float64 { return map[int]float64{1: 0.5, rapid.IntRange(2, 3).Draw(t, "count"): 0.5} }
	c := sim.Complexity{
		Proposition: sim.Proposition{YesNoQuestion: p(), RejectInform: p(), MultiSlots: counts(), DontCare: p(), MultiGoals: counts(), Ranges: p(), Purpose: p(), NoMatch: p(), EarlyAnswer: int(10 * p())},
		Interaction: sim.Interaction{Hesitation: p(), SelfRestart: p(), SelfCorrect: p(), Chat: p()},
		Social:      sim.Social{SelfDisclosure: p(), SharedExperience: p(), NormViolation: p()},
	}
	if noisy {
		c.Environment = sim.Environment{ErrorRate: p(), Deviation: p()}
		c.Interaction.Clarify, c.Interaction.AskRepeat, c.Interaction.AskRephrase = p()/3, p()/3, p()/3
	}
	return c
}

type setting struct {
	domain ontology.Domain
	simdial.Options
	*sim.Simulator
}

func drawSetting(t *rapid.T, noisy bool) (s setting) {
	s.domain = drawDomain(t)
	s.Options.Options = sim.Options{
		Complexity: drawComplexity(t, noisy), Lang: rapid.SampledFrom([]string{"en", "zh"}).Draw(t, "lang"),
		Seed: rapid.Uint64().Draw(t, "seed"), Reference: noisy && rapid.Bool().Draw(t, "reference"), MaxTurns: 400,
	}
	if noisy {
		s.MaxTurns = rapid.IntRange(3, 110).Draw(t, "turns")
	}
	s.Database = testenv.Must(ontology.DrawTable(s.domain, s.Seed))
	var err error
	s.Simulator, err = simdial.New(t.Context(), s.domain, &s.Options)
	testenv.OK(t, err)
	return s
}

func forDialogs(t *testing.T, noisy bool, check func(*rapid.T, setting, dialog.Dialog)) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		s := drawSetting(t, noisy)
		for d, err := range s.Generate(t.Context(), 12, nil) {
			testenv.OK(t, err)
			testenv.OK(t, d.Check())
			check(t, s, d)
		}
	})
}

func transcript(d dialog.Dialog) string {
	var text strings.Builder
	for _, t := range d.Turns {
		fmt.Fprintln(&text, t.Speaker, t.Text, t.Worded())
	}
	return text.String()
}

func TestEveryDialogEndsInGoodbyes(t *testing.T) {
	forDialogs(t, true, func(t *rapid.T, s setting, d dialog.Dialog) {
		last := d.Turns[len(d.Turns)-2:]
		if len(d.Turns) > s.MaxTurns || !last[0].Worded().Has(dialog.ActGoodbye) || !last[1].Worded().Has(dialog.ActGoodbye) {
			t.Fatalf("%s", transcript(d))
		}
	})
}

func TestEverySpanSlicesToItsValue(t *testing.T) {
	forDialogs(t, true, func(t *rapid.T, s setting, d dialog.Dialog) {
		for _, turn := range d.Turns {
			for _, a := range turn.Worded() {
				for _, arg := range a.Args() {
					testenv.Equal(t, arg.Text, arg.Span.In(turn.Text))
					slot, declared := s.domain.Slot(arg.Key.Slot)
					if item, one := arg.Value.One(); declared && one && arg.Text != "" && slot.Info().Wording == nil && slot.Info().Kind == ontology.KindEnum {
						testenv.Equal(t, item, arg.Text)
					}
					if declared && a.Act() == dialog.ActInform && turn.Speaker == dialog.User && arg.Text == "" && !arg.Value.IsDontCare() && slot.Info().Kind != ontology.KindBool {
						t.Fatalf("%s has no span in %q", arg.Value, turn.Text)
					}
				}
			}
		}
	})
}

func TestEveryRecommendationFitsOrIsMarked(t *testing.T) {
	forDialogs(t, true, func(t *rapid.T, s setting, d dialog.Dialog) {
		for _, turn := range d.Turns {
			answer := turn.Actions.Find(dialog.ActInform)
			if answer == nil {
				continue
			}
			offer, offers := dialog.FindArg(answer, dialog.SlotDefault)
			query := ontology.Query{Constraints: map[string]ontology.Value{}}
			for _, arg := range answer.Args() {
				if arg.Role == dialog.RoleConstraint {
					query.Constraints[arg.Key.Slot] = arg.Value
				}
			}
			fitting := testenv.Must(s.Database.Lookup(t.Context(), query))
			_, marked := dialog.FindArg(answer, dialog.SlotNearest)
			testenv.Equal(t, len(fitting) == 0, marked)
			if offers && !marked && !slices.ContainsFunc(fitting, func(row ontology.Row) bool { return ontology.Of(row.ID) == offer.Value }) {
				t.Fatalf("%s", transcript(d))
			}
		}
	})
}

func TestWithoutNoiseTheSystemKnowsWhatTheUserWants(t *testing.T) {
	forDialogs(t, false, func(t *rapid.T, s setting, d dialog.Dialog) {
		var tracked dialog.Frame
		for i, turn := range d.Turns {
			if turn.Speaker == dialog.User {
				tracked = dialog.FrameOf(dialog.Belief{Candidates: d.Turns[i+1].Belief.Candidates})
				testenv.Equal(t, turn.Labels.State.Values, tracked.Values)
			}
		}
		searches := d.Simulation.Searches
		if last := searches[len(searches)-1]; len(last.Values)+len(tracked.Values) > 0 {
			testenv.Equal(t, last.Values, tracked.Values)
		}
		if d.Simulation.Outcome == dialog.Abandoned || !searches[0].Fits || s.Complexity.Proposition.NoMatch > 0 && d.Simulation.Outcome != dialog.Succeeded {
			t.Fatalf("%+v\n%s", d.Simulation, transcript(d))
		}
	})
}

func TestFactsAreThoseOfTheAcceptedRow(t *testing.T) {
	forDialogs(t, false, func(t *rapid.T, s setting, d dialog.Dialog) {
		rows := testenv.Must(s.Database.Lookup(t.Context(), ontology.Query{}))
		var offered ontology.Row
		for _, turn := range d.Turns {
			for arg := range turn.Actions.Args(dialog.ActInform) {
				if arg.Key.Slot == dialog.SlotDefault {
					offered = rows[slices.IndexFunc(rows, func(row ontology.Row) bool { return ontology.Of(row.ID) == arg.Value })]
				} else if arg.Role == dialog.RoleGoal {
					testenv.Equal(t, offered.Values[arg.Key.Slot], arg.Value)
				}
			}
		}
	})
}

func TestOneCoreAndManyGiveTheSameBytes(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		s := drawSetting(t, true)
		var one, many bytes.Buffer
		testenv.OK(t, corpus.WriteJSONL(&one, s.Generate(t.Context(), 20, &sim.GenerateOptions{Workers: 1})))
		again := testenv.Must(simdial.New(t.Context(), s.domain, &s.Options))
		testenv.OK(t, corpus.WriteJSONL(&many, again.Generate(t.Context(), 19, &sim.GenerateOptions{Workers: 5})))
		testenv.OK(t, corpus.WriteJSONL(&many, dialog.Stream(testenv.Must(again.Dialog(t.Context(), 19)))))
		testenv.Equal(t, one.String(), many.String())
	})
}

func TestEveryFormatTakesEveryDialog(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		s := drawSetting(t, true)
		made := testenv.Must(dialog.Collect(s.Generate(t.Context(), 3, nil)))
		testenv.OK(t, corpus.WriteSGD(io.Discard, s.domain, dialog.Stream(made...)))
		testenv.OK(t, corpus.WriteRasa(io.Discard, dialog.Stream(made...)))
		testenv.OK(t, corpus.WriteChat(io.Discard, dialog.Stream(made...)))
		var file bytes.Buffer
		testenv.OK(t, corpus.WriteSimDial(&file, s.domain, dialog.Stream(made...), nil))
		read, err := dialog.Collect(corpus.ReadSimDial(&file, nil))
		testenv.OK(t, err)
		testenv.Equal(t, len(made), len(read))
		for i, d := range made {
			testenv.Equal(t, d.Simulation, read[i].Simulation)
			for k, want := range d.Turns {
				got := read[i].Turns[k]
				if testenv.Equal(t, want.Text, got.Text); got.Speaker == dialog.User {
					testenv.Equal(t, want.Confidence, got.Confidence)
					testenv.Equal(t, want.Labels.State, got.Labels.State)
					testenv.Equal(t, speech(want.Labels.Actions), speech(got.Labels.Actions))
					testenv.Equal(t, speech(want.Worded()), speech(got.Worded()))
				}
			}
		}
	})
}

// speech leaves out the database's part of a turn.
func speech(actions dialog.Actions) string {
	return slices.DeleteFunc(slices.Clone(actions), func(a dialog.Action) bool { return a.Act() == dialog.ActKBReturn }).String()
}
