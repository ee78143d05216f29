package main

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/examples/internal/corpora"
)

// A baseline looks things up. To understand, it gives the commonest intent, and for each longest
// phrase that was a value in training its commonest label. To predict, it gives the turn that most
// often followed the same acts.
type baseline struct {
	config
	choices map[string]*choice
	phrases map[string]*choice // by their words in lower case, with a space before each
}

// A choice is the commonest of the actions that it was shown.
type choice struct {
	counts map[string]int
	most   int
	best   dialog.Actions
}

// A word is a Chinese character, a run of other letters and digits, or a mark.
var wordPattern = regexp.MustCompile(`\p{Han}|[\p{Latin}\p{Cyrillic}\p{Greek}\pN]+|\S`)

// A longer phrase is not looked for.
const mostWords = 20

func newBaseline(c config) *baseline {
	return &baseline{c, map[string]*choice{}, map[string]*choice{}}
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
				phrase := strings.ToLower(" " + strings.Join(wordPattern.FindAllString(arg.Text, -1), " "))
				b.phrases[phrase] = b.show(phrase, dialog.NewAction(a.Act(), arg))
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
	text := q.turn.Text
	for words := wordPattern.FindAllStringIndex(text, -1); len(words) > 0; {
		c, length := b.longestPhrase(text, words)
		if c != nil {
			arg := c.best[0].Args()[0]
			arg.Span = dialog.Span{Start: utf8.RuneCountInString(text[:words[0][0]]), End: utf8.RuneCountInString(text[:words[length-1][1]])}
			actions = append(actions, dialog.NewAction(c.best[0].Act(), arg))
		}
		words = words[max(length, 1):]
	}
	return actions
}

// longestPhrase returns the choice for the most words from the first on, and their number.
func (b *baseline) longestPhrase(text string, words [][]int) (found *choice, length int) {
	phrase := ""
	for i, at := range words[:min(len(words), mostWords)] {
		phrase += " " + strings.ToLower(text[at[0]:at[1]])
		if c := b.phrases[phrase]; c != nil {
			found, length = c, i+1
		}
	}
	return found, length
}
