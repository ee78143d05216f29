package encoder_test

import (
	"bytes"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/internal/testkit/tinybert"
	"github.com/dialogkit/dialogkit/track/encoder"
)

func TestMain(m *testing.M) { testenv.RunSeeded(m) }

func precisions() []encoder.Precision { return []encoder.Precision{encoder.Float32, encoder.Int8} }

func tiny() *tinybert.Model { return tinybert.New(32, 64, 2) }

func tinyTexts() []string {
	return []string{
		"A table for two, playing!", "", "北京 Café?", "🍣",
		strings.Repeat("table for ", 40), "x y z", "unheard of words",
	}
}

func open(tb testing.TB, files fstest.MapFS, opts *encoder.Options) *encoder.Model {
	tb.Helper()
	model, err := encoder.OpenFS(tb.Context(), files, opts)
	testenv.OK(tb, err)
	return model
}

// replace edits a file, which must have the old text.
func replace(files fstest.MapFS, name, old, text string) {
	if !bytes.Contains(files[name].Data, []byte(old)) {
		panic(fmt.Sprintf("%s does not have %s", name, old))
	}
	files[name] = &fstest.MapFile{Data: bytes.Replace(files[name].Data, []byte(old), []byte(text), 1)}
}

// within compares whole vectors, as cmp is slow on millions of numbers.
func within(margin float64) cmp.Option {
	return cmp.Comparer(func(a, b []float32) bool {
		return slices.EqualFunc(a, b, func(x, y float32) bool { return math.Abs(float64(x-y)) <= margin })
	})
}

func cosine(a, b []float32) float64 {
	var ab, aa, bb float64
	for i := range a {
		x, y := float64(a[i]), float64(b[i])
		ab, aa, bb = ab+x*y, aa+x*x, bb+y*y
	}
	return ab / math.Sqrt(aa*bb)
}

func tokenVectors(e encoder.Encoding) (vectors [][]float32) {
	for _, token := range e.Tokens {
		vectors = append(vectors, token.Vector)
	}
	return vectors
}
