package sgd_test

import (
	"testing"

	"pgregory.net/rapid"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/metrics"
	"github.com/dialogkit/dialogkit/metrics/internal/metricstest"
	"github.com/dialogkit/dialogkit/metrics/sgd"
	"github.com/dialogkit/dialogkit/ontology"
)

func TestMain(m *testing.M) { testenv.RunSeeded(m) }

func inns() (services ontology.Domains) {
	for _, name := range []string{"Inns_1", "Inns_2"} {
		b := ontology.NewBuilder(name)
		ontology.Text(b, "name")
		ontology.Enum(b, "view", "sea", "sea side")
		services = append(services, testenv.Must(b.Build()))
	}
	return services
}

func state() *rapid.Generator[dialog.Frame] {
	return rapid.Custom(func(t *rapid.T) (f dialog.Frame) {
		for s := range inns().Slots() {
			f = f.With(s.Key(), rapid.SampledFrom([]ontology.Value{{}, ontology.DontCare(), ontology.Of("sea"), ontology.Of("sea side")}).Draw(t, "value"))
			if rapid.Bool().Draw(t, "requested") {
				f.Requested = append(f.Requested, s.Key())
			}
		}
		return f.WithIntent("Inns_1", rapid.SampledFrom([]string{"", "Find"}).Draw(t, "intent"))
	})
}

func pair() *rapid.Generator[metrics.StatePair] {
	return rapid.Custom(func(t *rapid.T) metrics.StatePair {
		gold := state().Draw(t, "gold")
		return metrics.StatePair{Gold: gold, Predicted: rapid.OneOf(rapid.Just(gold), state()).Draw(t, "predicted")}
	})
}

func TestLaws(t *testing.T) {
	for _, opts := range []*sgd.Options{nil, {Matching: sgd.Difflib, AcrossTurn: true, Seen: []string{"Inns_1"}}} {
		scorer := testenv.Must(sgd.New(inns(), opts))
		metricstest.CheckLaws(t, scorer, rapid.Map(pair(), scorer.TurnOf))
		rapid.Check(t, func(t *rapid.T) {
			p := pair().Draw(t, "pair")
			perfect := metricstest.Score(scorer.Empty(), scorer.TurnOf(metrics.StatePair{Gold: p.Gold, Predicted: p.Gold})).All
			for figure, score := range metricstest.Score(scorer.Empty(), scorer.TurnOf(p)).All {
				if score < 0 || score > 1 || perfect[figure] != 1 {
					t.Fatalf("%s is %v, and %v for the gold state itself", figure, score, perfect[figure])
				}
			}
		})
	}
}

func TestExactScoresAreNaiveCounts(t *testing.T) {
	scorer := testenv.Must(sgd.New(inns(), &sgd.Options{Matching: sgd.Exact, AcrossTurn: true}))
	rapid.Check(t, func(t *rapid.T) {
		pairs, s, right := rapid.SliceOfN(pair(), 1, 6).Draw(t, "pairs"), scorer.Empty(), 0.0
		for _, p := range pairs {
			testenv.OK(t, s.Add(s.TurnOf(p)))
			same := 1.0
			for slot := range inns().Slots() {
				if p.Gold.Value(slot.Key()) != p.Predicted.Value(slot.Key()) {
					same = 0
				}
			}
			right += same
		}
		testenv.Equal(t, right/float64(len(pairs)), testenv.Must(s.Result()).All[sgd.JointGoal])
	})
}

func TestTurnOfKeepsAlternatives(t *testing.T) {
	scorer, name := testenv.Must(sgd.New(inns(), nil)), ontology.ParseKey("Inns_2/name")
	s := metricstest.Score(scorer, scorer.TurnOf(metrics.StatePair{
		Gold: dialog.Frame{}.With(name, ontology.Of("The Anchor")), Predicted: dialog.Frame{}.With(name, ontology.Of("Inn, anchor")),
		Alternatives: map[ontology.Key][]string{name: {"Anchor Inn"}}, Domains: []string{"Inns_2"},
	}))
	if s.Services["Inns_2"][sgd.JointGoal] != 1 || len(s.Services) != 1 {
		t.Errorf("the services are %v; want only Inns_2, wholly right", s.Services)
	}
}
