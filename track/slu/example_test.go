package slu_test

import (
	"context"
	"fmt"
	"log"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/ontology"
	"github.com/dialogkit/dialogkit/track/simdial"
	"github.com/dialogkit/dialogkit/track/slu"
)

func Example() {
	b := ontology.NewBuilder("cinema")
	ontology.Enum(b, "film", "comedy", "western")
	ontology.Number(b, "seats", 1, 8)
	domain, err := b.Build()
	if err != nil {
		log.Fatal(err)
	}
	ctx := context.Background()
	simulator, err := simdial.New(ctx, domain, nil) // or read your own dialogs with package corpus
	if err != nil {
		log.Fatal(err)
	}
	model, err := slu.Train(ctx, ontology.Domains{domain}, simulator.Generate(ctx, 50, nil), &slu.TrainOptions{Speaker: dialog.User})
	if err != nil {
		log.Fatal(err)
	}
	actions, err := model.Understand(ctx, dialog.UserTurn("I would like a western."))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(actions)
	// Output: inform(cinema/film=western)
}
