package metrics

import (
	"encoding/json"
	"math"
)

// Accuracy is the share of cases that were right. It is 0 if there were none.
type Accuracy struct {
	Value float64 `json:"value"`
	Right int     `json:"right"`
	Total int     `json:"total"`
}

// PRF is precision, recall and F1 with their counts. A figure whose denominator is 0 is 0,
// unless the metric has a [ZeroDivision].
type PRF struct {
	Precision      float64 `json:"precision"`
	Recall         float64 `json:"recall"`
	F1             float64 `json:"f1"`
	TruePositives  int     `json:"true_positives"`
	FalsePositives int     `json:"false_positives"`
	FalseNegatives int     `json:"false_negatives"`
}

// Support is the number of gold items.
func (p PRF) Support() int { return p.TruePositives + p.FalseNegatives }

// MarshalJSON writes NaN, which JSON lacks, as null.
func (p PRF) MarshalJSON() ([]byte, error) {
	type plain PRF
	defined := func(figure float64) *float64 {
		if math.IsNaN(figure) {
			return nil
		}
		return &figure
	}
	return json.Marshal(struct {
		Precision *float64 `json:"precision"`
		Recall    *float64 `json:"recall"`
		F1        *float64 `json:"f1"`
		plain
	}{defined(p.Precision), defined(p.Recall), defined(p.F1), plain(p)})
}

// tally is the counts behind an Accuracy.
type tally struct{ right, total int }

func oneCase(right bool) tally {
	if right {
		return tally{1, 1}
	}
	return tally{0, 1}
}

func (t tally) plus(other tally) tally { return tally{t.right + other.right, t.total + other.total} }

func (t tally) accuracy() Accuracy { return Accuracy{ratio(t.right, t.total), t.right, t.total} }

// matches is the counts behind a PRF.
type matches struct{ found, spurious, missed int }

func (m matches) plus(other matches) matches {
	return matches{m.found + other.found, m.spurious + other.spurious, m.missed + other.missed}
}

func (m matches) prf() PRF { return m.harmonic(0) }

func (m matches) harmonic(undefined float64) PRF {
	row := m.rates(undefined)
	row.F1 = harmonicMean(row.Precision, row.Recall)
	return row
}

// rates fills in all but F1, which the tools define differently.
func (m matches) rates(undefined float64) PRF {
	share := func(others int) float64 {
		if m.found+others == 0 {
			return undefined
		}
		return ratio(m.found, m.found+others)
	}
	return PRF{share(m.spurious), share(m.missed), 0, m.found, m.spurious, m.missed}
}

func harmonicMean(a, b float64) float64 {
	if a+b == 0 {
		return 0
	}
	return 2 * a * b / (a + b)
}

func ratio(part, whole int) float64 {
	if whole == 0 {
		return 0
	}
	return float64(part) / float64(whole)
}
