package bottest

import (
	"cmp"
	"context"
	"embed"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/lang"
	"github.com/dialogkit/dialogkit/internal/text/draw"
	"github.com/dialogkit/dialogkit/internal/text/template"
	"github.com/dialogkit/dialogkit/internal/text/words"
	"github.com/dialogkit/dialogkit/nlg"
	"github.com/dialogkit/dialogkit/ontology"
)

//go:embed lines
var linePhrases embed.FS

// A lineVoice words what a user says of a list's lines, after all else that the turn has.
type lineVoice struct {
	dialog.Generator
	domain    ontology.Domain
	roles     lineRoles
	lang      string
	space     string
	templates map[string][]template.Template
}

func newLineVoice(d ontology.Domain, g dialog.Generator, tag string) (*lineVoice, error) {
	v := &lineVoice{g, d, newLineRoles(d), lang.Base(tag), " ", map[string][]template.Template{}}
	file, err := linePhrases.Open("lines/" + v.lang + ".yaml")
	if err != nil {
		return nil, fmt.Errorf("users have no words for lines in the language %q", tag)
	}
	phrases, err := nlg.ReadPhrases(file)
	if phrases.Unspaced {
		v.space = ""
	}
	for key, texts := range phrases.Templates {
		for _, text := range texts {
			t, _ := template.Parse(text) // ReadPhrases has passed it
			v.templates[key] = append(v.templates[key], t)
		}
	}
	return v, err
}

func (v *lineVoice) Generate(ctx context.Context, t dialog.Turn, seed uint64) (dialog.Turn, error) {
	others := t
	others.Actions = slices.DeleteFunc(slices.Clone(t.Actions), isLineAct)
	said, err := v.Generator.Generate(ctx, others, seed)
	if err != nil {
		return t, err
	}
	r := rand.New(rand.NewPCG(seed, 1))
	edits := lineActs(t.Actions)
	for i, a := range edits {
		if edits[i], err = v.wordValues(ctx, t, a, r); err != nil {
			return t, err
		}
	}
	for len(edits) > 0 {
		sentence, count := v.sentence(edits, r)
		if said.Text != "" {
			said.Text += v.space
		}
		for _, a := range edits[:count] {
			said.Actions = append(said.Actions, withSpans(a, said.Text, sentence))
		}
		said.Text, edits = said.Text+sentence, edits[count:]
	}
	return said, nil
}

// wordValues gives each argument the words that the user would say for it alone. Only a name that is counted may be a plural.
func (v *lineVoice) wordValues(ctx context.Context, t dialog.Turn, a dialog.Action, r *rand.Rand) (dialog.Action, error) {
	args := slices.Clone(a.Args())
	isMany := slices.ContainsFunc(args, func(arg dialog.Arg) bool { return v.roles.counters[arg.Key] && arg.Value != ontology.Of("1") })
	for i, arg := range args {
		t.Actions = dialog.Actions{dialog.NewAction(dialog.ActInform, dialog.Arg{Key: arg.Key, Value: arg.Value})}
		for range mostDraws {
			alone, err := v.Generator.Generate(ctx, t, r.Uint64())
			if err != nil {
				return nil, err
			}
			args[i].Text = cmp.Or(alone.Actions[0].Args()[0].Text, arg.Value.String())
			if isMany && v.roles.heads[arg.Key] || !v.isPlural(args[i]) {
				break
			}
		}
	}
	return dialog.NewAction(a.Act(), args...), nil
}

// isPlural is true of a wording that is another of the same value with an s.
func (v *lineVoice) isPlural(arg dialog.Arg) bool {
	s, _ := v.domain.Slot(arg.Key.Slot)
	item, _ := arg.Value.One()
	single, isCut := strings.CutSuffix(strings.ToLower(arg.Text), "s")
	return isCut && (single == item || slices.Contains(s.Info().Wording[v.lang].Values[item], single))
}

// sentence words the first of some edits, and returns how many it took: new lines in a row share one.
func (v *lineVoice) sentence(edits dialog.Actions, r *rand.Rand) (text string, count int) {
	act, args := edits[0].Act(), edits[0].Args()
	switch last := len(args) - 1; act {
	case dialog.ActDropLine:
		return v.say(r, "drop", map[string]string{"line": v.line(args, r)}), 1
	case dialog.ActChangeLine:
		key, value := "change", v.line(args[last:], r)
		if v.roles.counters[args[last].Key] {
			key, value = "change.count", args[last].Text
		} else if v.roles.heads[args[last].Key] {
			key = "change.name"
		}
		return v.say(r, key, map[string]string{"line": v.line(args[:last], r), "value": value}), 1
	default:
	}
	var lines string
	for ; count < len(edits) && edits[count].Act() == act; count++ {
		next, joint := v.line(edits[count].Args(), r), "and"
		if count+1 < len(edits) && edits[count+1].Act() == act {
			joint = "comma"
		}
		if count > 0 {
			next = v.say(r, joint, map[string]string{"line": lines, "next": next})
		}
		lines = next
	}
	return v.say(r, map[dialog.Act]string{dialog.ActLine: "give", dialog.ActAddLine: "add"}[act], map[string]string{"lines": lines}), count
}

// line words some values of a line. One that does not tell its slot is said with the slot's name.
func (v *lineVoice) line(args []dialog.Arg, r *rand.Rand) string {
	parts := map[string]string{}
	for _, arg := range args {
		s, _ := v.domain.Slot(arg.Key.Slot)
		named := map[string]string{"slot": cmp.Or(append(s.Info().Wording[v.lang].Names, words.Spaced(arg.Key.Slot))...), "value": arg.Text}
		switch {
		case v.roles.counters[arg.Key] && arg.Value == ontology.Of("1"):
			parts["count"] = v.say(r, "one", nil)
		case v.roles.counters[arg.Key]:
			parts["count"] = v.say(r, "count", named)
		case v.roles.heads[arg.Key]:
			parts["name"] = arg.Text
		case s.Info().Kind == ontology.KindBool:
			parts["extras"] += v.space + v.say(r, "extra."+arg.Value.String(), named)
		case s.Info().Kind == ontology.KindEnum && !isVague(v.domain, s):
			parts["details"] += arg.Text + v.spaceAfter(arg.Text)
		default:
			parts["extras"] += v.space + v.say(r, "extra", named)
		}
	}
	return v.say(r, "line", parts)
}

// spaceAfter parts a word in Latin letters from the next, also in a language that has no spaces.
func (v *lineVoice) spaceAfter(text string) string {
	if last, _ := utf8.DecodeLastRuneInString(text); unicode.Is(unicode.Latin, last) {
		return " "
	}
	return v.space
}

func (v *lineVoice) say(r *rand.Rand, key string, fillings map[string]string) string {
	const mostWordings = 50
	t := template.Pick(v.templates[key], r.Float64())
	text := draw.Pick(r, t.Expand(mostWordings, strings.Clone, func(name string) string { return fillings[name] }))
	return strings.Join(strings.Fields(text), " ")
}

// withSpans notes where an action's values stand in a sentence that follows some text, so that no filler splits one.
func withSpans(a dialog.Action, before, sentence string) dialog.Action {
	args := slices.Clone(a.Args())
	for i, arg := range args {
		if lead, _, found := strings.Cut(sentence, arg.Text); found {
			start := utf8.RuneCountInString(before + lead)
			args[i].Span = dialog.Span{Start: start, End: start + utf8.RuneCountInString(arg.Text)}
		}
	}
	return dialog.NewAction(a.Act(), args...)
}
