package metrics

import (
	"errors"
	"math"
	"slices"
)

// Labels accumulates multi-label precision, recall and F1 as scikit-learn does. Each example is
// a gold and a predicted set. The zero Labels is ready to use; set its fields before the first Add.
type Labels[L comparable] struct {
	// Only lists the labels to score, whether they occur or not. Nil means all that occur.
	Only []L
	// Beta makes each F1 an F-beta, in which recall weighs beta times as much as precision. Nil means 1.
	Beta         *float64
	ZeroDivision ZeroDivision

	sets    tally
	samples meanPRF
	labels  map[L]matches
}

// LabelScores is the result of [Labels].
type LabelScores[L comparable] struct {
	Beta         float64      `json:"beta"`
	ZeroDivision ZeroDivision `json:"zero_division"`
	Averages
	Samples PRF       `json:"samples"` // the mean of each example's own figures
	Subset  Accuracy  `json:"subset"`  // examples with exactly the right set, over all labels
	Labels  map[L]PRF `json:"labels"`
}

var _ Accumulator[*Labels[int], Pair[[]int], LabelScores[int]] = (*Labels[int])(nil)

func (l *Labels[L]) beta() float64 {
	if l.Beta == nil {
		return 1
	}
	return *l.Beta
}

// scorer takes F from the counts, so that it is undefined only where there are none.
func (l *Labels[L]) scorer() (func(matches) PRF, error) {
	undefined, err := l.ZeroDivision.value()
	weight := l.beta() * l.beta()
	if sound := l.beta() >= 0 && !math.IsInf(weight, 0); !sound {
		err = errors.New("beta must be a finite number from 0 up")
	}
	return func(m matches) PRF {
		row := m.rates(undefined)
		row.F1 = undefined
		if whole := float64(weight*float64(m.found+m.missed)) + float64(m.found+m.spurious); whole > 0 {
			row.F1 = (1 + weight) * float64(m.found) / whole
		}
		return row
	}, err
}

// Add implements [Accumulator].
func (l *Labels[L]) Add(p Pair[[]L]) error {
	score, err := l.scorer()
	if err != nil {
		return err
	}
	outcomes := make(map[L]matches, 8)
	for _, label := range p.Gold {
		outcomes[label] = matches{missed: 1}
	}
	for _, label := range p.Predicted {
		if known := outcomes[label]; known.missed+known.found > 0 {
			outcomes[label] = matches{found: 1}
		} else {
			outcomes[label] = matches{spurious: 1}
		}
	}
	var sample matches
	same := true
	for label, m := range outcomes {
		if same = same && m.found > 0; l.Only == nil || slices.Contains(l.Only, label) {
			l.labels, sample = addEntry(l.labels, label, m), sample.plus(m)
		}
	}
	l.sets = l.sets.plus(oneCase(same))
	l.samples.add(score(sample), 1)
	return nil
}

// Merge implements [Accumulator].
func (l *Labels[L]) Merge(other *Labels[L]) error {
	if l.beta() != other.beta() || l.ZeroDivision.orDefault() != other.ZeroDivision.orDefault() || !slices.Equal(l.Only, other.Only) {
		return ErrSettings
	}
	l.sets, l.labels = l.sets.plus(other.sets), addEntries(l.labels, other.labels)
	l.samples.merge(other.samples)
	return nil
}

// Result implements [Accumulator].
func (l *Labels[L]) Result() (LabelScores[L], error) {
	score, err := l.scorer()
	if err == nil && l.sets.total == 0 {
		err = ErrEmpty
	}
	if err != nil {
		return LabelScores[L]{}, err
	}
	labels := mapEntries(l.labels, score)
	for _, label := range l.Only {
		labels[label] = score(l.labels[label])
	}
	averages := average(labels, score)
	total := matches{averages.Micro.TruePositives, averages.Micro.FalsePositives, averages.Micro.FalseNegatives}
	return LabelScores[L]{l.beta(), l.ZeroDivision.orDefault(), averages, l.samples.prf(total), l.sets.accuracy(), labels}, nil
}

// Empty implements [Accumulator].
func (l *Labels[L]) Empty() *Labels[L] {
	return &Labels[L]{Only: l.Only, Beta: l.Beta, ZeroDivision: l.ZeroDivision}
}
