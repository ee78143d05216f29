package track_test

import (
	"context"
	"errors"
	"strings"
	"testing"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/track"
)

func does(actions ...dialog.Action) dialog.Turn { return dialog.UserTurn("", actions...) }

func TestRules(t *testing.T) {
	inform := func(slot string, items ...string) dialog.Action { return act(dialog.ActInform, slot, items...) }
	thin, yes, no := does(inform("crust", "thin")), dialog.NewAction(dialog.ActConfirm), dialog.NewAction(dialog.ActDisconfirm)
	play(t, testenv.Must(track.NewRules(pizzeria(branches), nil)), map[string]scenario{
		"text is not read":      gives("", says("thin")),
		"the last value wins":   gives("crust=*", thin, does(inform("crust", "*"))),
		"items add up":          gives("toppings=basil", does(inform("toppings", "olives"), inform("toppings", "basil")), does(act(dialog.ActDisconfirm, "toppings", "olives"))),
		"no to another value":   gives("crust=thin", thin, does(act(dialog.ActDisconfirm, "crust", "sourdough"))),
		"yes":                   gives("crust=thin", checks("crust", "thin"), does(yes)),
		"no":                    gives("", thin, checks("crust", "thin"), does(no)),
		"a prompt is used once": gives("", checks("crust", "thin"), does(), does(yes)),
		"a request":             gives("?price", does(act(dialog.ActRequest, "price")), asks("crust")),
		"a request lasts once":  gives("", does(act(dialog.ActRequest, "price")), does()),
		"an intent":             gives("!cancel", does(inform(dialog.SlotPurpose, "order")), does(inform(dialog.SlotPurpose, "cancel"))),
		"a new search":          gives("name=Ada", thin, does(inform("name", "Ada")), does(dialog.NewAction(dialog.ActNewSearch))),
		"a new segment":         gives("", thin, dialog.Turn{Speaker: dialog.User, NewSegment: true}),
		"the system's inform":   gives("", dialog.SystemTurn("", inform("crust", "thin"))),
		"no with a correction": gives("count=3 crust=thin", thin,
			dialog.SystemTurn("", act(dialog.ActExplicitConfirm, "crust", "thin"), act(dialog.ActExplicitConfirm, "count", "2")), does(no, inform("count", "3"))),
	})
}

func TestToolResultsWaitForTheSystem(t *testing.T) {
	rules := testenv.Must(track.NewRules(pizzeria(branches), nil))
	result := dialog.Turn{Speaker: dialog.Tool, Actions: dialog.Actions{act(dialog.ActKBReturn, "price", "9")}}
	testenv.Equal(t, result.Actions, follow(t, rules, result).Summary().Pending)
	testenv.Equal(t, nil, follow(t, rules, result, dialog.SystemTurn("Nine.")).Summary().Pending)
}

func TestBadTurnLosesNothing(t *testing.T) {
	for name, tracker := range trackers(t) {
		t.Run(name, func(t *testing.T) {
			before := follow(t, tracker, does(act(dialog.ActInform, "crust", "thin")))
			for cause, turn := range map[string]dialog.Turn{
				`"crust"`:           does(act(dialog.ActInform, "count", "2"), act(dialog.ActInform, "crusts", "thin")),
				`"sourdough"`:       does(act(dialog.ActInform, "crust", "sourdoug")),
				`"order"`:           does(act(dialog.ActInform, dialog.SlotPurpose, "ordr")),
				"only be asked":     does(act(dialog.ActInform, "price", "9")),
				"speaker":           {},
				"MaxUtteranceBytes": says(strings.Repeat("a", 1<<16+1)),
			} {
				after, err := tracker.Update(t.Context(), before, turn)
				testenv.WantError(t, err, cause)
				testenv.Equal(t, before, after)
			}
			ctx, cancel := context.WithCancel(t.Context())
			cancel()
			if _, err := tracker.Update(ctx, before, says("hi")); !errors.Is(err, context.Canceled) {
				t.Errorf("the error is %v after cancelling", err)
			}
		})
	}
}
