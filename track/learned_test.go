package track_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"

	"pgregory.net/rapid"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/ontology"
	"github.com/dialogkit/dialogkit/track"
	"github.com/dialogkit/dialogkit/track/tracktest"
)

var learned = sync.OnceValue(func() *track.Learned {
	return testenv.Must(track.Train(context.Background(), pizzeria(branches), dialog.Stream(orders(60)...), nil))
})

func trackers(t *testing.T) map[string]dialog.Tracker[track.State] {
	t.Helper()
	domains := pizzeria(branches)
	return map[string]dialog.Tracker[track.State]{
		"rules": testenv.Must(track.NewRules(domains, nil)), "exact": testenv.Must(track.NewExact(domains, nil)),
		"fuzzy": testenv.Must(track.NewFuzzy(domains, nil)), "learned": learned(),
	}
}

func TestTrackersKeepTheRules(t *testing.T) {
	for name, tracker := range trackers(t) {
		if err := tracktest.Check(t.Context(), tracker, pizzeria(branches), &tracktest.Options{Dialogs: orders(4)}); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestAnyWordsGiveAValidState(t *testing.T) {
	all, domains := trackers(t), pizzeria(branches)
	piece := rapid.OneOf(rapid.StringN(0, 4, -1), rapid.SampledFrom(strings.Split(
		"not |thin |any |crust |Ludlow |3|:|30 |pm |after |to |-|name is |for |olives |or |, |?|下午|点|半|不要|薄底|May |31st |\xff|\x00|İ|ﬁ", "|")))
	rapid.Check(t, func(rt *rapid.T) {
		turn := says(strings.Join(rapid.SliceOf(piece).Draw(rt, "words"), ""))
		asked := rapid.SampledFrom(domains[0].Slots()).Draw(rt, "asked").Key().Slot
		for _, tracker := range all {
			for k, v := range follow(t, tracker, asks(asked), turn).All() {
				testenv.OK(rt, testenv.Must(domains.Slot(k)).Check(v))
			}
		}
	})
}

func learnedScenarios() map[string]scenario {
	arden := says("Place an order with Arden please")
	return map[string]scenario{
		"an unseen value":       gives("!order branch=Malvern", says("Can I place an order at Malvern?")),
		"unseen and misspelt":   gives("!order branch=North Ludlow", says("Place an order with north ludlw please")),
		"an intent's wording":   gives("!order branch=Corby", says("I am hungry, send food from Corby")),
		"an alias":              gives("crust=thin", asks("crust"), says("something crispy")),
		"don't care":            gives("crust=*", asks("crust"), says("surprise me")),
		"a correction":          gives("!order branch=Malvern", arden, says("Make that Malvern instead of Arden")),
		"a passing mention":     gives("!order branch=Arden", arden, says("My sister lives in Malvern, by the way")),
		"a confirmation":        gives("!order branch=Malvern", arden, checks("branch", "Malvern"), says("Go on then")),
		"a denial":              gives("!order", arden, checks("branch", "Arden"), says("No")),
		"items":                 gives("toppings=basil", says("With capers and basil"), says("Lose the capers")),
		"open text":             gives("name=Zofia Nowak", says("Put it down for Zofia Nowak thanks")),
		"a request":             gives("?price", says("what's the damage?")),
		"a slot never labelled": gives("time=19:30", asks("time"), says("7:30 pm")),
		"a long idle stretch":   gives("!order branch=Arden", slices.Concat([]dialog.Turn{arden}, slices.Repeat([]dialog.Turn{says("hm, let me think")}, 1000))...),
	}
}

func TestLearned(t *testing.T) { play(t, learned(), learnedScenarios()) }

func TestLearnedMixesHypotheses(t *testing.T) {
	heard := dialog.Turn{Speaker: dialog.User, Hypotheses: []dialog.Hypothesis{{Text: "deep pan", Score: 0.3}, {Text: "sourdough", Score: 0.7}}}
	got := follow(t, learned(), asks("crust"), heard).Candidates[key("crust")]
	if len(got) < 2 || got[0].Value != ontology.Of("sourdough") || got[1].Value != ontology.Of("deep pan") || got[0].Score > 0.7 || got[1].Score < 0.25 {
		t.Errorf("the candidates are %v; want sourdough near 0.7, then deep pan near 0.3", got)
	}
}

func TestLearnedLabelsARangeAsItsCorpusDoes(t *testing.T) {
	later := says("Bring it after 16:20")
	testenv.Equal(t, "time=>16:20", brief(follow(t, learned(), later)))
	for _, sign := range []string{"", ">"} {
		var dialogs []dialog.Dialog
		for minute := 10; minute < 60; minute++ {
			clock := fmt.Sprint("18:", minute)
			gold := dialog.Frame{}.With(key("time"), ontology.Of(sign+clock))
			dialogs = append(dialogs, dialog.Dialog{ID: clock, Turns: []dialog.LabelledTurn{{Turn: says("Come after " + clock), Labels: dialog.Labels{State: &gold}}}})
		}
		tracker := testenv.Must(track.Train(t.Context(), pizzeria(branches), dialog.Stream(dialogs...), nil))
		testenv.Equal(t, "time="+sign+"16:20", brief(follow(t, tracker, later)))
	}
}

func TestTrainNamesFaults(t *testing.T) {
	train := func(ctx context.Context, dialogs ...dialog.Dialog) error {
		_, err := track.Train(ctx, pizzeria(branches), dialog.Stream(dialogs...), nil)
		return err
	}
	testenv.WantError(t, train(t.Context()), "no turn")
	stray := orders(1)
	stray[0].Turns[0].Labels.State.Values[key("crusts")] = ontology.Of("thin")
	testenv.WantError(t, train(t.Context(), stray...), `dialog "0"`, "turns[0]", `"crust"`)
	testenv.OK(t, train(t.Context(), orders(1)...))

	ctx, cancel := context.WithCancel(t.Context())
	_, err := track.Train(ctx, pizzeria(branches), dialog.Stream(orders(3)...), &track.TrainOptions{Progress: func(int, int) { cancel() }})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("the error is %v after cancelling", err)
	}
}
