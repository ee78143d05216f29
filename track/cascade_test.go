package track_test

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"math"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/track"
	"github.com/dialogkit/dialogkit/track/tracktest"
)

// scripted is a tracker that hears in each turn what a function says.
type scripted struct {
	*track.Rules
	hear func(context.Context) (dialog.Actions, error)
}

func script(hear func(context.Context) (dialog.Actions, error)) scripted {
	return scripted{testenv.Must(track.NewRules(pizzeria(branches), nil)), hear}
}

func (s scripted) Update(ctx context.Context, prev track.State, t dialog.Turn) (next track.State, err error) {
	if t.Actions, err = s.hear(ctx); err != nil {
		return prev, err
	}
	return s.Rules.Update(ctx, prev, t)
}

func alwaysHears(actions ...dialog.Action) scripted {
	return script(func(context.Context) (dialog.Actions, error) { return actions, nil })
}

func thinCrust(score float64) dialog.Turn {
	return dialog.UserTurn("words", dialog.WithScore(act(dialog.ActInform, "crust", "thin"), score))
}

func TestCascadeAsksOnlyWhenUnsure(t *testing.T) {
	domains := pizzeria(branches)
	rules, slow := testenv.Must(track.NewRules(domains, nil)), alwaysHears(act(dialog.ActInform, "name", "slow"))
	saying := func(actions ...dialog.Action) dialog.Turn { return dialog.UserTurn("words", actions...) }
	doubted := dialog.UserTurn("", thinCrust(0.5).Actions...)
	fresh, freshEmpty := thinCrust(1), saying()
	fresh.NewSegment, freshEmpty.NewSegment = true, true
	play(t, testenv.Must(track.NewCascade(rules, slow, nil)), map[string]scenario{
		"at the threshold":  gives("crust=thin", thinCrust(0.8)),
		"below it":          gives("name=slow", thinCrust(0.79)),
		"nothing":           gives("crust=thin name=slow", thinCrust(1), saying()),
		"only hypotheses":   gives("name=slow", dialog.Turn{Speaker: dialog.User, Hypotheses: []dialog.Hypothesis{{Text: "words"}}}),
		"no words":          gives("crust=thin", doubted, dialog.UserTurn(" ")),
		"other speakers":    gives("", dialog.SystemTurn("Hello"), dialog.Turn{Speaker: dialog.Tool, Text: "rows"}),
		"a request":         gives("?price", saying(act(dialog.ActRequest, "price"))),
		"an intent":         gives("!order", saying(dialog.InformIntent(domains[0], "order"))),
		"a removal":         gives("", thinCrust(1), saying(act(dialog.ActDisconfirm, "crust"))),
		"a confirmation":    gives("crust=thin", doubted, checks("crust", "thin"), saying(dialog.NewAction(dialog.ActConfirm))),
		"an old doubt":      gives("count=2 crust=thin", doubted, saying(act(dialog.ActInform, "count", "2"))),
		"a new doubt":       gives("crust=thin name=slow", thinCrust(1), saying(act(dialog.ActInform, "count", "2"), thinCrust(0.5).Actions[0])),
		"a sinking score":   gives("crust=thin name=slow", thinCrust(1), thinCrust(0.95)),
		"a new segment":     gives("crust=thin", thinCrust(1), fresh),
		"one of no content": gives("name=slow", thinCrust(1), freshEmpty),
	})
	play(t, testenv.Must(track.NewCascade(rules, slow, &track.CascadeOptions{Threshold: 0.4})), map[string]scenario{
		"a lower threshold": gives("crust=thin", thinCrust(0.5)),
	})
}

func TestCascadeKeepsTheHigherScoreOfAnAgreedValue(t *testing.T) {
	rules := testenv.Must(track.NewRules(pizzeria(branches), nil))
	for slowScore, want := range map[float64]float64{0.3: 0.6, 0.9: 0.9} {
		cascade := testenv.Must(track.NewCascade(rules, alwaysHears(thinCrust(slowScore).Actions...), nil))
		testenv.Equal(t, want, dialog.Confidence(follow(t, cascade, thinCrust(0.6)), key("crust")))
	}
}

func TestCascadeFallsBack(t *testing.T) {
	rules := testenv.Must(track.NewRules(pizzeria(branches), nil))
	for cause, hear := range map[string]func(context.Context) (dialog.Actions, error){
		"out of order": func(context.Context) (dialog.Actions, error) { return nil, errors.New("out of order") },
		"a bug":        func(context.Context) (dialog.Actions, error) { panic("a bug") },
		"deadline": func(ctx context.Context) (dialog.Actions, error) {
			time.Sleep(time.Minute)
			return thinCrust(1).Actions, ctx.Err()
		},
	} {
		synctest.Test(t, func(t *testing.T) {
			var log strings.Builder
			cascade := testenv.Must(track.NewCascade(rules, script(hear), &track.CascadeOptions{Logger: slog.New(slog.NewTextHandler(&log, nil))}))
			ctx, cancel := context.WithTimeout(t.Context(), time.Second)
			defer cancel()
			got, err := cascade.Update(ctx, cascade.Start(), thinCrust(0.5))
			testenv.OK(t, err)
			testenv.Equal(t, follow(t, rules, thinCrust(0.5)), got)
			if !strings.Contains(log.String(), cause) {
				t.Errorf("the log %q lacks %q", log.String(), cause)
			}
			time.Sleep(time.Minute) // for the abandoned call to end
		})
	}
}

func TestCascadeRefuses(t *testing.T) {
	rules := testenv.Must(track.NewRules(pizzeria(branches), nil))
	_, err := track.NewCascade[track.State, track.State](rules, nil, nil)
	testenv.WantError(t, err, "slow tracker")
	for _, threshold := range []float64{-0.1, 80, math.NaN()} {
		_, err = track.NewCascade(rules, rules, &track.CascadeOptions{Threshold: threshold})
		testenv.WantError(t, err, "threshold", "0 to 1")
	}
	cascade := testenv.Must(track.NewCascade(rules, alwaysHears(), nil))
	_, err = cascade.Update(t.Context(), cascade.Start(), dialog.UserTurn("words", act(dialog.ActInform, "crust", "rye")))
	testenv.WantError(t, err, "rye")
}

func TestCascadeKeepsTheRules(t *testing.T) {
	domains := pizzeria(branches)
	cascade := testenv.Must(track.NewCascade(testenv.Must(track.NewExact(domains, nil)), testenv.Must(track.NewFuzzy(domains, nil)), nil))
	testenv.OK(t, tracktest.Check(t.Context(), cascade, domains, nil))
}

func ExampleNewCascade() {
	domains := pizzeria("Arden, Bexley")
	fast := testenv.Must(track.NewExact(domains, nil))
	slow := testenv.Must(track.NewFuzzy(domains, nil)) // or a tracker from package connector/llm
	cascade := testenv.Must(track.NewCascade(fast, slow, nil))

	st, err := cascade.Update(context.Background(), cascade.Start(), dialog.UserTurn("sourdogh, please"))
	fmt.Println(st.Value(key("crust")), err)
	// Output: sourdough <nil>
}
