package nn

// An Embedding has a vector for each of many features.
type Embedding struct{ vectors block }

// Embedding adds an embedding of so many features, each with a vector of that size.
func (l *Layout) Embedding(features, size int, gain float64) Embedding {
	return Embedding{l.add(features, size, gain)}
}

// Apply returns a place for each bag of features, with the sum of their vectors.
func (e Embedding) Apply(t *Tape, bags [][]uint16) Tensor {
	w := t.weights(e.vectors)
	n := w.Channels
	y := t.output(len(bags), 1, n)
	for i, bag := range bags {
		for _, feature := range bag {
			addScaled(y.Data[i*n:][:n], 1, w.Data[int(feature)*n:])
		}
	}
	t.record(func() {
		for i, bag := range bags {
			for _, feature := range bag {
				addScaled(w.Grad[int(feature)*n:][:n], 1, y.Grad[i*n:])
			}
		}
	})
	return y
}
