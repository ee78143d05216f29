package llm_test

import (
	"context"
	"errors"
	"testing"
	"time"

	"github.com/dialogkit/dialogkit/connector/bot"
	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/ontology"
)

func clubDomain(t *testing.T) ontology.Domain {
	return testenv.Must(ontology.Read(testenv.Open(t, "testdata/club.yaml"), nil))[0]
}

// A club is a bot with one conversation, whose handlers note what they are given.
type club struct {
	*bot.Bot
	last    bot.Reply
	handled []bot.Task
	fails   bool // the next handler does, after it has been given its task
}

// newClub has a call refuse amounts over 500, and a validator the amount 13 and juice.
func newClub(t *testing.T, opts bot.Options) *club {
	c, d, text := &club{}, clubDomain(t), ontology.StringCodec[string]()
	amount := testenv.Must(ontology.Bind(d, "amount", ontology.NumberCodec[int]()))
	drink := testenv.Must(ontology.Bind(d, "drink", text))
	opts.Calls = map[string]bot.Call{
		"payees": bot.Compute(testenv.Must(ontology.BindMulti(d, "payees", text)), func(context.Context, bot.Task) ([]string, error) {
			return []string{"Priya", "Tom"}, nil
		}),
		"funds": bot.Check(func(_ context.Context, task bot.Task) error {
			n, _ := dialog.Get(task, amount)
			return refusal(amount, n > 500)
		}),
	}
	opts.Validators = []bot.Validator{
		bot.Validate(amount, func(_ context.Context, _ bot.Task, n int) error { return refusal(amount, n == 13) }),
		bot.Validate(drink, func(_ context.Context, _ bot.Task, v string) error { return refusal(drink, v == "juice") }),
	}
	opts.Handlers = map[string]bot.Handler{}
	for _, intent := range d.Info().Intents {
		opts.Handlers[intent.Name] = c.handle
	}
	opts.Database = testenv.Must(ontology.NewTable(d, []ontology.Row{
		{ID: "A", Values: map[string]ontology.Value{"room": ontology.Of("steam"), "fee": ontology.Of("9")}},
	}))
	opts.Now = func() time.Time { return time.Date(2027, 3, 1, 10, 0, 0, 0, time.UTC) }
	c.Bot = testenv.Must(bot.New(t.Context(), d, &opts))
	return c
}

func refusal(s ontology.Slot, refuses bool) error {
	if refuses {
		return &bot.Refusal{Slot: s, Reason: "Not that."}
	}
	return nil
}

func (c *club) handle(_ context.Context, task bot.Task) (bot.Result, error) {
	c.handled = append(c.handled, task)
	if c.fails {
		return bot.Result{}, errors.New("the line went dead")
	}
	return bot.Result{}, nil
}

func (c *club) restart() { c.last, c.handled = bot.Reply{}, nil }

// say returns the reply to the last text.
func (c *club) say(t *testing.T, texts ...string) bot.Reply {
	for _, text := range texts {
		c.last = testenv.Must(c.Call(t.Context(), bot.Request{Session: c.last.Session, Text: text}))
	}
	return c.last
}
