// Quickstart declares a domain, simulates dialogs, trains a tracker on them, and reads typed state.
package main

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

// Cuisine is a type of our own: a slot of it takes nothing else.
type Cuisine string

func main() {
	if err := run(context.Background()); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context) error {
	b := ontology.NewBuilder("table")
	cuisine := ontology.Enum[Cuisine](b, "cuisine", "georgian", "peruvian", "ethiopian", "nepalese", "filipino")
	guests := ontology.Number(b, "guests", 1, 12)
	arrival := ontology.TimeOfDay(b, "time")
	domain, err := b.Build()
	if err != nil {
		return err
	}

	// These users hesitate and change their minds, but are never misheard, so words and labels agree.
	users, err := sim.Preset("Mix")
	if err != nil {
		return err
	}
	users.Environment = sim.Environment{}
	simulator, err := simdial.New(ctx, domain, &simdial.Options{Options: sim.Options{Complexity: users}})
	if err != nil {
		return err
	}
	tracker, err := track.Train(ctx, ontology.Domains{domain}, simulator.Generate(ctx, 300, nil), nil)
	if err != nil {
		return err
	}

	state := tracker.Start()
	for _, turn := range []dialog.Turn{
		dialog.UserTurn("Somewhere Peruvian for four of us, please."),
		dialog.SystemTurn("What time?", dialog.Request(arrival)),
		dialog.UserTurn("Half past seven. Actually not Peruvian, make it Filipno."),
	} {
		if state, err = tracker.Update(ctx, state, turn); err != nil {
			return err
		}
	}
	food, _ := dialog.Get(state, cuisine) // a Cuisine
	party, _ := dialog.Get(state, guests) // an int
	at, _ := dialog.Get(state, arrival)   // an ontology.Clock
	fmt.Printf("%s for %d at %s\n", food, party, at)
	fmt.Printf("the cuisine is right with probability %.2f\n", dialog.Confidence(state, cuisine.Key()))

	scores, err := track.Evaluate(ctx, tracker, simulator.Generate(ctx, 200, &sim.GenerateOptions{First: 300}), nil)
	if err != nil {
		return err
	}
	fmt.Printf("on %d more simulated turns: joint goal accuracy %.3f, value F1 %.3f\n", scores.Scored, scores.Goals.Joint.Value, scores.Frames.All.Values.F1)
	return nil
}
