// Package tagger finds typed spans in text, with a conditional random field and a gazetteer.
package tagger

import (
	"context"
	"errors"
	"slices"
	"sync"

	"github.com/dialogkit/dialogkit/internal/ml/crf"
	"github.com/dialogkit/dialogkit/internal/ml/linear"
	"github.com/dialogkit/dialogkit/internal/scan"
)

// A Kind is what a span can be. Kinds with a facet in common learn from each other, and one that
// training lacked is tagged by those of its facets that training had.
type Kind struct {
	Name   string
	List   string // of the gazetteer
	Facets []string
	Kin    string // the name of the kind whose own facet it takes if training lacked it, or ""
}

// A Query is a text to tag. Spans and hints name a kind by its place among all of the tagger's.
type Query struct {
	Text    *scan.Utterance
	Kinds   []int          // those that it may have
	Setting linear.Feature // what the meaning of words depends on, such as the intent
	Whole   []linear.Feature
	Hints   []crf.Hint
	Hits    []Hit       // of the gazetteer, if the caller has them already
	Vectors [][]float32 // by token, from an encoder; in all of a tagger's queries or in none
	Fold    Folds
	Strange bool // take its kinds as if training had lacked them
}

// An Example is a query with its true spans, disjoint and in order.
type Example struct {
	Query
	Spans []crf.Span
}

// A Tagger is safe for concurrent use once it is trained, or read from JSON and bound.
type Tagger struct {
	Facets    []string       `json:"facets"`
	Weights   *linear.Matrix `json:"weights"`
	Gazetteer *Gazetteer     `json:"gazetteer"`
	Dense     *linear.Dense  `json:"dense,omitempty"` // for the queries' vectors

	types, strangers []crf.Type       // by kind: as it is, and as if training had lacked it
	lists            []linear.Feature // by kind
	scratch          sync.Pool
}

// Tagging stops here. A longer text is tagged in pieces.
const maxTokens = 256

// New returns a tagger with the gazetteer of the examples, ready for [Tagger.Train].
func New(kinds []Kind, examples []Example) *Tagger {
	t, used := &Tagger{Gazetteer: newGazetteer()}, make([]bool, len(kinds))
	for _, ex := range examples {
		t.Gazetteer.learn(ex, kinds)
		for _, kind := range ex.Kinds {
			used[kind] = true
		}
	}
	for i, kind := range kinds {
		if used[i] {
			t.Facets = append(append(t.Facets, kind.Name), kind.Facets...)
		}
	}
	t.Facets = slices.Compact(slices.Sorted(slices.Values(t.Facets)))
	t.bind(kinds)
	return t
}

// Bind checks a tagger that was read, and tells it the kinds that queries will name.
func (t *Tagger) Bind(kinds []Kind) error {
	if t == nil || t.Weights == nil || t.Gazetteer == nil || t.Weights.Labels() != crf.Labels(len(t.Facets)) {
		return errors.New("the tagger lacks weights or a gazetteer")
	}
	t.bind(kinds)
	if t.Dense == nil {
		return nil
	}
	if t.Dense.Width%window != 0 {
		return errors.New("the tagger's weights do not fit its vectors")
	}
	return t.Dense.Check(t.Weights.Labels())
}

func (t *Tagger) bind(kinds []Kind) {
	t.types, t.strangers, t.lists = make([]crf.Type, len(kinds)), make([]crf.Type, len(kinds)), make([]linear.Feature, len(kinds))
	for i, kind := range kinds {
		t.strangers[i].Facets, t.lists[i] = t.numbered(kind.Kin, kind.Facets), linear.Hash(kind.List)
		t.types[i] = crf.Type{ID: linear.Hash(kind.Name), Facets: t.strangers[i].Facets}
		if _, trained := slices.BinarySearch(t.Facets, kind.Name); trained {
			t.types[i].Facets = t.numbered(kind.Name, kind.Facets)
		}
	}
}

// numbered leaves out the facets that training lacked.
func (t *Tagger) numbered(first string, others []string) (facets []int32) {
	for _, facet := range append([]string{first}, others...) {
		if at, found := slices.BinarySearch(t.Facets, facet); found && !slices.Contains(facets, int32(at+1)) {
			facets = append(facets, int32(at+1))
		}
	}
	return facets
}

// Training are the settings of [Tagger.Train].
type Training struct {
	linear.Settings
	Dropout, WholeDropout float64 // the chances that a feature of a token, and of the text, is left out
	// Strangers is the share of examples that are shown as if their kinds were new.
	Strangers float64
	// VectorWidth is that of the queries' vectors, or 0 if they have none.
	VectorWidth               int
	VectorRate, VectorDropout float64
}

// Train fits the weights.
func (t *Tagger) Train(ctx context.Context, examples []Example, settings Training) (err error) {
	trainer := linear.NewMatrixTrainer(crf.Labels(len(t.Facets)), settings.Settings)
	var learner crf.Learner
	if settings.VectorWidth > 0 {
		learner.Dense = linear.NewDenseTrainer(trainer.Labels(), window*settings.VectorWidth, settings.VectorRate)
		t.Dense = &learner.Dense.Dense
	}
	var s scratch
	var truth []crf.Span
	var thinned, whole []linear.Feature
	t.Weights, err = trainer.Run(ctx, len(examples), func(i int) {
		ex := examples[i]
		ex.Strange = trainer.Random.Float64() < settings.Strangers
		t.describe(&s, ex.Query, 0)
		thinned, truth = thinned[:0], truth[:0]
		for token, from := 0, int32(0); token < len(s.input.Ends); token++ {
			thinned, from = trainer.Thin(thinned, s.input.Features[from:s.input.Ends[token]], settings.Dropout), s.input.Ends[token]
			s.input.Ends[token] = int32(len(thinned))
		}
		whole = trainer.Thin(whole[:0], ex.Whole, settings.WholeDropout)
		s.input.Features, s.input.Whole, thinned = thinned, whole, s.input.Features
		if t.Dense != nil {
			thin(s.input.Vectors, trainer.Random, settings.VectorDropout)
		}
		for _, span := range ex.Spans {
			if span.Type = slices.Index(ex.Kinds, span.Type); span.Type >= 0 && span.End <= maxTokens {
				truth = append(truth, span)
			}
		}
		learner.Learn(trainer, &s.input, truth)
	})
	if learner.Dense != nil {
		t.Dense = learner.Dense.Average()
	}
	return err
}

// Tag appends the spans with at least the given probability, the likeliest first. They may overlap.
func (t *Tagger) Tag(dst []crf.Span, q Query, least float64) []crf.Span {
	s, ok := t.scratch.Get().(*scratch)
	if !ok {
		s = new(scratch)
	}
	defer t.scratch.Put(s)
	for offset := 0; offset < len(q.Text.Tokens) && len(q.Kinds) > 0; offset += maxTokens {
		t.describe(s, q, offset)
		from := len(dst)
		dst = s.lattice.Spans(dst, t.Weights, &s.input, least)
		for i, span := range dst[from:] {
			dst[from+i] = crf.Span{Type: q.Kinds[span.Type], Start: span.Start + offset, End: span.End + offset, Probability: span.Probability}
		}
	}
	return dst
}
