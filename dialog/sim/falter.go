package sim

import (
	"math/rand/v2"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/text/draw"
	"github.com/dialogkit/dialogkit/internal/text/words"
)

type fillers dialog.Fillers

// Shorter turns are always fluent.
const leastTokens = 5

func (f fillers) space() string {
	if f.Unspaced {
		return ""
	}
	return " "
}

// falter is the word channel. It never splits a value, and moves the spans along.
func (f fillers) falter(t dialog.Turn, chances *Interaction, r *rand.Rand) dialog.Turn {
	hesitates, restarts := happens(r, chances.Hesitation), happens(r, chances.SelfRestart)
	if !hesitates && !restarts {
		return t
	}
	tokens := f.split(make([]words.Token, 0, 32), t.Text)
	if len(tokens) < leastTokens {
		return t
	}
	falseStart := words.Slice(t.Text, 0, tokens[r.IntN(2)].End)
	if hesitates {
		t = insert(t, f.pause(tokens, t.Actions, r), draw.Pick(r, f.Hesitations)+f.space())
	}
	if restarts {
		if f.Unspaced {
			falseStart = strings.TrimRight(falseStart, "，。？！")
		}
		t = insert(t, 0, falseStart+f.space()+draw.Pick(r, f.Restarts)+f.space())
	}
	return t
}

// split leaves out the tokens' text where spaces part them.
func (f fillers) split(tokens []words.Token, text string) []words.Token {
	if f.Unspaced {
		return words.Split(tokens, text)
	}
	at := 0
	for word := range strings.SplitSeq(text, " ") {
		end := at + utf8.RuneCountInString(word)
		if end > at {
			tokens = append(tokens, words.Token{Start: at, End: end})
		}
		at = end + 1
	}
	return tokens
}

// pause chooses where to hesitate: before a token other than the first and last, or else at the start.
// Without spaces, only the start of a value or a clause is known to be that of a word.
func (f fillers) pause(tokens []words.Token, actions dialog.Actions, r *rand.Rand) int {
	places := make([]int, 0, 32)
	for i := 1; i < len(tokens)-1; i++ {
		at, inside, opens := tokens[i].Start, false, !f.Unspaced || tokens[i-1].Class == words.Mark
		for _, a := range actions {
			for _, arg := range a.Args() {
				inside, opens = inside || arg.Span.Start < at && at < arg.Span.End, opens || arg.Span.Start == at
			}
		}
		if opens && !inside {
			places = append(places, at)
		}
	}
	if len(places) == 0 {
		return 0
	}
	return draw.Pick(r, places)
}

func insert(t dialog.Turn, at int, text string) dialog.Turn {
	before, shift := words.Slice(t.Text, 0, at), utf8.RuneCountInString(text)
	t.Text, t.Actions = before+text+t.Text[len(before):], slices.Clone(t.Actions)
	for i, a := range t.Actions {
		moves := func(arg dialog.Arg) bool { return arg.Span.End > at }
		if !slices.ContainsFunc(a.Args(), moves) {
			continue
		}
		args := append(make([]dialog.Arg, 0, 8), a.Args()...)
		for j, arg := range args {
			if moves(arg) {
				args[j].Span = dialog.Span{Start: arg.Span.Start + shift, End: arg.Span.End + shift}
			}
		}
		if t.Actions[i] = dialog.NewAction(a.Act(), args...); dialog.Score(a) != 1 {
			t.Actions[i] = dialog.WithScore(t.Actions[i], dialog.Score(a))
		}
	}
	return t
}
