package explain

import (
	"slices"

	"github.com/dialogkit/dialogkit/dialog"
)

// Understood explains a text by the actions that it was taken for, so that any understander can be explained.
// The details are what understanders have recorded of it: they add reasons, rivals, intents and notes.
func Understood(text string, actions dialog.Actions, details ...Turn) Turn {
	t := Turn{Text: text, Heard: Describe(actions)}
	var found []Value
	for _, d := range details {
		found = appendNew(found, d.Values, Value.isSameAs)
		t.Intents = appendNew(t.Intents, d.Intents, func(a, b Intent) bool { return a == b })
		t.Notes = append(t.Notes, d.Notes...)
	}
	for _, a := range actions {
		for _, arg := range a.Args() {
			words := Words{arg.Text, arg.Span}
			switch {
			case a.Act() == dialog.ActUnread:
				t.Unread = append(t.Unread, words)
			case !arg.IsBuiltIn() && !arg.Value.IsUnset():
				t.Values = append(t.Values, Value{SlotValue: SlotValue{arg.Key.Slot, arg.Value.String()}, Words: words, Act: a.Act(), Score: dialog.Score(a)})
			}
		}
	}
	for _, v := range found {
		if at := slices.IndexFunc(t.Values, v.isSameAs); at >= 0 {
			t.Values[at].Words, t.Values[at].Why, t.Values[at].Rivals = v.Words, v.Why, v.Rivals
		} else {
			v.Act = ""
			t.Values = append(t.Values, v)
		}
	}
	return t
}

// isSameAs takes a value without a span to stand anywhere.
func (v Value) isSameAs(other Value) bool {
	return v.SlotValue == other.SlotValue && (v.Words.Span == other.Words.Span || other.Words.Span == dialog.Span{} && other.Why == "")
}

func appendNew[T any](list, items []T, same func(a, b T) bool) []T {
	for _, item := range items {
		if !slices.ContainsFunc(list, func(old T) bool { return same(item, old) }) {
			list = append(list, item)
		}
	}
	return list
}

// Describe returns each action as a text, without the domain's name. It leaves out [dialog.ActUnread].
func Describe(actions dialog.Actions) (texts []string) {
	for _, a := range actions {
		var args []SlotValue
		for _, arg := range a.Args() {
			v := SlotValue{Slot: arg.Key.Slot}
			if !arg.Value.IsUnset() {
				v.Value = arg.Value.String()
			}
			args = append(args, v)
		}
		if a.Act() != dialog.ActUnread {
			texts = append(texts, string(a.Act())+"("+list(args)+")")
		}
	}
	return texts
}
