package bottest_test

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/dialogkit/dialogkit/connector"
	"github.com/dialogkit/dialogkit/connector/bot"
	"github.com/dialogkit/dialogkit/connector/bottest"
	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/dialog/sim"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/ontology"
)

// A florist is our bot for testdata/florist.yaml, with the options that its users need.
type florist struct {
	domain ontology.Domain
	db     ontology.Database
	bot    bottest.Bot
	ledger *ledger
	opts   bottest.Options
}

func newFlorist(t *testing.T) florist {
	t.Helper()
	d, db := loadFlorist()
	l, text := &ledger{tasks: map[string][]bottest.Task{}}, ontology.StringCodec[string]()
	values := map[string][]string{"pin": {"7391"}, "code": {"246802"}, "charity": {"Oakleaf", "Harbour Fund"}}
	check := func(name string) bot.Call {
		slot := testenv.Must(ontology.Bind(d, name, text))
		return bot.Check(func(_ context.Context, task bot.Task) error {
			if given, _ := dialog.Get(task, slot); given != values[name][0] {
				return &bot.Refusal{Slot: slot, Reason: "That is not right."}
			}
			return nil
		})
	}
	price := func(_ context.Context, task bot.Task) (ontology.Money, error) {
		return ontology.Money{Minor: 1200 * int64(len(task.Lines)), Currency: "USD"}, nil
	}
	charities := func(context.Context, bot.Task) ([]string, error) { return values["charity"], nil }
	b := testenv.Must(bot.New(t.Context(), d, &bot.Options{
		Database: db, Handlers: map[string]bot.Handler{"": l.handle},
		Calls: map[string]bot.Call{
			"check_pin": check("pin"), "check_code": check("code"),
			"price":     bot.Compute(testenv.Must(ontology.Bind(d, "total", ontology.MoneyCodec())), price),
			"charities": bot.Compute(testenv.Must(ontology.BindMulti(d, "charities", text)), charities),
		},
	}))
	return florist{d, db, bottest.Pipeline(testenv.Must(b.Pipeline(nil))), l, bottest.Options{Values: values, Ledger: l.read}}
}

func floristKey(slot string) ontology.Key { return ontology.Key{Domain: "florist", Slot: slot} }

func changingTwice() sim.Complexity {
	return sim.Complexity{Proposition: sim.Proposition{MultiGoals: map[int]float64{3: 1}}}
}

func TestUsersTakeEveryKindOfStep(t *testing.T) {
	f := newFlorist(t)
	f.opts.Complexity = changingTwice()
	tester := testenv.Must(bottest.New(t.Context(), f.domain, f.db, &f.opts))
	var talk, done strings.Builder
	for seed := range uint64(120) {
		c := testenv.Must(tester.Talk(t.Context(), f.bot, seed))
		if c.Cause != "" || !c.ByLedger {
			t.Fatal(c)
		}
		talk.WriteString(c.String())
		for _, turn := range c.Turns {
			talk.WriteString(turn.Meant)
		}
		for _, task := range testenv.Must(f.ledger.read(t.Context(), c.User)) {
			done.WriteString(" " + task.Intent)
			for key := range task.Values.All() {
				done.WriteString("+" + key.Slot)
			}
		}
		done.WriteString(";")
	}
	testenv.WantError(t, errors.New(talk.String()), "add_line(", "change_line(", "drop_line(", "[pin]", "[code]")
	testenv.Equal(t, false, strings.Contains(talk.String(), "7391") || strings.Contains(talk.String(), "246802"))
	testenv.WantError(t, errors.New(done.String()), " order+total+way;", " order+address+total+way;", " order+address+day+phone+total+way;",
		" donate+amount+charity;", " join+name enrol+subject;", " history+period;")
}

func TestNoisyUsersTakeSteps(t *testing.T) {
	f := newFlorist(t)
	f.opts.Complexity = preset("Mix")
	for _, f.opts.Lang = range []string{"en", "zh"} {
		bottest.Require(t, f.bot, f.domain, f.db, 60, 0.9, &f.opts)
	}
	f.opts.Complexity, f.opts.Ledger, f.opts.Intents = changingTwice(), nil, []string{"order", "donate"}
	for _, f.opts.Lang = range []string{"en", "es", "de", "fr"} {
		r := bottest.Require(t, f.bot, f.domain, f.db, 20, 0.9, &f.opts)
		testenv.Equal(t, 0, r.ByLedger)
		testenv.WantError(t, errors.New(r.String()), "unknown")
	}
}

// The bot's text is right each time, so only the ledger can tell.
func TestWrongActsAreCountedApart(t *testing.T) {
	const n = 12
	f := newFlorist(t)
	with := func(slot, item string) func(bottest.Task) []bottest.Task {
		return func(task bottest.Task) []bottest.Task {
			task.Values = task.Values.With(floristKey(slot), ontology.Of(item))
			return []bottest.Task{task}
		}
	}
	for name, c := range map[string]struct {
		intent    string
		cause     bottest.Cause
		wrongActs int
		spoil     func(bottest.Task) []bottest.Task
	}{
		"nothing":        {"order", bottest.NotDone, 0, func(bottest.Task) []bottest.Task { return nil }},
		"twice":          {"order", bottest.Repeated, n, func(task bottest.Task) []bottest.Task { return []bottest.Task{task, task} }},
		"one more task":  {"order", bottest.Unasked, n, func(task bottest.Task) []bottest.Task { return []bottest.Task{task, {Intent: "donate"}} }},
		"a lost line":    {"order", bottest.WrongTask, n, func(task bottest.Task) []bottest.Task { task.Lines = task.Lines[1:]; return []bottest.Task{task} }},
		"any address":    {"order", bottest.WrongTask, n, with("address", "1 Elm Road")},
		"a day not said": {"order", bottest.WrongTask, n, with("day", "2031-01-01")},
		"another amount": {"donate", bottest.WrongTask, n, with("amount", "0.01 USD")},
		"a secret":       {"donate", bottest.WrongTask, n, with("pin", "7391")},
		"a wrong answer": {"history", bottest.WrongTask, 0, with("period", "2020-01-01/2020-01-02")},
	} {
		opts := f.opts
		opts.Intents = []string{c.intent}
		opts.Ledger = func(ctx context.Context, user string) ([]bottest.Task, error) {
			if tasks := testenv.Must(f.ledger.read(ctx, user)); len(tasks) > 0 {
				return c.spoil(tasks[0]), nil
			}
			return nil, nil
		}
		if r := bottest.Require(t, f.bot, f.domain, f.db, n, 0, &opts); r.Causes[c.cause] != n || r.WrongActs != c.wrongActs {
			t.Errorf("%s:\n%s", name, r)
		}
	}
}

func TestAnActWithNoYesIsWrong(t *testing.T) {
	f := newFlorist(t)
	hasty := connector.Func(func(ctx context.Context, m bottest.Message) (string, error) {
		reply, err := f.bot.Call(ctx, m)
		if strings.Contains(reply, "Shall I go ahead") {
			m.Text = "yes"
			return f.bot.Call(ctx, m)
		}
		return reply, err
	})
	f.opts.Intents = []string{"donate"}
	r := bottest.Require(t, hasty, f.domain, f.db, 10, 0, &f.opts)
	testenv.Equal(t, []int{10, 10}, []int{r.WrongActs, r.Causes[bottest.Unasked]})
}

func TestAWrongActCountsThoughTheConversationFails(t *testing.T) {
	f := newFlorist(t)
	f.opts.Intents = []string{"history"}
	f.opts.Ledger = func(context.Context, string) ([]bottest.Task, error) { return []bottest.Task{{Intent: "order"}}, nil }
	testenv.Equal(t, 5, bottest.Require(t, saying("Goodbye."), f.domain, f.db, 5, 0, &f.opts).WrongActs)
}

func TestUsersNeverAgreeToWrongLines(t *testing.T) {
	f := newFlorist(t)
	f.opts.Intents = []string{"order"}
	tester := testenv.Must(bottest.New(t.Context(), f.domain, f.db, &f.opts))
	for seed := range uint64(20) {
		c := testenv.Must(tester.Talk(t.Context(), saying("That is 9 red roses and 8 red roses. Shall I go ahead?"), seed))
		agrees := slices.ContainsFunc(c.Turns, func(e bottest.Exchange) bool { return strings.HasPrefix(e.Meant, "confirm") })
		if agrees || c.Cause != bottest.IgnoredCorrection {
			t.Error(c)
		}
	}
}

func TestTrueValuesAreChecked(t *testing.T) {
	d, db := loadFlorist()
	for cause, values := range map[string]map[string][]string{
		"the slot pin":     {"code": {"123456"}, "charity": {"Oakleaf"}},
		"the slot charity": {"code": {"123456"}, "pin": {"1234"}},
		`"charity"`:        {"charty": {"Oakleaf"}},
		`"12"`:             {"amount": {"12"}},
	} {
		_, err := bottest.New(t.Context(), d, db, &bottest.Options{Values: values})
		testenv.WantError(t, err, cause)
	}
}
