package nn

import (
	"math"
	"math/rand/v2"
	"slices"
)

// negligible is the logit, below the largest, at which a probability is 0. Smaller ones would breed subnormal numbers, which are slow.
const negligible = -30

// softmax fills p, and returns the logarithm of the sum of the exponentials.
func softmax(p, logits []float32) float32 {
	top, sum := slices.Max(logits), float32(0)
	for i, logit := range logits {
		if p[i] = 0; logit-top > negligible {
			p[i] = float32(math.Exp(float64(logit - top)))
		}
		sum += p[i]
	}
	for i := range p {
		p[i] /= sum
	}
	return top + float32(math.Log(float64(sum)))
}

// A Categorical is the distribution that a tensor of logits stands for.
// Each of its losses returns its value, and adds its gradient to that of the logits.
type Categorical struct {
	logits Tensor
	p      []float32
	logSum float32
}

// Categorical returns the distribution of logits.
func (t *Tape) Categorical(logits Tensor) Categorical {
	p := t.zeros(len(logits.Data))
	return Categorical{logits, p, softmax(p, logits.Data)}
}

// Mode returns the likeliest outcome.
func (c Categorical) Mode() int { return max(slices.Index(c.p, slices.Max(c.p)), 0) }

// Sample draws an outcome.
func (c Categorical) Sample(r *rand.Rand) int {
	left := r.Float32()
	for i, p := range c.p {
		if left -= p; left < 0 {
			return i
		}
	}
	return c.Mode()
}

// Surprise is the loss of weight times minus the logarithm of an outcome's probability.
func (c Categorical) Surprise(outcome int, weight float32) float32 {
	addScaled(c.logits.Grad, weight, c.p)
	c.logits.Grad[outcome] -= weight
	return weight * (c.logSum - c.logits.Data[outcome])
}

// Certainty is the loss of weight times minus the entropy.
func (c Categorical) Certainty(weight float32) float32 {
	var mean float32
	for i, p := range c.p {
		mean += p * (c.logits.Data[i] - c.logSum)
	}
	for i, p := range c.p {
		c.logits.Grad[i] += weight * p * (c.logits.Data[i] - c.logSum - mean)
	}
	return weight * mean
}

// SquaredError is the loss of half of weight times the square of how far the one number of x is from target.
func SquaredError(x Tensor, target, weight float32) float32 {
	miss := x.Data[0] - target
	x.Grad[0] += weight * miss
	return weight * miss * miss / 2
}
