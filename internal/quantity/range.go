package quantity

import (
	"strings"

	"github.com/dialogkit/dialogkit/internal/text/canon"
	"github.com/dialogkit/dialogkit/internal/text/words"
	"github.com/dialogkit/dialogkit/ontology"
)

// ranged reads a point together with the words that make it a range.
func (s scanner) ranged(kind ontology.Kind, at int, read func(int) (point, bool)) (Quantity, bool) {
	if q, ok := s.hyphenated(kind, at); ok {
		return q, true
	}
	p, ok := read(at)
	if !ok {
		return Quantity{}, false
	}
	start, between := s.follows(at, "between", "from", "从")
	next, joined := s.phrase(p.end, "to", "until", "till", "through", "到", "至", "~")
	if !joined && between && s.word(start) == "between" {
		next, joined = s.phrase(p.end, "and")
	}
	// "Change it from 3 to 4" is no range.
	if joined && !s.asksForChange(start) {
		if high, ok := read(next); ok {
			if values := spans(kind, p.items, high.items); values != nil {
				return Quantity{kind, start, s.skip(high.end, "之间"), values, p.vague && high.vague && !between}, true
			}
		}
	}
	q := Quantity{Kind: kind, Start: at, End: p.end, Vague: p.vague}
	sign := s.bound(&q)
	for _, item := range p.items {
		q.Values = append(q.Values, ontology.Of(sign+item))
	}
	return q, true
}

func (s scanner) asksForChange(before int) bool {
	for at := max(before-6, 0); at < before; at++ {
		if _, ok := s.phrase(at, "change", "move", "switch", "reschedule", "改", "换"); ok {
			return true
		}
	}
	return false
}

// hyphenated reads "3-5", which is one token, as if it were "3 to 5".
func (s scanner) hyphenated(kind ontology.Kind, at int) (Quantity, bool) {
	low, high, ok := strings.Cut(s.word(at), "-")
	if !ok || kind == ontology.KindDate || strings.Contains(high, "-") {
		return Quantity{}, false
	}
	spelt := scanner{tokens: append([]words.Token{{Text: low}, {Text: "to"}, {Text: high}}, s.tokens[at+1:min(at+5, len(s.tokens))]...)}
	read := spelt.amount
	if kind == ontology.KindTime {
		read = spelt.clock
	}
	q, ok := spelt.ranged(kind, 0, read)
	if !ok || q.End < 3 {
		return Quantity{}, false
	}
	q.Start, q.End = at, at+q.End-2
	return q, true
}

// spans pairs each reading of the upper end with the nearest reading of the lower end below it.
func spans(kind ontology.Kind, lows, highs []string) []ontology.Value {
	compare := strings.Compare
	if kind == ontology.KindNumber {
		compare = canon.CompareNumbers
	}
	var values []ontology.Value
	for _, high := range highs {
		nearest := ""
		for _, low := range lows {
			if compare(low, high) < 0 && (nearest == "" || compare(low, nearest) > 0) {
				nearest = low
			}
		}
		if nearest != "" {
			values = append(values, ontology.Of(">="+nearest, "<="+high))
		}
	}
	return values
}

// bound widens q over the words that make it a bound, and returns their sign.
func (s scanner) bound(q *Quantity) string {
	before := func(phrases ...string) (ok bool) {
		q.Start, ok = s.follows(q.Start, phrases...)
		return ok
	}
	after := func(phrases ...string) bool {
		// A unit may stand between: 4 stars or more, 100元以下.
		for at := q.End; at <= q.End+1; at++ {
			if end, ok := s.phrase(at, phrases...); ok {
				q.End = end
				return true
			}
		}
		return false
	}
	isNumber := q.Kind == ontology.KindNumber
	if isNumber {
		before("$", "€", "£", "¥")
	}
	sign := ""
	switch {
	case isNumber && (before("at least", "no less than", "not less than", "no fewer than", "minimum", "minimum of", "至少", "最少", "不低于", "不少于") ||
		after("or more", "or above", "or higher", "or better", "and up", "+", "以上", "及以上")):
		sign = ">="
	case isNumber && (before("at most", "no more than", "not more than", "up to", "maximum", "maximum of", "max", "最多", "不超过", "不高于") ||
		after("or less", "or fewer", "or under", "or below", "at most", "以下", "以内", "之内", "及以下")):
		sign = "<="
	case isNumber && before("more than", "over", "above", "超过", "高于", "大于"):
		sign = ">"
	case isNumber && before("less than", "fewer than", "under", "below", "低于", "少于", "小于", "不到"):
		sign = "<"
	case isNumber:
	case before("no earlier than", "not before", "on or after", "不早于", "最早") || after("or later", "onwards", "onward", "at the earliest"):
		sign = ">="
	case before("no later than", "not after", "on or before", "by", "不晚于", "最晚") || after("or earlier", "at the latest"):
		sign = "<="
	case before("after", "later than", "晚于") || after("以后", "之后", "后"):
		sign = ">"
	case before("before", "earlier than", "早于") || after("以前", "之前", "前"):
		sign = "<"
	}
	q.Vague = q.Vague && sign == ""
	return sign
}
