package bottest

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/lang"
	"github.com/dialogkit/dialogkit/internal/text/lexicon"
	"github.com/dialogkit/dialogkit/internal/text/words"
	"github.com/dialogkit/dialogkit/internal/values"
	"github.com/dialogkit/dialogkit/ontology"
)

// A reader reads a bot's reply sentence by sentence: as one of the system's templates if it is one
// (templates.go), and otherwise by the stock phrases, names and values in it (sentence.go).
type reader struct {
	domain    ontology.Domain
	slots     []ontology.Slot
	rows      map[string]ontology.Row
	patterns  []pattern
	finder    *values.Finder
	lineRoles lineRoles

	phrases *lexicon.Lexicon[sense]  // found only as they are written
	names   *lexicon.Lexicon[sense]  // of slots, found also when inflected
	small   *lexicon.Lexicon[string] // words such as "any", by their key in the family reply.word
}

// A sense is what a phrase stands for. One field is set, but that a value has its slot too.
type sense struct {
	act               dialog.Act
	intent, row, slot string
	value             ontology.Value
}

func newReader(d ontology.Domain, rows map[string]ontology.Row, opts *Options) (*reader, error) {
	tag := opts.Lang
	r := &reader{
		domain: d, slots: d.Slots(), rows: rows, lineRoles: newLineRoles(d),
		phrases: lexicon.New[sense](false), names: lexicon.New[sense](true), small: lexicon.New[string](false),
	}
	if err := r.addTemplates(tag, opts.Phrases); err != nil {
		return nil, err
	}
	// A bot may answer in another language than the user's.
	tags := slices.Compact([]string{lang.Base(tag), cmp.Or(d.Info().Lang, "en"), "en"})
	var packs []lang.Pack
	for _, tag := range tags {
		packs = append(packs, lang.Builtin(tag))
		r.addIntents(lang.Builtin(tag))
		r.addSlots(tag)
	}
	r.finder = values.New(packs...)
	for _, tag := range lang.Tags() {
		r.addStockPhrases(lang.Builtin(tag))
	}
	r.addRows()
	for _, s := range r.slots {
		for _, item := range opts.Values[s.Key().Slot] {
			r.addItem(s, item, item)
		}
	}
	return r, nil
}

func (r *reader) addStockPhrases(pack lang.Pack) {
	for act, phrases := range pack.Family("reply.act") {
		for _, phrase := range phrases {
			r.phrases.Add(phrase, sense{act: dialog.Act(act)})
		}
	}
	for key, phrases := range pack.Family("reply.word") {
		for _, phrase := range phrases {
			r.small.Add(phrase, key)
		}
	}
}

func (r *reader) addIntents(pack lang.Pack) {
	spaced := func(text string) string { return " " + strings.Join(texts(words.Split(nil, text)), " ") + " " }
	my, your := pack.List("reply.my"), pack.List("reply.your")
	for _, intent := range r.domain.Info().Intents {
		for _, phrase := range append([]string{words.Spaced(intent.Name)}, intent.Phrases[pack.Tag]...) {
			r.phrases.Add(phrase, sense{intent: intent.Name})
			for i := range min(len(my), len(your)) {
				r.phrases.Add(strings.ReplaceAll(spaced(phrase), spaced(my[i]), spaced(your[i])), sense{intent: intent.Name})
			}
		}
	}
}

func (r *reader) addSlots(tag string) {
	for _, s := range r.slots {
		for _, name := range slotNames(s, tag) {
			r.names.Add(name, sense{slot: s.Key().Slot})
		}
		for _, item := range slices.Concat(s.Values(), s.Info().Examples) {
			r.addItem(s, item, item)
		}
		for _, item := range slices.Sorted(maps.Keys(s.Info().Wording[tag].Values)) {
			for _, wording := range s.Info().Wording[tag].Values[item] {
				r.addItem(s, wording, item)
			}
		}
	}
}

func (r *reader) addRows() {
	r.small.Add(words.Spaced(r.domain.Name()), "id_before")
	for _, id := range slices.Sorted(maps.Keys(r.rows)) {
		r.phrases.Add(id, sense{row: id})
		for _, s := range r.slots {
			for _, item := range r.rows[id].Values[s.Key().Slot].Items() {
				if s.Info().Kind == ontology.KindText {
					r.addItem(s, item, item)
				}
			}
		}
	}
}

func (r *reader) addItem(s ontology.Slot, wording, item string) {
	r.phrases.Add(wording, sense{slot: s.Key().Slot, value: ontology.Of(item)})
}

func slotNames(s ontology.Slot, tag string) []string {
	return append([]string{words.Spaced(s.Key().Slot)}, s.Info().Wording[tag].Names...)
}

func (r *reader) arg(slot string, v ontology.Value) dialog.Arg {
	return dialog.Arg{Key: ontology.Key{Domain: r.domain.Name(), Slot: slot}, Value: v}
}

// Understand implements [dialog.Understander].
func (r *reader) Understand(_ context.Context, t dialog.Turn) (dialog.Actions, error) {
	var actions dialog.Actions
	for text := range strings.Lines(t.Text) {
		line := r.newPassage(text, t.Time)
		for start := 0; start < len(line.tokens); {
			read, end := line.readTemplate(start)
			if end == start {
				end = line.sentenceEnd(start)
				read = line.part(start, end).readSentence()
			}
			actions, start = join(actions, read), end
		}
	}
	// A task's intent counts only where the task is read back.
	if !actions.Has(dialog.ActReadBack) {
		actions = slices.DeleteFunc(actions, func(a dialog.Action) bool {
			_, named := dialog.FindArg(a, dialog.SlotPurpose)
			return named && a.Act() == dialog.ActInform
		})
	}
	return actions, nil
}

// join makes "Is that right?" a question about the sentence before.
func join(actions, next dialog.Actions) dialog.Actions {
	last := len(actions) - 1
	isTag := len(next) == 1 && next[0].Act() == dialog.ActExplicitConfirm && len(next[0].Args()) == 0
	if isTag && last >= 0 && len(shownValues(actions[last:])) > 0 {
		return append(actions[:last], dialog.NewAction(dialog.ActExplicitConfirm, actions[last].Args()...))
	}
	return append(actions, next...)
}
