package bot_test

import (
	"context"
	"encoding/json"
	"errors"
	"strings"
	"sync/atomic"
	"testing"

	"pgregory.net/rapid"

	"github.com/dialogkit/dialogkit/connector/bot"
	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/ontology"
	"github.com/dialogkit/dialogkit/track"
)

type lookupFunc func(context.Context, ontology.Query) ([]ontology.Row, error)

func (f lookupFunc) Lookup(ctx context.Context, q ontology.Query) ([]ontology.Row, error) {
	return f(ctx, q)
}

func TestConfirmsWhatItHeardBadly(t *testing.T) {
	for name, r := range map[string]bot.Request{
		"confidence": {Text: "dentist", Confidence: 0.4},
		"n-best":     {Hypotheses: []dialog.Hypothesis{{Text: "dentist", Score: 0.5}, {Text: "dermatologist", Score: 0.45}}},
	} {
		t.Run(name, func(t *testing.T) {
			v := newVisit(t, "clinic", bot.Options{})
			wantActs(t, v.send(r), dialog.ActExplicitConfirm)
			unsure := v.session
			testenv.Equal(t, true, asks(v.say("yes"), "day"))
			v.session = unsure
			testenv.Equal(t, true, asks(v.say("no"), "department"))
		})
	}
}

func TestSaysWhenTheInventoryIsDownOrEmpty(t *testing.T) {
	rows, fault := 0, errors.New("no route")
	v := newVisit(t, "clinic", bot.Options{Database: lookupFunc(func(ctx context.Context, q ontology.Query) ([]ontology.Row, error) {
		found := testenv.Must(train("clinic").table.Lookup(ctx, q))
		return found[:min(rows, len(found))], fault
	})})
	down := v.say(toReadBack[0])
	wantActs(t, down, dialog.ActUnavailable)
	testenv.Equal(t, true, errors.Is(down.Fault, fault))
	fault = nil
	wantActs(t, v.say("yes"), dialog.ActUnmatched, dialog.ActAskChange)
	rows = 1
	wantActs(t, v.say("Friday"), dialog.ActAskAccept)
}

func TestNewInventoryNeedsNoTraining(t *testing.T) {
	d := testenv.Must(ontology.Read(strings.NewReader("name: library\nslots: [{name: author, examples: [Anon]}, {name: shelf, role: requestable}]"), nil))[0]
	var table atomic.Pointer[ontology.Table]
	stock := func(csv string) { table.Store(testenv.Must(ontology.ReadTable(strings.NewReader(csv), d, nil))) }
	stock("id,author,shelf\n1,Wren Sallow,A")
	b := testenv.Must(bot.New(t.Context(), d, &bot.Options{Database: lookupFunc(func(ctx context.Context, q ontology.Query) ([]ontology.Row, error) {
		return table.Load().Lookup(ctx, q)
	})}))
	stock("id,author,shelf\n1,Wren Sallow,A\n2,Ilse Varnhagen,B")
	reply := testenv.Must(b.Call(t.Context(), bot.Request{Text: "got anything by ilse varnhagn? which shelf?"}))
	testenv.Equal(t, "Ilse Varnhagen", valueOf(reply.State, "library", "author"))
	testenv.Equal(t, true, strings.Contains(reply.Text, "shelf is B."))
}

type understandFunc func(dialog.Turn) dialog.Actions

func (f understandFunc) Understand(_ context.Context, t dialog.Turn) (dialog.Actions, error) {
	return f(t), nil
}

type decideFunc func(dialog.Situation) dialog.Actions

func (f decideFunc) Decide(_ context.Context, s dialog.Situation) (dialog.Actions, error) {
	return f(s), nil
}

type actsGenerator struct{}

func (actsGenerator) Generate(_ context.Context, t dialog.Turn, _ uint64) (dialog.Turn, error) {
	t.Text = t.Actions.String()
	return t, nil
}

func TestEachPartCanBeReplaced(t *testing.T) {
	d := train("clinic").domain
	t.Run("understander", func(t *testing.T) {
		v := newVisit(t, "clinic", bot.Options{Understander: understandFunc(func(dialog.Turn) dialog.Actions {
			return dialog.Actions{dialog.InformIntent(d, "status"), dialog.Inform(clinicText("reference"), "A00001")}
		})})
		v.say("dentist")
		testenv.Equal(t, "A00001", valueOf(v.tasks[0], "clinic", "reference"))
	})
	t.Run("tracker", func(t *testing.T) {
		fuzzy := testenv.Must(track.NewFuzzy(ontology.Domains{d}, nil))
		v := newVisit(t, "clinic", bot.Options{Tracker: dialog.Erase(fuzzy)})
		v.say("cancel my booking", "K20481", "yes")
		testenv.Equal(t, "K20481", valueOf(v.tasks[0], "clinic", "reference"))
	})
	t.Run("policy and generator", func(t *testing.T) {
		v := newVisit(t, "clinic", bot.Options{Generator: actsGenerator{}, Policy: decideFunc(func(s dialog.Situation) dialog.Actions {
			if s.State.Value(clinicText("reference").Key()).IsUnset() {
				return dialog.Actions{dialog.Request(clinicText("reference"))}
			}
			return dialog.Actions{dialog.NewAction(dialog.ActReadBack)}
		})})
		testenv.Equal(t, "greet() request(clinic/reference)", v.say("status").Text)
		v.say("K20481")
		testenv.Equal(t, 0, len(v.tasks))
		v.say("yes")
		testenv.Equal(t, "status", v.tasks[0].Intent)
	})
}

func TestNewNamesEveryFault(t *testing.T) {
	m := train("clinic")
	_, err := bot.New(t.Context(), m.domain, &bot.Options{
		Model: train("bus").model, Handlers: map[string]bot.Handler{"bok": nil}, Sensitive: train("bus").domain.Slots()[:1],
	})
	testenv.WantError(t, err, `"bok"`, `intent "cancel" needs a handler`, "Sensitive", "not trained or loaded for the domain clinic")
}

func TestBadSessionsAreRefused(t *testing.T) {
	v := newVisit(t, "clinic", bot.Options{})
	for session, cause := range map[string]string{
		`{"version": 99}`: "version 99", `[`: "session",
	} {
		_, err := v.Call(t.Context(), bot.Request{Session: json.RawMessage(session)})
		testenv.WantError(t, err, cause)
	}
	v.say(toReadBack...)
	rapid.Check(t, func(r *rapid.T) {
		reply, err := v.Call(t.Context(), bot.Request{Session: testenv.Damaged(v.session).Draw(r, "session"), Text: "yes"})
		testenv.Equal(r, err == nil, reply.Text != "")
	})
}

func TestAnyTalkGetsAnAnswerAndBooksOnlyAfterAReadBack(t *testing.T) {
	pieces := rapid.OneOf(rapid.StringN(0, 8, -1), rapid.SampledFrom(append(strings.Split(
		"yes|yes|no|cancel|book|status|K20481|later|any|not|my name is|tomorrow|明天|牙科|好的|，|.|?|start over|bye|thanks|fee|change the day|3", "|"), toReadBack...)))
	rapid.Check(t, func(r *rapid.T) {
		v, last := newVisit(t, "clinic", bot.Options{}), bot.Reply{}
		if rapid.Bool().Draw(r, "far along") {
			last = v.say(toReadBack...)
		}
		for _, words := range rapid.SliceOfN(rapid.SliceOfN(pieces, 0, 3), 1, 15).Draw(r, "turns") {
			v.tasks = nil
			reply := v.say(strings.Join(words, " "))
			if reply.Text == "" || reply.Fault != nil || len(v.tasks) > 0 && v.tasks[0].Intent != "status" && !last.Actions.Has(dialog.ActReadBack) {
				r.Fatalf("after %q, %q got %q, %v and %v", last.Text, words, reply.Text, reply.Fault, v.tasks)
			}
			last = reply
		}
	})
}
