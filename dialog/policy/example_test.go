package policy_test

import (
	"context"
	"fmt"
	"log"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/dialog/policy"
	"github.com/dialogkit/dialogkit/ontology"
)

func ExampleSlotFilling() {
	b := ontology.NewBuilder("cinema")
	film, seats := ontology.Enum(b, "film", "comedy", "western"), ontology.Number(b, "seats", 1, 8)
	domain, err := b.Build()
	if err != nil {
		log.Fatal(err)
	}
	filling, err := policy.NewSlotFilling(domain, nil)
	if err != nil {
		log.Fatal(err)
	}
	half := dialog.Frame{}.With(film.Key(), film.Encode("western"))
	for _, state := range []dialog.Frame{half, half.With(seats.Key(), seats.Encode(2))} {
		actions, err := filling.Decide(context.Background(), dialog.Situation{State: state, Last: dialog.UserTurn("That one.")})
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(actions)
	}
	// Output:
	// request(cinema/seats)
	// query(cinema/film=western; cinema/seats=2; cinema/#default)
}
