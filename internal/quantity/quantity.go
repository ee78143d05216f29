// Package quantity finds numbers, times of day, dates and ranges of them in English and Chinese text.
package quantity

import (
	"strings"
	"time"

	"github.com/dialogkit/dialogkit/internal/text/words"
	"github.com/dialogkit/dialogkit/ontology"
)

// A Quantity is a value found at the tokens from Start up to End.
type Quantity struct {
	Kind       ontology.Kind // number, time or date
	Start, End int
	// Values are its readings, likeliest first: "at 9" is 09:00 or 21:00.
	Values []ontology.Value
	// Vague marks words that are as likely to mean something else, such as a bare "3" as a time.
	Vague bool
}

// A point is a single value, before any words that make it a bound.
type point struct {
	end   int
	items []string
	vague bool
}

// A scanner reads tokens. Its methods take a position, and tolerate one out of range.
type scanner struct {
	tokens []words.Token
	now    time.Time
}

// Find appends the quantities of the given kind in tokens to dst.
// Without a time for now, only dates that name their year are found.
func Find(dst []Quantity, kind ontology.Kind, tokens []words.Token, now time.Time) []Quantity {
	s := scanner{tokens, now}
	read := s.amount
	switch kind {
	case ontology.KindTime:
		read = s.clock
	case ontology.KindDate:
		read = s.date
	default:
	}
	for at := 0; at < len(tokens); at++ {
		if q, ok := s.ranged(kind, at, read); ok {
			dst, at = append(dst, q), q.End-1
		}
	}
	return dst
}

func (s scanner) word(at int) string {
	if at < 0 || at >= len(s.tokens) {
		return ""
	}
	return s.tokens[at].Text
}

// phrase returns the end of the first of phrases that starts at a position. A phrase is its
// tokens, with spaces between those that are not Chinese.
func (s scanner) phrase(at int, phrases ...string) (end int, ok bool) {
	if first := s.word(at); first != "" {
		for _, rest := range phrases {
			for end = at; s.word(end) != "" && strings.HasPrefix(rest, s.word(end)); end++ {
				if rest = rest[len(s.word(end)):]; rest == "" {
					return end + 1, true
				}
				if rest, ok = strings.CutPrefix(rest, " "); !ok && s.tokens[end].Class != words.Character {
					break
				}
			}
		}
	}
	return at, false
}

// skip passes one of phrases, if it is there.
func (s scanner) skip(at int, phrases ...string) int {
	end, _ := s.phrase(at, phrases...)
	return end
}

// follows reports whether one of phrases ends at a position, and where the longest starts.
func (s scanner) follows(at int, phrases ...string) (start int, ok bool) {
	for start = max(at-4, 0); start < at; start++ {
		if end, ok := s.phrase(start, phrases...); ok && end == at {
			return start, true
		}
	}
	return at, false
}
