package linear

import (
	"errors"
	"math"
	"slices"
)

// Dense has a weight for each label and each element of a vector, such as an encoder gives for a word.
type Dense struct {
	Width   int       `json:"width"`   // of a vector
	Weights []float32 `json:"weights"` // label by label
}

// Check says whether weights that were read fit the number of labels.
func (d *Dense) Check(labels int) error {
	isHuge := func(w float32) bool { return w < -maxWeight || w > maxWeight }
	if d.Width < 1 || d.Width > len(d.Weights) || len(d.Weights) != labels*d.Width || slices.ContainsFunc(d.Weights, isHuge) {
		return errors.New("the weights for vectors are cut short or out of range")
	}
	return nil
}

func (d *Dense) row(label int32) []float32 { return d.Weights[int(label)*d.Width:][:d.Width] }

// Add adds the vector's product with each wanted label's weights to that label's score.
func (d *Dense) Add(scores, vector []float32, wanted []int32) {
	for _, label := range wanted {
		scores[label] += dot(d.row(label), vector)
	}
}

// dot keeps four sums, so that each addition need not wait for the one before.
func dot(a, b []float32) float32 {
	var s0, s1, s2, s3 float32
	for len(a) >= 4 && len(b) >= 4 {
		s0, s1, s2, s3 = s0+a[0]*b[0], s1+a[1]*b[1], s2+a[2]*b[2], s3+a[3]*b[3]
		a, b = a[4:], b[4:]
	}
	for i, x := range a {
		s0 += x * b[i]
	}
	return s0 + s1 + s2 + s3
}

// A DenseTrainer fits a [Dense] by AdaGrad, with one step size for all of a label's weights.
type DenseTrainer struct {
	Dense
	rate    float32
	squares []float32 // by label
	lag     Dense     // each change times its step; the average is the weight less lag/steps
	steps   float32
}

// NewDenseTrainer starts with all weights at 0.
func NewDenseTrainer(labels, width int, rate float64) *DenseTrainer {
	zero := func() Dense { return Dense{width, make([]float32, labels*width)} }
	return &DenseTrainer{Dense: zero(), rate: float32(rate), squares: make([]float32, labels), lag: zero()}
}

// Step moves the weights against the gradient of the wanted labels.
func (t *DenseTrainer) Step(vector, gradient []float32, wanted []int32) {
	for _, label := range wanted {
		g := gradient[label]
		if g < 10*negligible && g > -10*negligible {
			continue
		}
		t.squares[label] += g * g
		change := -g * t.rate / float32(math.Sqrt(float64(1+t.squares[label])))
		lagged := change * t.steps
		weights, lag := t.row(label)[:len(vector)], t.lag.row(label)[:len(vector)]
		for i, x := range vector {
			weights[i] += change * x
			lag[i] += lagged * x
		}
	}
	t.steps++
}

// Average returns the weights averaged over all steps.
func (t *DenseTrainer) Average() *Dense {
	mean := &Dense{t.Width, slices.Clone(t.Weights)}
	for i, lag := range t.lag.Weights {
		mean.Weights[i] -= lag / max(t.steps, 1)
	}
	return mean
}
