// Package amfm scores generated text by adequacy and fluency (AM-FM), as DSTC5 does.
//
// Adequacy is the cosine of two sentences in a latent semantic [Space]. Fluency is how alike
// their probabilities are under a trigram [LanguageModel]. Read both from files, or [Train] them
// on any text. Scores compare only under the same two models.
package amfm

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/dialogkit/dialogkit/internal/python/pytext"
	"github.com/dialogkit/dialogkit/internal/text/suggest"
	"github.com/dialogkit/dialogkit/metrics"
	"github.com/dialogkit/dialogkit/metrics/text"
)

// A Tokenizer splits text for both models. The zero Tokenizer is Words.
type Tokenizer string

// The tokenizers.
const (
	// Words gives lower-cased words, punctuation marks and Chinese characters.
	Words Tokenizer = "words"
	// Spaces splits only at white space, for text that is tokenized already.
	Spaces Tokenizer = "spaces"
	// DSTC5 gives the lower-cased characters up to the first white space, less % and -.
	// Empty text becomes the characters of _EMPTY_.
	DSTC5 Tokenizer = "dstc5"
)

// Tokenize returns the tokens of a sentence. Only an unknown tokenizer is an error.
func (t Tokenizer) Tokenize(sentence string) ([]string, error) {
	switch cmp.Or(t, Words) {
	case Words:
		return text.TokenizerZh.Tokenize(pytext.Lower(sentence))
	case Spaces:
		return pytext.Fields(sentence), nil
	case DSTC5:
		if sentence == "" {
			return strings.Split("_EMPTY_", ""), nil
		}
		for chunk := range strings.FieldsFuncSeq(sentence, pytext.IsSpace) {
			return strings.Split(pytext.Lower(strings.ReplaceAll(strings.ReplaceAll(chunk, "%", ""), "-", "")), ""), nil
		}
		return nil, nil
	}
	return nil, suggest.Unknown("tokenizer", string(t), []Tokenizer{Words, Spaces, DSTC5})
}

// Models are what a [Scorer] needs.
type Models struct {
	Tokenizer Tokenizer
	Space     *Space
	Language  *LanguageModel
}

// A Scorer accumulates the mean AM-FM of segments. With several references, a segment counts
// with the one that gives it the best score.
type Scorer struct {
	models            Models
	adequacy, fluency float64
	segments          int
}

// Score is the result of a [Scorer]. Its figures run from 0 to 1.
type Score struct {
	Score     float64   `json:"score"` // the mean of the next two
	Adequacy  float64   `json:"adequacy"`
	Fluency   float64   `json:"fluency"`
	Segments  int       `json:"segments"`
	Tokenizer Tokenizer `json:"tokenizer"`
	Models    string    `json:"models"` // their sizes, by which to tell them apart
}

var _ metrics.Accumulator[*Scorer, text.Segment, Score] = (*Scorer)(nil)

var errNoModels = errors.New("AM-FM needs a space and a language model")

// New returns an empty accumulator.
func New(m Models) (*Scorer, error) {
	if m.Space == nil || m.Language == nil {
		return nil, errNoModels
	}
	m.Tokenizer = cmp.Or(m.Tokenizer, Words)
	if _, err := m.Tokenizer.Tokenize(""); err != nil {
		return nil, err
	}
	return &Scorer{models: m}, nil
}

// Empty implements [metrics.Accumulator].
func (s *Scorer) Empty() *Scorer { return &Scorer{models: s.models} }

// Add implements [metrics.Accumulator].
func (s *Scorer) Add(segment text.Segment) error {
	switch {
	case s.models.Space == nil:
		return errNoModels
	case len(segment.References) == 0:
		return errors.New("there is no reference")
	}
	hypothesis := s.view(segment.Hypothesis)
	var adequacy, fluency float64
	for _, sentence := range segment.References {
		reference := s.view(sentence)
		if a, f := cosine(hypothesis.meaning, reference.meaning), likeness(hypothesis.likelihood, reference.likelihood); a+f > adequacy+fluency {
			adequacy, fluency = a, f
		}
	}
	s.adequacy, s.fluency, s.segments = s.adequacy+adequacy, s.fluency+fluency, s.segments+1
	return nil
}

// A view is what the two models make of a sentence.
type view struct {
	meaning    []float64
	likelihood float64 // for each token; 0 without any
}

func (s *Scorer) view(sentence string) view {
	tokens, _ := s.models.Tokenizer.Tokenize(sentence) // New has checked it
	v := view{meaning: s.models.Space.project(tokens)}
	if len(tokens) > 0 {
		v.likelihood = math.Pow(10, s.models.Language.logProbability(tokens)/float64(len(tokens)))
	}
	return v
}

func likeness(a, b float64) float64 {
	if a == b {
		return 1
	}
	return min(a, b) / max(a, b)
}

// Merge implements [metrics.Accumulator].
func (s *Scorer) Merge(other *Scorer) error {
	if s.models != other.models {
		return metrics.ErrSettings
	}
	s.adequacy, s.fluency, s.segments = s.adequacy+other.adequacy, s.fluency+other.fluency, s.segments+other.segments
	return nil
}

// Result implements [metrics.Accumulator].
func (s *Scorer) Result() (Score, error) {
	if s.segments == 0 {
		return Score{}, metrics.ErrEmpty
	}
	adequacy, fluency, m := s.adequacy/float64(s.segments), s.fluency/float64(s.segments), s.models
	sizes := fmt.Sprintf("am:%dx%d|lm:%d", len(m.Space.rows), m.Space.dimensions, len(m.Language.grams))
	return Score{(adequacy + fluency) / 2, adequacy, fluency, s.segments, m.Tokenizer, sizes}, nil
}
