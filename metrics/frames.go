package metrics

import (
	"slices"

	"github.com/dialogkit/dialogkit/ontology"
)

// Frames accumulates frame accuracy and slot-value precision, recall and F1, as DSTC5 defines
// them. Don't-care counts as one value. The zero Frames is ready to use.
type Frames struct {
	// Ordered compares items as DSTC5's scorer does: their order matters to accuracy, and a
	// repeated item counts each time. Otherwise a value is a set. Set it before the first Add.
	Ordered bool

	all     frameCounts
	domains map[string]frameCounts
	slots   map[ontology.Key]frameCounts
}

// FrameScores is the result of [Frames].
type FrameScores struct {
	Ordered bool       `json:"ordered"`
	All     FrameScore `json:"all"`
	// Domains scores each domain on the turns that name it or have one of its slots set.
	Domains map[string]FrameScore `json:"domains"`
	// Slots scores each slot on the turns in which either state has it set.
	// There, unset and an empty list are the same.
	Slots map[ontology.Key]FrameScore `json:"slots"`
}

// A FrameScore is one row of [FrameScores].
type FrameScore struct {
	Accuracy Accuracy `json:"accuracy"`
	Values   PRF      `json:"values"`
}

type frameCounts struct {
	frames tally
	values matches
}

func (c frameCounts) plus(other frameCounts) frameCounts {
	return frameCounts{c.frames.plus(other.frames), c.values.plus(other.values)}
}

// and folds a slot into the counts of a single turn.
func (c frameCounts) and(right bool, values matches) frameCounts {
	return frameCounts{oneCase(right && c.frames.right == c.frames.total), c.values.plus(values)}
}

func (c frameCounts) score() FrameScore { return FrameScore{c.frames.accuracy(), c.values.prf()} }

var _ Accumulator[*Frames, StatePair, FrameScores] = (*Frames)(nil)

// Add implements [Accumulator].
func (f *Frames) Add(p StatePair) error {
	if err := p.check(); err != nil {
		return err
	}
	turn, domains := frameCounts{frames: oneCase(true)}, map[string]frameCounts{}
	for _, domain := range p.Domains {
		domains[domain] = turn
	}
	for _, key := range p.keys() {
		gold, predicted := p.values(key)
		if !f.Ordered {
			gold, predicted = gold.Sorted(), predicted.Sorted()
		}
		values := matchItems(gold, predicted)
		turn = turn.and(gold == predicted, values)
		domains[key.Domain] = domains[key.Domain].and(gold == predicted, values)
		f.slots = addEntry(f.slots, key, frameCounts{oneCase(gold == predicted || values == matches{}), values})
	}
	f.all, f.domains = f.all.plus(turn), addEntries(f.domains, domains)
	return nil
}

func matchItems(gold, predicted ontology.Value) matches {
	var m matches
	var room [2][4]ontology.Value // for the items of most values
	wanted, given := appendItems(room[0][:0], gold), appendItems(room[1][:0], predicted)
	for _, item := range given {
		if slices.Contains(wanted, item) {
			m.found++
		} else {
			m.spurious++
		}
	}
	for _, item := range wanted {
		if !slices.Contains(given, item) {
			m.missed++
		}
	}
	return m
}

// appendItems appends Values, so that don't-care cannot collide with any item.
func appendItems(items []ontology.Value, v ontology.Value) []ontology.Value {
	if _, single := v.One(); single || v.IsDontCare() {
		return append(items, v)
	}
	for _, item := range v.Items() {
		items = append(items, ontology.Of(item))
	}
	return items
}

// Merge implements [Accumulator].
func (f *Frames) Merge(other *Frames) error {
	if f.Ordered != other.Ordered {
		return ErrSettings
	}
	f.all = f.all.plus(other.all)
	f.domains = addEntries(f.domains, other.domains)
	f.slots = addEntries(f.slots, other.slots)
	return nil
}

// Result implements [Accumulator].
func (f *Frames) Result() (FrameScores, error) {
	if f.all.frames.total == 0 {
		return FrameScores{}, ErrEmpty
	}
	return FrameScores{f.Ordered, f.all.score(), mapEntries(f.domains, frameCounts.score), mapEntries(f.slots, frameCounts.score)}, nil
}

// Empty implements [Accumulator].
func (f *Frames) Empty() *Frames { return &Frames{Ordered: f.Ordered} }
