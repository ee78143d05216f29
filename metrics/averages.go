package metrics

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
)

// ZeroDivision says what a precision or recall with nothing to count is worth.
type ZeroDivision string

// The choices. The zero ZeroDivision is AsZero.
const (
	AsZero ZeroDivision = "0"
	AsOne  ZeroDivision = "1"
	AsNaN  ZeroDivision = "nan" // averages leave it out
)

func (z ZeroDivision) orDefault() ZeroDivision { return cmp.Or(z, AsZero) }

func (z ZeroDivision) value() (float64, error) {
	switch z.orDefault() {
	case AsZero:
		return 0, nil
	case AsOne:
		return 1, nil
	case AsNaN:
		return math.NaN(), nil
	}
	return 0, fmt.Errorf("ZeroDivision is %q; expected 0, 1 or nan", z)
}

// Averages sum up the scores of several types or labels. Each has their total counts.
type Averages struct {
	Micro    PRF `json:"micro"`    // from the total counts
	Macro    PRF `json:"macro"`    // the mean of each figure; NaN if there is none
	Weighted PRF `json:"weighted"` // the same, weighted by support
}

func average[K comparable](byKey map[K]PRF, score func(matches) PRF) Averages {
	// Sorting makes the sums repeat to the last bit.
	rows := slices.SortedFunc(maps.Values(byKey), func(a, b PRF) int {
		return cmp.Or(a.TruePositives-b.TruePositives, a.FalsePositives-b.FalsePositives, a.FalseNegatives-b.FalseNegatives)
	})
	var total matches
	var plain, weighted meanPRF
	for _, row := range rows {
		total = total.plus(matches{row.TruePositives, row.FalsePositives, row.FalseNegatives})
		plain.add(row, 1)
		weighted.add(row, float64(row.Support()))
	}
	for i := range weighted {
		if weighted[i].weight == 0 {
			weighted[i] = plain[i]
		}
	}
	return Averages{score(total), plain.prf(total), weighted.prf(total)}
}

// meanPRF averages precision, recall and F1, each without its NaNs.
type meanPRF [3]struct{ sum, weight float64 }

func (m *meanPRF) add(row PRF, weight float64) {
	for i, figure := range [...]float64{row.Precision, row.Recall, row.F1} {
		if !math.IsNaN(figure) {
			m[i].sum += float64(figure * weight)
			m[i].weight += weight
		}
	}
}

func (m *meanPRF) merge(other meanPRF) {
	for i := range m {
		m[i].sum += other[i].sum
		m[i].weight += other[i].weight
	}
}

func (m *meanPRF) prf(total matches) PRF {
	return PRF{m[0].sum / m[0].weight, m[1].sum / m[1].weight, m[2].sum / m[2].weight, total.found, total.spurious, total.missed}
}
