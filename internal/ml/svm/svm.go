// Package svm trains a linear support vector machine for each label against the rest.
//
// The machines have no bias. Each aims at a score of at least 1 for its own examples and at most 0
// for the others, so an input that shares nothing with the examples scores 0 under every label,
// even if there is only one. The loss is the squared hinge, and the method is dual coordinate descent.
package svm

import (
	"context"
	"math"
	"math/rand/v2"

	"github.com/dialogkit/dialogkit/internal/ml/linear"
)

// A Set holds labelled examples. The zero Set is empty.
type Set struct {
	examples []example
	features []linear.Feature // by column
	columns  map[linear.Feature]int32
	sums     []float32 // by column; 0 but within Add
}

type example struct {
	label  int
	cells  []cell
	square float32 // of its length
}

type cell struct {
	column int32
	value  float32
}

// Add adds an example. The amounts of a feature that occurs twice add up.
func (s *Set) Add(label int, input []linear.Value) {
	if s.columns == nil {
		s.columns = map[linear.Feature]int32{}
	}
	ex := example{label: label, cells: make([]cell, len(input))}
	for i, v := range input {
		column, known := s.columns[v.Feature]
		if !known {
			column = int32(len(s.features))
			s.columns[v.Feature], s.features = column, append(s.features, v.Feature)
			s.sums = append(s.sums, 0)
		}
		ex.cells[i] = cell{column, v.Amount}
		s.sums[column] += v.Amount
	}
	for _, c := range ex.cells {
		ex.square += s.sums[c.column] * s.sums[c.column]
		s.sums[c.column] = 0
	}
	s.examples = append(s.examples, ex)
}

// Settings tune [Set.Train].
type Settings struct {
	Cost  float64 // of a missed score, against that of large weights
	Prune float64 // smaller weights are left out of the model
	// Competes says whether a label is in play for an example, by its place in the set. A machine
	// learns nothing from an example for which its label is not. If Competes is nil, all are.
	Competes func(example, label int) bool
}

// Train returns the weights for the labels from 0 up to labels. The same set gives the same weights.
func (s *Set) Train(ctx context.Context, labels int, settings Settings) (*linear.Matrix, error) {
	m := machine{
		examples: s.examples,
		competes: settings.Competes,
		slack:    float32(1 / (2 * settings.Cost)),
		random:   rand.New(rand.NewPCG(0, 0)),
		weights:  make([]float32, len(s.features)),
		shares:   make([]float32, len(s.examples)),
	}
	result := linear.NewMatrixBuilder(labels)
	for label := range labels {
		if err := m.fit(ctx, label); err != nil {
			return nil, err
		}
		for column, weight := range m.weights {
			if math.Abs(float64(weight)) > settings.Prune {
				result.Set(s.features[column], label, weight)
			}
		}
	}
	return result.Matrix(), nil
}

// A machine is the working memory for one label at a time.
type machine struct {
	examples []example
	competes func(example, label int) bool
	slack    float32
	random   *rand.Rand

	label   int
	weights []float32 // by column
	shares  []float32 // by example: how much of it the weights hold
}

const (
	tolerance = 0.02 // training ends when no example's score is further than this from where it belongs
	maxRounds = 12
	maxPasses = 10 // over the examples that hold the weights, in each round
)

// fit alternates a pass over all examples with several over the few that bear on the label.
func (m *machine) fit(ctx context.Context, label int) error {
	m.label = label
	clear(m.weights)
	clear(m.shares)
	var inPlay, active []int
	for i, ex := range m.examples {
		if ex.label == label {
			active = append(active, i)
		}
		if ex.label == label || m.competes == nil || m.competes(i, label) {
			inPlay = append(inPlay, i)
		}
	}
	for range maxRounds {
		if err := ctx.Err(); err != nil {
			return err
		}
		m.settle(active)
		active = active[:0]
		var worst float32
		for _, i := range inPlay {
			worst = max(worst, m.step(i))
			if m.shares[i] > 0 {
				active = append(active, i)
			}
		}
		if worst < tolerance {
			return nil
		}
	}
	m.settle(active)
	return nil
}

func (m *machine) settle(active []int) {
	for range maxPasses {
		m.random.Shuffle(len(active), func(i, j int) { active[i], active[j] = active[j], active[i] })
		var worst float32
		for _, i := range active {
			worst = max(worst, m.step(i))
		}
		if worst < tolerance/2 {
			return
		}
	}
}

// step gives one example its best share while the others keep theirs, and returns how far off it was.
func (m *machine) step(i int) float32 {
	ex, weights := &m.examples[i], m.weights
	var score float32
	for _, c := range ex.cells {
		score += weights[c.column] * c.value
	}
	sign, miss := float32(-1), score
	if ex.label == m.label {
		sign, miss = 1, 1-score
	}
	curvature := ex.square + m.slack
	change := max((miss-m.slack*m.shares[i])/curvature, -m.shares[i])
	if change == 0 {
		return 0
	}
	m.shares[i] += change
	for _, c := range ex.cells {
		weights[c.column] += sign * change * c.value
	}
	return max(change, -change) * curvature
}
