package slu

import (
	"github.com/dialogkit/dialogkit/internal/ml/linear"
	"github.com/dialogkit/dialogkit/internal/text/words"
)

// intentWeights are all that an intent model has learned.
type intentWeights struct {
	Classes    []class        `json:"classes"`
	Vocabulary vocabulary     `json:"vocabulary"`
	Meaning    meaning        `json:"meaning,omitzero"`
	Context    float32        `json:"context"` // the amount of each feature of an input's context
	Weights    *linear.Matrix `json:"weights"` // of a support vector machine for each class
	Phrases    phrases        `json:"phrases"`
	Odds       odds           `json:"odds"`
}

// A class is an intent, a fixed answer, or the examples that are out of scope.
type class struct {
	Name     string `json:"name"`
	Answer   bool   `json:"answer,omitempty"`
	Examples int    `json:"examples"`
}

func (c class) isOutOfScope() bool { return c.Name == OutOfScope && !c.Answer }

// An intentInput is a text, ready to be classified or learned from.
type intentInput struct {
	tokens  []words.Token
	meaning []float32        // nil without an encoder
	context []linear.Feature // what a [Model] knows of the turn, such as the values in it and the turn before
}

// evidence is what a text shows, and the working memory for finding that.
type evidence struct {
	known float64 // the share of the text's n-grams that some example has
	// By class:
	scores    []float32 // of its machine: about 1 for its own examples, and 0 for a text unlike them
	coverage  []float32 // the largest share of one of its phrases that the text holds
	closeness []float32 // the cosine between the text's meaning and the mean of its examples'

	grams    ngrams
	vector   []linear.Value
	byPhrase []float32
}

func (w *intentWeights) newEvidence() *evidence {
	return &evidence{
		scores:    make([]float32, len(w.Classes)),
		coverage:  make([]float32, len(w.Classes)),
		closeness: make([]float32, len(w.Classes)),
		byPhrase:  make([]float32, len(w.Phrases.Classes)),
	}
}

func (w *intentWeights) gather(e *evidence, in intentInput) {
	e.grams.read(in.tokens)
	e.vector = w.Vocabulary.weigh(e.vector[:0], &e.grams)
	e.known = w.Vocabulary.known(e.vector)
	clear(e.closeness)
	if w.Meaning.isUsed() {
		from := len(e.vector)
		e.vector = w.Meaning.weigh(e.vector, in.meaning)
		w.Meaning.Centres.AddValues(e.closeness, e.vector[from:])
	}
	e.vector = w.weighContext(e.vector, in.context)
	clear(e.scores)
	w.Weights.AddValues(e.scores, e.vector)
	w.Phrases.cover(e)
}

func (w *intentWeights) weighContext(dst []linear.Value, context []linear.Feature) []linear.Value {
	for _, f := range context {
		dst = append(dst, linear.Value{Feature: f, Amount: w.Context})
	}
	return dst
}
