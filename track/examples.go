package track

import (
	"context"
	"fmt"
	"slices"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/linear"
	"github.com/dialogkit/dialogkit/internal/spot"
	"github.com/dialogkit/dialogkit/internal/words"
	"github.com/dialogkit/dialogkit/ontology"
)

// An example is a labelled turn of the user.
type example struct {
	dialog       int
	opens        bool // no earlier state carries over to it
	turn         dialog.Turn
	before       State // the gold state so far, with the prompt
	after        dialog.Frame
	alternatives map[ontology.Key][]string
	meant        dialog.Actions
	user, system sighting
	sheet        *linear.Sheet
}

// examplesOf replays a dialog with its gold states in the place of a tracker's.
func (l *Learned) examplesOf(ctx context.Context, d dialog.Dialog, number int) ([]*example, error) {
	var examples []*example
	var st State
	var news []outcome
	opens := true
	for i, t := range d.Inputs() {
		opens = opens || t.NewSegment
		labels := d.Turns[i].Labels
		var err error
		st, err = update(ctx, st, t, l.rules.limit, func(st *State, t dialog.Turn) error {
			if labels.State == nil {
				return nil
			}
			if err := l.checkLabels(t, *labels.State); err != nil {
				return err
			}
			ex := &example{dialog: number, opens: opens, turn: t, before: *st, after: *labels.State, alternatives: labels.Alternatives, meant: labels.Actions}
			ex.system = newSighting(l.spotter.Spot(st.Prompt.Text, t.Time, t.Domains), news, ex.before)
			news = newsOf(l.spotter, ex.before, ex.after)
			ex.user = newSighting(l.spotter.Spot(likeliest(t.Readings())[0].Text, t.Time, t.Domains), news, ex.after)
			examples, opens = append(examples, ex), false
			st.Belief = dialog.Belief{Intents: labels.State.Intents}
			for key, v := range labels.State.Values {
				st.setValue(key, v, 1)
			}
			return nil
		})
		if err != nil {
			return nil, inTurn(d, i, err)
		}
	}
	return examples, nil
}

// checkLabels lets a value outside its slot pass: real corpora have some.
func (l *Learned) checkLabels(t dialog.Turn, gold dialog.Frame) error {
	keys := slices.Clone(gold.Requested)
	for key := range gold.All() {
		keys = append(keys, key)
	}
	for _, key := range keys {
		if (dialog.Arg{Key: key}).IsBuiltIn() {
			continue
		}
		if _, err := l.rules.domains.Slot(key); err != nil {
			return fmt.Errorf("the labelled state: %w", err)
		}
	}
	return l.rules.checkDomains(t)
}

func newsOf(sp *spot.Spotter, before State, after dialog.Frame) []outcome {
	var news []outcome
	for i := range sp.Slots {
		s := &sp.Slots[i]
		was, is := valueOf(before, s), valueOf(after, s)
		if is.IsDontCare() && was != is {
			news = append(news, outcome{i, assign, is})
		}
		for _, item := range is.Items() {
			if v := ontology.Of(item); !is.IsRange() && !holds(was, v) && s.Accepts(v) {
				news = append(news, outcome{i, assign, v})
			}
		}
	}
	return news
}

// markRight marks the options that lead to the gold state. If none does, the value came from
// elsewhere. An unchanged value may be kept or assigned, unless the labels say that it was repeated.
func (ex *example) markRight(sp *spot.Spotter, b *board) {
	for c, first := range b.choices {
		end := len(b.outcomes)
		if c+1 < len(b.choices) {
			end = b.choices[c+1]
		}
		s := &sp.Slots[b.outcomes[first].slot]
		was, is := valueOf(ex.before, s), valueOf(ex.after, s)
		marked, unknown := false, -1
		for i := first + 1; i < end; i++ {
			if o := b.outcomes[i]; o.effect == elsewhere {
				unknown = i
			} else if ex.isRight(o, s, is) {
				b.sheet.MarkRight(i)
				marked = true
			}
		}
		switch isBinary := end == first+2 && b.outcomes[first+1].effect > elsewhere; {
		case isBinary || s.Multi:
			if !marked {
				b.sheet.MarkRight(first)
			}
		case marked && ex.informs(s.Key):
		case ex.same(s, was, is):
			b.sheet.MarkRight(first)
		case !marked && unknown >= 0:
			b.sheet.MarkRight(unknown)
		}
	}
}

func (ex *example) informs(key ontology.Key) bool {
	for arg := range ex.meant.Args(dialog.ActInform) {
		if arg.Key == key {
			return true
		}
	}
	return false
}

func (ex *example) isRight(o outcome, s *spot.Slot, gold ontology.Value) bool {
	switch o.effect {
	case request:
		return slices.Contains(ex.after.Requested, s.Key)
	case addItem:
		return holds(gold, o.value)
	case removeItem:
		return !holds(gold, o.value)
	default:
		return ex.same(s, o.value, gold)
	}
}

// same takes open text as the user typed it, whatever case the label has.
func (ex *example) same(s *spot.Slot, v, gold ontology.Value) bool {
	item, single := v.One()
	wanted, one := gold.One()
	return v == gold || single && one && (slices.Contains(ex.alternatives[s.Key], item) || s.Kind == ontology.KindText && words.Key(item) == words.Key(wanted))
}
