package simdial_test

import (
	"context"
	"fmt"
	"log"

	"github.com/dialogkit/dialogkit/ontology"
	"github.com/dialogkit/dialogkit/track/simdial"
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
	simulator, err := simdial.New(ctx, domain, nil)
	if err != nil {
		log.Fatal(err)
	}
	d, err := simulator.Dialog(ctx, 0)
	if err != nil {
		log.Fatal(err)
	}
	for _, turn := range d.Turns[:4] {
		fmt.Printf("%s: %s\n", turn.Speaker, turn.Text)
	}
	fmt.Println(d.Turns[3].Labels.State.Values)
	// Output:
	// system: Hello. What brings you here?
	// user: Hello. What can you suggest?
	// system: Which film would you like?
	// user: western.
	// map[cinema/film:western]
}
