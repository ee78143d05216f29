package metrics

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/dialogkit/dialogkit/internal/stream"
)

// BootstrapOptions are the settings of [Estimate] and [Compare]. Nil or zero means the default.
// With the same settings the resamples are those that sacreBLEU draws.
type BootstrapOptions struct {
	Resamples int    // 1000
	Seed      uint64 // 12345
	// Reference gives two identical systems the lowest p-value there is, as sacreBLEU does, and not 1.
	Reference bool
	// Progress is called after each resample, from the caller's goroutine.
	Progress func(done, total int)
}

// An Interval is a figure with its 95% bootstrap interval.
type Interval struct {
	Score     float64 `json:"score"` // on the data as it is
	Mean      float64 `json:"mean"`  // over the resamples
	Low       float64 `json:"low"`
	High      float64 `json:"high"`
	Units     int     `json:"units"`
	Resamples int     `json:"resamples"`
	Seed      uint64  `json:"seed"`
}

// Margin is half the interval's width: the number that sacreBLEU prints after ±.
func (i Interval) Margin() float64 { return (i.High - i.Low) / 2 }

// A Comparison is a paired bootstrap test of two systems on the same data.
type Comparison struct {
	Baseline Interval `json:"baseline"`
	System   Interval `json:"system"`
	// P is the chance of so large a difference between equally good systems. It is sacreBLEU's,
	// except that it is 1 for identical ones.
	P float64 `json:"p"`
	// Identical says that the two scored the same on the data and on every resample.
	Identical bool `json:"identical"`
}

// Significant reports whether the systems differ at a level such as 0.05.
func (c Comparison) Significant(level float64) bool { return !c.Identical && c.P < level }

// Estimate puts an interval on the figure that it picks from a metric's result, by resampling units.
// It calls figure from several goroutines.
func Estimate[A Accumulator[A, E, R], E, R any](ctx context.Context, units []A, figure func(R) float64, opts *BootstrapOptions) (Interval, error) {
	samples, err := bootstrap(ctx, [][]A{units}, figure, opts)
	if err != nil {
		return Interval{}, err
	}
	return samples[0].Interval, nil
}

// Compare tests whether two systems differ in a figure. Units at the same place must be of the same input.
func Compare[A Accumulator[A, E, R], E, R any](ctx context.Context, baseline, system []A, figure func(R) float64, opts *BootstrapOptions) (Comparison, error) {
	if len(baseline) != len(system) {
		return Comparison{}, fmt.Errorf("%w: the baseline has %d units and the system %d", ErrMisaligned, len(baseline), len(system))
	}
	if len(system) > 0 {
		if err := baseline[0].Empty().Merge(system[0]); err != nil {
			return Comparison{}, err
		}
	}
	samples, err := bootstrap(ctx, [][]A{baseline, system}, figure, opts)
	if err != nil {
		return Comparison{}, err
	}
	old, now := samples[0], samples[1]
	gaps, observed := make([]float64, len(now.scores)), math.Abs(now.Score-old.Score)
	for i := range gaps {
		gaps[i] = math.Abs(now.scores[i] - old.scores[i])
	}
	usual, beyond := mean(gaps), 1
	for _, gap := range gaps {
		if gap-usual > observed {
			beyond++
		}
	}
	c := Comparison{old.Interval, now.Interval, ratio(beyond, len(gaps)+1), observed == 0 && usual == 0}
	if c.Identical && !cmp.Or(opts, &BootstrapOptions{}).Reference {
		c.P = 1
	}
	return c, nil
}

// A sample is one system's figure on each resample.
type sample struct {
	Interval
	scores []float64
}

func bootstrap[A Accumulator[A, E, R], E, R any](
	ctx context.Context, systems [][]A, figure func(R) float64, opts *BootstrapOptions,
) ([]sample, error) {
	o := *cmp.Or(opts, &BootstrapOptions{})
	if o.Resamples, o.Seed = cmp.Or(o.Resamples, 1000), cmp.Or(o.Seed, 12345); o.Resamples < 0 {
		return nil, errors.New("the number of resamples is negative")
	}
	size, samples := len(systems[0]), make([]sample, len(systems))
	for i, units := range systems {
		score, err := scoreOf(units, figure)
		if err != nil {
			return nil, err
		}
		samples[i].Interval = Interval{Score: score, Units: size, Resamples: o.Resamples, Seed: o.Seed}
	}
	scoreBatch := func(_ context.Context, batch []resample) ([][]float64, error) {
		return scoreResamples(systems, batch, figure)
	}
	batches := stream.Batches(resamples(o, size), resamplesAtOnce(size))
	for batch, err := range stream.Map(ctx, batches, 0, scoreBatch) {
		if err != nil {
			return nil, err
		}
		for _, scores := range batch {
			for i, score := range scores {
				samples[i].scores = append(samples[i].scores, score)
			}
			if o.Progress != nil {
				o.Progress(len(samples[0].scores), o.Resamples)
			}
		}
	}
	for i := range samples {
		s := &samples[i]
		sorted, tail := slices.Sorted(slices.Values(s.scores)), o.Resamples/40
		s.Mean, s.Low, s.High = mean(sorted), sorted[tail], sorted[o.Resamples-tail-1]
	}
	return samples, nil
}

func mean(values []float64) float64 {
	sum := 0.0
	for _, v := range values {
		sum += v
	}
	return sum / float64(len(values))
}
