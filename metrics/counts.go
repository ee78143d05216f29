package metrics

// Accuracy is the share of cases that were right. It is 0 if there were none.
type Accuracy struct {
	Value float64 `json:"value"`
	Right int     `json:"right"`
	Total int     `json:"total"`
}

// PRF is precision, recall and F1 with their counts. A figure whose denominator is 0 is 0.
type PRF struct {
	Precision      float64 `json:"precision"`
	Recall         float64 `json:"recall"`
	F1             float64 `json:"f1"`
	TruePositives  int     `json:"true_positives"`
	FalsePositives int     `json:"false_positives"`
	FalseNegatives int     `json:"false_negatives"`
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

func (m matches) prf() PRF {
	p, r := ratio(m.found, m.found+m.spurious), ratio(m.found, m.found+m.missed)
	return PRF{p, r, harmonicMean(p, r), m.found, m.spurious, m.missed}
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
