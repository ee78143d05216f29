package dstc5

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/text/fuzzy"
	"github.com/dialogkit/dialogkit/internal/text/suggest"
	"github.com/dialogkit/dialogkit/ontology"
)

// Baseline is the official tracker, which collects the values that are like a stretch of an
// utterance. Method 1 compares the English values with the best translation, and method 2 their
// Chinese translations with the transcript. It is safe for concurrent use.
type Baseline struct {
	method int
	topics map[string]*baselineTopic
}

type baselineTopic struct {
	index *fuzzy.Index
	// owners has the slots and values of each indexed text.
	owners [][]slotValue
	// untranslated is a value that method 2 cannot do without.
	untranslated error
}

type slotValue struct{ slot, value string }

var _ dialog.Tracker[dialog.Frame] = (*Baseline)(nil)

const baselineThreshold = 80

// NewBaseline returns the baseline of method 1 or 2.
func NewBaseline(o *Ontology, method int) (*Baseline, error) {
	if method != 1 && method != 2 {
		return nil, fmt.Errorf("the method is %d; expected 1 or 2", method)
	}
	b := &Baseline{method, map[string]*baselineTopic{}}
	for name, slots := range o.topics {
		topic, owners := &baselineTopic{}, map[string][]slotValue{}
		for _, slot := range slices.Sorted(maps.Keys(slots)) {
			for _, value := range slots[slot] {
				switch translations, listed := o.translations[value]; {
				case method == 1:
					owners[value] = append(owners[value], slotValue{slot, value})
				case !listed:
					topic.untranslated = cmp.Or(topic.untranslated, fmt.Errorf("the ontology's translations lack %q, a value of %s/%s", value, name, slot))
				case len(translations) > 0:
					owners[translations[0]] = append(owners[translations[0]], slotValue{slot, value})
				}
			}
		}
		texts := slices.Sorted(maps.Keys(owners))
		for _, text := range texts {
			topic.owners = append(topic.owners, owners[text])
		}
		topic.index, b.topics[name] = fuzzy.NewIndex(texts, baselineThreshold), topic
	}
	return b, nil
}

// Start implements [dialog.Tracker].
func (*Baseline) Start() dialog.Frame { return dialog.Frame{} }

// Update implements [dialog.Tracker]. It reads the user's turns that name one domain.
func (b *Baseline) Update(ctx context.Context, prev dialog.Frame, t dialog.Turn) (dialog.Frame, error) {
	if err := cmp.Or(ctx.Err(), t.Check()); err != nil {
		return prev, err
	}
	next := prev
	if t.NewSegment {
		next = dialog.Frame{}
	}
	if t.Speaker != dialog.User || len(t.Domains) != 1 {
		return next, nil
	}
	name := t.Domains[0]
	topic := b.topics[name]
	if topic == nil {
		return prev, suggest.Unknown("topic", name, slices.Sorted(maps.Keys(b.topics)))
	} else if topic.untranslated != nil {
		return prev, topic.untranslated
	}
	// There is one frame, which passes from topic to topic.
	values := make(map[ontology.Key]ontology.Value, len(next.Values))
	for key, v := range next.Values {
		values[ontology.Key{Domain: name, Slot: key.Slot}] = v
	}
	for slot, found := range topic.find(b.textOf(t)) {
		key := ontology.Key{Domain: name, Slot: slot}
		held := values[key].Items()
		slices.Sort(found)
		values[key] = ontology.Of(slices.Concat(held, slices.DeleteFunc(found, func(value string) bool { return slices.Contains(held, value) }))...)
	}
	if place := (ontology.Key{Domain: "ATTRACTION", Slot: "PLACE"}); values[place] == values[ontology.Key{Domain: "ATTRACTION", Slot: "NEIGHBOURHOOD"}] {
		delete(values, place)
	}
	if len(values) == 0 {
		values = nil
	}
	return dialog.Frame{Values: values}, nil
}

func (b *Baseline) textOf(t dialog.Turn) string {
	switch {
	case b.method == 2:
		return t.Text
	case len(t.Translations) > 0:
		return t.Translations[0].Text
	}
	return ""
}

func (t *baselineTopic) find(text string) map[string][]string {
	found := map[string][]string{}
	for _, i := range t.index.Above(nil, text) {
		for _, owner := range t.owners[i] {
			found[owner.slot] = append(found[owner.slot], owner.value)
		}
	}
	return found
}
