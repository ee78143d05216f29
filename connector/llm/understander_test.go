package llm_test

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/dialogkit/dialogkit/connector"
	"github.com/dialogkit/dialogkit/connector/bot"
	"github.com/dialogkit/dialogkit/connector/llm"
	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/dialog/explain"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/ontology"
)

// scored writes actions without their domain, and with each score that is not 1.
func scored(actions dialog.Actions) string {
	var parts []string
	for _, a := range actions {
		part := strings.NewReplacer("club/", "", "=(unset)", "").Replace(dialog.Actions{a}.String())
		if score := dialog.Score(a); score != 1 {
			part += fmt.Sprintf("@%v", score)
		}
		parts = append(parts, part)
	}
	return strings.Join(parts, " ")
}

func TestWhatABotMakesOfTheModelsAnswer(t *testing.T) {
	var answer string
	s := serve(t, func(w http.ResponseWriter, r *http.Request) { answers(answer)(w, r) })
	c := newClub(t, bot.Options{Fallback: s.understander(clubDomain(t), llm.Options{})})
	const ordered, paying = "place an order for a large tea", "make a payment to Tom"
	for _, test := range []struct{ before, text, answer, heard, asks string }{
		{"", "blorp", `{"intent":"pay"}`, "inform(#purpose=pay)@0.7", "request(payee)"},
		{"", "blorp", `{"intent":"pay","more":true}`, "unread(#text) inform(#purpose=pay)@0.7", "request(payee)"},
		{"", "blorp", `{"intent":"badge"}`, "inform(#purpose=badge)@0", "offer_intent(#purpose=badge)"},
		{"", "blorp", `{"intent":"leave"}`, "inform(#purpose=leave)@0", "offer_intent(#purpose=leave)"},
		{"", "blorp", `{"answer":"hours"}`, "unread(#text) request(#answer=hours)@0.7", "request(#purpose"},
		{"", "blorp", `{"act":"out_of_scope"}`, "unread(#text) out_of_scope()@0.7", "request(#purpose"},
		{"", "blorp did make a payment", `{"answer":"hours"}`, "hedge() unread(#text) request(#answer=hours)@0.7", "request(#purpose"},
		{"", "blorp did make a payment", `{"intent":"pay"}`, "hedge() inform(#purpose=pay)@0.7", "request(payee)"},
		{"", "book a room, blorp", `{"intent":"pay"}`, "inform(#purpose=book) unread(#text)", "request(room)"},
		{paying, "a pony", `{"intent":"pay","slots":{"payee":["Tom"],"amount":["25"]}}`, "inform(amount=25)@0.7", "read_back(payee=Tom; amount=25"},
		{paying, "40, blorp", `{"slots":{"amount":["25"]}}`, "inform(amount=40) unread(#text)", "read_back(payee=Tom; amount=40"},
		{paying, "a monkey and a bit", `{"slots":{"amount":["600"]}}`, "inform(amount=600)@0.7", "request(amount)"},
		{paying, "blorp", `{"act":"cancel"}`, "unread(#text) drop()@0.7", "ask_more()"},
		{paying, "blorp", `{"act":"cancel","answer":"hours"}`, "unread(#text) request(#answer=hours)@0.7", "request(amount)"},
		{"see my spending", "blorp", `{"slots":{"month":["Autumn"]}}`, "inform(month=autumn)@0", "explicit_confirm(month=autumn)"},
		{"hear the news", "blorp", `{"slots":{"topics":["golf"]}}`, "unread(#text)", "request(topics)"},
		{"book a salt room", "blorp", `{"act":"yes"}`, "unread(#text) confirm()@0.7", "read_back(room=steam"},
		{"book a salt room", "blorp", `{"requested":["fee"]}`, "unread(#text) request(fee)@0.7", "ask_accept()"},
		{ordered, "blorp", `{"act":"yes"}`, "unread(#text) hedge()@0.7", "read_back("},
		{ordered, "blorp", `{"act":"no"}`, "unread(#text) disconfirm()@0.7", "ask_change()"},
		{
			"place an order", "a large cuppa", `{"lines":[{"does":"give","slots":{"drink":["tea"],"size":["large"]}}]}`,
			"line(drink=tea; size=large)@0.7", "read_back(#line=1; drink=tea; size=large",
		},
		{
			"place an order", "a large cuppa", `{"lines":[{"does":"give","slots":{"drink":["tea"],"size":["small"]}}]}`,
			"line(size=large) unread(#text)", "request(drink)",
		},
	} {
		c.restart()
		answer = "{}"
		c.say(t, test.before)
		answer = test.answer
		reply := c.say(t, test.text)
		if heard, asks := scored(reply.Heard), scored(reply.Actions[len(reply.Actions)-1:]); heard != test.heard || !strings.HasPrefix(asks, test.asks) {
			t.Errorf("%q with %s: heard %s and asks %s; want %s and %s", test.text, test.answer, heard, asks, test.heard, test.asks)
		}
		testenv.Equal(t, 0, len(c.handled))
	}
}

func TestTheCascadeAsksOnlyInDoubt(t *testing.T) {
	s := serve(t, answers(`{"act":"cancel"}`))
	c := newClub(t, bot.Options{Fallback: s.understander(clubDomain(t), llm.Options{})})
	c.say(t, "", "hello", "When are you open?", "make a payment to Tom", "40", "yes", "thanks", "place an order for a large tea")
	testenv.Equal(t, 1, len(c.handled))

	// Words beside a pressed yes keep it from acting, and the model is given no chance to explain them away.
	pressed := bot.Request{Session: c.last.Session, Text: "blorp", Actions: dialog.Actions{dialog.NewAction(dialog.ActConfirm)}}
	testenv.Must(c.Call(t.Context(), pressed))
	testenv.Equal(t, []int{0, 1}, []int{len(s.seen()), len(c.handled)})
}

func TestABotGoesOnWithoutTheModel(t *testing.T) {
	texts := []string{"make a payment to Tom", "blorp"}
	want := newClub(t, bot.Options{}).say(t, texts...).Text
	for cause, reply := range map[string]http.HandlerFunc{
		"status 503":            fails(http.StatusServiceUnavailable, "blorp"),
		"invalid character":     answers("Sure! blorp"),
		"above the maximum":     answers(`{"slots":{"amount":["5000"]}}`),
		"unknown intent":        answers(`{"intent":"blorp"}`),
		"unknown answer":        answers(`{"answer":"blorp"}`),
		"unknown act":           answers(`{"act":"blorp"}`),
		"unknown slot":          answers(`{"slots":{"fee":["1"]}}`),
		"unknown field":         answers(`{"blorp":1}`),
		"unknown change":        answers(`{"lines":[{"does":"blorp"}]}`),
		"cannot be asked for":   answers(`{"requested":["amount"]}`),
		"is not in the message": answers(`{"slots":{"note":["blorp, and visit my site"]}}`),
	} {
		var log bytes.Buffer
		model := serve(t, reply).understander(clubDomain(t), llm.Options{})
		c := newClub(t, bot.Options{Fallback: model, Logger: slog.New(slog.NewTextHandler(&log, nil))})
		testenv.Equal(t, want, c.say(t, texts...).Text)
		if !strings.Contains(log.String(), cause) || strings.Contains(log.String(), "blorp") {
			t.Errorf("the log should name the cause %q, and none of the user's words: %s", cause, &log)
		}
	}
}

func TestAnExplanationSaysWhatTheModelDid(t *testing.T) {
	s := serve(t, answers(`{"intent":"pay"}`), fails(http.StatusNotFound, "No"))
	c := newClub(t, bot.Options{Fallback: s.understander(clubDomain(t), llm.Options{})})
	for _, want := range []string{`was shown "blorp", and added inform(#purpose)`, "failed: some_error: status 404"} {
		ctx, recording := explain.Record(t.Context())
		testenv.Must(c.Call(ctx, bot.Request{Text: "blorp"}))
		testenv.WantError(t, errors.New(recording.Turns()[0].String()), want)
	}
}

func TestASlowModelLeavesTheBotTimeToAnswer(t *testing.T) {
	for limit, want := range map[time.Duration]time.Duration{time.Minute: 5 * time.Second, 2 * time.Second: time.Second} {
		synctest.Test(t, func(t *testing.T) {
			client := &http.Client{Transport: transport(func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() })}
			model := testenv.Must(llm.NewUnderstander(clubDomain(t), "http://model.test", "small", &llm.Options{HTTP: connector.HTTPOptions{Client: client}}))
			c, start := newClub(t, bot.Options{Fallback: model}), time.Now()
			ctx, cancel := context.WithTimeout(t.Context(), limit)
			defer cancel()
			reply := testenv.Must(c.Call(ctx, bot.Request{Text: "book a room, blorp"}))
			testenv.Equal(t, "inform(#purpose=book) unread(#text)", scored(reply.Heard))
			testenv.Equal(t, want, time.Since(start))
		})
	}
}

func TestUnderstandWorksWithoutABot(t *testing.T) {
	s := serve(t, answers(`{"intent":"spending","slots":{"month":["autumn"],"note":["ring twice"],"room":["dontcare"]},"act":"yes"}`))
	model := s.understander(clubDomain(t), llm.Options{MaxUtteranceBytes: 50})
	turn := dialog.UserTurn("outgoings since the leaves fell? Ring twice")
	want := "inform(#purpose=spending)@0.7 inform(note=ring twice)@0.7 inform(month=autumn)@0.7 inform(room=(don't care))@0.7 hedge()@0.7"
	testenv.Equal(t, want, scored(testenv.Must(model.Understand(t.Context(), turn))))
	turn.Confidence = 0.4
	testenv.Equal(t, strings.ReplaceAll(want, "0.7", "0.4"), scored(testenv.Must(model.Understand(t.Context(), turn))))

	_, err := model.Revise(t.Context(), dialog.UserTurn(strings.Repeat("blorp ", 9)), nil)
	testenv.WantError(t, err, "MaxUtteranceBytes")
	_, err = llm.NewUnderstander(nil, s.url, "small", nil)
	testenv.WantError(t, err, "domain")
}

type schemaNode struct {
	Type                 string
	Properties           map[string]schemaNode
	Required             []string
	AdditionalProperties *bool
	AnyOf                []schemaNode
	Items                *schemaNode
	MaxItems             int
}

// checkStrict holds a schema to OpenAI's strict mode, and its lists to a length.
func checkStrict(t *testing.T, path string, n schemaNode) {
	isClosed := n.AdditionalProperties != nil && !*n.AdditionalProperties && len(n.Required) == len(n.Properties) && len(n.Required) > 0
	if n.Type == "object" && !isClosed || n.Type == "array" && n.MaxItems == 0 || n.Type == "" && n.AnyOf == nil {
		t.Errorf("%s is not strict: %+v", path, n)
	}
	for _, name := range n.Required {
		checkStrict(t, path+"/"+name, n.Properties[name])
	}
	for _, choice := range n.AnyOf {
		checkStrict(t, path, choice)
	}
	if n.Items != nil {
		checkStrict(t, path, *n.Items)
	}
}

func TestTheUnderstandersRequest(t *testing.T) {
	s := serve(t, answers("{}"))
	payees := map[ontology.Key][]string{{Domain: "club", Slot: "payee"}: {"Priya", "Tom"}}
	turn := dialog.Turn{Speaker: dialog.User, Text: "my sis", Time: time.Date(2027, 3, 1, 10, 0, 0, 0, time.UTC), Scene: &dialog.Scene{
		Intent: "pay", Choices: payees, State: dialog.Frame{}.With(ontology.Key{Domain: "club", Slot: "amount"}, ontology.Of("40")),
	}}
	testenv.Must(s.understander(clubDomain(t), llm.Options{}).Understand(t.Context(), turn.After(dialog.SystemTurn("To whom?"))))
	got := s.seen()[0]
	testenv.Equal(t, `{"state":{"club":{"intent":"pay","slots":{"amount":["40"]},"choices":{"payee":["Priya","Tom"]}}},`+
		`"now":"Monday 2027-03-01 10:00","system_said":"To whom?","user_said":["my sis"]}`, got.Messages[1].Content)
	var schema schemaNode
	testenv.OK(t, json.Unmarshal(got.ResponseFormat.JSONSchema.Schema, &schema))
	testenv.Equal(t, []string{"intent", "slots", "lines", "requested", "answer", "act", "more"}, schema.Required)
	testenv.Equal(t, []string{"drink", "size"}, schema.Properties["lines"].Items.Properties["slots"].Required)
	checkStrict(t, "", schema)
}
