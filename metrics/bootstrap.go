package metrics

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/dialogkit/dialogkit/internal/python/pcg"
	"github.com/dialogkit/dialogkit/internal/stream"
)

// BootstrapOptions are the settings of [Estimate] and [Compare]. Nil or zero means the default.
// With the same settings the resamples are those that sacreBLEU draws.
type BootstrapOptions struct {
	Resamples int    // 1000
	Seed      uint64 // 12345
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
	// P is the chance of so large a difference between equally good systems, as sacreBLEU computes it.
	P float64 `json:"p"`
	// Identical says that the two scored the same on every resample. P is then at its lowest,
	// though there is no difference at all.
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
	return Comparison{old.Interval, now.Interval, ratio(beyond, len(gaps)+1), observed == 0 && usual == 0}, nil
}

// A sample is one system's figure on each resample.
type sample struct {
	Interval
	scores []float64
}

func bootstrap[A Accumulator[A, E, R], E, R any](ctx context.Context, systems [][]A, figure func(R) float64, opts *BootstrapOptions) ([]sample, error) {
	o := *cmp.Or(opts, &BootstrapOptions{})
	if o.Resamples, o.Seed = cmp.Or(o.Resamples, 1000), cmp.Or(o.Seed, 12345); o.Resamples < 0 {
		return nil, errors.New("the number of resamples is negative")
	}
	size := len(systems[0])
	if size == 0 {
		return nil, ErrEmpty
	}
	scoreAll := func(_ context.Context, picks []uint32) (scores []float64, err error) {
		scores = make([]float64, len(systems))
		for i := 0; i < len(systems) && err == nil; i++ {
			scores[i], err = scorePicks(systems[i], picks, figure)
		}
		return scores, err
	}
	whole, err := scoreAll(ctx, everyPick(size))
	if err != nil {
		return nil, err
	}
	samples := make([]sample, len(systems))
	for scores, err := range stream.Map(ctx, resamples(o, size), 0, scoreAll) {
		if err != nil {
			return nil, fmt.Errorf("resample %d: %w", len(samples[0].scores)+1, err)
		}
		for i, score := range scores {
			samples[i].scores = append(samples[i].scores, score)
		}
		if o.Progress != nil {
			o.Progress(len(samples[0].scores), o.Resamples)
		}
	}
	for i := range samples {
		sorted, tail := slices.Sorted(slices.Values(samples[i].scores)), o.Resamples/40
		samples[i].Interval = Interval{whole[i], mean(sorted), sorted[tail], sorted[o.Resamples-tail-1], size, o.Resamples, o.Seed}
	}
	return samples, nil
}

func everyPick(size int) []uint32 {
	picks := make([]uint32, size)
	for i := range picks {
		picks[i] = uint32(i)
	}
	return picks
}

func resamples(o BootstrapOptions, size int) func(func([]uint32, error) bool) {
	return func(yield func([]uint32, error) bool) {
		random, times := pcg.New(o.Seed), make([]uint32, size)
		for range o.Resamples {
			clear(times)
			for range size {
				times[random.Below(uint32(size))]++
			}
			// In order, the units are read straight through memory, which is several times faster.
			picks := make([]uint32, 0, size)
			for unit, count := range times {
				for range count {
					picks = append(picks, uint32(unit))
				}
			}
			if !yield(picks, nil) {
				return
			}
		}
	}
}

func scorePicks[A Accumulator[A, E, R], E, R any](units []A, picks []uint32, figure func(R) float64) (float64, error) {
	total := units[0].Empty()
	for _, pick := range picks {
		if err := total.Merge(units[pick]); err != nil {
			return 0, err
		}
	}
	result, err := total.Result()
	if err != nil {
		return 0, err
	}
	if score := figure(result); !math.IsNaN(score) {
		return score, nil
	}
	return 0, errors.New("the figure is undefined on these examples")
}

func mean(values []float64) float64 {
	sum := 0.0
	for _, v := range values {
		sum += v
	}
	return sum / float64(len(values))
}
