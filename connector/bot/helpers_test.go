package bot_test

import (
	"bytes"
	"context"
	"encoding/json"
	"os"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/dialogkit/dialogkit/connector/bot"
	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/ontology"
	"github.com/dialogkit/dialogkit/ontology/builtin"
)

func TestMain(m *testing.M) { testenv.RunSeeded(m) }

// today is a Monday.
var today = time.Date(2027, 3, 1, 7, 0, 0, 0, time.UTC)

type trained struct {
	domain ontology.Domain
	model  *bot.Model
	table  *ontology.Table
}

var models sync.Map

// train returns a bundled domain or one of the conversations', which all tests share.
func train(name string) trained {
	once, _ := models.LoadOrStore(name, sync.OnceValue(func() trained {
		d, err := builtin.Load(name)
		if err != nil {
			d = testenv.Must(ontology.Read(bytes.NewReader(testenv.Must(os.ReadFile("testdata/conversations/"+name+".yaml"))), nil))[0]
		}
		return trained{d, testenv.Must(bot.Train(context.Background(), d, nil)), testenv.Must(ontology.DrawTableFrom(d, 0, ontology.DayOf(today)))}
	}))
	return once.(func() trained)()
}

func clinicText(name string) ontology.Typed[string] {
	return testenv.Must(ontology.Bind(train("clinic").domain, name, ontology.StringCodec[string]()))
}

// A visit is one conversation with a bot, and the tasks that its default handler was given.
type visit struct {
	*bot.Bot
	tb      testing.TB
	session json.RawMessage
	tasks   []bot.Task
}

func newVisit(tb testing.TB, domain string, opts bot.Options) *visit {
	tb.Helper()
	m, v := train(domain), &visit{tb: tb}
	if opts.Now = func() time.Time { return today }; opts.Database == nil {
		opts.Database = m.table
	}
	if opts.Model == nil && opts.Training.Examples == nil {
		opts.Model = m.model
	}
	if opts.Handlers == nil {
		opts.Handlers = map[string]bot.Handler{"": func(_ context.Context, t bot.Task) (bot.Result, error) {
			v.tasks = append(v.tasks, t)
			return bot.Result{}, nil
		}}
	}
	var err error
	v.Bot, err = bot.New(tb.Context(), m.domain, &opts)
	testenv.OK(tb, err)
	return v
}

func (v *visit) send(r bot.Request) bot.Reply {
	v.tb.Helper()
	r.Session = v.session
	reply, err := v.Call(v.tb.Context(), r)
	testenv.OK(v.tb, err)
	v.session = reply.Session
	return reply
}

// say returns the reply to the last text.
func (v *visit) say(texts ...string) (reply bot.Reply) {
	v.tb.Helper()
	for _, text := range texts {
		reply = v.send(bot.Request{Text: text})
	}
	return reply
}

// toReadBack leads to the point at which a yes books.
var toReadBack = []string{"I need a dentist on Tuesday after 3", "ok", "Jonas Whitfield", "0171 555 2398"}

func asks(r bot.Reply, slot string) bool {
	return slices.ContainsFunc(slices.Collect(r.Actions.Args(dialog.ActRequest)), func(arg dialog.Arg) bool { return arg.Key.Slot == slot })
}

func wantActs(tb testing.TB, r bot.Reply, acts ...dialog.Act) {
	tb.Helper()
	for _, act := range acts {
		if !r.Actions.Has(act) {
			tb.Fatalf("the reply %q has no %s: %s", r.Text, act, r.Actions)
		}
	}
}

func valueOf(st dialog.State, domain, slot string) string {
	return st.Value(ontology.Key{Domain: domain, Slot: slot}).String()
}
