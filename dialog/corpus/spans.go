package corpus

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/dialogkit/dialogkit/dialog"
)

// A draft is an action with at most one argument, whose span is yet to be found.
type draft struct {
	act dialog.Act
	arg dialog.Arg
}

// withSpans finds each value in the text, the longest first, and gives no stretch to two.
func withSpans(text string, drafts []draft) (actions dialog.Actions) {
	order := make([]*dialog.Arg, len(drafts))
	for i := range drafts {
		order[i] = &drafts[i].arg
	}
	slices.SortStableFunc(order, func(a, b *dialog.Arg) int { return len(b.Value.String()) - len(a.Value.String()) })
	free := []rune(strings.Map(unicode.ToLower, text))
	for _, arg := range order {
		item, _ := arg.Value.One()
		if arg.Text == "" || item == "" {
			arg.Text = ""
			continue
		}
		arg.Span = findWhole(free, []rune(strings.Map(unicode.ToLower, item)))
		arg.Text = arg.Span.In(text)
		clear(free[arg.Span.Start:arg.Span.End])
	}
	for _, d := range drafts {
		if d.arg.Key.Slot == "" {
			actions = append(actions, dialog.NewAction(d.act))
		} else {
			actions = append(actions, dialog.NewAction(d.act, d.arg))
		}
	}
	return actions
}

// findWhole finds a value that is not part of a longer word or number.
func findWhole(text, value []rune) dialog.Span {
	joined := func(at int) bool {
		isWord := func(r rune) bool { return r < utf8.RuneSelf && (unicode.IsLetter(r) || unicode.IsDigit(r)) }
		return at > 0 && at < len(text) && isWord(text[at-1]) && isWord(text[at])
	}
	for start := 0; start+len(value) <= len(text); start++ {
		if end := start + len(value); slices.Equal(text[start:end], value) && !joined(start) && !joined(end) {
			return dialog.Span{Start: start, End: end}
		}
	}
	return dialog.Span{}
}
