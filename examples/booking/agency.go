package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/dialogkit/dialogkit/connector/bot"
	"github.com/dialogkit/dialogkit/connector/bottest"
	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/dialog/sim"
	"github.com/dialogkit/dialogkit/examples/internal/browsing"
	"github.com/dialogkit/dialogkit/examples/internal/desk"
	"github.com/dialogkit/dialogkit/wob/demo"
	"github.com/dialogkit/dialogkit/wob/formwob"
	"github.com/dialogkit/dialogkit/wob/formwob/flights"
)

// An agency has a bot at its desk, and the airline's site in a browser for each layout.
type agency struct {
	desk   desk.Desk
	bot    bottest.Bot
	tester *bottest.Tester
	site   *browsing.Site
	tasks  []formwob.Task
	envs   []*formwob.Env
}

// newAgency returns one to close, also with an error.
func newAgency(ctx context.Context, users sim.Complexity, form *formwob.Options) (a *agency, err error) {
	a = new(agency)
	if a.site, err = browsing.Serve(ctx, "", flights.Handler(), nil); err != nil {
		return a, err
	}
	if a.tasks, err = flights.Tasks(a.site.URL); err != nil {
		return a, err
	}
	for _, task := range a.tasks {
		env, err := formwob.New(ctx, task, form)
		if err != nil {
			return a, err
		}
		a.envs = append(a.envs, env)
	}
	if a.desk, err = (&desk.Flags{Domain: "flight", Today: "2027-03-01"}).Open(io.Discard); err != nil {
		return a, err
	}
	b, err := a.desk.Bot(ctx, bot.Options{})
	if err != nil {
		return a, err
	}
	p, err := b.Pipeline(nil)
	if err != nil {
		return a, err
	}
	a.bot = bottest.Pipeline(p)
	a.tester, err = bottest.New(ctx, a.desk.Domain, a.desk.Database, &bottest.Options{Complexity: users, Intents: []string{"book"}, Now: a.desk.Now()})
	return a, err
}

func (a *agency) close() (err error) {
	for _, env := range a.envs {
		err = errors.Join(err, env.Close())
	}
	if a.site != nil {
		err = errors.Join(err, a.site.Close())
	}
	return err
}

type booking struct {
	layout  int
	talk    bottest.Conversation
	episode demo.Episode
	failure string
}

func (a *agency) book(ctx context.Context, seed uint64) (b booking, err error) {
	b.layout = int(seed % uint64(len(a.envs)))
	if b.talk, err = a.tester.Talk(ctx, a.bot, seed); err != nil {
		return b, err
	}
	tasks, err := a.desk.Ledger(ctx, b.talk.User)
	if err != nil || len(tasks) != 1 {
		b.failure = fmt.Sprintf("the bot made %d bookings: %s", len(tasks), b.talk.Detail)
		return b, err
	}
	// Any city will do for a user who does not care.
	var wanted dialog.Frame
	for key, v := range b.talk.Goal.All() {
		if !v.IsDontCare() {
			wanted = wanted.With(key, v)
		}
	}
	if b.episode, err = demo.Record(ctx, a.envs[b.layout].WithGoal(tasks[0].Values, wanted), flights.Solver(), seed); err != nil {
		return b, err
	}
	if outcome := b.episode.Summary(); outcome.RawReward < 1 {
		b.failure = cmp.Or(outcome.Reason, "the form was not submitted")
	}
	return b, nil
}
