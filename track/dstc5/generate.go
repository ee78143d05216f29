package dstc5

import (
	"context"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/python/pytext"
	"github.com/dialogkit/dialogkit/nlg"
	"github.com/dialogkit/dialogkit/ontology"
)

// meaningOf has a slot for each kind of tag, and drops the mentions that the converters repeat.
func meaningOf(acts []SpeechAct, mentions []Mention, wording func(string) string) dialog.Actions {
	var args []dialog.Arg
	for _, m := range mentions {
		args = append(args, dialog.Arg{Key: ontology.Key{Slot: m.Tag}, Value: ontology.Of(wording(m.Text))})
	}
	return append(flattened(acts), dialog.NewAction(actTag, slices.Compact(args)...))
}

func unspaced(text string) string { return strings.Join(pytext.Fields(text), "") }

func (s *System) trainGenerator(ctx context.Context, d *Dataset, opts TrainOptions) (err error) {
	glossary, wordable := map[string][]string{}, map[dialog.Act]bool{}
	for _, value := range slices.Sorted(maps.Keys(s.ontology.translations)) {
		glossary[strings.ToLower(value)] = s.ontology.translations[value]
	}
	var sentences dialog.Dialog
	for _, session := range d.Sessions {
		for _, u := range d.scored(session) {
			text, wording := u.Transcript, unspaced
			if session.Lang == "en" && len(u.Translations) == 0 {
				continue
			} else if session.Lang == "en" {
				text, wording = u.Translations[0].Text, func(mention string) string { return u.inChinese(mention, glossary) }
			}
			t := dialog.SystemTurn(unspaced(text), meaningOf(u.Acts, u.Mentions, wording)...)
			for _, a := range t.Actions {
				wordable[a.Act()] = true
			}
			sentences.Turns = append(sentences.Turns, dialog.LabelledTurn{Turn: t})
		}
	}
	s.wordable = slices.Sorted(maps.Keys(wordable))
	s.generator, err = nlg.Train(ctx, dialog.Stream(sentences), &nlg.TrainOptions{Seed: opts.Seed, Progress: opts.Progress})
	return err
}

// inChinese finds an English mention in the best translation: by the ontology, or else by the
// alignment, on the guess that it counts characters. Failing both, it returns the mention.
func (u Utterance) inChinese(mention string, glossary map[string][]string) string {
	t := u.Translations[0]
	for _, text := range glossary[strings.ToLower(mention)] {
		if text != "" && strings.Contains(t.Text, text) {
			return unspaced(text)
		}
	}
	before, _, found := strings.Cut(u.Transcript, mention)
	start := utf8.RuneCountInString(before)
	marked := dialog.NewAction(actTag, dialog.Arg{Span: dialog.Span{Start: start, End: start + utf8.RuneCountInString(mention)}})
	t.Text = strings.Join(strings.Split(t.Text, ""), " ")
	if text := t.Project(u.Transcript, dialog.Actions{marked})[0].Args()[0].Text; found && text != "" {
		return unspaced(text)
	}
	return mention
}

func (s *System) generate(ctx context.Context, acts []SpeechAct, mentions []Mention) (string, error) {
	actions := slices.DeleteFunc(meaningOf(acts, mentions, unspaced), func(a dialog.Action) bool { return !slices.Contains(s.wordable, a.Act()) })
	t, err := s.generator.Generate(ctx, dialog.SystemTurn("", actions...), 0)
	return unspaced(t.Text), err
}
