package simdial_test

import (
	"io"
	"testing"

	"github.com/dialogkit/dialogkit/dialog/corpus"
	"github.com/dialogkit/dialogkit/dialog/sim"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/ontology/builtin"
	"github.com/dialogkit/dialogkit/track/simdial"
)

// An operation is one restaurant Mix dialog, made and written as SimDial's JSON.
func BenchmarkRestaurantMix(b *testing.B) {
	d := testenv.Must(builtin.Load("restaurant"))
	for _, mode := range []string{"corrected", "reference"} {
		b.Run(mode, func(b *testing.B) {
			options := sim.Options{Complexity: testenv.Must(sim.Preset("Mix")), Reference: mode == "reference"}
			s := testenv.Must(simdial.New(b.Context(), d, &simdial.Options{Options: options}))
			b.ReportAllocs()
			b.ResetTimer()
			testenv.OK(b, corpus.WriteSimDial(io.Discard, d, s.Generate(b.Context(), b.N, nil), &corpus.SimDialOptions{Reference: options.Reference}))
		})
	}
}
