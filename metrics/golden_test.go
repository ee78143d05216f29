package metrics_test

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/dialogkit/dialogkit/internal/python/pcg"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/metrics"
	"github.com/dialogkit/dialogkit/metrics/internal/metricstest"
)

type (
	figures = metricstest.Figures
	lists   struct{ Gold, Pred [][]string }
)

func row(p metrics.PRF) figures { return figures{p.Precision, p.Recall, p.F1, float64(p.Support())} }

func zeroDivision(raw json.RawMessage) metrics.ZeroDivision {
	return metrics.ZeroDivision(strings.Trim(string(raw), `"`))
}

func TestGoldenSpans(t *testing.T) {
	type options struct {
		Mode         string
		Scheme       metrics.Scheme
		Suffix       bool
		ZeroDivision json.RawMessage `json:"zero_division"`
	}
	type want struct {
		Gold                   [][]any            `json:"gold_spans"`
		Pred                   [][]any            `json:"pred_spans"`
		Types                  map[string]figures `json:"per_type"`
		Micro, Macro, Weighted figures
		Accuracy               float64
		Report                 string
	}
	metricstest.Golden(t, "spans.json", "seqeval", func(t *testing.T, c metricstest.Case[lists, options, want]) {
		metric := &metrics.Spans{Tagging: metrics.Tagging{Suffix: c.Options.Suffix}, ZeroDivision: zeroDivision(c.Options.ZeroDivision)}
		if c.Options.Mode == "strict" {
			metric.Strict = c.Options.Scheme
		}
		s, err := metrics.Score(t.Context(), metric, metrics.Zip(c.Inputs.Gold, c.Inputs.Pred))
		if c.Fails(t, err) {
			return
		}
		spansOf := func(sentences [][]string) (all [][]any) {
			for i, tags := range sentences {
				for _, s := range testenv.Must(metric.Spans(tags)) {
					all = append(all, []any{float64(i), float64(s.Start), float64(s.End), s.Type})
				}
			}
			return all
		}
		got := want{spansOf(c.Inputs.Gold), spansOf(c.Inputs.Pred), map[string]figures{}, row(s.Micro), row(s.Macro), row(s.Weighted), s.Tags.Value, ""}
		for name, p := range s.Types {
			got.Types[name] = row(p)
		}
		if c.Expected.Report != "" {
			got.Report = s.Report(4)
		}
		testenv.Equal(t, c.Expected, got, metricstest.Near())
	})
}

func TestGoldenLabels(t *testing.T) {
	type options struct {
		Labels       []string
		Beta         *float64
		ZeroDivision json.RawMessage `json:"zero_division"`
	}
	type want struct {
		Labels                          []string
		Counts                          [][3]int
		PerLabel                        []figures `json:"per_label"`
		Micro, Macro, Weighted, Samples figures
		Subset                          float64 `json:"subset_accuracy"`
	}
	metricstest.Golden(t, "multilabel.json", "multilabel", func(t *testing.T, c metricstest.Case[lists, options, want]) {
		metric := &metrics.Labels[string]{Only: c.Options.Labels, Beta: c.Options.Beta, ZeroDivision: zeroDivision(c.Options.ZeroDivision)}
		s, err := metrics.Score(t.Context(), metric, metrics.Zip(c.Inputs.Gold, c.Inputs.Pred))
		if c.Fails(t, err) {
			return
		}
		got := want{c.Options.Labels, nil, nil, row(s.Micro)[:3], row(s.Macro)[:3], row(s.Weighted)[:3], row(s.Samples)[:3], s.Subset.Value}
		if got.Labels == nil {
			got.Labels = slices.Sorted(maps.Keys(s.Labels))
		}
		for _, label := range got.Labels {
			p := s.Labels[label]
			got.Counts, got.PerLabel = append(got.Counts, [3]int{p.TruePositives, p.FalsePositives, p.FalseNegatives}), append(got.PerLabel, row(p))
		}
		testenv.Equal(t, c.Expected, got, metricstest.Near())
	})
}

func TestGoldenResampling(t *testing.T) {
	type drawing = metricstest.Case[struct{ N, Count uint32 }, struct{ Seed uint64 }, struct{ Indices []uint32 }]
	metricstest.Golden(t, "bleu.json", "resample_indices", func(t *testing.T, c drawing) {
		random, got := pcg.New(c.Options.Seed), make([]uint32, c.Inputs.Count)
		random.Fill(got[:1], c.Inputs.N) // half of an output is left over
		random.Fill(got[1:], c.Inputs.N)
		testenv.Equal(t, c.Expected.Indices, got)
	})
}
