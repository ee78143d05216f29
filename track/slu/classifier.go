package slu

import (
	"context"
	"maps"
	"math"
	"slices"

	"github.com/dialogkit/dialogkit/internal/ml/linear"
)

// What a slot's name says is the same for all groups, and is kept in the first column.
var firstColumn = []int32{0}

func (m *Model) score(r *reading, weights linear.Scorer, features []linear.Feature) {
	clear(r.named)
	for _, n := range r.namings {
		r.scores[0] = 0
		weights.Add(r.scores, r.nameFeatures[n.from:n.to], firstColumn)
		r.named[n.group] += r.scores[0]
	}
	clear(r.scores)
	weights.Add(r.scores, features, r.wanted)
}

func (r *reading) sum(columns []int32) (score float64) {
	for _, column := range columns {
		score += float64(r.scores[column])
	}
	return score
}

func (r *reading) softmax(count int, score func(int) float64) []float64 {
	r.chances = r.chances[:0]
	for i := range count {
		r.chances = append(r.chances, score(i))
	}
	if count > 0 {
		linear.Softmax(r.chances)
	}
	return r.chances
}

// Most groups are absent from most turns, so they start there.
const groupPrior = -3

func (m *Model) chance(r *reading, group int) float64 {
	return 1 / (1 + math.Exp(-(groupPrior + float64(r.named[group]) + r.sum(m.groups[group].columns))))
}

// shares divides a group among its labels.
func (m *Model) shares(r *reading, group int, domains []string) []float64 {
	labels := m.groups[group].labels
	return r.softmax(len(labels), func(i int) float64 {
		if !m.Labels[labels[i]].inPlay(domains) {
			return math.Inf(-1)
		}
		return r.sum(m.labelColumns[labels[i]])
	})
}

// A lesson is the working memory for training the classifier.
type lesson struct {
	*Model
	*reading
	gradient []float32 // by column
	surplus  []float32 // by group
	domains  []string
}

func (m *Model) fitClassifier(ctx context.Context, examples []*example, settings linear.Settings) (err error) {
	settings.Rate, settings.Decay = 0.08, 0.001
	const dropout = 0.5
	columns := m.arrange()
	trainer := linear.NewMatrixTrainer(columns, settings)
	l := lesson{m, m.newReading(columns), make([]float32, columns), make([]float32, len(m.groups)), slices.Sorted(maps.Keys(m.domainColumns))}
	var features []linear.Feature
	m.weights, err = trainer.Run(ctx, len(examples), func(i int) {
		ex := examples[i]
		m.describe(l.reading, ex.turn, ex.text, ex.fold)
		features = trainer.Thin(append(features[:0], l.features[0]), l.features[1:], dropout)
		m.score(l.reading, trainer, features)
		l.blame(ex)
		trainer.Step(features, l.gradient, l.wanted)
		for _, n := range l.namings {
			l.gradient[0] = l.surplus[n.group]
			trainer.Step(l.nameFeatures[n.from:n.to], l.gradient, firstColumn)
		}
	})
	return err
}

func (l *lesson) add(columns []int32, chance float64, right bool) float32 {
	if right {
		chance--
	}
	for _, column := range columns {
		l.gradient[column] += float32(chance)
	}
	return float32(chance)
}

func (l *lesson) blame(ex *example) {
	for _, g := range l.inPlay {
		group := l.groups[g]
		right := slices.IndexFunc(group.labels, func(label int) bool {
			return slices.Contains(ex.labels, label) && l.Labels[label].inPlay(ex.turn.Domains)
		})
		if l.surplus[g] = l.add(group.columns, l.chance(l.reading, g), right >= 0); right < 0 {
			continue
		}
		for k, share := range l.shares(l.reading, g, ex.turn.Domains) {
			l.add(l.labelColumns[group.labels[k]], share, k == right)
		}
	}
	// Spans show the domain too, and there are more of them.
	if len(ex.spans) > 0 && len(ex.turn.Domains) == 0 && len(l.domains) > 1 {
		for k, p := range l.softmax(len(l.domains), func(k int) float64 { return float64(l.scores[l.domainColumns[l.domains[k]]]) }) {
			l.add([]int32{l.domainColumns[l.domains[k]]}, p, l.domains[k] == l.Kinds[ex.spans[0].Type].Key.Domain)
		}
	}
}
