package crf

import "github.com/dialogkit/dialogkit/internal/ml/linear"

// A Learner is the working memory for training.
type Learner struct {
	Lattice
	Dense *linear.DenseTrainer // of the inputs' Dense, if they have one
	// The expected counts less the true ones: by token and state, and by state and next state.
	surplus  [parts][]float64
	moves    []float64
	gradient []float32
}

// Learn takes a step towards the true spans, which must be disjoint and in order.
func (l *Learner) Learn(t *linear.MatrixTrainer, in *Input, truth []Span) {
	if len(in.Types) == 0 || len(in.Ends) == 0 {
		return
	}
	l.fill(t, in)
	l.fillMoves(t)
	l.forward()
	l.backward()
	l.expect()
	l.subtract(truth)
	n := l.states
	l.gradient = zeros(l.gradient, t.Labels())
	for token := range l.tokens {
		l.gradient[0] = float32(l.surplus[within][token*n])
		for part := range parts {
			l.spread(l.surplus[part][token*n:][:n], part)
		}
		if l.Dense != nil {
			l.Dense.Step(in.Vectors[token], l.gradient, l.wanted)
		}
		t.Step(in.featuresOf(token), l.gradient, l.wanted)
	}
	for from := range n {
		l.gradient[0] = float32(l.moves[from*n])
		l.spread(l.moves[from*n:][:n], first)
		t.Step(l.after(from), l.gradient, l.wanted)
	}
	for token := range l.tokens {
		l.spread(l.surplus[first][token*n:][:n], first)
	}
	t.Step(in.Whole, l.gradient, l.wanted)
	for _, h := range in.Hints {
		for token := h.Start; token < h.End; token++ {
			for part := range parts {
				l.gradient[label(0, part)] += float32(l.surplus[part][token*n+h.Type+1])
			}
		}
		t.Step([]linear.Feature{h.Feature}, l.gradient, l.wanted[:4])
	}
}

func (l *Learner) spread(byState []float64, part int) {
	for k, t := range l.in.Types {
		g := float32(byState[k+1])
		l.gradient[label(0, part)] += g
		for _, facet := range t.Facets {
			l.gradient[label(facet, part)] += g
		}
	}
}

func (l *Learner) expect() {
	n := l.states
	for part := range parts {
		l.surplus[part] = zeros(l.surplus[part], l.tokens*n)
	}
	l.moves = zeros(l.moves, n*n)
	started := make([]float64, n)
	for token := range l.tokens {
		for k := range n {
			at := token*n + k
			started[k] = l.started(token, k)
			l.surplus[first][at], l.surplus[within][at], l.surplus[last][at] = l.enter[at]*started[k], l.open[at]*l.openRest[at], l.closed[at]*l.closedRest[at]
		}
		if token == 0 {
			copy(l.moves, started)
		}
		for from := 0; from < n && token > 0; from++ {
			mass, row := l.closed[(token-1)*n+from], l.moves[from*n:][:n]
			for to, weight := range started {
				row[to] += mass * weight
			}
		}
	}
	for i := range l.moves {
		l.moves[i] *= l.move[i]
	}
}

func (l *Learner) subtract(truth []Span) {
	n, state := l.states, 0
	for token := 0; token < l.tokens; {
		s := Span{Type: -1, Start: token, End: token + 1}
		if len(truth) > 0 && truth[0].Start == token {
			s, truth = truth[0], truth[1:]
		}
		k := s.Type + 1
		l.moves[state*n+k]--
		l.surplus[first][s.Start*n+k]--
		l.surplus[last][(s.End-1)*n+k]--
		for state = k; token < s.End; token++ {
			l.surplus[within][token*n+k]--
		}
	}
}
