// Package crf is a conditional random field over typed spans of tokens.
//
// A span scores by its first token, its last, each one within it, and the type that comes before.
// That is a BIO tagger that also knows where a chunk ends. A type's weights are the sum of those of
// its facets, so types that have a facet in common learn from each other.
package crf

import (
	"cmp"
	"math"
	"slices"

	"github.com/dialogkit/dialogkit/internal/ml/linear"
)

// An Input is a sequence of tokens, and the types that its spans may have.
type Input struct {
	Features []linear.Feature // of each token in turn
	Ends     []int32          // by token: where its features end
	Whole    []linear.Feature // of the whole input; they bear on the start of every span
	Types    []Type
	Hints    []Hint
	// Vectors, by token, are scored by Dense. Both may be nil.
	Vectors [][]float32
	Dense   *linear.Dense
}

// A Type is a kind of span. Every type has the facet 0 without naming it.
type Type struct {
	ID     linear.Feature
	Facets []int32
}

// A Hint is a feature that bears on one type alone, over some tokens. Its weights are the same for all types.
type Hint struct {
	Type, Start, End int
	Feature          linear.Feature
}

// A Span runs from the token Start up to End. Type is a place in the input's Types.
type Span struct {
	Type, Start, End int
	Probability      float64
}

// The parts of a facet's labels. The label 0 is for a token outside all spans.
const (
	within = iota
	first
	last
	parts
)

// Labels returns the size of the matrix for facets numbered from 1 to count.
func Labels(count int) int { return 1 + parts*(count+1) }

func label(facet int32, part int) int32 { return 1 + parts*facet + int32(part) }

// A Lattice is the working memory for one input at a time. State 0 is outside, and state k the type k-1.
type Lattice struct {
	in             *Input
	tokens, states int
	wanted         []int32
	scores         []float32

	// By token and state, and exponentiated: the scores of each part.
	potential [parts][]float64
	move      []float64                    // by state and next state
	keptMoves map[linear.Feature][]float64 // by the types
	// Forward: about to start here, within through here, and ended here. Backward: the last two.
	enter, open, closed, openRest, closedRest []float64
	scale                                     []float64
}

func zeros[T any](s []T, n int) []T {
	s = slices.Grow(s[:0], n)[:n]
	clear(s)
	return s
}

func (in *Input) featuresOf(token int) []linear.Feature {
	if token == 0 {
		return in.Features[:in.Ends[0]]
	}
	return in.Features[in.Ends[token-1]:in.Ends[token]]
}

func (l *Lattice) after(state int) []linear.Feature {
	if state == 0 {
		return []linear.Feature{linear.Hash("after nothing")}
	}
	return []linear.Feature{linear.Hash("after").With(l.in.Types[state-1].ID), linear.Hash("after a span")}
}

func (l *Lattice) score(weights linear.Scorer, features []linear.Feature) {
	for _, label := range l.wanted {
		l.scores[label] = 0
	}
	weights.Add(l.scores, features, l.wanted)
}

func (l *Lattice) sum(t Type, part int) float64 {
	total := l.scores[label(0, part)]
	for _, facet := range t.Facets {
		total += l.scores[label(facet, part)]
	}
	return float64(total)
}

// Scores are kept within this, so that no product of them overflows.
const maxScore = 60

func exp(score float64) float64 { return math.Exp(min(max(score, -maxScore), maxScore)) }

func (l *Lattice) fill(weights linear.Scorer, in *Input) {
	l.in, l.tokens, l.states = in, len(in.Ends), len(in.Types)+1
	l.scores, l.wanted = zeros(l.scores, weights.Labels()), append(l.wanted[:0], 0, label(0, within), label(0, first), label(0, last))
	for _, t := range in.Types {
		for _, facet := range t.Facets {
			if at := label(facet, within); l.scores[at] == 0 {
				l.scores[at], l.wanted = 1, append(l.wanted, at, at+first, at+last)
			}
		}
	}
	l.fillTokens(weights)
}

func (l *Lattice) fillMoves(weights linear.Scorer) {
	l.move = zeros(l.move, l.states*l.states)
	for from := range l.states {
		l.score(weights, l.after(from))
		l.move[from*l.states] = 1
		for k, t := range l.in.Types {
			l.move[from*l.states+k+1] = exp(l.sum(t, first) - float64(l.scores[0]))
		}
	}
}

const maxKeptMoves = 64

// recallMoves is fillMoves for weights that no longer change.
func (l *Lattice) recallMoves(weights linear.Scorer) {
	var key linear.Feature
	for _, t := range l.in.Types {
		key = key.With(t.ID)
		for _, facet := range t.Facets {
			key = key.With(linear.Feature(facet))
		}
	}
	if l.move = l.keptMoves[key]; l.move != nil {
		return
	}
	if l.fillMoves(weights); l.keptMoves == nil || len(l.keptMoves) == maxKeptMoves {
		l.keptMoves = map[linear.Feature][]float64{}
	}
	l.keptMoves[key] = l.move
}

func (l *Lattice) fillTokens(weights linear.Scorer) {
	for part := range parts {
		l.potential[part] = zeros(l.potential[part], l.tokens*l.states)
	}
	l.score(weights, l.in.Whole)
	for k, t := range l.in.Types {
		for token, bias := 0, l.sum(t, first); token < l.tokens; token++ {
			l.potential[first][token*l.states+k+1] = bias
		}
	}
	for _, h := range l.in.Hints {
		clear(l.scores[:label(1, within)])
		weights.Add(l.scores, []linear.Feature{h.Feature}, l.wanted[:4])
		for token := h.Start; token < h.End; token++ {
			for part := range parts {
				l.potential[part][token*l.states+h.Type+1] += float64(l.scores[label(0, part)])
			}
		}
	}
	for token := range l.tokens {
		l.score(weights, l.in.featuresOf(token))
		if l.in.Dense != nil {
			l.in.Dense.Add(l.scores, l.in.Vectors[token], l.wanted)
		}
		l.scores[label(0, within)] -= l.scores[0]
		for part := range parts {
			row := l.potential[part][token*l.states:][:l.states]
			row[0] = 1
			for k, t := range l.in.Types {
				row[k+1] = exp(row[k+1] + l.sum(t, part))
			}
		}
	}
}

func (l *Lattice) forward() {
	n := l.states
	l.enter, l.open, l.closed, l.scale = zeros(l.enter, l.tokens*n), zeros(l.open, l.tokens*n), zeros(l.closed, l.tokens*n), zeros(l.scale, l.tokens)
	for token := range l.tokens {
		at := token * n
		enter, total := l.enter[at:][:n], 0.0
		if token == 0 {
			copy(enter, l.move)
		}
		for from := 0; from < n && token > 0; from++ {
			mass := l.closed[at-n+from]
			for to, weight := range l.move[from*n:][:n] {
				enter[to] += mass * weight
			}
		}
		for k := range n {
			open := enter[k] * l.potential[first][at+k]
			if token > 0 && k > 0 {
				open += l.open[at-n+k]
			}
			l.open[at+k] = open * l.potential[within][at+k]
			l.closed[at+k] = l.open[at+k] * l.potential[last][at+k]
			if total += l.closed[at+k]; token < l.tokens-1 {
				total += l.open[at+k]
			}
		}
		l.scale[token] = 1 / total
		for k := range n {
			l.open[at+k] *= l.scale[token]
			l.closed[at+k] *= l.scale[token]
		}
	}
}

func (l *Lattice) backward() {
	n := l.states
	l.openRest, l.closedRest = zeros(l.openRest, l.tokens*n), zeros(l.closedRest, l.tokens*n)
	ahead := make([]float64, 0, 64)
	for token := l.tokens - 1; token >= 0; token-- {
		at := token * n
		for k := range n {
			rest, onward := 1.0, 0.0
			if token < l.tokens-1 {
				rest = 0
				for to, weight := range l.move[k*n:][:n] {
					rest += weight * ahead[to]
				}
				if k > 0 {
					onward = l.potential[within][at+n+k] * l.openRest[at+n+k] * l.scale[token+1]
				}
			}
			l.closedRest[at+k], l.openRest[at+k] = rest, onward+l.potential[last][at+k]*rest
		}
		ahead = ahead[:0]
		for k := range n {
			ahead = append(ahead, l.started(token, k))
		}
	}
}

// started is the weight of all that follows from starting a state at a token.
func (l *Lattice) started(token, state int) float64 {
	at := token*l.states + state
	return l.potential[first][at] * l.potential[within][at] * l.openRest[at] * l.scale[token]
}

// Spans appends the spans with at least the given probability, the likeliest first. They may overlap.
// A lattice must always be given the same weights.
func (l *Lattice) Spans(dst []Span, weights linear.Scorer, in *Input, least float64) []Span {
	if len(in.Types) == 0 {
		return dst
	}
	l.fill(weights, in)
	l.recallMoves(weights)
	l.forward()
	l.backward()
	from := len(dst)
	for start := range l.tokens {
		for k := 1; k < l.states; k++ {
			mass := l.enter[start*l.states+k] * l.potential[first][start*l.states+k]
			for token := start; token < l.tokens; token++ {
				at := token*l.states + k
				if mass *= l.potential[within][at] * l.scale[token]; mass*l.openRest[at] < least {
					break
				}
				if p := mass * l.potential[last][at] * l.closedRest[at]; p >= least {
					dst = append(dst, Span{k - 1, start, token + 1, min(p, 1)})
				}
			}
		}
	}
	slices.SortStableFunc(dst[from:], func(a, b Span) int { return cmp.Compare(b.Probability, a.Probability) })
	return dst
}

// Disjoint keeps each span that overlaps none before it, and puts those in the order of the text.
func Disjoint(spans []Span) []Span {
	kept := spans[:0]
	for _, s := range spans {
		if !slices.ContainsFunc(kept, func(k Span) bool { return k.Start < s.End && s.Start < k.End }) {
			kept = append(kept, s)
		}
	}
	slices.SortFunc(kept, func(a, b Span) int { return a.Start - b.Start })
	return kept
}
