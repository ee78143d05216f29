package crf

import (
	"math"
	"testing"

	"pgregory.net/rapid"

	"github.com/dialogkit/dialogkit/internal/ml/linear"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
)

func TestMain(m *testing.M) { testenv.RunSeeded(m) }

// hashed gives every feature and label a weight from -2 to 2.
type hashed struct{}

func (hashed) Labels() int { return Labels(3) }

func (hashed) Add(scores []float32, features []linear.Feature, wanted []int32) {
	for _, f := range features {
		for _, label := range wanted {
			scores[label] += float32(f.With(linear.Feature(label))%401)/100 - 2
		}
	}
}

// enumerate visits every way to cut the tokens from at on into spans, with its weight.
func enumerate(l *Lattice, at, state int, weight float64, spans []Span, visit func([]Span, float64)) {
	if at == l.tokens {
		visit(spans, weight)
		return
	}
	for k := range l.states {
		w := weight * l.move[state*l.states+k] * l.potential[first][at*l.states+k]
		for end := at + 1; end <= l.tokens && (k > 0 || end == at+1); end++ {
			w *= l.potential[within][(end-1)*l.states+k]
			enumerate(l, end, k, w*l.potential[last][(end-1)*l.states+k], append(spans[:len(spans):len(spans)], Span{Type: k - 1, Start: at, End: end}), visit)
		}
	}
}

func TestProbabilitiesAreThoseOfCountingEveryTagging(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		in := &Input{Types: []Type{{1, []int32{1, 3}}, {2, []int32{2, 3}}}, Whole: []linear.Feature{9}, Hints: []Hint{{1, 0, 1, 8}}}
		for i, f := range rapid.SliceOfN(rapid.Uint64(), 1, 5).Draw(t, "tokens") {
			in.Features, in.Ends = append(in.Features, linear.Feature(f)), append(in.Ends, int32(i+1))
		}
		var l Learner
		got := l.Spans(nil, hashed{}, in, 1e-300)
		l.expect()
		want, moves, total := map[Span]float64{}, make([]float64, len(l.moves)), 0.0
		enumerate(&l.Lattice, 0, 0, 1, nil, func(spans []Span, weight float64) {
			state := 0
			for _, s := range spans {
				want[s] += weight
				moves[state*l.states+s.Type+1] += weight
				state = s.Type + 1
			}
			total += weight
		})
		testenv.Equal(t, l.tokens*(l.tokens+1), len(got))
		for _, s := range got {
			if p := want[Span{Type: s.Type, Start: s.Start, End: s.End}] / total; math.Abs(p-s.Probability) > 1e-9 {
				t.Fatalf("%+v, want the probability %v", s, p)
			}
		}
		for i := range moves {
			if math.Abs(moves[i]/total-l.moves[i]) > 1e-9 {
				t.Fatalf("move %d is expected %v times, want %v", i, l.moves[i], moves[i]/total)
			}
		}
	})
}
