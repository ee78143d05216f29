package tagger

import (
	"slices"
	"unicode"

	"github.com/dialogkit/dialogkit/internal/ml/crf"
	"github.com/dialogkit/dialogkit/internal/ml/linear"
	"github.com/dialogkit/dialogkit/internal/text/words"
)

// Saved weights belong to these very features. Changing one calls for new model versions.

type scratch struct {
	input   crf.Input
	lattice crf.Lattice

	hits          []Hit
	words, shapes []linear.Feature // by token, with a margin on each side
	vectors       [][]float32      // by token, each with its neighbours'
}

const margin = 3

// describe fills the input with the tokens from offset on.
func (t *Tagger) describe(s *scratch, q Query, offset int) {
	in := &s.input
	*in = crf.Input{Features: in.Features[:0], Ends: in.Ends[:0], Whole: q.Whole, Types: in.Types[:0], Hints: in.Hints[:0]}
	if offset == 0 {
		if s.hits = append(s.hits[:0], q.Hits...); q.Hits == nil {
			s.hits = t.Gazetteer.Hits(s.hits, q.Text, q.Fold)
		}
		t.readTokens(s, q)
	}
	end := min(offset+maxTokens, len(q.Text.Tokens))
	if t.Dense != nil {
		in.Dense, in.Vectors = t.Dense, s.windows(q.Vectors, offset, end)
	}
	hint := func(kind, from, to int, f linear.Feature) {
		if from, to = max(from, offset), min(to, end); kind >= 0 && from < to {
			in.Hints = append(in.Hints, crf.Hint{Type: kind, Start: from - offset, End: to - offset, Feature: f})
		}
	}
	for k, kind := range q.Kinds {
		own := t.types[kind]
		if q.Strange {
			own = t.strangers[kind]
		}
		in.Types = append(in.Types, own)
		for _, h := range s.hits {
			if h.Entry.list == t.lists[kind] && !q.Strange {
				for token := h.Start; token < h.End; token++ {
					hint(k, token, token+1, placeIn(h.Start, h.End, token).With(linear.Hash("listed")).If(isCovered(h, s.hits)))
				}
			}
		}
	}
	for _, h := range q.Hints {
		hint(slices.Index(q.Kinds, h.Type), h.Start, h.End, h.Feature)
	}
	for token := offset; token < end; token++ {
		s.describeToken(q, token)
		in.Ends = append(in.Ends, int32(len(in.Features)))
	}
}

// SpanHints appends hints that say where in a stretch each of its tokens stands.
func SpanHints(dst []crf.Hint, kind, start, end int, f linear.Feature) []crf.Hint {
	for token := start; token < end; token++ {
		dst = append(dst, crf.Hint{Type: kind, Start: token, End: token + 1, Feature: placeIn(start, end, token).With(f)})
	}
	return dst
}

func placeIn(start, end, token int) linear.Feature {
	return linear.Feature(7).If(token == start).If(token == end-1)
}

func isCovered(h Hit, hits []Hit) bool {
	const reach = 64 // bounds the cost on a pasted page
	at, _ := slices.BinarySearchFunc(hits, h.Start+1, func(other Hit, start int) int { return other.Start - start })
	return slices.ContainsFunc(hits[max(at-reach, 0):at], func(other Hit) bool { return other.End >= h.End && other.End-other.Start > h.End-h.Start })
}

func (t *Tagger) readTokens(s *scratch, q Query) {
	s.words, s.shapes = append(s.words[:0], 1, 1, 1), append(s.shapes[:0], 1, 1, 1)
	for i, token := range q.Text.Tokens {
		var capital, digit, joined bool
		for at, r := range q.Text.Wording(i, i+1) {
			capital, digit = capital || at == 0 && unicode.IsUpper(r), digit || unicode.IsDigit(r)
		}
		if i > 0 {
			joined = q.Text.Tokens[i-1].End == token.Start
		}
		shape := linear.Feature(token.Class + 2).If(capital).If(digit).If(joined).If(t.Gazetteer.plain[token.Text]&^q.Fold != 0)
		s.words, s.shapes = append(s.words, linear.Hash(token.Text)), append(s.shapes, shape)
	}
	s.words, s.shapes = append(s.words, 2, 2, 2), append(s.shapes, 2, 2, 2)
}

func (s *scratch) describeToken(q Query, at int) {
	type f = linear.Feature
	w, shape, token := s.words[at:][:2*margin+1], s.shapes[at+margin-1:][:3], q.Text.Tokens[at]
	before, word, after := w[margin-1], w[margin], w[margin+1]
	features := s.input.Features
	features = append(features,
		f(10).With(word), f(11).With(before), f(12).With(after), f(13).With(w[margin-2]), f(14).With(w[margin+2]),
		f(15).With(before).With(word), f(16).With(word).With(after), f(17).With(w[margin-2]).With(before), f(18).With(after).With(w[margin+2]),
		f(19).With(shape[1]), f(20).With(shape[0]).With(shape[1]).With(shape[2]), f(21).With(before).With(shape[1]), f(22).With(shape[1]).With(after),
		f(23).With(w[0]), f(24).With(w[2*margin]), f(25).With(q.Setting))
	if q.Setting != 0 {
		features = append(features, f(26).With(q.Setting).With(word), f(27).With(q.Setting).With(before), f(28).With(q.Setting).With(after))
	}
	switch text := token.Text; {
	case token.Class == words.Number:
		features = append(features, f(29).With(f(len(text))), f(30).With(linear.Hash(text[:1])).With(f(len(text))))
	case token.Class == words.Word && len(text) > 3:
		features = append(features, f(31).With(linear.Hash(text[:3])), f(32).With(linear.Hash(text[len(text)-2:])), f(33).With(linear.Hash(text[len(text)-3:])))
	}
	const longest = 32 // of the phrases that are looked back for
	from, _ := slices.BinarySearchFunc(s.hits, at-longest, func(h Hit, start int) int { return h.Start - start })
	for _, h := range s.hits[from:] {
		if h.Start > at {
			break
		}
		if at < h.End {
			features = append(features, placeIn(h.Start, h.End, at).With(h.Entry.list).If(isCovered(h, s.hits)))
		}
	}
	s.input.Features = features
}
