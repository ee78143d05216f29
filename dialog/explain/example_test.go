package explain_test

import (
	"context"
	"fmt"
	"log"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/dialog/explain"
	"github.com/dialogkit/dialogkit/ontology"
	"github.com/dialogkit/dialogkit/track/parse"
)

func Example() {
	b := ontology.NewBuilder("trip")
	ontology.Enum[string](b, "origin", "Oslo", "Rome")
	ontology.Enum[string](b, "destination", "Oslo", "Rome")
	domain, err := b.Build()
	if err != nil {
		log.Fatal(err)
	}
	reader, err := parse.New(ontology.Domains{domain}, nil)
	if err != nil {
		log.Fatal(err)
	}
	ctx, recording := explain.Record(context.Background())
	if _, err := reader.Understand(ctx, dialog.UserTurn("from Oslo, by zeppelin")); err != nil {
		log.Fatal(err)
	}
	fmt.Print(recording.Turns()[0])
	// Output:
	// heard   inform(origin=Oslo)
	// value   origin=Oslo (inform, 1.00) from "Oslo" at 5-9 - the words beside it point to the slot; rivals: destination=Oslo
	// unread  "zeppelin" at 14-22
}

// An understander of your own can add to the explanation that a bot makes of its actions.
func ExampleFrom() {
	understand := func(ctx context.Context) {
		if recording := explain.From(ctx); recording != nil {
			recording.Add(explain.Turn{Notes: []string{"the message was translated first"}})
		}
	}
	ctx, recording := explain.Record(context.Background())
	understand(ctx)
	fmt.Print(recording.Turns()[0])
	// Output: note    the message was translated first
}
