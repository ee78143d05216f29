package flow_test

import (
	"strings"
	"testing"
	"time"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/dialog/flow"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
)

// say takes a turn in which every call passes, and the transfer's handler gives result.
// It returns the reply, after the word EFFECT for each time that this handler ran.
func (c *talk) say(result flow.Response, heard ...dialog.Action) string {
	out, effects := c.engine.Step(c.stack, c.input(heard)), ""
	for out.Request != nil {
		var r flow.Response
		if out.Request.Name == "transfer" {
			r, effects = result, effects+"EFFECT "
		}
		out = c.engine.Resume(out, r)
	}
	c.stack = out.Stack
	return effects + strings.NewReplacer("desk/", "", "()", "").Replace(out.Say.String())
}

const readBack = "read_back(account=checking; amount=50; #purpose=transfer)"

func talkAtReadBack(t *testing.T) *talk {
	t.Helper()
	c := newTalk(newEngine())
	c.say(flow.Response{}, want("transfer"), inform("account", "checking"), inform("amount", "50"))
	testenv.Equal(t, readBack, c.say(flow.Response{}, inform("pin", rightPIN)))
	return &c
}

func TestRepairsAndExpiryAtAReadBack(t *testing.T) {
	type exchange struct {
		after time.Duration
		heard dialog.Actions
		reply string
	}
	const whatNext = "request(#purpose=transfer, order, balance)"
	agree, unread := dialog.Actions{yes()}, dialog.Actions{bare(dialog.ActUnread)}
	person := dialog.Actions{bare(dialog.ActAskPerson)}
	for name, exchanges := range map[string][]exchange{
		"correct": {
			{0, dialog.Actions{no()}, "ask_change"},
			{0, dialog.Actions{inform("amount", "60")}, "read_back(account=checking; amount=60; #purpose=transfer)"},
			{0, agree, "EFFECT done ask_more"},
		},
		"hedge":  {{0, dialog.Actions{yes(), bare(dialog.ActHedge)}, "need_yes " + readBack}},
		"cancel": {{0, dialog.Actions{bare(dialog.ActDrop)}, "dropped ask_more"}, {0, agree, whatNext}},
		"repeat": {{0, dialog.Actions{bare(dialog.ActAskRepeat)}, readBack}, {0, agree, "EFFECT done ask_more"}},
		"side task": {{0, dialog.Actions{want("balance"), inform("account", "savings")},
			"recap(account=savings) done resume(#purpose=transfer) " + readBack}},
		"start over signs out": {
			{0, dialog.Actions{bare(dialog.ActNewSearch)}, "restart " + whatNext},
			{0, dialog.Actions{want("transfer")}, "request(pin)"},
		},
		"hand off": {{0, person, "hand_off"}, {0, agree, "hand_off"}},
		"four misses": {
			{0, unread, "clarify " + readBack},
			{0, unread, "clarify offer_person " + readBack},
			{0, unread, "clarify offer_person " + readBack},
			{0, unread, "hand_off"},
		},
		"a read-back stands": {{15 * time.Minute, agree, "EFFECT done ask_more"}},
		"a read-back expires": {
			{15*time.Minute + time.Second, agree, "expired(#past) " + readBack},
			{0, agree, "EFFECT done ask_more"},
		},
		"a task and its sign-in expire": {
			{taskExpiry + time.Second, agree, "expired " + whatNext},
			{0, dialog.Actions{want("transfer")}, "request(pin)"},
		},
		"a hand-off expires": {
			{0, person, "hand_off"},
			{24 * time.Hour, agree, "hand_off"},
			{24*time.Hour + time.Second, agree, whatNext},
		},
	} {
		t.Run(name, func(t *testing.T) {
			c := talkAtReadBack(t)
			for _, e := range exchanges {
				c.now = c.now.Add(e.after)
				testenv.Equal(t, e.reply, c.say(flow.Response{}, e.heard...))
			}
		})
	}
}

func TestAYesThatNamesSomethingElseTriesNothingAgain(t *testing.T) {
	for name, c := range map[string]struct {
		also    dialog.Action
		retries bool
	}{
		"the new amount":  {inform("amount", "60"), false},
		"another intent":  {want("balance"), false},
		"its own account": {inform("account", "checking"), true},
		"its own intent":  {want("transfer"), true},
	} {
		t.Run(name, func(t *testing.T) {
			talk := talkAtReadBack(t)
			testenv.Equal(t, "EFFECT failed", talk.say(flow.Response{Failed: true}, yes()))
			talk.say(flow.Response{}, want("transfer"), inform("account", "checking"), inform("amount", "60"))
			testenv.Equal(t, c.retries, strings.HasPrefix(talk.say(flow.Response{}, yes(), c.also), "EFFECT"))
		})
	}
}

func TestALineThatWasBarelyHeardChangesNothing(t *testing.T) {
	c, tea := newTalk(newEngine()), "recap(#line=1; product=tea; quantity=2)"
	testenv.Equal(t, "greet "+tea+" request(way)", c.say(flow.Response{}, want("order"), line(dialog.ActLine, "tea", "2")))
	for _, act := range []dialog.Act{dialog.ActLine, dialog.ActAddLine, dialog.ActChangeLine, dialog.ActDropLine} {
		testenv.Equal(t, tea+" clarify(#value) request(way)", c.say(flow.Response{}, dialog.WithScore(line(act, "tea", "2"), 0.4)))
	}
}
