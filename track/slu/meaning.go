package slu

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/ml/linear"
)

// meaning is the part that an encoder plays in an intent model. It is zero without one.
type meaning struct {
	Encoder string  `json:"encoder"` // its ID
	Share   float32 `json:"share"`   // the squared length of its part of a text's vector
	// Nonsense is the direction of texts that mean nothing. Some encoders put all texts close to it,
	// so that any two seem alike. It is taken out of each vector.
	Nonsense []float32 `json:"nonsense"`
	// Centres give, by class, the cosine between a vector from weigh and the mean of the examples'.
	Centres *linear.Matrix `json:"centres"`
}

func (m *meaning) isUsed() bool { return len(m.Nonsense) > 0 }

func newMeaning(ctx context.Context, encoder dialog.Encoder) (meaning, error) {
	vectors, err := encode(ctx, encoder, nonsense(), 0)
	if err != nil {
		return meaning{}, err
	}
	sum := make([]float32, len(vectors[0]))
	for _, v := range vectors {
		addScaled(sum, v, inverse(lengthOf(v)))
	}
	return meaning{Encoder: encoder.ID(), Share: meaningShare, Nonsense: normalised(sum)}, nil
}

// nonsense returns a few texts of random letters, always the same.
func nonsense() []string {
	random, texts := rand.NewPCG(0, 0), make([]string, 16)
	for i := range texts {
		text := make([]byte, 8+i)
		for at := range text {
			text[at] = "abcdefghijklmnopqrstuvwxyz      "[random.Uint64()%32]
		}
		texts[i] = string(text)
	}
	return texts
}

func meaningFeature(dimension int) linear.Feature {
	return linear.Hash("meaning").With(linear.Feature(dimension))
}

// weigh appends an encoder's vector, if there is one, as features.
func (m *meaning) weigh(dst []linear.Value, vector []float32) []linear.Value {
	if vector == nil {
		return dst
	}
	own := normalised(slices.Clone(vector))
	addScaled(own, m.Nonsense, -dot(own, m.Nonsense))
	const noise = 0.01 // what is left of a text that is all nonsense stays small
	scale := math.Sqrt(float64(m.Share)) / max(lengthOf(own), noise)
	for i, x := range own {
		dst = append(dst, linear.Value{Feature: meaningFeature(i), Amount: float32(float64(x) * scale)})
	}
	return dst
}

func (m *meaning) centresOf(samples []sample, classes int) *linear.Matrix {
	sums := make([][]float32, classes)
	for class := range sums {
		sums[class] = make([]float32, len(m.Nonsense))
	}
	var vector []linear.Value
	for _, s := range samples {
		vector = m.weigh(vector[:0], s.meaning)
		for i, v := range vector {
			sums[s.class][i] += v.Amount
		}
	}
	b := linear.NewMatrixBuilder(classes)
	for class, sum := range sums {
		scale := inverse(lengthOf(sum) * math.Sqrt(float64(m.Share)))
		for i, x := range sum {
			b.Set(meaningFeature(i), class, float32(float64(x)*scale))
		}
	}
	return b.Matrix()
}

// encode returns a vector for each text, of the given size or, if that is 0, all of one size.
func encode(ctx context.Context, encoder dialog.Encoder, texts []string, size int) ([][]float32, error) {
	vectors, err := encoder.Encode(ctx, texts)
	if err := checkCount(encoder, len(vectors), len(texts), err); err != nil {
		return nil, err
	}
	for _, v := range vectors {
		if err := checkVector(encoder, v, cmp.Or(size, len(vectors[0]), 1)); err != nil {
			return nil, err
		}
	}
	return vectors, nil
}

// checkCount passes on an encoder's own error, or says that it did not answer for each text.
func checkCount(encoder dialog.Encoder, vectors, texts int, err error) error {
	if err != nil {
		return fmt.Errorf("the encoder %q: %w", encoder.ID(), err)
	}
	if vectors != texts {
		return fmt.Errorf("the encoder %q gave %d vectors for %d texts", encoder.ID(), vectors, texts)
	}
	return nil
}

func checkVector(encoder dialog.Encoder, v []float32, size int) error {
	if len(v) != size {
		return fmt.Errorf("the encoder %q gave a vector of %d numbers; expected %d", encoder.ID(), len(v), size)
	}
	if length := lengthOf(v); math.IsNaN(length) || math.IsInf(length, 0) {
		return fmt.Errorf("the encoder %q gave a number that is not finite", encoder.ID())
	}
	return nil
}

func dot(a, b []float32) (sum float64) {
	for i, x := range a {
		sum += float64(x) * float64(b[i])
	}
	return sum
}

func lengthOf(v []float32) float64 { return math.Sqrt(dot(v, v)) }

// inverse is 1/x, or 0 for 0.
func inverse(x float64) float64 {
	if x == 0 {
		return 0
	}
	return 1 / x
}

func addScaled(dst, v []float32, scale float64) {
	for i, x := range v {
		dst[i] += float32(float64(x) * scale)
	}
}

// normalised scales v in place to the length 1, unless it is zero.
func normalised(v []float32) []float32 {
	scale := inverse(lengthOf(v))
	for i, x := range v {
		v[i] = float32(float64(x) * scale)
	}
	return v
}
