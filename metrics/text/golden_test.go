package text

import (
	"io"
	"iter"
	"strings"
	"testing"
	"unicode"

	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/dialogkit/dialogkit/internal/python/pytext"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/metrics"
	"github.com/dialogkit/dialogkit/metrics/internal/metricstest"
)

func TestMain(m *testing.M) { testenv.RunSeeded(m) }

func TestGoldenTokenizers(t *testing.T) {
	type tokenizing = metricstest.Case[struct{ Text string }, struct{ Lowercase bool }, map[Tokenizer]string]
	metricstest.Golden(t, "tokenize.json", "tokenize", func(t *testing.T, c tokenizing) {
		if c.Options.Lowercase {
			c.Inputs.Text = pytext.Lower(c.Inputs.Text)
		}
		for tokenizer, want := range c.Expected {
			if got := strings.Join(testenv.Must(tokenizer.Tokenize(c.Inputs.Text)), " "); got != want {
				t.Errorf("%s gives %q, want %q", tokenizer, got, want)
			}
		}
	})
	type listing = metricstest.Case[struct{ Set string }, struct{}, struct{ Ranges [][2]rune }]
	metricstest.Golden(t, "tokenize.json", "codepoints", func(t *testing.T, c listing) {
		in := map[string]func(rune) bool{"whitespace": pytext.IsSpace, "zh": isChinese}[c.Inputs.Set]
		var got [][2]rune
		for r := range unicode.MaxRune + 1 {
			if in(r) && r > 0 && in(r-1) {
				got[len(got)-1][1] = r
			} else if in(r) {
				got = append(got, [2]rune{r, r})
			}
		}
		testenv.Equal(t, c.Expected.Ranges, got)
	})
}

type goldenOptions struct {
	Tokenize     Tokenizer
	Lowercase    bool
	Smoothing    Smoothing `json:"smooth_method"`
	SmoothValue  *float64  `json:"smooth_value"`
	MaxOrder     int       `json:"max_ngram_order"`
	Effective    *bool     `json:"effective_order"`
	CharOrder    *int      `json:"char_order"`
	WordOrder    int       `json:"word_order"`
	Beta         *int
	Whitespace   bool
	EpsSmoothing bool `json:"eps_smoothing"`
	Resamples    int
	Seed         uint64
}

func (o goldenOptions) bleu() *BLEUOptions {
	return &BLEUOptions{o.Tokenize, o.Lowercase, o.MaxOrder, o.Smoothing, o.SmoothValue, o.Effective}
}

func (o goldenOptions) chrf() *ChrFOptions {
	return &ChrFOptions{o.CharOrder, o.WordOrder, o.Beta, o.Lowercase, o.Whitespace, o.EpsSmoothing}
}

type goldenScore struct {
	Score, BP       float64
	Counts, Totals  []int
	Precisions      []float64
	Length          int `json:"sys_len"`
	ReferenceLength int `json:"ref_len"`
	Stats           [][3]int
	Text, Signature string
	Short           string `json:"signature_short"`
}

func unversioned(signature string) string { return signature[:strings.LastIndex(signature, "|")] }

func (want goldenScore) check(t *testing.T, got goldenScore) {
	t.Helper()
	for _, s := range []*goldenScore{&want, &got} {
		s.Signature, s.Short = unversioned(s.Signature), unversioned(s.Short)
	}
	testenv.Equal(t, want, got, metricstest.Near())
}

type goldenCorpus struct {
	Hyps, Baseline, System []string
	Refs                   [][]*string
}

// segments leaves out the null references.
func (c goldenCorpus) segments(hypotheses []string) iter.Seq2[Segment, error] {
	return func(yield func(Segment, error) bool) {
		blanks, line := make([][]string, len(c.Refs)), 0
		for i, list := range c.Refs {
			blanks[i] = make([]string, len(list))
		}
		for s, err := range Segments(hypotheses, blanks...) {
			s.References = nil
			for _, list := range c.Refs {
				if err == nil && list[line] != nil {
					s.References = append(s.References, *list[line])
				}
			}
			if line++; !yield(s, err) {
				return
			}
		}
	}
}

type goldenInterval struct {
	Score, Mean, CI float64
	Signature       string
}

func (want goldenInterval) check(t *testing.T, got metrics.Interval) {
	t.Helper()
	testenv.Equal(t, want.Score, got.Score, metricstest.Near())
	testenv.Equal(t, []float64{want.Mean, want.CI}, []float64{got.Mean, got.Margin()}, cmpopts.EquateApprox(0, 1e-4))
}

type goldenMetric[A metrics.Accumulator[A, Segment, R], R any] struct {
	file     string
	make     func(goldenOptions) (A, error)
	sentence func(Segment, goldenOptions) (R, error)
	view     func(R) goldenScore
}

func (g goldenMetric[A, R]) checkScores(t *testing.T) {
	metricstest.Golden(t, g.file, "corpus", func(t *testing.T, c metricstest.Case[goldenCorpus, goldenOptions, goldenScore]) {
		if got, err := metrics.Score(t.Context(), testenv.Must(g.make(c.Options)), c.Inputs.segments(c.Inputs.Hyps)); !c.Fails(t, err) {
			c.Expected.check(t, g.view(got))
		}
	})
	type sentence struct {
		Hyp  string
		Refs []*string
	}
	metricstest.Golden(t, g.file, "sentence", func(t *testing.T, c metricstest.Case[sentence, goldenOptions, goldenScore]) {
		s := Segment{Hypothesis: c.Inputs.Hyp}
		for _, reference := range c.Inputs.Refs {
			if reference != nil {
				s.References = append(s.References, *reference)
			}
		}
		if got, err := g.sentence(s, c.Options); !c.Fails(t, err) {
			c.Expected.check(t, g.view(got))
		}
	})
	type files struct {
		Hyp  string   `json:"hyp_file"`
		Refs []string `json:"ref_files"`
	}
	metricstest.Golden(t, g.file, "files", func(t *testing.T, c metricstest.Case[files, goldenOptions, goldenScore]) {
		var references []io.Reader
		for _, content := range c.Inputs.Refs {
			references = append(references, strings.NewReader(content))
		}
		segments := Read(strings.NewReader(c.Inputs.Hyp), references, &ReadOptions{Reference: true})
		if got, err := metrics.Score(t.Context(), testenv.Must(g.make(c.Options)), segments); !c.Fails(t, err) {
			c.Expected.check(t, g.view(got))
		}
	})
}

func (g goldenMetric[A, R]) checkBootstrap(t *testing.T) {
	figure := func(r R) float64 { return g.view(r).Score }
	signature := func(units []A, i metrics.Interval) string {
		return unversioned(string(Signature(g.view(testenv.Must(metrics.Total(units))).Signature).WithBootstrap(i)))
	}
	metricstest.Golden(t, g.file, "bootstrap_ci", func(t *testing.T, c metricstest.Case[goldenCorpus, goldenOptions, goldenInterval]) {
		units := testenv.Must(metrics.Units(t.Context(), testenv.Must(g.make(c.Options)), c.Inputs.segments(c.Inputs.Hyps)))
		got := testenv.Must(metrics.Estimate(t.Context(), units, figure, &metrics.BootstrapOptions{Resamples: c.Options.Resamples, Seed: c.Options.Seed}))
		c.Expected.check(t, got)
		testenv.Equal(t, unversioned(c.Expected.Signature), signature(units, got))
	})
	type paired struct {
		Baseline, System goldenInterval
		P                float64 `json:"p_value"`
		Signature        string
	}
	metricstest.Golden(t, g.file, "paired_bootstrap", func(t *testing.T, c metricstest.Case[goldenCorpus, goldenOptions, paired]) {
		units := func(hypotheses []string) []A {
			return testenv.Must(metrics.Units(t.Context(), testenv.Must(g.make(c.Options)), c.Inputs.segments(hypotheses)))
		}
		system := units(c.Inputs.System)
		opts := &metrics.BootstrapOptions{Resamples: c.Options.Resamples, Seed: c.Options.Seed, Reference: true}
		got := testenv.Must(metrics.Compare(t.Context(), units(c.Inputs.Baseline), system, figure, opts))
		c.Expected.Baseline.check(t, got.Baseline)
		c.Expected.System.check(t, got.System)
		testenv.Equal(t, c.Expected.P, got.P, metricstest.Near())
		testenv.Equal(t, unversioned(c.Expected.Signature), signature(system, got.System))
	})
}

func TestGoldenBLEU(t *testing.T) {
	g := goldenMetric[*BLEU, BLEUScore]{
		file:     "bleu.json",
		make:     func(o goldenOptions) (*BLEU, error) { return NewBLEU(o.bleu()) },
		sentence: func(s Segment, o goldenOptions) (BLEUScore, error) { return SentenceBLEU(s, o.bleu()) },
		view: func(s BLEUScore) goldenScore {
			return goldenScore{s.Score, s.BrevityPenalty, s.Matches, s.Totals, s.Precisions, s.HypothesisLength, s.ReferenceLength, nil, s.String(), string(s.Signature), s.Signature.Short()}
		},
	}
	g.checkScores(t)
	g.checkBootstrap(t)
}

func TestGoldenChrF(t *testing.T) {
	g := goldenMetric[*ChrF, ChrFScore]{
		file:     "chrf.json",
		make:     func(o goldenOptions) (*ChrF, error) { return NewChrF(o.chrf()) },
		sentence: func(s Segment, o goldenOptions) (ChrFScore, error) { return sentenceChrF(s, o.chrf()) },
		view: func(s ChrFScore) goldenScore {
			view := goldenScore{Score: s.Score, Text: s.String(), Signature: string(s.Signature), Short: s.Signature.Short()}
			for _, o := range s.Orders {
				view.Stats = append(view.Stats, [3]int{o.Hypothesis, o.Reference, o.Matches})
			}
			return view
		},
	}
	g.checkScores(t)
	g.checkBootstrap(t)
}
