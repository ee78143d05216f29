package metrics

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"
)

// Spans accumulates span precision, recall and F1 as seqeval does, from the tags of each
// sentence. A span is right only if its bounds and type are. The zero Spans is ready to use;
// set its fields before the first Add.
type Spans struct {
	Tagging
	ZeroDivision ZeroDivision

	sentences int
	tags      tally
	types     map[string]matches
}

// SpanScores is the result of [Spans].
type SpanScores struct {
	Tagging      Tagging      `json:"tagging"`
	ZeroDivision ZeroDivision `json:"zero_division"`
	Averages
	Tags  Accuracy       `json:"tags"`
	Types map[string]PRF `json:"types"` // of gold or predicted spans
}

var _ Accumulator[*Spans, Pair[[]string], SpanScores] = (*Spans)(nil)

// Add implements [Accumulator].
func (s *Spans) Add(p Pair[[]string]) error {
	if err := s.check(); err != nil {
		return err
	}
	if len(p.Gold) != len(p.Predicted) {
		return fmt.Errorf("%w: %d gold tags and %d predicted", ErrMisaligned, len(p.Gold), len(p.Predicted))
	}
	gold, err := s.appendSpans(make([]Span, 0, 8), p.Gold)
	if err != nil {
		return fmt.Errorf("gold: %w", err)
	}
	predicted, err := s.appendSpans(make([]Span, 0, 8), p.Predicted)
	if err != nil {
		return fmt.Errorf("predicted: %w", err)
	}
	// In each list the spans' ends rise.
	for len(gold)+len(predicted) > 0 {
		switch {
		case len(gold) > 0 && len(predicted) > 0 && gold[0] == predicted[0]:
			s.types, gold, predicted = addEntry(s.types, gold[0].Type, matches{found: 1}), gold[1:], predicted[1:]
		case len(predicted) == 0 || len(gold) > 0 && gold[0].End <= predicted[0].End:
			s.types, gold = addEntry(s.types, gold[0].Type, matches{missed: 1}), gold[1:]
		default:
			s.types, predicted = addEntry(s.types, predicted[0].Type, matches{spurious: 1}), predicted[1:]
		}
	}
	for i, tag := range p.Gold {
		s.tags = s.tags.plus(oneCase(tag == p.Predicted[i]))
	}
	s.sentences++
	return nil
}

// Merge implements [Accumulator].
func (s *Spans) Merge(other *Spans) error {
	if s.Tagging != other.Tagging || s.ZeroDivision.orDefault() != other.ZeroDivision.orDefault() {
		return ErrSettings
	}
	s.sentences, s.tags, s.types = s.sentences+other.sentences, s.tags.plus(other.tags), addEntries(s.types, other.types)
	return nil
}

// Result implements [Accumulator].
func (s *Spans) Result() (SpanScores, error) {
	if s.sentences == 0 {
		return SpanScores{}, ErrEmpty
	}
	undefined, err := s.ZeroDivision.value()
	if err != nil {
		return SpanScores{}, err
	}
	score := func(m matches) PRF { return m.harmonic(undefined) }
	types := mapEntries(s.types, score)
	averages := average(types, score)
	if w := &averages.Weighted; w.Support() == 0 {
		w.Precision, w.Recall, w.F1 = 0, undefined, 0
		if w.FalsePositives == 0 {
			w.Precision, w.F1 = undefined, undefined
		}
	}
	return SpanScores{s.Tagging, s.ZeroDivision.orDefault(), averages, s.tags.accuracy(), types}, nil
}

// Empty implements [Accumulator].
func (s *Spans) Empty() *Spans { return &Spans{Tagging: s.Tagging, ZeroDivision: s.ZeroDivision} }

// Report returns a table of the types and averages, laid out as seqeval's, with so many decimals.
func (s SpanScores) Report(digits int) string {
	types, width := slices.Sorted(maps.Keys(s.Types)), max(len("weighted avg"), digits)
	for _, name := range types {
		width = max(width, utf8.RuneCountInString(name))
	}
	var out strings.Builder
	row := func(name string, r PRF) {
		figures := fmt.Sprintf("%9.*f %9.*f %9.*f", digits, r.Precision, digits, r.Recall, digits, r.F1)
		fmt.Fprintf(&out, "%*s  %s %9d\n", width, name, strings.ToLower(figures), r.Support())
	}
	fmt.Fprintf(&out, "%*s  %9s %9s %9s %9s\n\n", width, "", "precision", "recall", "f1-score", "support")
	for _, name := range types {
		row(name, s.Types[name])
	}
	out.WriteString("\n")
	row("micro avg", s.Micro)
	row("macro avg", s.Macro)
	row("weighted avg", s.Weighted)
	return out.String()
}
