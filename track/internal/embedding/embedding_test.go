package embedding_test

import (
	"context"
	"math"
	"testing"

	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/track/internal/embedding"
)

// A table is an encoder with a vector for some texts, and none for others.
type table map[string][]float32

func (table) ID() string { return "table" }

func (e table) Encode(_ context.Context, texts []string) (vectors [][]float32, _ error) {
	for _, text := range texts {
		if v, ok := e[text]; ok {
			vectors = append(vectors, v)
		}
	}
	return vectors, nil
}

func TestVectorsAreCentred(t *testing.T) {
	e := table{"": {9, 0}, "up": {9, 1}, "down": {9, -1}}
	space := testenv.Must(embedding.Around(t.Context(), e, []string{"up", "down"}))
	v := testenv.Must(space.Vectors(t.Context(), []string{"up", "down", "up"}))
	if apart, same := embedding.Cosine(v[0], v[1]), embedding.Cosine(v[0], v[2]); apart > -0.99 || same < 0.99 {
		t.Errorf("the cosines are %v and %v; want -1 and 1", apart, same)
	}
	testenv.Equal(t, []float32{9, 1}, e["up"])
}

func TestFaultyEncoders(t *testing.T) {
	space := embedding.New(table{"short": {1}, "odd": {1, float32(math.NaN())}}, []float32{0, 0})
	for text, cause := range map[string]string{"short": "1 numbers; expected 2", "odd": "not finite", "absent": "0 vectors for 1 texts"} {
		_, err := space.Vectors(t.Context(), []string{text})
		testenv.WantError(t, err, `"table"`, cause)
	}
}
