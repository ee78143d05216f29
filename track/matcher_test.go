package track_test

import (
	"testing"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/track"
)

func TestMatchers(t *testing.T) {
	exact, fuzzy := testenv.Must(track.NewExact(pizzeria(branches), nil)), testenv.Must(track.NewFuzzy(pizzeria(branches), nil))
	both := map[string]scenario{
		"case and spacing":   gives("branch=Elgin crust=deep pan", says("DEEP-PAN, from elgin")),
		"the longer value":   gives("branch=North Ludlow", says("north ludlow")),
		"within a word":      gives("", says("I am thinking")),
		"negation":           gives("", says("thin"), says("not thin after all")),
		"correction":         gives("crust=sourdough", says("thin, sorry, I mean sourdough")),
		"instead":            gives("branch=Corby", says("Corby instead of Arden")),
		"don't care, asked":  gives("crust=*", asks("crust"), says("I don't mind")),
		"don't care, worded": gives("crust=*", dialog.SystemTurn("Which crust?"), says("whatever")),
		"don't care, named":  gives("branch=* crust=thin", says("thin, at any branch")),
		"items":              gives("toppings=olives", says("olives and basil"), says("no basil")),
		"quantities":         gives("count=3 day=2027-03-02 time=19:30", says("three pizzas tomorrow at 7:30 pm")),
		"a range":            gives("time=>15:00", says("after 3 pm")),
		"a bare number":      gives("count=12", asks("count"), says("twelve")),
		"out of bounds":      gives("", asks("count"), says("50")),
		"a yes-or-no slot":   gives("delivery=false", says("without delivery")),
		"yes to a question":  gives("delivery=true", asks("delivery"), says("yes please")),
		"confirmation":       gives("branch=Arden", checks("branch", "Arden"), says("that's right")),
		"open text":          gives("name=Ada Okoye", says("my name is Ada Okoye, thanks")),
		"a bare name":        gives("name=Ravi", asks("name"), says("It's Ravi")),
		"a pattern":          gives("voucher=XQ-2041", says("use XQ-2041")),
		"request":            gives("?price", says("how much is that?")),
		"intent":             gives("!cancel", says("please cancel my order")),
		"Chinese":            gives("crust=deep pan time=19:30", says("不要薄底，要厚底，晚上七点半")),
		"n-best":             gives("crust=thin", dialog.Turn{Speaker: dialog.User, Hypotheses: []dialog.Hypothesis{{Text: "sourdough", Score: 1}, {Text: "thin", Score: 2}}}),
	}
	play(t, exact, both)
	play(t, fuzzy, both)
	play(t, exact, map[string]scenario{"typo": gives("", says("sourdogh from Falkrik"))})
	play(t, fuzzy, map[string]scenario{
		"typo":     gives("branch=Falkirk crust=sourdough", says("sourdogh from Falkrik")),
		"ending":   gives("toppings=olives", says("one with olive on it")),
		"compound": gives("crust=sourdough", says("a sourdoughpizza")),
	})
}

func TestUnderstandGivesSpans(t *testing.T) {
	turn := says("嗯 sourdogh")
	actions := testenv.Must(testenv.Must(track.NewFuzzy(pizzeria(branches), nil)).Understand(t.Context(), turn))
	var wordings []string
	for arg := range actions.Args(dialog.ActInform) {
		wordings = append(wordings, arg.Value.String(), arg.Text, arg.Span.In(turn.Text))
	}
	testenv.Equal(t, []string{"sourdough", "sourdogh", "sourdogh"}, wordings)
}
