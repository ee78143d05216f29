package metrics

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/dialogkit/dialogkit/internal/text/suggest"
)

// A Span is a typed stretch of a sentence's tokens, from 0. End is exclusive.
type Span struct {
	Start int    `json:"start"`
	End   int    `json:"end"`
	Type  string `json:"type"`
}

// A Scheme is a way to write spans as tags.
type Scheme string

// The schemes.
const (
	IOB1  Scheme = "IOB1"  // I, with B only where a span follows one of its type
	IOB2  Scheme = "IOB2"  // B starts every span; also called BIO
	IOE1  Scheme = "IOE1"  // I, with E only where a span comes before one of its type
	IOE2  Scheme = "IOE2"  // E ends every span
	IOBES Scheme = "IOBES" // B and E bound a span, and S is a span of one token
	BILOU Scheme = "BILOU" // IOBES with L for E and U for S
)

// prefixes lists the scheme's letters, or none if there is no such scheme.
func (s Scheme) prefixes() string {
	switch s {
	case IOB1, IOB2:
		return "IOB"
	case IOE1, IOE2:
		return "IOE"
	case IOBES, BILOU:
		return string(s)
	}
	return ""
}

// ErrInvalidTag is in the error for an empty tag, or for one outside a strict scheme.
var ErrInvalidTag = errors.New("invalid tag")

// Tagging says how tags stand for spans. The zero Tagging is seqeval's default mode.
type Tagging struct {
	// Strict names the scheme that a span's tags must follow to count. Without it tags are read
	// leniently: a stray I-x opens a span, any letter passes as a prefix, and L and U mean nothing.
	Strict Scheme `json:"strict,omitempty"`
	// Suffix puts the letter last: city-B.
	Suffix bool `json:"suffix,omitempty"`
}

func (t Tagging) check() error {
	if t.Strict != "" && t.Strict.prefixes() == "" {
		return suggest.Unknown("scheme", string(t.Strict), []Scheme{IOB1, IOB2, IOE1, IOE2, IOBES, BILOU})
	}
	return nil
}

type tag struct {
	prefix rune
	kind   string
}

func outside() tag { return tag{'O', "_"} }

func (t Tagging) parse(text string) (tag, error) {
	if text == "" {
		return tag{}, fmt.Errorf("%w: it is empty", ErrInvalidTag)
	}
	prefix, size := utf8.DecodeRuneInString(text)
	rest := text[size:]
	if t.Suffix {
		prefix, size = utf8.DecodeLastRuneInString(text)
		rest = text[:len(text)-size]
	}
	switch {
	case t.Strict != "" && !strings.ContainsRune(t.Strict.prefixes(), prefix):
		return tag{}, fmt.Errorf("%w %.40q: %s has only the letters %s", ErrInvalidTag, text, t.Strict, t.Strict.prefixes())
	case t.Strict != "":
		rest = strings.Trim(rest, "-")
		switch prefix {
		case 'L':
			prefix = 'E'
		case 'U':
			prefix = 'S'
		}
	case !t.Suffix:
		rest = rest[strings.IndexByte(rest, '-')+1:]
	case strings.Contains(rest, "-"):
		rest = rest[:strings.LastIndexByte(rest, '-')]
	}
	return tag{prefix, cmp.Or(rest, "_")}, nil
}

// Spans returns the spans in a sentence's tags, in order.
func (t Tagging) Spans(tags []string) ([]Span, error) {
	if err := t.check(); err != nil {
		return nil, err
	}
	return t.appendSpans(nil, tags)
}

func (t Tagging) appendSpans(spans []Span, tags []string) ([]Span, error) {
	previous, start, open := outside(), 0, false
	for at := 0; at <= len(tags); at++ {
		current := outside()
		if at < len(tags) && tags[at] != "O" {
			var err error
			if current, err = t.parse(tags[at]); err != nil {
				return nil, fmt.Errorf("token %d: %w", at+1, err)
			}
		}
		var ends, starts bool
		switch {
		case t.Strict == "":
			ends, starts = lenientBorder(previous, current)
		case !open || !t.Strict.continues(previous, current):
			ends, starts = t.Strict.border(previous, current)
			ends, open = ends && open, starts
		}
		if ends {
			spans = append(spans, Span{start, at, previous.kind})
		}
		if previous = current; starts {
			start = at
		}
	}
	return spans, nil
}

func lenientBorder(a, b tag) (ends, starts bool) {
	changes := a.kind != b.kind
	closed := a.prefix == 'E' || a.prefix == 'S'
	opens := b.prefix == 'B' || b.prefix == 'S'
	ends = closed || (a.prefix == 'B' || a.prefix == 'I') && (opens || b.prefix == 'O') || changes && a.prefix != 'O' && a.prefix != '.'
	starts = opens || (closed || a.prefix == 'O') && (b.prefix == 'I' || b.prefix == 'E') || changes && b.prefix != 'O' && b.prefix != '.'
	return ends, starts
}

func (Scheme) continues(a, b tag) bool {
	return (a.prefix == 'B' || a.prefix == 'I') && (b.prefix == 'I' || b.prefix == 'E') && a.kind == b.kind
}

// border says whether a span may end with a, and whether one may start with b.
func (s Scheme) border(a, b tag) (ends, starts bool) {
	pair, same := [2]rune{a.prefix, b.prefix}, a.kind == b.kind
	is := func(letters string) bool { return pair == [2]rune{rune(letters[0]), rune(letters[1])} }
	switch s {
	case IOB1:
		return is("IO") || is("IB") || is("BO") || same && is("BB") || !same && (is("II") || is("BI")),
			is("OI") || is("BI") || same && (is("IB") || is("BB")) || !same && is("II")
	case IOB2:
		return true, b.prefix == 'B'
	case IOE1:
		return is("IO") || same && (is("EI") || is("EE")) || !same && (is("II") || is("IE")),
			is("OI") || is("EI") || same && is("EE") || !same && is("II")
	case IOE2:
		return a.prefix == 'E', b.prefix != 'O' && (a.prefix != 'I' || !same)
	default:
		return a.prefix == 'E' || a.prefix == 'S', b.prefix == 'B' || b.prefix == 'S'
	}
}

// Tags writes spans as the tags of a sentence of so many tokens, in the strict scheme or else in
// IOB2. The spans may come in any order, and must not overlap.
func (t Tagging) Tags(spans []Span, tokens int) ([]string, error) {
	if err := t.check(); err != nil {
		return nil, err
	}
	spans = slices.SortedFunc(slices.Values(spans), func(a, b Span) int { return cmp.Compare(a.Start, b.Start) })
	tags := slices.Repeat([]string{"O"}, max(tokens, 0))
	touch := func(i int) bool {
		return i > 0 && i < len(spans) && spans[i-1].End == spans[i].Start && spans[i-1].Type == spans[i].Type
	}
	for i, s := range spans {
		switch {
		case s.Start < 0 || s.End <= s.Start || s.End > tokens:
			return nil, fmt.Errorf("the span %v is empty or outside the %d tokens", s, tokens)
		case i > 0 && spans[i-1].End > s.Start:
			return nil, fmt.Errorf("the spans %v and %v overlap", spans[i-1], s)
		case s.Type == "":
			return nil, fmt.Errorf("the span %v has no type", s)
		}
		for at := s.Start; at < s.End; at++ {
			first, last := at == s.Start && (t.Strict != IOB1 || touch(i)), at == s.End-1 && (t.Strict != IOE1 || touch(i+1))
			if letter := cmp.Or(t.Strict, IOB2).letter(first, last); t.Suffix {
				tags[at] = s.Type + "-" + letter
			} else {
				tags[at] = letter + "-" + s.Type
			}
		}
	}
	return tags, nil
}

// letter returns the most telling prefix that the scheme has for a token.
func (s Scheme) letter(first, last bool) string {
	for _, choice := range []struct {
		applies bool
		letters string
	}{{first && last, "SU"}, {first, "B"}, {last, "EL"}} {
		if at := strings.IndexAny(s.prefixes(), choice.letters); choice.applies && at >= 0 {
			return s.prefixes()[at : at+1]
		}
	}
	return "I"
}
