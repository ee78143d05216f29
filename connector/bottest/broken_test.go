package bottest_test

import (
	"context"
	"errors"
	"slices"
	"testing"
	"time"

	"github.com/dialogkit/dialogkit/connector"
	"github.com/dialogkit/dialogkit/connector/bot"
	"github.com/dialogkit/dialogkit/connector/bottest"
	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/dialog/sim"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/ontology"
	"github.com/dialogkit/dialogkit/track"
)

type lookupFunc func(context.Context, ontology.Query) ([]ontology.Row, error)

func (f lookupFunc) Lookup(ctx context.Context, q ontology.Query) ([]ontology.Row, error) {
	return f(ctx, q)
}

// stubborn keeps the first value that each slot gets.
type stubborn struct{ *bot.Model }

func (s stubborn) Update(ctx context.Context, prev track.State, t dialog.Turn) (track.State, error) {
	next, err := s.Model.Update(ctx, prev, t)
	for key, v := range prev.All() {
		if err == nil && next.Value(key) != v {
			next, err = s.Model.Update(ctx, next, dialog.UserTurn("", dialog.NewAction(dialog.ActInform, dialog.Arg{Key: key, Value: v})))
		}
	}
	return next, err
}

// wantCause wants at least a quarter of the dialogs to fail, and nine in ten of those for one cause.
func wantCause(t *testing.T, cause bottest.Cause, target bottest.Bot, d ontology.Domain, db ontology.Database, opts bottest.Options) {
	t.Helper()
	const n = 40
	if r := bottest.Require(t, target, d, db, n, 0, &opts); len(r.Failures) < n/4 || r.Causes[cause] < len(r.Failures)*9/10 {
		at := slices.IndexFunc(r.Failures, func(c bottest.Conversation) bool { return c.Cause != cause })
		t.Errorf("want %s:\n%s\n%v", cause, r, r.Failures[max(at, 0):min(at+1, len(r.Failures))])
	}
}

func TestBrokenBotsFailForTheRightCause(t *testing.T) {
	d, db := load("restaurant")
	model := testenv.Must(bot.Train(t.Context(), d, nil))
	with := func(opts bot.Options) bottest.Bot {
		opts.Model = model
		return bottest.Pipeline(testenv.Must(testenv.Must(bot.New(t.Context(), d, &opts)).Pipeline(nil)))
	}
	misfits := lookupFunc(func(ctx context.Context, q ontology.Query) ([]ontology.Row, error) {
		rows, err := db.Lookup(ctx, ontology.Query{})
		return slices.DeleteFunc(slices.Clone(rows), func(row ontology.Row) bool { return row.Values["city"] == q.Constraints["city"] }), err
	})
	empty := lookupFunc(func(context.Context, ontology.Query) ([]ontology.Row, error) { return nil, nil })
	fickle := bottest.Options{Complexity: sim.Complexity{Proposition: sim.Proposition{MultiGoals: map[int]float64{2: 1}}}}
	deaf := with(bot.Options{Database: db, Tracker: dialog.Erase[track.State](stubborn{model})})
	asleep := connector.Func(func(ctx context.Context, _ bottest.Message) (string, error) { <-ctx.Done(); return "", nil })
	for name, c := range map[string]struct {
		cause bottest.Cause
		bot   bottest.Bot
		opts  bottest.Options
	}{
		"ignores a change of mind":   {bottest.IgnoredCorrection, deaf, fickle},
		"keeps what it misheard":     {bottest.IgnoredCorrection, deaf, bottest.Options{Complexity: sim.Complexity{Environment: sim.Environment{ErrorRate: 0.39}}}},
		"describes a wrong row":      {cause: bottest.WrongRow, bot: with(bot.Options{Database: misfits})},
		"names a wrong row":          {cause: bottest.WrongRow, bot: kioskOf(d, misfits)},
		"finds nothing":              {cause: bottest.FalseNoMatch, bot: with(bot.Options{Database: empty})},
		"loops":                      {cause: bottest.Loop, bot: saying("Which city?")},
		"understands nothing":        {cause: bottest.NotUnderstood, bot: saying("Sorry, I didn't understand.")},
		"claims success, and no row": {cause: bottest.Loop, bot: saying("All done! Anything else?")},
		"times out":                  {bottest.Timeout, asleep, bottest.Options{Timeout: time.Millisecond}},
		"takes too long":             {bottest.TooLong, with(bot.Options{Database: db}), bottest.Options{MaxTurns: 1}},
		"fails":                      {cause: bottest.BotError, bot: connector.Func(func(context.Context, bottest.Message) (string, error) { return "", errors.New("down") })},
		"panics":                     {cause: bottest.BotError, bot: connector.Func(func(context.Context, bottest.Message) (string, error) { panic("oops") })},
	} {
		t.Run(name, func(t *testing.T) { wantCause(t, c.cause, c.bot, d, db, c.opts) })
	}
}

func TestTheLedgerOverrulesTheBotsWord(t *testing.T) {
	d, db := load("clinic")
	p, l := ours(t, d, db)
	for name, c := range map[string]struct {
		cause bottest.Cause
		spoil func([]bottest.Task) []bottest.Task
	}{
		"nothing":     {bottest.NotDone, func([]bottest.Task) []bottest.Task { return nil }},
		"twice":       {bottest.Repeated, func(tasks []bottest.Task) []bottest.Task { return append(tasks, tasks...) }},
		"another row": {bottest.WrongRow, func(tasks []bottest.Task) []bottest.Task { tasks[0].Row = "7"; return tasks }},
		"another name": {bottest.WrongTask, func(tasks []bottest.Task) []bottest.Task {
			tasks[0].Values = tasks[0].Values.With(ontology.Key{Domain: "clinic", Slot: "name"}, ontology.Of("Nobody"))
			return tasks
		}},
	} {
		t.Run(name, func(t *testing.T) {
			wantCause(t, c.cause, bottest.Pipeline(p), d, db, bottest.Options{Intents: []string{"book"}, Ledger: func(ctx context.Context, user string) ([]bottest.Task, error) {
				if tasks := testenv.Must(l.read(ctx, user)); len(tasks) > 0 {
					return c.spoil(slices.Clone(tasks)), nil
				}
				return nil, nil
			}})
		})
	}
	wantCause(t, bottest.Unreadable, saying("That is done."), d, db, bottest.Options{Intents: []string{"book", "cancel"}})
}
