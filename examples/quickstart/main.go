// Quickstart declares a domain, trains a tracker on a few model-written dialogs, and reads typed state.
package main

import (
	"context"
	_ "embed"
	"fmt"
	"log"
	"strings"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/dialog/corpus"
	"github.com/dialogkit/dialogkit/ontology"
	"github.com/dialogkit/dialogkit/track"
)

//go:embed dialogs.jsonl
var dialogs string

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
	tracker, err := track.Train(ctx, ontology.Domains{domain}, corpus.ReadJSONL(strings.NewReader(dialogs), nil), nil)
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
	return nil
}
