package dialog

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A bridge joins a word of the original to one of the translation.
type bridge struct{ original, translated Span }

// bridges finds the aligned words in the original from left to right, and skips any that it lacks.
func (t Translation) bridges(original string) (all []bridge) {
	var targets []Span
	for at, r := range []rune(t.Text) {
		if last := len(targets) - 1; !unicode.IsSpace(r) && last >= 0 && targets[last].End == at {
			targets[last].End++
		} else if !unicode.IsSpace(r) {
			targets = append(targets, Span{at, at + 1})
		}
	}
	passed := 0
	for _, link := range t.Alignment {
		before, after, found := strings.Cut(original, link.Word)
		if !found || link.Word == "" {
			continue
		}
		start := passed + utf8.RuneCountInString(before)
		original, passed = after, start+utf8.RuneCountInString(link.Word)
		for _, target := range link.Targets {
			if target >= 0 && target < len(targets) {
				all = append(all, bridge{Span{start, passed}, targets[target]})
			}
		}
	}
	return all
}

// Project carries actions over from the original to the translation. Each span becomes the stretch
// from the first to the last word aligned with it, or none if there is no such word. Values stay.
func (t Translation) Project(original string, actions Actions) Actions {
	return project(actions, t.bridges(original), t.Text)
}

// ProjectBack is [Translation.Project] from the translation to the original.
func (t Translation) ProjectBack(original string, actions Actions) Actions {
	bridges := t.bridges(original)
	for i, b := range bridges {
		bridges[i] = bridge{b.translated, b.original}
	}
	return project(actions, bridges, original)
}

func project(actions Actions, bridges []bridge, text string) (projected Actions) {
	for _, a := range actions {
		args := slices.Clone(a.Args())
		for i, arg := range args {
			var span Span
			for _, b := range bridges {
				switch {
				case b.original.Start >= arg.Span.End || arg.Span.Start >= b.original.End:
				case span == Span{}:
					span = b.translated
				default:
					span = Span{min(span.Start, b.translated.Start), max(span.End, b.translated.End)}
				}
			}
			args[i].Span, args[i].Text = span, span.In(text)
		}
		projected = append(projected, WithScore(NewAction(a.Act(), args...), Score(a)))
	}
	return projected
}
