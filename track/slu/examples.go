package slu

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/ml/crf"
	"github.com/dialogkit/dialogkit/internal/ml/tagger"
	"github.com/dialogkit/dialogkit/internal/scan"
	"github.com/dialogkit/dialogkit/internal/vocab"
	"github.com/dialogkit/dialogkit/ontology"
)

// An example is a labelled turn. Its numbers are places in the inventory.
type example struct {
	turn    dialog.Turn
	actions dialog.Actions
	text    *scan.Utterance
	fold    tagger.Folds
	vectors textVectors

	intent int
	labels []int
	spans  []crf.Span
}

// examplesOf takes every turn of a dialog with any label, since one without actions means none.
func (m *Model) examplesOf(d dialog.Dialog, number int, speaker dialog.Speaker) (examples []*example, err error) {
	labelled := map[dialog.Speaker]bool{}
	for _, t := range d.Turns {
		labelled[t.Speaker] = labelled[t.Speaker] || t.Worded() != nil
	}
	for i, t := range d.Inputs() {
		if err := m.check(t); err != nil {
			return nil, fmt.Errorf("dialog %q: turns[%d]: %w", d.ID, i, err)
		}
		if !labelled[t.Speaker] || t.Speaker == dialog.Tool || speaker != "" && t.Speaker != speaker {
			continue
		}
		add := func(text string, actions dialog.Actions) {
			t := t
			if t.Text, t.Hypotheses = text, nil; text != "" {
				examples = append(examples, &example{turn: t, actions: actions, text: m.read(t), fold: tagger.FoldOf(number)})
			}
		}
		add(t.Text, d.Turns[i].Worded())
		if len(t.Translations) > 0 && t.Translations[0].Alignment != nil {
			add(t.Translations[0].Text, t.Translations[0].Project(t.Text, d.Turns[i].Worded()))
		}
	}
	return examples, nil
}

// A collector builds the inventory from examples.
type collector struct {
	*Model
	findSpans bool // the corpus has none of its own
	places    [3]map[label]int
	counts    map[label]int
	wordings  map[wording]int
}

type wording struct {
	key    ontology.Key
	phrase string
	value  ontology.Value
}

func (m *Model) collect(examples []*example) {
	c := collector{Model: m, findSpans: true, places: [3]map[label]int{{}, {}, {}}, counts: map[label]int{}, wordings: map[wording]int{}}
	for _, ex := range examples {
		for _, a := range ex.actions {
			for _, arg := range a.Args() {
				c.findSpans = c.findSpans && arg.Span == dialog.Span{}
				c.counts[label{a.Act(), arg.Key, arg.Value, arg.Role}]++
			}
		}
	}
	place(c.places[0], &m.Intents, label{})
	for _, ex := range examples {
		for _, a := range ex.actions {
			c.addAction(ex, a)
		}
		slices.SortFunc(ex.spans, func(a, b crf.Span) int { return (b.End - b.Start) - (a.End - a.Start) })
		ex.spans = crf.Disjoint(ex.spans)
	}
	c.completeFamilies()
	m.KindsOf = make([][]int, len(m.Intents))
	for _, ex := range examples {
		for _, s := range ex.spans {
			if !slices.Contains(m.KindsOf[ex.intent], s.Type) {
				m.KindsOf[ex.intent] = append(m.KindsOf[ex.intent], s.Type)
			}
		}
	}
	c.chooseWordings()
}

func (c *collector) completeFamilies() {
	seen := slices.Clone(c.Labels)
	for _, l := range seen {
		family, _, ok := l.family()
		for i := 0; ok && i < len(seen); i++ {
			if other, _, ok := seen[i].family(); ok && other.Key == family.Key {
				l.Key = seen[i].Key
				place(c.places[1], &c.Labels, l)
			}
		}
	}
}

func place(places map[label]int, list *[]label, l label) int {
	if _, known := places[l]; !known {
		places[l], *list = len(*list), append(*list, l)
	}
	return places[l]
}

func (c *collector) addAction(ex *example, a dialog.Action) {
	act, said := a.Act(), false
	if act == dialog.ActQuery || act == dialog.ActKBReturn {
		return
	}
	// What these acts refer to is known from the dialog, and not from their words.
	refers := slices.Contains([]dialog.Act{dialog.ActConfirm, dialog.ActDisconfirm, dialog.ActMoreRequest, dialog.ActSatisfy}, act)
	for _, arg := range a.Args() {
		l := label{act, arg.Key, arg.Value, arg.Role}
		switch {
		case arg.Key.Slot == vocab.SlotAgain, arg.Key.Slot == dialog.SlotNearest, arg.Role == dialog.RoleConstraint:
			continue
		case arg.Key.Slot == vocab.SlotSelfCorrect:
			// The value that follows overrules it.
			arg.Key = a.Args()[0].Key
			c.addSpan(ex, act, arg)
		case arg.Key.Slot == dialog.SlotPurpose && act == dialog.ActInform && ex.intent == 0:
			ex.intent = place(c.places[0], &c.Intents, l)
		case c.addSpan(ex, act, arg):
		case refers, arg.Role == dialog.RoleExpected && act == dialog.ActInform:
			continue
		case c.counts[l] > 1 || len(arg.Value.Items()) == 0 || arg.IsBuiltIn() || c.isClosed(arg.Key):
			ex.labels = append(ex.labels, place(c.places[1], &c.Labels, l))
		}
		said = true
	}
	if !said {
		ex.labels = append(ex.labels, place(c.places[1], &c.Labels, label{Act: act}))
	}
}

func (c *collector) isClosed(key ontology.Key) bool {
	slot, declared := c.slot(key)
	return declared && c.spotter.Slots[slot].Values != nil
}

func (c *collector) addSpan(ex *example, act dialog.Act, arg dialog.Arg) bool {
	start, end, ok := ex.text.Covering(arg.Span)
	if item, single := arg.Value.One(); c.findSpans && single {
		start, end, ok = ex.text.Find(item)
	}
	if !ok || arg.Key.Slot == dialog.SlotPurpose {
		return false
	}
	ex.spans = append(ex.spans, crf.Span{Type: place(c.places[2], &c.Kinds, label{Act: act, Key: arg.Key, Role: arg.Role}), Start: start, End: end})
	// A date's wording means another day tomorrow.
	if slot, declared := c.slot(arg.Key); !declared || c.spotter.Slots[slot].Kind != ontology.KindDate {
		if arg.Value == ontology.Of(arg.Span.In(ex.text.Text)) {
			arg.Value = ontology.Value{}
		}
		c.wordings[wording{arg.Key, ex.text.Phrase(start, end), arg.Value}]++
	}
	return true
}

// chooseWordings keeps each phrase's commonest value, unless that is the phrase itself.
func (c *collector) chooseWordings() {
	all := slices.SortedFunc(maps.Keys(c.wordings), func(a, b wording) int {
		return cmp.Or(c.wordings[b]-c.wordings[a], cmp.Compare(a.value.String(), b.value.String()))
	})
	seen := map[wording]bool{}
	c.Wordings = map[ontology.Key]map[string]ontology.Value{}
	for _, w := range all {
		if phrase := (wording{key: w.key, phrase: w.phrase}); !seen[phrase] {
			if seen[phrase] = true; w.value.IsUnset() {
				continue
			}
			if c.Wordings[w.key] == nil {
				c.Wordings[w.key] = map[string]ontology.Value{}
			}
			c.Wordings[w.key][w.phrase] = w.value
		}
	}
}
