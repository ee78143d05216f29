package track_test

import (
	"context"
	"fmt"
	"log"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/dialog/sim"
	"github.com/dialogkit/dialogkit/ontology"
	"github.com/dialogkit/dialogkit/track"
	"github.com/dialogkit/dialogkit/track/simdial"
)

func Example() {
	b := ontology.NewBuilder("cinema")
	film, seats := ontology.Enum(b, "film", "comedy", "western"), ontology.Number(b, "seats", 1, 8)
	domain, err := b.Build()
	if err != nil {
		log.Fatal(err)
	}
	tracker, err := track.NewFuzzy(ontology.Domains{domain}, nil)
	if err != nil {
		log.Fatal(err)
	}
	state := tracker.Start()
	for _, turn := range []dialog.Turn{
		dialog.UserTurn("A westren, please."),
		dialog.SystemTurn("For how many?", dialog.Request(seats)),
		dialog.UserTurn("Three."),
	} {
		if state, err = tracker.Update(context.Background(), state, turn); err != nil {
			log.Fatal(err)
		}
	}
	fmt.Println(dialog.Get(state, film))
	fmt.Println(dialog.Get(state, seats))
	// Output:
	// western filled
	// 3 filled
}

func ExampleTrain() {
	b := ontology.NewBuilder("cinema")
	ontology.Enum(b, "film", "comedy", "western")
	ontology.Number(b, "seats", 1, 8)
	domain, err := b.Build()
	if err != nil {
		log.Fatal(err)
	}
	ctx := context.Background()
	simulator, err := simdial.New(ctx, domain, nil)
	if err != nil {
		log.Fatal(err)
	}
	tracker, err := track.Train(ctx, ontology.Domains{domain}, simulator.Generate(ctx, 50, nil), nil)
	if err != nil {
		log.Fatal(err)
	}
	result, err := track.Evaluate(ctx, tracker, simulator.Generate(ctx, 10, &sim.GenerateOptions{First: 50}), nil)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("joint goal accuracy on %d other dialogs: %.1f\n", result.Dialogs, result.Goals.Joint.Value)
	// Output: joint goal accuracy on 10 other dialogs: 1.0
}
