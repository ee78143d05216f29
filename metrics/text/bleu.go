package text

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/dialogkit/dialogkit/internal/text/suggest"
	"github.com/dialogkit/dialogkit/metrics"
)

// Smoothing is how BLEU treats an order without a match. The zero Smoothing is SmoothExp.
type Smoothing string

// The methods.
const (
	SmoothExp   Smoothing = "exp"   // the first such order counts half a match, the next a quarter
	SmoothFloor Smoothing = "floor" // it counts SmoothValue matches
	SmoothAddK  Smoothing = "add-k" // all orders above 1 gain SmoothValue matches and n-grams
	SmoothNone  Smoothing = "none"  // the score is 0
)

// BLEUOptions are the settings of BLEU. Nil or zero means sacreBLEU's default.
type BLEUOptions struct {
	Tokenizer   Tokenizer
	Lowercase   bool
	MaxOrder    int // 4
	Smoothing   Smoothing
	SmoothValue *float64 // 0.1 for SmoothFloor, 1 for SmoothAddK
	// EffectiveOrder leaves out the orders that the hypothesis is too short for.
	// It is off for a corpus, and on for [SentenceBLEU].
	EffectiveOrder *bool
}

// BLEU accumulates a corpus's BLEU. Get one from [NewBLEU].
type BLEU struct {
	*bleuSettings
	counts // the two lengths, then the matches and then the n-grams of each order
}

type bleuSettings struct {
	splitter             splitter
	lowercase, effective bool
	orders               int
	smoothing            Smoothing
	smoothValue          float64
}

// BLEUScore is the result of [BLEU].
type BLEUScore struct {
	Score            float64   `json:"score"`      // 0 to 100
	Precisions       []float64 `json:"precisions"` // by order, smoothed, in percent
	Matches          []int     `json:"matches"`
	Totals           []int     `json:"totals"`
	BrevityPenalty   float64   `json:"brevity_penalty"`
	HypothesisLength int       `json:"hypothesis_length"`
	ReferenceLength  int       `json:"reference_length"`
	Signature        Signature `json:"signature"`
}

var _ metrics.Accumulator[*BLEU, Segment, BLEUScore] = (*BLEU)(nil)

// NewBLEU returns an empty accumulator.
func NewBLEU(opts *BLEUOptions) (*BLEU, error) {
	o := cmp.Or(opts, &BLEUOptions{})
	s := bleuSettings{lowercase: o.Lowercase, effective: valueOr(o.EffectiveOrder, false), orders: cmp.Or(o.MaxOrder, 4), smoothing: cmp.Or(o.Smoothing, SmoothExp)}
	switch s.smoothing {
	case SmoothFloor:
		s.smoothValue = valueOr(o.SmoothValue, 0.1)
	case SmoothAddK:
		s.smoothValue = valueOr(o.SmoothValue, 1)
	case SmoothExp, SmoothNone:
	default:
		return nil, suggest.Unknown("smoothing", string(s.smoothing), []Smoothing{SmoothExp, SmoothFloor, SmoothAddK, SmoothNone})
	}
	if sound := s.smoothValue >= 0 && s.smoothValue <= 1e6; !sound {
		return nil, errors.New("SmoothValue must be from 0 to a million")
	}
	var err error
	s.splitter, err = newSplitter(o.Tokenizer)
	if err = cmp.Or(err, checkOrder("MaxOrder", s.orders)); err != nil {
		return nil, err
	}
	return (&BLEU{bleuSettings: &s}).Empty(), nil
}

// SentenceBLEU scores one segment.
func SentenceBLEU(s Segment, opts *BLEUOptions) (BLEUScore, error) {
	o := *cmp.Or(opts, &BLEUOptions{})
	o.EffectiveOrder = cmp.Or(o.EffectiveOrder, new(true))
	b, err := NewBLEU(&o)
	if err == nil {
		err = b.Add(s)
	}
	if err != nil {
		return BLEUScore{}, err
	}
	return b.Result()
}

// Empty implements [metrics.Accumulator].
func (b *BLEU) Empty() *BLEU {
	if b.bleuSettings == nil {
		return new(BLEU)
	}
	return &BLEU{b.bleuSettings, counts{sums: make([]int, 2+2*b.orders)}}
}

func (b *BLEU) matches() []int { return b.sums[2:][:b.orders] }
func (b *BLEU) totals() []int  { return b.sums[2+b.orders:] }

// Add implements [metrics.Accumulator].
func (b *BLEU) Add(s Segment) error {
	switch {
	case b.bleuSettings == nil:
		return errUnmade
	case len(s.References) == 0:
		return errNoReference
	}
	w := workspaceFor(s, b.lowercase)
	defer workspaces.Put(w)
	for i, text := range w.texts {
		text, w.tokens = b.splitter.split(w.tokens[:0], text)
		w.keys[i] = w.appendKeys(w.keys[i][:0], text, w.tokens)
	}
	w.name(w.keys, &w.overlap)
	w.match(b.orders, b.matches(), nil)
	length := len(w.keys[0])
	for i := range b.orders {
		b.totals()[i] += grams(length, i+1)
	}
	distance := func(reference []uint64) int { return max(len(reference)-length, length-len(reference)) }
	nearest := slices.MinFunc(w.keys[1:], func(a, b []uint64) int { return cmp.Or(distance(a)-distance(b), len(a)-len(b)) })
	b.sums[0], b.sums[1] = b.sums[0]+length, b.sums[1]+len(nearest)
	b.note(len(s.References), len(s.References))
	return nil
}

// Merge implements [metrics.Accumulator].
func (b *BLEU) Merge(other *BLEU) error {
	if b.bleuSettings != other.bleuSettings && (b.bleuSettings == nil || other.bleuSettings == nil || *b.bleuSettings != *other.bleuSettings) {
		return metrics.ErrSettings
	}
	b.merge(&other.counts)
	return nil
}

// Result implements [metrics.Accumulator].
func (b *BLEU) Result() (BLEUScore, error) {
	if b.most == 0 {
		return BLEUScore{}, metrics.ErrEmpty
	}
	smoothing := string(b.smoothing)
	if b.smoothing == SmoothFloor || b.smoothing == SmoothAddK {
		smoothing += fmt.Sprintf("[%.2f]", b.smoothValue)
	}
	r := BLEUScore{
		Precisions: make([]float64, b.orders), Matches: slices.Clone(b.matches()), Totals: slices.Clone(b.totals()),
		BrevityPenalty: 1, HypothesisLength: b.sums[0], ReferenceLength: b.sums[1],
		Signature: b.signature(b.lowercase, "eff:"+yesNo(b.effective)+"|tok:"+string(b.splitter.kind)+"|smooth:"+smoothing),
	}
	if r.HypothesisLength < r.ReferenceLength {
		r.BrevityPenalty = math.Exp(1 - float64(r.ReferenceLength)/float64(r.HypothesisLength))
	}
	if slices.Max(r.Matches) == 0 {
		return r, nil
	}
	used, logs := r.Precisions, 0.0
	if reached := b.fillPrecisions(r.Precisions); b.effective {
		used = used[:reached]
	}
	for _, p := range used {
		logs += math.Log(p)
	}
	r.Score = r.BrevityPenalty * math.Exp(logs/float64(len(used)))
	return r, nil
}

// fillPrecisions stops at the first order without n-grams, and returns how many came before it.
func (b *BLEU) fillPrecisions(precisions []float64) int {
	halvings := 1.0
	for i := range precisions {
		count, total := float64(b.matches()[i]), float64(b.totals()[i])
		if b.smoothing == SmoothAddK && i > 0 {
			count, total = count+b.smoothValue, total+b.smoothValue
		}
		switch {
		case total == 0:
			return i
		case count > 0:
			precisions[i] = 100 * count / total
		case b.smoothing == SmoothFloor:
			precisions[i] = 100 * b.smoothValue / total
		case b.smoothing == SmoothExp:
			halvings *= 2
			precisions[i] = 100 / (halvings * total)
		}
	}
	return len(precisions)
}

// String returns sacreBLEU's score line.
func (s BLEUScore) String() string {
	precisions, ratio := make([]string, len(s.Precisions)), 0.0
	for i, p := range s.Precisions {
		precisions[i] = fmt.Sprintf("%.1f", p)
	}
	if s.ReferenceLength > 0 {
		ratio = float64(s.HypothesisLength) / float64(s.ReferenceLength)
	}
	return fmt.Sprintf("BLEU = %.2f %s (BP = %.3f ratio = %.3f hyp_len = %d ref_len = %d)",
		s.Score, strings.Join(precisions, "/"), s.BrevityPenalty, ratio, s.HypothesisLength, s.ReferenceLength)
}
