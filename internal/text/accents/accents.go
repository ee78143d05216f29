// Package accents joins accents to their letters (Unicode's NFC), which some editors save apart.
// Domains are read that way, and values are compared as text, so labels have to be too.
package accents

import (
	"slices"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/text/words"
	"github.com/dialogkit/dialogkit/ontology"
)

// JoinTurn changes a turn that was just read, and moves its spans with its text.
func JoinTurn(t *dialog.LabelledTurn) {
	apart := "" // the text, if its spans have to move
	if join(t.Text) != t.Text {
		apart = t.Text
	}
	for _, actions := range []dialog.Actions{t.Actions, t.Labels.Actions, t.Labels.Heard} {
		for i, a := range actions {
			actions[i] = joinAction(a, apart)
		}
	}
	t.Text, t.Domains = join(t.Text), each(t.Domains, join)
	for i := range t.Hypotheses {
		t.Hypotheses[i].Text = join(t.Hypotheses[i].Text)
	}
	for i := range t.Translations {
		translation := &t.Translations[i]
		translation.Text = join(translation.Text)
		for k := range translation.Alignment {
			translation.Alignment[k].Word = join(translation.Alignment[k].Word)
		}
	}
	if t.Labels.State != nil {
		*t.Labels.State = joinFrame(*t.Labels.State)
	}
	if t.Belief != nil {
		joinBelief(t.Belief)
	}
	joinLists(t.Labels.Alternatives, join)
}

// joinFrame leaves f as it was.
func joinFrame(f dialog.Frame) dialog.Frame {
	return dialog.Frame{Values: entries(f.Values, joinKey, joinValue), Intents: entries(f.Intents, join, join), Requested: each(f.Requested, joinKey)}
}

func joinBelief(b *dialog.Summary) {
	b.Intents, b.Requested = entries(b.Intents, join, join), each(b.Requested, joinKey)
	b.Goals = each(b.Goals, func(g dialog.Goal) dialog.Goal {
		g.Key, g.Value, g.Expected = joinKey(g.Key), joinValue(g.Value), joinValue(g.Expected)
		return g
	})
	for i, a := range b.Pending {
		b.Pending[i] = joinAction(a, "")
	}
	joinLists(b.Candidates, func(c dialog.Candidate) dialog.Candidate {
		return dialog.Candidate{Value: joinValue(c.Value), Score: c.Score}
	})
}

func joinLists[T comparable](lists map[ontology.Key][]T, change func(T) T) {
	for key, list := range lists {
		if joined := each(list, change); joinKey(key) != key || !slices.Equal(joined, list) {
			delete(lists, key)
			lists[joinKey(key)] = joined
		}
	}
}

func join(text string) string { return norm.NFC.String(text) }

func joinKey(key ontology.Key) ontology.Key {
	return ontology.Key{Domain: join(key.Domain), Slot: join(key.Slot)}
}

func joinValue(v ontology.Value) ontology.Value {
	if item, ok := v.One(); ok && join(item) == item || len(v.Items()) == 0 {
		return v
	}
	return ontology.Of(each(v.Items(), join)...)
}

func joinAction(a dialog.Action, text string) dialog.Action {
	args := each(a.Args(), func(arg dialog.Arg) dialog.Arg {
		arg.Key, arg.Value, arg.Text = joinKey(arg.Key), joinValue(arg.Value), join(arg.Text)
		if arg.Span != (dialog.Span{}) && text != "" {
			arg.Span = dialog.Span{Start: moved(text, arg.Span.Start), End: moved(text, arg.Span.End)}
		}
		return arg
	})
	if slices.Equal(args, a.Args()) {
		return a
	}
	return dialog.WithScore(dialog.NewAction(a.Act(), args...), dialog.Score(a))
}

// moved returns where a position in text is once that is joined.
func moved(text string, position int) int {
	before := words.Slice(text, 0, position)
	return position + utf8.RuneCountInString(join(before)) - utf8.RuneCountInString(before)
}

// each returns items itself if change leaves them all alone, as it nearly always does.
func each[T comparable](items []T, change func(T) T) []T {
	if !slices.ContainsFunc(items, func(item T) bool { return change(item) != item }) {
		return items
	}
	changed := make([]T, len(items))
	for i, item := range items {
		changed[i] = change(item)
	}
	return changed
}

// entries is each for a map.
func entries[K, V comparable](m map[K]V, key func(K) K, value func(V) V) map[K]V {
	same := true
	for k, v := range m {
		same = same && key(k) == k && value(v) == v
	}
	if same {
		return m
	}
	changed := make(map[K]V, len(m))
	for k, v := range m {
		changed[key(k)] = value(v)
	}
	return changed
}
