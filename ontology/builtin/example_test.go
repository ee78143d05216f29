package builtin_test

import (
	"fmt"
	"log"

	"github.com/dialogkit/dialogkit/ontology/builtin"
)

func Example() {
	domain, err := builtin.Load("bus")
	if err != nil {
		log.Fatal(err)
	}
	for _, slot := range domain.Slots() {
		if slot.Info().Role.Informable() {
			fmt.Println(slot.Key())
		}
	}
	// Output:
	// bus/origin
	// bus/destination
	// bus/time
}
