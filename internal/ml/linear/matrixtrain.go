package linear

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"slices"
)

// A MatrixTrainer fits a [Matrix] by AdaGrad. It makes a weight only when an example calls for it,
// which keeps the rows of rare features short.
type MatrixTrainer struct {
	Settings
	Random *rand.Rand

	labels int
	index  table[int32] // of rows, from 1
	rows   [][]learned
	step   float32
	moved  []int32
	seen   []bool // by label
}

type learned struct {
	label               int32
	value, squares, lag float32
}

// A gradient must be this large to make a new weight.
const worthAWeight = 0.05

// NewMatrixTrainer starts with all weights at 0. It does not use the settings' Noise.
func NewMatrixTrainer(labels int, settings Settings) *MatrixTrainer {
	t := &MatrixTrainer{Settings: settings, Random: rand.New(rand.NewPCG(settings.Seed, 1)), labels: labels, rows: make([][]learned, 1), seen: make([]bool, labels)}
	t.index.reserve(0)
	return t
}

// Run calls learn for each of count examples in every epoch, in a new order each time, and returns
// the weights averaged over all steps.
func (t *MatrixTrainer) Run(ctx context.Context, count int, learn func(example int)) (*Matrix, error) {
	for range t.Epochs {
		for _, i := range t.Random.Perm(count) {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			learn(i)
			t.step++
		}
		if t.Epoch != nil {
			t.Epoch()
		}
	}
	return t.average(), nil
}

// Labels returns the number of labels.
func (t *MatrixTrainer) Labels() int { return t.labels }

// Add implements [Scorer].
func (t *MatrixTrainer) Add(scores []float32, features []Feature, wanted []int32) {
	for _, f := range features {
		if row := t.rows[t.index.find(f).value]; len(row) == t.labels {
			for _, label := range wanted {
				scores[label] += row[label].value
			}
		} else {
			for i := range row {
				scores[row[i].label] += row[i].value
			}
		}
	}
}

// Step moves the features' weights against the gradient of the wanted labels, and zeroes that.
// The gradient of other labels must be 0.
func (t *MatrixTrainer) Step(features []Feature, gradient []float32, wanted []int32) {
	t.moved = t.moved[:0]
	for _, label := range wanted {
		if g := gradient[label]; g > 3*negligible || g < -3*negligible {
			t.moved = append(t.moved, label)
		} else {
			gradient[label] = 0
		}
	}
	if len(t.moved) == 0 {
		return
	}
	for _, f := range features {
		t.stepRow(f, gradient)
	}
	for _, label := range t.moved {
		gradient[label] = 0
	}
}

func (t *MatrixTrainer) stepRow(f Feature, gradient []float32) {
	at := t.index.find(f).value
	row := t.rows[at]
	if len(row) == t.labels {
		for _, label := range t.moved {
			t.move(&row[label], gradient[label])
		}
		return
	}
	for i := range row {
		if g := gradient[row[i].label]; g != 0 {
			t.move(&row[i], g)
			t.seen[row[i].label] = true
		}
	}
	before := len(row)
	for _, label := range t.moved {
		if g := gradient[label]; !t.seen[label] && (g > worthAWeight || g < -worthAWeight) {
			row = append(row, learned{label: label})
			t.move(&row[len(row)-1], g)
		}
		t.seen[label] = false
	}
	if len(row) == before {
		return
	}
	if at == 0 {
		t.index.reserve(1)
		at, t.rows = int32(len(t.rows)), append(t.rows, nil)
		*t.index.claim(f) = at
	}
	if t.rows[at] = row; isLong(len(row), t.labels) || len(row) == t.labels {
		t.rows[at] = make([]learned, t.labels)
		for _, w := range row {
			t.rows[at][w.label] = w
		}
	}
}

func (t *MatrixTrainer) move(w *learned, gradient float32) {
	gradient += float32(t.Decay) * w.value
	w.squares += gradient * gradient
	change := -gradient * float32(t.Rate) / float32(math.Sqrt(float64(w.squares+float32(t.Damping))))
	w.value, w.lag = w.value+change, w.lag+change*t.step
}

func (t *MatrixTrainer) average() *Matrix {
	m := &Matrix{labels: t.labels}
	m.rows.reserve(0)
	var kept []entry
	for _, c := range t.index.cells {
		kept = kept[:0]
		for i, w := range t.rows[c.value] {
			if len(t.rows[c.value]) == t.labels {
				w.label = int32(i)
			}
			if mean := w.value - w.lag/t.step; math.Abs(float64(mean)) > t.Prune {
				kept = append(kept, entry{w.label, mean})
			}
		}
		if len(kept) > 0 {
			slices.SortFunc(kept, func(a, b entry) int { return cmp.Compare(a.label, b.label) })
			m.addRow(c.key, kept)
		}
	}
	return m
}

// Thin appends the features to dst, each left out with the given chance, so that no few carry a decision.
func (t *MatrixTrainer) Thin(dst, features []Feature, chance float64) []Feature {
	for _, f := range features {
		if t.Random.Uint32() >= uint32(chance*math.MaxUint32) {
			dst = append(dst, f)
		}
	}
	return dst
}
