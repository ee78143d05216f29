package nn

import (
	"errors"
	"math"

	"gonum.org/v1/gonum/blas/gonum"
)

// Adam is the state of Kingma and Ba's optimiser. The zero value starts afresh.
type Adam struct {
	Updates int     `json:"updates"`
	Mean    Numbers `json:"mean"`
	Square  Numbers `json:"square"`
}

// Update moves weights against a gradient, which it first shortens to at most maxNorm, and then zeroes.
// A gradient that is not finite is an error, and changes no weight.
func (a *Adam) Update(weights, gradient []float32, rate, maxNorm float64) error {
	return a.update(weights, gradient, rate, maxNorm, false)
}

// UpdateSparse is Update for an [Embedding], most of whose weights have no gradient: it leaves those and their averages alone.
func (a *Adam) UpdateSparse(weights, gradient []float32, rate, maxNorm float64) error {
	return a.update(weights, gradient, rate, maxNorm, true)
}

func (a *Adam) update(weights, gradient []float32, rate, maxNorm float64, sparse bool) error {
	const (
		keepMean, keepSquare, epsilon = 0.9, 0.99, 1e-6
		floor                         = 1e-15 // keeps the averages of idle weights from becoming subnormal, which is slow
	)
	defer clear(gradient)
	norm := math.Sqrt(float64(gonum.Implementation{}.Sdot(len(gradient), gradient, 1, gradient, 1)))
	if math.IsNaN(norm) || math.IsInf(norm, 0) {
		return errors.New("training has diverged: the gradient is not finite")
	}
	if a.Updates == 0 {
		a.Mean, a.Square = make(Numbers, len(weights)), make(Numbers, len(weights))
	}
	a.Updates++
	scale := float32(maxNorm / max(norm, maxNorm))
	step := float32(rate * math.Sqrt(1-math.Pow(keepSquare, float64(a.Updates))) / (1 - math.Pow(keepMean, float64(a.Updates))))
	means, squares, weights := a.Mean[:len(gradient)], a.Square[:len(gradient)], weights[:len(gradient)]
	for i, g := range gradient {
		if sparse && g == 0 {
			continue
		}
		g = g*scale + floor
		mean, square := keepMean*means[i]+(1-keepMean)*g, keepSquare*squares[i]+(1-keepSquare)*g*g
		means[i], squares[i] = mean, square
		weights[i] -= step * mean / (float32(math.Sqrt(float64(square))) + epsilon)
	}
	return nil
}

// Fits reports whether a state that was read from a file can go on with so many weights.
func (a *Adam) Fits(weights int) bool {
	for _, square := range a.Square {
		if square < 0 {
			return false
		}
	}
	const most = math.MaxInt / 2 // so that counting on cannot overflow
	return a.Updates == 0 || a.Updates > 0 && a.Updates <= most && len(a.Mean) == weights && len(a.Square) == weights
}
