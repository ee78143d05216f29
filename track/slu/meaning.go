package slu

import (
	"cmp"
	"context"
	"fmt"
	"math"

	"github.com/dialogkit/dialogkit/internal/ml/linear"
)

// meaning is the part that an encoder plays in an intent model. It is zero without one.
type meaning struct {
	Encoder string  `json:"encoder"` // its ID
	Size    int     `json:"size"`    // of its vectors
	Share   float32 `json:"share"`   // the squared length of its part of a text's vector
}

// weigh appends an encoder's vector as features.
func (m meaning) weigh(dst []linear.Value, vector []float32) []linear.Value {
	length := lengthOf(vector)
	if length == 0 {
		return dst
	}
	salt, scale := linear.Hash("meaning"), math.Sqrt(float64(m.Share))/length
	for i, x := range vector {
		dst = append(dst, linear.Value{Feature: salt.With(linear.Feature(i)), Amount: float32(float64(x) * scale)})
	}
	return dst
}

func lengthOf(vector []float32) float64 {
	var square float64
	for _, x := range vector {
		square += float64(x) * float64(x)
	}
	return math.Sqrt(square)
}

// encode returns a vector for each text. Without an encoder each is nil.
func (m *IntentModel) encode(ctx context.Context, texts []string) ([][]float32, error) {
	encoder := m.opts.Encoder
	if encoder == nil {
		return make([][]float32, len(texts)), nil
	}
	vectors, err := encoder.Encode(ctx, texts)
	if err != nil {
		return nil, fmt.Errorf("the encoder: %w", err)
	}
	if len(vectors) != len(texts) {
		return nil, fmt.Errorf("the encoder %q gave %d vectors for %d texts", encoder.ID(), len(vectors), len(texts))
	}
	for _, v := range vectors {
		if want := cmp.Or(m.learned.Meaning.Size, len(vectors[0]), 1); len(v) != want {
			return nil, fmt.Errorf("the encoder %q gave a vector of %d numbers; expected %d", encoder.ID(), len(v), want)
		}
		if length := lengthOf(v); math.IsNaN(length) || math.IsInf(length, 0) {
			return nil, fmt.Errorf("the encoder %q gave a number that is not finite", encoder.ID())
		}
	}
	return vectors, nil
}
