package track_test

import (
	"bytes"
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

func ExampleLoad() {
	cinema := func(films ...string) (ontology.Domain, ontology.Typed[string]) {
		b := ontology.NewBuilder("cinema")
		film := ontology.Enum(b, "film", films...)
		ontology.Number(b, "seats", 1, 8)
		domain, err := b.Build()
		if err != nil {
			log.Fatal(err)
		}
		return domain, film
	}
	ctx := context.Background()
	domain, _ := cinema("comedy", "western")
	simulator, err := simdial.New(ctx, domain, nil)
	if err != nil {
		log.Fatal(err)
	}
	trained, err := track.Train(ctx, ontology.Domains{domain}, simulator.Generate(ctx, 50, nil), nil)
	if err != nil {
		log.Fatal(err)
	}
	var model bytes.Buffer
	if err := trained.Save(&model); err != nil {
		log.Fatal(err)
	}

	// A new value needs no new training.
	domain, film := cinema("comedy", "western", "thriller")
	tracker, err := track.Load(&model, ontology.Domains{domain}, nil)
	if err != nil {
		log.Fatal(err)
	}
	state, err := tracker.Update(ctx, tracker.Start(), dialog.UserTurn("I want a thriller."))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(dialog.Get(state, film))
	// Output: thriller filled
}

func ExampleNewRules() {
	b := ontology.NewBuilder("cinema")
	seats := ontology.Number(b, "seats", 1, 8)
	domain, err := b.Build()
	if err != nil {
		log.Fatal(err)
	}
	tracker, err := track.NewRules(ontology.Domains{domain}, nil)
	if err != nil {
		log.Fatal(err)
	}
	// The action might come from a form, or from an understander of your own.
	state, err := tracker.Update(context.Background(), tracker.Start(), dialog.UserTurn("", dialog.Inform(seats, 2)))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(dialog.Get(state, seats))
	// Output: 2 filled
}
