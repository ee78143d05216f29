package bot_test

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"log"
	"strings"

	"github.com/dialogkit/dialogkit/connector/bot"
	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/dialog/corpus"
	"github.com/dialogkit/dialogkit/dialog/flow"
	"github.com/dialogkit/dialogkit/ontology"
	"github.com/dialogkit/dialogkit/ontology/builtin"
)

func ExampleTyped() {
	b := ontology.NewBuilder("bakery")
	loaf, count := ontology.Enum(b, "loaf", "rye", "spelt"), ontology.Number(b, "count", 1, 20)
	domain, err := b.Build()
	if err != nil {
		log.Fatal(err)
	}
	type order struct {
		Loaf  string
		Count int
	}
	bake := bot.Typed(func(_ context.Context, _ bot.Task, o order) (bot.Result, error) {
		return bot.Result{Text: fmt.Sprintf("Baking %d %s.", o.Count, o.Loaf)}, nil
	}, bot.Into(loaf, func(o *order) *string { return &o.Loaf }), bot.Into(count, func(o *order) *int { return &o.Count }))

	ctx := context.Background()
	baker, err := bot.New(ctx, domain, &bot.Options{Handlers: map[string]bot.Handler{"": bake}})
	if err != nil {
		log.Fatal(err)
	}
	var reply bot.Reply
	for _, text := range []string{"three rye loaves", "no, spelt", "yes"} {
		if reply, err = baker.Call(ctx, bot.Request{Session: reply.Session, Text: text}); err != nil {
			log.Fatal(err)
		}
	}
	fmt.Println(reply.Text)
	// Output: Baking 3 spelt. Can I do anything else for you?
}

// A call computes a value for the read-back, and a validator or a check can refuse one.
func ExampleCompute() {
	b := ontology.NewBuilder("bakery")
	count, total := ontology.Number(b, "loaves", 1, 99), ontology.Amount(b, "total", "USD")
	b.SetRole(ontology.Requestable, total)
	b.AddIntent(flow.New("order", flow.Check("open"), flow.Collect(count), flow.Call("price", total), flow.Confirm(), flow.Do("order")))
	domain, err := b.Build()
	if err != nil {
		log.Fatal(err)
	}
	ctx := context.Background()
	baker, err := bot.New(ctx, domain, &bot.Options{
		Validators: []bot.Validator{bot.Validate(count, func(_ context.Context, _ bot.Task, n int) error {
			if n > 12 {
				return &bot.Refusal{Reason: "We have only 12 left."}
			}
			return nil
		})},
		Calls: map[string]bot.Call{
			"open": bot.Check(func(context.Context, bot.Task) error { return nil }),
			"price": bot.Compute(total, func(_ context.Context, t bot.Task) (ontology.Money, error) {
				n, _ := dialog.Get(t, count)
				return ontology.Money{Minor: 450 * int64(n), Currency: "USD"}, nil
			}),
		},
		Handlers: map[string]bot.Handler{"order": func(context.Context, bot.Task) (bot.Result, error) { return bot.Result{}, nil }},
	})
	if err != nil {
		log.Fatal(err)
	}
	var reply bot.Reply
	for _, text := range []string{"order 20 loaves", "10"} {
		if reply, err = baker.Call(ctx, bot.Request{Session: reply.Session, Text: text}); err != nil {
			log.Fatal(err)
		}
		fmt.Println(reply.Text)
	}
	for _, choice := range reply.Choices {
		fmt.Println("button:", choice.Text)
	}
	// Output:
	// Good day. We have only 12 left. How many loaves?
	// To order, I have: loaves 10, total $45.00. Shall I go ahead?
	// button: yes
	// button: no
}

// A service that keeps the sessions itself stores each one before it lets a handler run.
func ExampleBot_Fulfil() {
	b := ontology.NewBuilder("bakery")
	ontology.Enum(b, "loaf", "rye", "spelt")
	domain, err := b.Build()
	if err != nil {
		log.Fatal(err)
	}
	bake := func(context.Context, bot.Task) (bot.Result, error) {
		fmt.Println("the handler runs")
		return bot.Result{}, nil
	}
	ctx := context.Background()
	baker, err := bot.New(ctx, domain, &bot.Options{Handlers: map[string]bot.Handler{"": bake}})
	if err != nil {
		log.Fatal(err)
	}
	sessions := map[string]json.RawMessage{} // in your service, a database
	for _, text := range []string{"rye", "yes"} {
		reply, err := baker.Respond(ctx, bot.Request{Session: sessions["ada"], Text: text})
		if err != nil {
			log.Fatal(err)
		}
		sessions["ada"] = reply.Session
		fmt.Printf("%s: stored, due: %t\n", text, reply.Due)
		if reply, err = baker.Fulfil(ctx, reply); err != nil {
			log.Fatal(err)
		}
		sessions["ada"] = reply.Session
	}
	// Output:
	// rye: stored, due: false
	// yes: stored, due: true
	// the handler runs
}

// A model learns from real examples once, and later starts read it from a file.
func ExampleTrain() {
	domain, err := builtin.Load("clinic")
	if err != nil {
		log.Fatal(err)
	}
	rasa, err := corpus.ReadRasa(strings.NewReader("nlu:\n- intent: cancel\n  examples: |\n    - call it off\n"), "clinic", nil)
	if err != nil {
		log.Fatal(err)
	}
	ctx := context.Background()
	trained, err := bot.Train(ctx, domain, &bot.TrainOptions{Examples: dialog.Stream(rasa.Dialogs...)})
	if err != nil {
		log.Fatal(err)
	}
	var file bytes.Buffer
	if err := trained.Save(&file); err != nil {
		log.Fatal(err)
	}
	model, err := bot.Load(&file, domain, nil) // for bot.Options.Model
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(model.Understand(ctx, dialog.UserTurn("please call it off")))
	// Output: inform(clinic/#purpose=cancel) <nil>
}
