package store_test

import (
	"context"
	"fmt"
	"log"

	"github.com/dialogkit/dialogkit/connector"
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
