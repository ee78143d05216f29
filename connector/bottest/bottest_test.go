package bottest_test

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http/httptest"
	"os"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/dialogkit/dialogkit/connector"
	"github.com/dialogkit/dialogkit/connector/bot"
	"github.com/dialogkit/dialogkit/connector/bottest"
	"github.com/dialogkit/dialogkit/connector/bottest/internal/kiosk"
	"github.com/dialogkit/dialogkit/connector/httpapi"
	"github.com/dialogkit/dialogkit/connector/pipeline"
	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/dialog/sim"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/ontology"
	"github.com/dialogkit/dialogkit/ontology/builtin"
)

func TestMain(m *testing.M) { testenv.RunSeeded(m) }

func load(name string) (ontology.Domain, *ontology.Table) {
	d, err := builtin.Load(name)
	if err != nil {
		d = testenv.Must(ontology.Read(strings.NewReader(string(testenv.Must(os.ReadFile("../bot/testdata/conversations/"+name+".yaml")))), nil))[0]
	}
	return d, testenv.Must(ontology.DrawTable(d, 0))
}

func loadFlorist() (ontology.Domain, *ontology.Table) {
	d := testenv.Must(ontology.Read(bytes.NewReader(testenv.Must(os.ReadFile("testdata/florist.yaml"))), nil))[0]
	return d, testenv.Must(ontology.DrawTable(d, 0))
}

func preset(name string) sim.Complexity { return testenv.Must(sim.Preset(name)) }

// A ledger is the handler of our bot, and what the tester asks about it.
type ledger struct {
	sync.Mutex
	tasks map[string][]bottest.Task
}

func (l *ledger) handle(_ context.Context, t bot.Task) (bot.Result, error) {
	l.Lock()
	defer l.Unlock()
	l.tasks[t.User] = append(l.tasks[t.User], bottest.Task{Intent: t.Intent, Row: t.Row.ID, Values: t.Frame, Lines: t.Lines})
	return bot.Result{}, nil
}

func (l *ledger) read(_ context.Context, user string) ([]bottest.Task, error) {
	l.Lock()
	defer l.Unlock()
	return l.tasks[user], nil
}

func ours(tb testing.TB, d ontology.Domain, db ontology.Database) (*pipeline.Pipeline, *ledger) {
	l := &ledger{tasks: map[string][]bottest.Task{}}
	return testenv.Must(testenv.Must(bot.New(tb.Context(), d, &bot.Options{Database: db, Handlers: map[string]bot.Handler{"": l.handle}})).Pipeline(nil)), l
}

func TestOurBotOverHTTP(t *testing.T) {
	for _, name := range append(builtin.Names(), "garage") {
		t.Run(name, func(t *testing.T) {
			if name != "clinic" {
				testenv.Long(t)
			}
			t.Parallel()
			d, db := load(name)
			p, l := ours(t, d, db)
			server := httptest.NewServer(httpapi.New(p, &httpapi.Options{Authorize: httpapi.Anyone}))
			defer server.Close()
			target := testenv.Must(bottest.URL(server.URL, &connector.HTTPOptions{Client: server.Client()}))
			for _, lang := range []string{"en", "zh"} {
				bottest.Require(t, target, d, db, 25, 0.98, &bottest.Options{Lang: lang, Ledger: l.read, NeedsYes: true})
				bottest.Require(t, target, d, db, 25, 0.9, &bottest.Options{Lang: lang, Complexity: preset("Mix"), Ledger: l.read})
			}
		})
	}
}

func TestSlotsThatAreEasyToMixUp(t *testing.T) {
	testenv.Long(t)
	for _, name := range []string{"hotel", "pizza", "vet"} {
		d, db := load(name)
		p, l := ours(t, d, db)
		bottest.Require(t, bottest.Pipeline(p), d, db, 40, 0.95, &bottest.Options{Complexity: preset("Mix"), Ledger: l.read})
	}
}

func TestUsersOfEveryKind(t *testing.T) {
	d, db := load("clinic")
	p, l := ours(t, d, db)
	hard := sim.Complexity{
		Proposition: sim.Proposition{Ranges: 0.5, NoMatch: 0.5, Purpose: 1, DontCare: 0.1}, Interaction: sim.Interaction{Chat: 0.2, AskRepeat: 0.1},
	}
	bottest.Require(t, bottest.Pipeline(p), d, db, 60, 0.9, &bottest.Options{Complexity: hard, Intents: []string{"book"}, Ledger: l.read})
	bottest.Require(t, bottest.Pipeline(p), d, db, 40, 0.8, &bottest.Options{Phrases: testenv.Must(bottest.Unseen())})
	p, l = ours(t, d, nil)
	bottest.Require(t, bottest.Pipeline(p), d, nil, 40, 0.98, &bottest.Options{Ledger: l.read})
}

func kioskOf(d ontology.Domain, db ontology.Database) bottest.Bot {
	k := kiosk.New(d, db)
	return connector.Func(func(ctx context.Context, m bottest.Message) (string, error) { return k.Reply(ctx, m.User, m.Text) })
}

// The kiosk repeats no value, so a user cannot see that they were misheard.
func TestABotWrittenApart(t *testing.T) {
	d, db := load("restaurant")
	clean := bottest.Require(t, kioskOf(d, db), d, db, 200, 0.98, nil)
	noisy := bottest.Require(t, kioskOf(d, db), d, db, 200, 0.2, &bottest.Options{Complexity: preset("Env")})
	t.Logf("\n%s\n%s", clean, noisy)
	testenv.Equal(t, true, clean.Answered > clean.Questions*9/10 && noisy.High < clean.Low)
	testenv.Equal(t, map[bottest.Cause]int{bottest.WrongRow: len(noisy.Failures)}, noisy.Causes)
}

func TestASeedReplaysItsFailure(t *testing.T) {
	d, db := load("restaurant")
	tester := testenv.Must(bottest.New(t.Context(), d, db, &bottest.Options{Complexity: preset("Mix"), Seed: 70}))
	failures := testenv.Must(tester.Run(t.Context(), kioskOf(d, db), 20)).Failures
	testenv.Equal(t, true, len(failures) > 0)
	for _, want := range failures {
		testenv.Equal(t, want, testenv.Must(tester.Talk(t.Context(), kioskOf(d, db), want.Seed)), cmpopts.IgnoreFields(want, "User"))
	}
}

type jsonReader struct{}

func (jsonReader) Understand(_ context.Context, t dialog.Turn) (actions dialog.Actions, err error) {
	return actions, json.Unmarshal([]byte(t.Text), &actions)
}

type jsonGenerator struct{}

func (jsonGenerator) Generate(_ context.Context, t dialog.Turn, _ uint64) (dialog.Turn, error) {
	text, err := json.Marshal(t.Actions)
	t.Text = string(text)
	return t, err
}

func TestTheCallersReader(t *testing.T) {
	d, db := load("flight")
	l := &ledger{tasks: map[string][]bottest.Task{}}
	b := testenv.Must(bot.New(t.Context(), d, &bot.Options{Database: db, Generator: jsonGenerator{}, Handlers: map[string]bot.Handler{"": l.handle}}))
	bottest.Require(t, bottest.Pipeline(testenv.Must(b.Pipeline(nil))), d, db, 30, 1, &bottest.Options{Reader: jsonReader{}})
}

func saying(text string) bottest.Bot { return connector.PredefinedOutput[bottest.Message](text) }

func TestReports(t *testing.T) {
	d, db := load("bus")
	r := bottest.Require(t, saying("<script>\x1b[2J"), d, db, 25, 0, nil)
	testenv.Equal(t, []float64{0, 0, 0.133, 2}, []float64{r.Success, r.Low, r.High, r.MeanTurns}, cmpopts.EquateApprox(0, 0.001))
	var page strings.Builder
	testenv.OK(t, r.WriteHTML(&page))
	testenv.WantError(t, errors.New(page.String()), "unreadable: 25", "&lt;script&gt;", "Seed 24")
	testenv.WantError(t, errors.New(r.String()), "0.0 to 13.3", "0 1 2 3 4")
	testenv.WantError(t, errors.New(string(testenv.Must(json.Marshal(r)))), `"dialogs":25,"success":0,`, `"causes":{"unreadable":25}`)
	testenv.Equal(t, false, strings.Contains(page.String(), "<script") || strings.Contains(r.Failures[0].String(), "\x1b"))
}

type recorder struct {
	testing.TB
	failure string
}

func (r *recorder) Errorf(format string, args ...any) { r.failure = fmt.Sprintf(format, args...) }

func TestRequireFailsATest(t *testing.T) {
	d, db := load("bus")
	r := &recorder{TB: t}
	bottest.Require(r, saying("Goodbye."), d, db, 3, 0.5, nil)
	testenv.WantError(t, errors.New(r.failure), "success is 0.000, below 0.500", "gave_up", "bot:  Goodbye.")
}

func TestBadOptions(t *testing.T) {
	d, db := load("bus")
	for cause, opts := range map[string]*bottest.Options{`"plan"`: {Intents: []string{"plam"}}, `"it"`: {Lang: "it"}, "negative": {Workers: -1}} {
		_, err := bottest.New(t.Context(), d, db, opts)
		testenv.WantError(t, err, cause)
	}
}

func BenchmarkThousandDialogs(b *testing.B) {
	d, db := load("clinic")
	p, l := ours(b, d, db)
	for b.Loop() {
		bottest.Require(b, bottest.Pipeline(p), d, db, 1000, 0.9, &bottest.Options{Complexity: preset("Mix"), Ledger: l.read})
	}
}

func TestUsersAnswerAnOfferTruthfully(t *testing.T) {
	d, db := load("clinic")
	for intent, want := range map[string]string{"book": "confirm()", "cancel": "disconfirm() inform(clinic/#purpose=cancel)"} {
		tester := testenv.Must(bottest.New(t.Context(), d, db, &bottest.Options{Intents: []string{intent}, MaxTurns: 2}))
		c := testenv.Must(tester.Talk(t.Context(), saying("Would you like to book an appointment?"), 0))
		testenv.Equal(t, want, c.Turns[1].Meant)
	}
}
