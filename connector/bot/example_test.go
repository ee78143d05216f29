package bot_test

import (
	"context"
	"fmt"
	"log"

	"github.com/dialogkit/dialogkit/connector/bot"
	"github.com/dialogkit/dialogkit/ontology"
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
