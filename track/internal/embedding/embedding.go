// Package embedding gives the learned tracker an encoder's vectors: checked, centred, of length 1, and
// kept for texts that come again.
package embedding

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"

	"github.com/dialogkit/dialogkit/dialog"
)

// A Vector has the length 1, or is zero.
type Vector []float32

// Cosine returns how alike two vectors are, from -1 to 1. It is 0 if either is nil.
func Cosine(a, b Vector) float32 {
	var s0, s1, s2, s3 float32 // so that an addition need not wait for the one before
	for len(a) >= 4 && len(b) >= 4 {
		s0, s1, s2, s3 = s0+a[0]*b[0], s1+a[1]*b[1], s2+a[2]*b[2], s3+a[3]*b[3]
		a, b = a[4:], b[4:]
	}
	for i := range min(len(a), len(b)) {
		s0 += a[i] * b[i]
	}
	return s0 + s1 + s2 + s3
}

// Blurred returns v with random noise of the given length added, and scaled back to the length 1.
func (v Vector) Blurred(random *rand.Rand, length float64) Vector {
	blurred, spread := slices.Clone(v), length/math.Sqrt(float64(len(v)))
	for i := range blurred {
		blurred[i] += float32(spread * random.NormFloat64())
	}
	return unit(blurred)
}

// A Space turns texts of one sort, such as words or sentences, into vectors. It is safe for concurrent use.
type Space struct {
	// Centre is what such texts have in common. It is taken out of each vector, since some encoders
	// put all texts close together.
	Centre []float32

	encoder       dialog.Encoder
	mu            sync.Mutex
	recent, older map[string]Vector
}

// A space keeps between this many vectors and twice as many, of texts up to this size.
const mostKept, longestKept = 1 << 14, 200

// New returns the space around a centre.
func New(encoder dialog.Encoder, centre []float32) *Space {
	return &Space{Centre: centre, encoder: encoder, recent: map[string]Vector{}}
}

// Around returns the space whose centre is the mean of some texts.
func Around(ctx context.Context, encoder dialog.Encoder, sample []string) (*Space, error) {
	// The empty text keeps a sample of one from being its own centre.
	vectors, err := encode(ctx, encoder, append([]string{""}, sample...), 0)
	if err != nil {
		return nil, err
	}
	s := New(encoder, make([]float32, len(vectors[0])))
	for _, v := range vectors {
		for i, x := range v {
			s.Centre[i] += x / float32(len(vectors))
		}
	}
	for i, text := range sample {
		s.keep(text, s.centred(vectors[i+1]))
	}
	return s, nil
}

// Vectors returns a vector for each text. Callers do not change them.
func (s *Space) Vectors(ctx context.Context, texts []string) ([]Vector, error) {
	vectors, places := make([]Vector, len(texts)), map[string][]int{}
	var unknown []string
	for i, text := range texts {
		if vectors[i] = s.recall(text); vectors[i] != nil {
			continue
		}
		if places[text] == nil {
			unknown = append(unknown, text)
		}
		places[text] = append(places[text], i)
	}
	if unknown == nil {
		return vectors, nil
	}
	encoded, err := encode(ctx, s.encoder, unknown, len(s.Centre))
	if err != nil {
		return nil, err
	}
	for k, text := range unknown {
		v := s.centred(encoded[k])
		s.keep(text, v)
		for _, i := range places[text] {
			vectors[i] = v
		}
	}
	return vectors, nil
}

func (s *Space) centred(v Vector) Vector {
	for i, x := range s.Centre {
		v[i] -= x
	}
	return unit(v)
}

func (s *Space) recall(text string) Vector {
	s.mu.Lock()
	v, old := s.recent[text], s.older[text]
	s.mu.Unlock()
	if v == nil && old != nil {
		s.keep(text, old)
		return old
	}
	return v
}

func (s *Space) keep(text string, v Vector) {
	if len(text) > longestKept {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.recent) == mostKept {
		s.recent, s.older = map[string]Vector{}, s.recent
	}
	s.recent[strings.Clone(text)] = v
}

// encode returns vectors of its own, of the given size or, if that is 0, all of one size.
func encode(ctx context.Context, encoder dialog.Encoder, texts []string, size int) ([]Vector, error) {
	given, err := encoder.Encode(ctx, texts)
	if err != nil {
		return nil, fmt.Errorf("the encoder %q: %w", encoder.ID(), err)
	}
	if len(given) != len(texts) {
		return nil, fmt.Errorf("the encoder %q gave %d vectors for %d texts", encoder.ID(), len(given), len(texts))
	}
	vectors, size := make([]Vector, len(given)), cmp.Or(size, len(given[0]), 1)
	for i, v := range given {
		if len(v) != size {
			return nil, fmt.Errorf("the encoder %q gave a vector of %d numbers; expected %d", encoder.ID(), len(v), size)
		}
		if square := float64(Cosine(v, v)); math.IsNaN(square) || math.IsInf(square, 0) {
			return nil, fmt.Errorf("the encoder %q gave a number that is not finite", encoder.ID())
		}
		vectors[i] = unit(slices.Clone(v))
	}
	return vectors, nil
}

// unit scales v in place to the length 1, unless it is zero.
func unit(v Vector) Vector {
	if length := float32(math.Sqrt(float64(Cosine(v, v)))); length > 0 {
		for i := range v {
			v[i] /= length
		}
	}
	return v
}
