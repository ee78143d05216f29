package metrics_test

import (
	"context"
	"errors"
	"math"
	"runtime"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/dialogkit/dialogkit/internal/python/pcg"
	"github.com/dialogkit/dialogkit/internal/stream"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/metrics"
	"github.com/dialogkit/dialogkit/metrics/internal/metricstest"
)

type answer = metrics.Pair[[]int]

func accuracy(s metrics.LabelScores[int]) float64 { return s.Subset.Value }

// conversations has 40 groups of 9 answers, each all right or all wrong.
func conversations(right int) (groups [][]answer) {
	for i := range 40 {
		groups = append(groups, slices.Repeat([]answer{{Gold: []int{0}, Predicted: []int{i / right}}}, 9))
	}
	return groups
}

func grouped(t *testing.T, right int) []*metrics.Labels[int] {
	t.Helper()
	return testenv.Must(metrics.GroupUnits(t.Context(), new(metrics.Labels[int]), stream.Items(append(conversations(right), nil))))
}

func TestIntervalFollowsTheUnits(t *testing.T) {
	single := testenv.Must(metrics.Units(t.Context(), new(metrics.Labels[int]), stream.Items(slices.Concat(conversations(20)...))))
	for _, units := range [][]*metrics.Labels[int]{single, grouped(t, 20)} {
		got := testenv.Must(metrics.Estimate(t.Context(), units, accuracy, nil))
		if binomial := 1.96 * 0.5 / math.Sqrt(float64(len(units))); got.Score != 0.5 || math.Abs(got.Margin()/binomial-1) > 0.15 {
			t.Errorf("got %+v; want 0.5 ± %.3f", got, binomial)
		}
	}
}

func TestCompare(t *testing.T) {
	for right, want := range map[int][2]bool{20: {true, false}, 21: {false, false}, 35: {false, true}} {
		c := testenv.Must(metrics.Compare(t.Context(), grouped(t, 20), grouped(t, right), accuracy, nil))
		testenv.Equal(t, want, [2]bool{c.Identical, c.Significant(0.05)})
		testenv.Equal(t, c.Identical, c.P == 1)
	}
	_, err := metrics.Compare(t.Context(), grouped(t, 20), grouped(t, 20)[1:], accuracy, nil)
	testenv.WantError(t, err, "40 units", "39")
	other := slices.Repeat([]*metrics.Labels[int]{{Beta: new(2.0)}}, 40)
	if _, err := metrics.Compare(t.Context(), grouped(t, 20), other, accuracy, nil); !errors.Is(err, metrics.ErrSettings) {
		t.Errorf("the error is %v, want ErrSettings", err)
	}
	_, err = metrics.Estimate(t.Context(), grouped(t, 20), func(metrics.LabelScores[int]) float64 { return math.NaN() }, nil)
	testenv.WantError(t, err, "undefined")
	ctx, cancel := context.WithCancel(t.Context())
	_, err = metrics.Estimate(ctx, grouped(t, 20), accuracy, &metrics.BootstrapOptions{Progress: func(int, int) { cancel() }})
	testenv.WantError(t, err, "canceled")
}

// The resamples share their merging, so each is held to a plain count of what was drawn.
func TestResamplesAreThoseDrawn(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		guesses := rapid.SliceOfN(rapid.IntRange(0, 1), 1, 300).Draw(t, "guesses")
		opts := &metrics.BootstrapOptions{Resamples: rapid.IntRange(1, 12).Draw(t, "resamples"), Seed: rapid.Uint64Min(1).Draw(t, "seed")}
		var answers []answer
		for _, guess := range guesses {
			answers = append(answers, answer{Gold: []int{1}, Predicted: []int{guess}})
		}
		random, picks := pcg.New(opts.Seed), make([]uint32, len(guesses))
		var shares []float64
		sum := 0.0
		for range opts.Resamples {
			random.Fill(picks, uint32(len(picks)))
			right := 0
			for _, pick := range picks {
				right += guesses[pick]
			}
			shares = append(shares, float64(right)/float64(len(picks)))
			sum += shares[len(shares)-1]
		}
		units := testenv.Must(metrics.Units(t.Context(), new(metrics.Labels[int]), stream.Items(answers)))
		got := testenv.Must(metrics.Estimate(t.Context(), units, accuracy, opts))
		want := []float64{slices.Min(shares), sum / float64(len(shares)), slices.Max(shares)}
		testenv.Equal(t, want, []float64{got.Low, got.Mean, got.High}, metricstest.Near())
	})
}

func TestResultsAreTheSameOnAnyNumberOfCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	var examples []answer
	for i := range 3000 {
		examples = append(examples, answer{Gold: []int{i % 3, i % 7, i % 11}, Predicted: []int{i % 5, i % 7}})
	}
	run := func(cores int) (metrics.LabelScores[int], metrics.Interval) {
		runtime.GOMAXPROCS(cores)
		return testenv.Must(metrics.Score(t.Context(), new(metrics.Labels[int]), stream.Items(examples))),
			testenv.Must(metrics.Estimate(t.Context(), grouped(t, 20), accuracy, &metrics.BootstrapOptions{Resamples: 50}))
	}
	scores, interval := run(1)
	parallelScores, parallelInterval := run(7)
	testenv.Equal(t, scores, parallelScores)
	testenv.Equal(t, interval, parallelInterval)
}

func TestScoreNamesTheBadExample(t *testing.T) {
	gold := slices.Repeat([][]string{{"O"}}, 1000)
	predicted := slices.Clone(gold)
	predicted[776] = nil
	_, err := metrics.Score(t.Context(), new(metrics.Spans), metrics.Zip(gold, predicted))
	testenv.WantError(t, err, "example 777")
	_, err = metrics.Units(t.Context(), new(metrics.Spans), metrics.Zip(gold, predicted))
	testenv.WantError(t, err, "example 777")
}
