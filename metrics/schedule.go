package metrics

import (
	"iter"

	"github.com/dialogkit/dialogkit/dialog"
)

// A Schedule says which of the turns with a labelled state are scored. A segment runs from a turn
// with NewSegment up to the next such turn, so in most corpora it is the whole dialog.
type Schedule uint8

// The schedules.
const (
	EveryTurn Schedule = iota // DSTC5's schedule 1
	// BeforeSegment is DSTC5's schedule 2: a turn that a new segment or the dialog's end follows at
	// once. It misses a segment that ends in turns without a label.
	BeforeSegment
	SegmentEnd // the last labelled turn of every segment
)

// Turns yields the places of the dialog's turns that are scored.
func (s Schedule) Turns(d dialog.Dialog) iter.Seq[int] {
	return func(yield func(int) bool) {
		for i := range d.Turns {
			if d.Turns[i].Labels.State != nil && s.scores(d.Turns[i+1:]) && !yield(i) {
				return
			}
		}
	}
}

func (s Schedule) scores(later []dialog.LabelledTurn) bool {
	for i := 0; s != EveryTurn && i < len(later) && !later[i].NewSegment; i++ {
		if s == BeforeSegment || later[i].Labels.State != nil {
			return false
		}
	}
	return true
}
