package main

import (
	"slices"
	"strings"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/examples/internal/corpora"
	"github.com/dialogkit/dialogkit/internal/scan"
	"github.com/dialogkit/dialogkit/internal/text/lexicon"
)

// A baseline looks things up. To understand, it gives the commonest intent, and for each longest
// phrase that was a value in training its commonest label. To predict, it gives the turn that most
// often followed the same acts.
type baseline struct {
	config
	choices map[string]*choice
	phrases *lexicon.Lexicon[*choice]
}

// A choice is the commonest of the actions that it was shown.
type choice struct {
	counts map[string]int
	most   int
	best   dialog.Actions
}

func newBaseline(c config) *baseline {
	return &baseline{c, map[string]*choice{}, lexicon.New[*choice](false)}
}

func (b *baseline) show(key string, actions ...dialog.Action) *choice {
	if b.choices[key] == nil {
		b.choices[key] = &choice{counts: map[string]int{}}
	}
	c, name := b.choices[key], b.keyOf(actions)
	if c.counts[name]++; c.counts[name] > c.most {
		c.most, c.best = c.counts[name], actions
	}
	return c
}

func (b *baseline) keyOf(actions dialog.Actions) string {
	return strings.Join(slices.Sorted(slices.Values(b.labelsOf(actions))), "\n")
}

// learn returns the same dialogs, and learns from each as it passes.
func (b *baseline) learn(dialogs corpora.Corpus) corpora.Corpus {
	return func(yield func(dialog.Dialog, error) bool) {
		for d, err := range dialogs {
			for i, q := range b.questions(d) {
				b.learnTurn(q, d.Turns[i].Worded())
			}
			if !yield(d, err) {
				return
			}
		}
	}
}

func (b *baseline) learnTurn(q question, actions dialog.Actions) {
	if b.next {
		b.show(b.keyOf(q.situation.Last.Actions), actions...)
		return
	}
	var intent dialog.Actions
	for _, a := range actions {
		for _, arg := range a.Args() {
			if arg.Text != "" {
				b.phrases.Add(arg.Text, b.show(strings.ToLower(arg.Text), dialog.NewAction(a.Act(), arg)))
			} else if arg.Key.Slot == dialog.SlotPurpose {
				intent = dialog.Actions{a}
			}
		}
	}
	b.show("", intent...)
}

func (b *baseline) answer(q question) (actions dialog.Actions) {
	if c := b.choices[b.keyOf(q.situation.Last.Actions)]; c != nil {
		actions = slices.Clone(c.best)
	}
	u := scan.Tokenize(q.turn.Text)
	matches, free := b.phrases.Find(nil, u.Tokens), 0
	slices.SortStableFunc(matches, func(x, y lexicon.Match[*choice]) int { return (x.Start-y.Start)<<16 + y.End - x.End })
	for _, m := range matches {
		if a := m.Entry.best[0]; m.Start >= free {
			arg := a.Args()[0]
			arg.Span, free = u.Span(m.Start, m.End), m.End
			actions = append(actions, dialog.NewAction(a.Act(), arg))
		}
	}
	return actions
}
