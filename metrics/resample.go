package metrics

import (
	"errors"
	"fmt"
	"iter"
	"math"
	"math/bits"
	"slices"

	"github.com/dialogkit/dialogkit/internal/python/pcg"
)

// A resample draws as many units as there are, with replacement.
type resample struct {
	number int // from 1
	// times says how often each unit was drawn. The chance of over 255 is below 1e-500.
	times []uint8
}

func resamples(o BootstrapOptions, size int) iter.Seq2[resample, error] {
	return func(yield func(resample, error) bool) {
		random, picks := pcg.New(o.Seed), make([]uint32, size)
		for i := range o.Resamples {
			random.Fill(picks, uint32(size))
			if !yield(resample{i + 1, countPicks(picks)}, nil) {
				return
			}
		}
	}
}

func countPicks(picks []uint32) []uint8 {
	times := make([]uint8, len(picks))
	for _, unit := range picks {
		times[unit]++
	}
	return times
}

// resamplesAtOnce says how many resamples share one pass over the units, which is most of the work.
// The units that each of them draws equally often are merged once, into a group. A further resample
// makes about four times as many groups, and those must stay far fewer than the units.
func resamplesAtOnce(units int) int { return min(max(bits.Len(uint(units))/3, 1), 5) }

// groupAlike returns the group of each unit, and the first unit of each group.
func groupAlike(batch []resample) (groupOf []int32, firsts []int) {
	// A unit's pattern is a number with a digit for each resample.
	groupOf, patterns := make([]int32, len(batch[0].times)), 1
	for _, r := range batch {
		base := int32(slices.Max(r.times)) + 1
		for unit, times := range r.times {
			groupOf[unit] = groupOf[unit]*base + int32(times)
		}
		patterns *= int(base)
	}
	numbers := make([]int32, patterns) // of the groups, from 1
	for unit, pattern := range groupOf {
		if numbers[pattern] == 0 {
			firsts = append(firsts, unit)
			numbers[pattern] = int32(len(firsts))
		}
		groupOf[unit] = numbers[pattern] - 1
	}
	return groupOf, firsts
}

// scoreResamples returns the figures by resample and then system.
func scoreResamples[A Accumulator[A, E, R], E, R any](
	systems [][]A, batch []resample, figure func(R) float64,
) ([][]float64, error) {
	groupOf, firsts := groupAlike(batch)
	scores, groups := make([][]float64, len(batch)), make([]A, len(firsts))
	var drawn []A
	for _, units := range systems {
		for g := range groups {
			groups[g] = units[0].Empty()
		}
		for unit, g := range groupOf {
			if err := groups[g].Merge(units[unit]); err != nil {
				return nil, err
			}
		}
		for i, r := range batch {
			drawn = drawn[:0]
			for g, first := range firsts {
				for range r.times[first] {
					drawn = append(drawn, groups[g])
				}
			}
			score, err := scoreOf(drawn, figure)
			if err != nil {
				return nil, fmt.Errorf("resample %d: %w", r.number, err)
			}
			scores[i] = append(scores[i], score)
		}
	}
	return scores, nil
}

func scoreOf[A Accumulator[A, E, R], E, R any](units []A, figure func(R) float64) (float64, error) {
	result, err := Total(units)
	if err != nil {
		return 0, err
	}
	if score := figure(result); !math.IsNaN(score) {
		return score, nil
	}
	return 0, errors.New("the figure is undefined on these examples")
}
