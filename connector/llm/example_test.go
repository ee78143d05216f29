package llm_test

import (
	"context"
	"fmt"
	"log/slog"
	"net/http/httptest"

	"github.com/dialogkit/dialogkit/connector/bot"
	"github.com/dialogkit/dialogkit/connector/llm"
	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/dialog/flow"
	"github.com/dialogkit/dialogkit/ontology"
	"github.com/dialogkit/dialogkit/track"
)

func Example() {
	// This server stands in for a model, and always gives the same answer.
	server := httptest.NewServer(answers(`{"cafe": {"slots": {"drink": ["tea"]}}}`))
	defer server.Close()

	b := ontology.NewBuilder("cafe")
	drink := ontology.Enum(b, "drink", "tea", "coffee")
	cafe, err := b.Build()
	if err != nil {
		panic(err)
	}
	domains := ontology.Domains{cafe}
	fast, err := track.NewFuzzy(domains, nil)
	if err != nil {
		panic(err)
	}
	slow, err := llm.New(domains, server.URL+"/v1", "your-model", &llm.Options{APIKey: "your-key"})
	if err != nil {
		panic(err)
	}
	tracker, err := track.NewCascade(fast, slow, &track.CascadeOptions{Logger: slog.Default()})
	if err != nil {
		panic(err)
	}

	st := tracker.Start()
	for _, text := range []string{"Coffee, please", "Make that a cuppa"} { // only the second goes to the model
		if st, err = tracker.Update(context.Background(), st, dialog.UserTurn(text)); err != nil {
			panic(err)
		}
		fmt.Println(st.Value(drink.Key()))
	}
	// Output:
	// coffee
	// tea
}

func ExampleNewUnderstander() {
	// This server stands in for a model, and always gives the same answer.
	server := httptest.NewServer(answers(`{"intent": "order", "slots": {"drink": ["tea"]}, "act": "yes"}`))
	defer server.Close()

	b := ontology.NewBuilder("cafe")
	drink := ontology.Enum(b, "drink", "tea", "coffee")
	b.AddIntent(flow.New("order", flow.Collect(drink), flow.Confirm(), flow.Do("order")))
	cafe, err := b.Build()
	if err != nil {
		panic(err)
	}
	model, err := llm.NewUnderstander(cafe, server.URL+"/v1", "your-model", &llm.Options{APIKey: "your-key"})
	if err != nil {
		panic(err)
	}
	order := func(context.Context, bot.Task) (bot.Result, error) { return bot.Result{Text: "Coming up."}, nil }
	waiter, err := bot.New(context.Background(), cafe, &bot.Options{Fallback: model, Handlers: map[string]bot.Handler{"order": order}})
	if err != nil {
		panic(err)
	}

	var reply bot.Reply
	for _, text := range []string{"A cuppa", "Rather", "Yes"} { // the model's yes to the second does not act
		if reply, err = waiter.Call(context.Background(), bot.Request{Session: reply.Session, Text: text}); err != nil {
			panic(err)
		}
		fmt.Println(reply.Text)
	}
	// Output:
	// Good day. To order, I have: tea. Shall I go ahead?
	// I have not done anything yet, as I can only go ahead on a plain yes. To order, I have: tea. Shall I go ahead?
	// Coming up. Can I do anything else for you?
}
