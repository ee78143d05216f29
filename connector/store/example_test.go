package store_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"time"

	"github.com/dialogkit/dialogkit/connector"
	"github.com/dialogkit/dialogkit/connector/chat"
	"github.com/dialogkit/dialogkit/connector/pipeline"
	"github.com/dialogkit/dialogkit/connector/store"
)

func ExampleExport() {
	kept := &store.Memory{}
	hours := pipeline.NewService("hours", pipeline.Window(0), connector.PredefinedText("We open at eight.", nil), pipeline.AddAnswer)
	agent, err := pipeline.New([]pipeline.Service{hours}, &pipeline.Options{Store: kept})
	if err != nil {
		log.Fatal(err)
	}
	ctx := context.Background()
	if _, err := agent.Call(ctx, pipeline.Request{User: "ada", Text: "When do you open?"}); err != nil {
		log.Fatal(err)
	}
	for d, err := range store.Export(ctx, kept, store.Filter{User: "ada"}) {
		if err != nil {
			log.Fatal(err)
		}
		for _, turn := range d.Turns {
			fmt.Printf("%s: %s\n", turn.Speaker, turn.Text)
		}
	}
	// Output:
	// user: When do you open?
	// system: We open at eight.
}

func ExampleAll() {
	kept := &store.Memory{}
	agent, err := pipeline.New([]pipeline.Service{pipeline.Fallback(pipeline.LastChance, "Hello.")}, &pipeline.Options{Store: kept})
	if err != nil {
		log.Fatal(err)
	}
	ctx := context.Background()
	var reply pipeline.Reply
	for _, user := range []string{"ada", "bo", "bo", "cy"} {
		if reply, err = agent.Call(ctx, pipeline.Request{User: user, Text: "hi"}); err != nil {
			log.Fatal(err)
		}
	}
	if err := kept.DeleteUser(ctx, "cy"); err != nil {
		log.Fatal(err)
	}
	for d, err := range store.All(ctx, kept, store.Filter{}) {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(d.Human.ExternalID, d.Turns)
	}
	_, err = store.ExportDialog(ctx, kept, reply.DialogID)
	fmt.Println("cy's is gone:", errors.Is(err, store.ErrNotFound))

	expired, err := kept.Expire(ctx, time.Now().Add(-30*24*time.Hour))
	fmt.Println("older than 30 days:", expired, err)
	// Output:
	// ada 1
	// bo 2
	// cy's is gone: true
	// older than 30 days: 0 <nil>
}

// An application can change a user's record between their turns. After [store.ErrConflict] it may try again.
func ExampleStore_update() {
	kept := &store.Memory{}
	agent, err := pipeline.New([]pipeline.Service{pipeline.Fallback(pipeline.LastChance, "Hello.")}, &pipeline.Options{Store: kept})
	if err != nil {
		log.Fatal(err)
	}
	ctx := context.Background()
	if _, err := agent.Call(ctx, pipeline.Request{User: "ada", Text: "hi"}); err != nil {
		log.Fatal(err)
	}
	err = kept.Update(ctx, store.Request{User: "ada"}, func(s store.Snapshot) (change *store.Change, err error) {
		if s.Dialog == nil {
			return nil, store.ErrNotFound
		}
		d := *s.Dialog // a snapshot is never changed in place
		d.Human.Attributes, err = chat.Set(d.Human.Attributes, "plan", "gold")
		return &store.Change{Dialog: &d}, err
	})
	if err != nil {
		log.Fatal(err)
	}
	reply, err := agent.Call(ctx, pipeline.Request{User: "ada", Text: "hi again"})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(chat.Get[string](reply.Message.Human.Attributes, "plan"))
	// Output: gold <nil>
}
