package metrics_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/testkit/arbitrary"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/metrics"
	"github.com/dialogkit/dialogkit/metrics/internal/metricstest"
	"github.com/dialogkit/dialogkit/ontology"
)

func TestMain(m *testing.M) { testenv.RunSeeded(m) }

var (
	food  = ontology.ParseKey("cafe/food")
	area  = ontology.ParseKey("cafe/area")
	stars = ontology.ParseKey("hotel/stars")
)

type values = map[ontology.Key]ontology.Value

func pair(gold, predicted values) metrics.StatePair {
	return metrics.StatePair{Gold: dialog.Frame{Values: gold}, Predicted: dialog.Frame{Values: predicted}}
}

func anyPair() *rapid.Generator[metrics.StatePair] {
	return rapid.Custom(func(t *rapid.T) metrics.StatePair {
		return metrics.StatePair{Gold: arbitrary.Frame().Draw(t, "gold"), Predicted: arbitrary.Frame().Draw(t, "predicted")}
	})
}

func TestGoals(t *testing.T) {
	of := ontology.Of
	got := metricstest.Score(new(metrics.Goals),
		pair(nil, nil),
		pair(values{food: of("thai", "lao")}, values{food: of("lao", "thai")}),
		pair(values{food: of("thai"), area: ontology.DontCare()}, values{food: of("thai"), area: of("dontcare")}),
		metrics.StatePair{
			Gold:      dialog.Frame{Requested: []ontology.Key{food, area}, Intents: map[string]string{"cafe": "book"}},
			Predicted: dialog.Frame{Requested: []ontology.Key{area, food, area}},
		},
		metrics.StatePair{Gold: dialog.Frame{}, Predicted: dialog.Frame{Requested: []ontology.Key{area}}.With(area, of("east"))},
	)
	want := metrics.GoalScores{
		Joint:    metrics.Accuracy{Value: 0.6, Right: 3, Total: 5},
		Requests: metrics.Accuracy{Value: 0.8, Right: 4, Total: 5},
		Intents:  metrics.Accuracy{Value: 0.8, Right: 4, Total: 5},
		Slots:    map[ontology.Key]metrics.Accuracy{food: {Value: 1, Right: 5, Total: 5}, area: {Value: 0.6, Right: 3, Total: 5}},

		WithRequests: 1, WithIntents: 1,
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestMistakesHeedAlternativesAndDomains(t *testing.T) {
	of := ontology.Of
	p := pair(values{food: of("thai"), area: of("east"), stars: of("3")}, values{food: of("Thai food"), stars: of("4")})
	p.Alternatives, p.Domains = map[ontology.Key][]string{food: {"Thai food"}}, []string{"cafe"}
	if diff := cmp.Diff([]metrics.Mistake{{Key: area, Gold: of("east")}}, p.Mistakes()); diff != "" {
		t.Error(diff)
	}
}

func TestFrames(t *testing.T) {
	of := ontology.Of
	row := func(right, total, found, spurious, missed int) metrics.FrameScore {
		return metrics.FrameScore{
			Accuracy: metrics.Accuracy{Right: right, Total: total},
			Values:   metrics.PRF{TruePositives: found, FalsePositives: spurious, FalseNegatives: missed},
		}
	}
	empty := pair(nil, nil)
	empty.Domains = []string{"hotel"}
	pairs := []metrics.StatePair{
		pair(values{food: of("thai", "lao"), stars: of("3")}, values{food: of("lao", "thai", "lao"), stars: of("3")}),
		pair(values{area: of()}, nil),
		pair(values{area: ontology.DontCare()}, values{area: of("east")}),
		empty,
	}
	for _, want := range []metrics.FrameScores{{
		All:     row(2, 4, 3, 1, 1),
		Domains: map[string]metrics.FrameScore{"cafe": row(1, 3, 2, 1, 1), "hotel": row(2, 2, 1, 0, 0)},
		Slots:   map[ontology.Key]metrics.FrameScore{food: row(1, 1, 2, 0, 0), area: row(1, 2, 0, 1, 1), stars: row(1, 1, 1, 0, 0)},
	}, {
		Ordered: true,
		All:     row(1, 4, 4, 1, 1),
		Domains: map[string]metrics.FrameScore{"cafe": row(0, 3, 3, 1, 1), "hotel": row(2, 2, 1, 0, 0)},
		Slots:   map[ontology.Key]metrics.FrameScore{food: row(0, 1, 3, 0, 0), area: row(1, 2, 0, 1, 1), stars: row(1, 1, 1, 0, 0)},
	}} {
		got := metricstest.Score(&metrics.Frames{Ordered: want.Ordered}, pairs...)
		countsOnly := cmp.Options{cmpopts.IgnoreFields(metrics.Accuracy{}, "Value"), cmpopts.IgnoreFields(metrics.PRF{}, "Precision", "Recall", "F1")}
		if diff := cmp.Diff(want, got, countsOnly); diff != "" {
			t.Errorf("ordered %v:\n%s", want.Ordered, diff)
		}
	}
}

func TestPrecisionRecallAndF1(t *testing.T) {
	got := metricstest.Score(new(metrics.Frames), pair(values{food: ontology.Of("a", "b", "c", "d")}, values{food: ontology.Of("a", "z")})).All.Values
	want := metrics.PRF{Precision: 0.5, Recall: 0.25, F1: 1.0 / 3, TruePositives: 1, FalsePositives: 1, FalseNegatives: 3}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestStateMetricsKeepTheLaws(t *testing.T) {
	metricstest.CheckLaws(t, new(metrics.Goals), anyPair())
	metricstest.CheckLaws(t, new(metrics.Frames), anyPair())
	metricstest.CheckLaws(t, &metrics.Frames{Ordered: true}, anyPair())
}

func TestStateMetricsAgreeWithEachOther(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		pairs := rapid.SliceOfN(anyPair(), 1, 8).Draw(t, "pairs")
		goals, frames := metricstest.Score(new(metrics.Goals), pairs...), metricstest.Score(new(metrics.Frames), pairs...)
		flawless, swapped := 0, make([]metrics.StatePair, len(pairs))
		for i, p := range pairs {
			if p.Mistakes() == nil {
				flawless++
			}
			swapped[i] = metrics.StatePair{Gold: p.Predicted, Predicted: p.Gold}
		}
		if goals.Joint != frames.All.Accuracy || goals.Joint.Right != flawless {
			t.Fatalf("joint %v, frame accuracy %v, turns without a mistake %d", goals.Joint, frames.All.Accuracy, flawless)
		}
		for key, slot := range goals.Slots {
			if slot.Value < goals.Joint.Value || slot.Value > 1 {
				t.Fatalf("slot %s scores %v, and the joint goal %v", key, slot.Value, goals.Joint.Value)
			}
		}
		prf, mirror := frames.All.Values, metricstest.Score(new(metrics.Frames), swapped...).All.Values
		if prf.Precision != mirror.Recall || prf.F1 < 0 || prf.F1 > max(prf.Precision, prf.Recall)+1e-15 {
			t.Fatalf("scores %+v, and with the sides swapped %+v", prf, mirror)
		}
	})
}

func TestGoldScoresPerfectly(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		f := arbitrary.Frame().Draw(t, "frame").With(food, ontology.Of("thai"))
		p := metrics.StatePair{Gold: f, Predicted: f}
		goals, frames := metricstest.Score(new(metrics.Goals), p), metricstest.Score(&metrics.Frames{Ordered: true}, p).All
		got := []float64{goals.Joint.Value, goals.Requests.Value, goals.Intents.Value, frames.Accuracy.Value, frames.Values.F1}
		if diff := cmp.Diff([]float64{1, 1, 1, 1, 1}, got); diff != "" {
			t.Fatal(diff)
		}
	})
}

func TestStateMetricsRefuseBadInput(t *testing.T) {
	testenv.WantError(t, new(metrics.Goals).Add(metrics.StatePair{Gold: dialog.Labels{}.State, Predicted: dialog.Frame{}}), "gold state is nil")
	testenv.WantError(t, new(metrics.Frames).Add(metrics.StatePair{Gold: dialog.Frame{}}), "predicted state is nil")
	testenv.WantError(t, new(metrics.Frames).Merge(&metrics.Frames{Ordered: true}), "settings")
}
