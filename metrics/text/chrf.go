package text

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/dialogkit/dialogkit/internal/python/pytext"
	"github.com/dialogkit/dialogkit/metrics"
)

// ChrFOptions are the settings of chrF. Nil or zero means sacreBLEU's default.
type ChrFOptions struct {
	CharOrder  *int // 6
	WordOrder  int  // 2 gives chrF++
	Beta       *int // how many times recall weighs as much as precision; 2
	Lowercase  bool
	Whitespace bool // white space counts as characters
	// EpsSmoothing averages the F of every order. Otherwise the orders without n-grams are left out.
	EpsSmoothing bool
}

// ChrF accumulates a corpus's chrF. Get one from [NewChrF].
type ChrF struct {
	*chrfSettings
	counts // for each order, the n-grams of the hypothesis, of the reference, and of both
}

type chrfSettings struct {
	charOrder, wordOrder, beta int
	lowercase, whitespace, eps bool
}

// ChrFScore is the result of [ChrF].
type ChrFScore struct {
	Score     float64     `json:"score"`  // 0 to 100
	Name      string      `json:"name"`   // such as chrF2++
	Orders    []ChrFOrder `json:"orders"` // characters first, then words
	Signature Signature   `json:"signature"`
}

// A ChrFOrder counts the n-grams of one order.
type ChrFOrder struct {
	Hypothesis int `json:"hypothesis"`
	Reference  int `json:"reference"`
	Matches    int `json:"matches"`
}

var _ metrics.Accumulator[*ChrF, Segment, ChrFScore] = (*ChrF)(nil)

// NewChrF returns an empty accumulator.
func NewChrF(opts *ChrFOptions) (*ChrF, error) {
	o := cmp.Or(opts, &ChrFOptions{})
	s := chrfSettings{valueOr(o.CharOrder, 6), o.WordOrder, valueOr(o.Beta, 2), o.Lowercase, o.Whitespace, o.EpsSmoothing}
	if err := cmp.Or(checkOrder("CharOrder", s.charOrder), checkOrder("WordOrder", s.wordOrder), checkOrder("Beta", s.beta)); err != nil {
		return nil, err
	}
	if s.charOrder+s.wordOrder == 0 {
		return nil, errors.New("CharOrder and WordOrder are both 0")
	}
	return (&ChrF{chrfSettings: &s}).Empty(), nil
}

// Empty implements [metrics.Accumulator].
func (c *ChrF) Empty() *ChrF {
	if c.chrfSettings == nil {
		return new(ChrF)
	}
	return &ChrF{c.chrfSettings, counts{sums: make([]int, 3*(c.charOrder+c.wordOrder))}}
}

// Add implements [metrics.Accumulator]. Of several references it keeps the one that scores best.
func (c *ChrF) Add(s Segment) error {
	switch {
	case c.chrfSettings == nil:
		return errUnmade
	case len(s.References) == 0:
		return errNoReference
	}
	w := workspaceFor(s, c.lowercase)
	defer workspaces.Put(w)
	w.triples = resized(w.triples, len(s.References)*len(c.sums))
	for i, text := range w.texts {
		w.keys[i] = appendCharacters(w.keys[i][:0], text, c.whitespace)
	}
	w.fillTriples(0, c.charOrder)
	if c.wordOrder > 0 {
		for i, text := range w.texts {
			text, w.fields = atSpaces.split(w.fields[:0], text)
			w.tokens = appendWords(w.tokens[:0], text, w.fields)
			w.keys[i] = w.appendKeys(w.keys[i][:0], text, w.tokens)
		}
		w.fillTriples(c.charOrder, c.wordOrder)
	}
	best := w.triples[:len(c.sums)]
	for rest := w.triples[len(best):]; len(rest) > 0; rest = rest[len(best):] {
		if c.score(rest[:len(best)]) > c.score(best) {
			best = rest[:len(best)]
		}
	}
	c.merge(&counts{best, len(s.References), len(s.References)})
	return nil
}

// fillTriples counts so many orders for each reference, and stores them after the first ones.
func (w *workspace) fillTriples(first, orders int) {
	references := len(w.texts) - 1
	w.matches = resized(w.matches, orders*references)
	clear(w.matches)
	w.name(w.keys, &w.overlap)
	w.match(orders, nil, w.matches)
	for i, reference := range w.symbols[1:] {
		for order := range orders {
			triple := w.triples[i*len(w.triples)/references+3*(first+order):]
			triple[0], triple[1], triple[2] = 0, grams(len(reference), order+1), w.matches[order*references+i]
			if triple[1] > 0 {
				triple[0] = grams(len(w.symbols[0]), order+1)
			}
		}
	}
}

func appendCharacters(dst []uint64, text string, whitespace bool) []uint64 {
	for _, r := range text {
		if whitespace || !pytext.IsSpace(r) {
			dst = append(dst, uint64(r)+1)
		}
	}
	return dst
}

var atSpaces, _ = newSplitter(TokenizerNone) // it is a known tokenizer

// appendWords splits at most one mark off each of a text's fields.
func appendWords(dst []span, text string, fields []span) []span {
	for _, f := range fields {
		switch last := f.end - 1; {
		case last > f.start && isASCIIPunctuation(rune(text[last])):
			dst = append(dst, span{f.start, last}, span{last, f.end})
		case last > f.start && isASCIIPunctuation(rune(text[f.start])):
			dst = append(dst, span{f.start, f.start + 1}, span{f.start + 1, f.end})
		default:
			dst = append(dst, f)
		}
	}
	return dst
}

// score rounds each product, since some processors would otherwise fuse it with the sum and
// break a tie between references differently.
func (c *chrfSettings) score(triples []int) float64 {
	const eps = 1e-16
	weight := float64(c.beta * c.beta)
	share := func(part, whole float64) float64 {
		if whole == 0 {
			return eps
		}
		return part / whole
	}
	var smoothed, precision, recall, effective float64
	for t := triples; len(t) > 0; t = t[3:] {
		p, r := share(float64(t[2]), float64(t[0])), share(float64(t[2]), float64(t[1]))
		smoothed += share((1+weight)*p*r, float64(weight*p)+r)
		if t[0] > 0 && t[1] > 0 {
			precision, recall, effective = precision+p, recall+r, effective+1
		}
	}
	switch {
	case c.eps:
		return 100 * smoothed / float64(len(triples)/3)
	case precision+recall == 0:
		return 0
	}
	precision, recall = precision/effective, recall/effective
	return 100 * ((1 + weight) * precision * recall / (float64(weight*precision) + recall))
}

// Merge implements [metrics.Accumulator].
func (c *ChrF) Merge(other *ChrF) error {
	if c.chrfSettings != other.chrfSettings && (c.chrfSettings == nil || other.chrfSettings == nil || *c.chrfSettings != *other.chrfSettings) {
		return metrics.ErrSettings
	}
	c.merge(&other.counts)
	return nil
}

// Result implements [metrics.Accumulator].
func (c *ChrF) Result() (ChrFScore, error) {
	if c.most == 0 {
		return ChrFScore{}, metrics.ErrEmpty
	}
	r := ChrFScore{
		Score: c.score(c.sums), Name: fmt.Sprint("chrF", c.beta) + strings.Repeat("+", c.wordOrder),
		Signature: c.signature(c.lowercase, fmt.Sprintf("eff:%s|nc:%d|nw:%d|space:%s", yesNo(!c.eps), c.charOrder, c.wordOrder, yesNo(c.whitespace))),
	}
	for t := c.sums; len(t) > 0; t = t[3:] {
		r.Orders = append(r.Orders, ChrFOrder{t[0], t[1], t[2]})
	}
	return r, nil
}

// String returns sacreBLEU's score line.
func (s ChrFScore) String() string { return fmt.Sprintf("%s = %.2f", s.Name, s.Score) }
