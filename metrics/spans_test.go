package metrics_test

import (
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/metrics"
	"github.com/dialogkit/dialogkit/metrics/internal/metricstest"
)

const tokens = 8

func spans() *rapid.Generator[[]metrics.Span] {
	return rapid.Custom(func(t *rapid.T) (list []metrics.Span) {
		for at := 0; at < tokens; {
			s := metrics.Span{Start: at, End: rapid.IntRange(at+1, min(at+3, tokens)).Draw(t, "end"), Type: rapid.SampledFrom([]string{"", "day", "to-city"}).Draw(t, "type")}
			if at = s.End; s.Type != "" {
				list = append(list, s)
			}
		}
		return list
	})
}

func tagged(tagging metrics.Tagging) *rapid.Generator[[]string] {
	return rapid.Map(spans(), func(list []metrics.Span) []string { return testenv.Must(tagging.Tags(list, tokens)) })
}

func pairs[T any](g *rapid.Generator[T]) *rapid.Generator[metrics.Pair[T]] {
	return rapid.Custom(func(t *rapid.T) metrics.Pair[T] {
		return metrics.Pair[T]{Gold: g.Draw(t, "gold"), Predicted: g.Draw(t, "predicted")}
	})
}

func TestTagsWriteEachScheme(t *testing.T) {
	list := []metrics.Span{{Start: 5, End: 6, Type: "b"}, {Start: 0, End: 3, Type: "a"}, {Start: 3, End: 4, Type: "a"}}
	for scheme, want := range map[metrics.Scheme]string{
		"": "B-a I-a I-a B-a O B-b", metrics.IOB1: "I-a I-a I-a B-a O I-b", metrics.IOE1: "I-a I-a E-a I-a O I-b",
		metrics.IOE2: "I-a I-a E-a E-a O E-b", metrics.IOBES: "B-a I-a E-a S-a O S-b", metrics.BILOU: "B-a I-a L-a U-a O U-b",
	} {
		testenv.Equal(t, want, strings.Join(testenv.Must(metrics.Tagging{Strict: scheme}.Tags(list, 6)), " "))
	}
	for cause, bad := range map[string]metrics.Span{"overlap": {Start: 2, End: 4, Type: "b"}, "outside": {Start: 6, End: 7, Type: "b"}, "no type": {Start: 4, End: 5}} {
		_, err := metrics.Tagging{}.Tags(append(list[:3:3], bad), 6)
		testenv.WantError(t, err, cause)
	}
	_, err := metrics.Tagging{Strict: "iob2"}.Spans(nil)
	testenv.WantError(t, err, `"IOB2"`)
}

func TestSpansSurviveTheirTags(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		want, suffix := spans().Draw(t, "spans"), rapid.Bool().Draw(t, "suffix")
		for written, read := range map[metrics.Scheme]metrics.Scheme{
			// In strict mode seqeval loses some spans of well-formed IOE1, and so must we.
			"": "", metrics.IOB1: metrics.IOB1, metrics.IOE1: "", metrics.IOB2: metrics.IOB2, metrics.IOE2: metrics.IOE2, metrics.IOBES: metrics.IOBES, metrics.BILOU: metrics.BILOU,
		} {
			tags := testenv.Must(metrics.Tagging{Strict: written, Suffix: suffix}.Tags(want, tokens))
			testenv.Equal(t, want, testenv.Must(metrics.Tagging{Strict: read, Suffix: suffix}.Spans(tags)))
		}
	})
}

// naivePRF counts sets by looking each item up in the other.
func naivePRF[T comparable](examples []metrics.Pair[[]T]) (p metrics.PRF) {
	for _, e := range examples {
		for i, item := range slices.Concat(e.Gold, e.Predicted) {
			switch wanted, given := slices.Contains(e.Gold, item), slices.Contains(e.Predicted, item); {
			case slices.Index(slices.Concat(e.Gold, e.Predicted), item) < i:
			case wanted && given:
				p.TruePositives++
			case wanted:
				p.FalseNegatives++
			default:
				p.FalsePositives++
			}
		}
	}
	if found := float64(p.TruePositives); found > 0 {
		p.Precision, p.Recall = found/(found+float64(p.FalsePositives)), found/(found+float64(p.FalseNegatives))
		p.F1 = 2 / (1/p.Precision + 1/p.Recall)
	}
	return p
}

func checkBounds(t *rapid.T, rows ...metrics.PRF) {
	for _, p := range rows {
		if min(p.Precision, p.Recall, p.F1) < 0 || max(p.Precision, p.Recall, p.F1) > 1+1e-12 {
			t.Fatalf("%+v is out of bounds", p)
		}
	}
}

func TestSpans(t *testing.T) {
	for _, tagging := range []metrics.Tagging{{}, {Strict: metrics.BILOU, Suffix: true}} {
		metric := &metrics.Spans{Tagging: tagging}
		metricstest.CheckLaws(t, metric, pairs(tagged(tagging)))
		rapid.Check(t, func(t *rapid.T) {
			examples, actual, perfect := rapid.SliceOfN(pairs(spans()), 1, 4).Draw(t, "examples"), metric.Empty(), metric.Empty()
			for _, e := range examples {
				gold := testenv.Must(tagging.Tags(e.Gold, tokens))
				testenv.OK(t, actual.Add(metrics.Pair[[]string]{Gold: gold, Predicted: testenv.Must(tagging.Tags(e.Predicted, tokens))}))
				testenv.OK(t, perfect.Add(metrics.Pair[[]string]{Gold: gold, Predicted: gold}))
			}
			s, best := testenv.Must(actual.Result()), testenv.Must(perfect.Result())
			testenv.Equal(t, naivePRF(examples), s.Micro, metricstest.Near())
			checkBounds(t, s.Macro, s.Weighted)
			if len(best.Types) > 0 && (best.Micro.F1 != 1 || best.Macro.F1 != 1 || best.Tags.Value != 1) {
				t.Fatalf("the gold tags themselves score %+v", best)
			}
		})
	}
}

func TestBadSentenceLeavesTheAccumulator(t *testing.T) {
	s := &metrics.Spans{Tagging: metrics.Tagging{Strict: metrics.IOB2}}
	testenv.WantError(t, s.Add(metrics.Pair[[]string]{Gold: []string{"B-a", "O"}, Predicted: []string{"B-a", "S-a"}}), "predicted", "token 2", `"S-a"`)
	if _, err := s.Result(); !errors.Is(err, metrics.ErrEmpty) {
		t.Errorf("the error is %v, want ErrEmpty", err)
	}
}

func TestUndefinedFigureIsNullInJSON(t *testing.T) {
	s := metricstest.Score(new(metrics.Spans), metrics.Pair[[]string]{Gold: []string{"O"}, Predicted: []string{"O"}})
	testenv.Equal(t, `{"precision":null,"recall":null,"f1":null,"true_positives":0,"false_positives":0,"false_negatives":0}`, string(testenv.Must(json.Marshal(s.Macro))))
}

func TestLabels(t *testing.T) {
	type label struct{ ID int }
	sets := pairs(rapid.SliceOfN(rapid.Map(rapid.IntRange(0, 3), func(id int) label { return label{id} }), 0, 4))
	metricstest.CheckLaws(t, new(metrics.Labels[label]), sets)
	metricstest.CheckLaws(t, &metrics.Labels[label]{Only: []label{{1}, {9}}, Beta: new(2.0), ZeroDivision: metrics.AsNaN}, sets)
	rapid.Check(t, func(t *rapid.T) {
		examples := rapid.SliceOfN(sets, 1, 5).Draw(t, "examples")
		s, samples := metricstest.Score(new(metrics.Labels[label]), examples...), 0.0
		perfect := &metrics.Labels[label]{ZeroDivision: metrics.AsOne}
		for i, e := range examples {
			samples += naivePRF(examples[i:i+1]).F1 / float64(len(examples))
			testenv.OK(t, perfect.Add(metrics.Pair[[]label]{Gold: e.Gold, Predicted: e.Gold}))
		}
		best := testenv.Must(perfect.Result())
		testenv.Equal(t, naivePRF(examples), s.Micro, metricstest.Near())
		testenv.Equal(t, []float64{samples, 1, 1, 1}, []float64{s.Samples.F1, best.Micro.F1, best.Samples.F1, best.Subset.Value}, cmpopts.EquateApprox(0, 1e-12))
		checkBounds(t, s.Macro, s.Weighted, s.Samples)
	})
}
