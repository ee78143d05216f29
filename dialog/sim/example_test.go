package sim_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/dialogkit/dialogkit/dialog/policy"
	"github.com/dialogkit/dialogkit/dialog/sim"
	"github.com/dialogkit/dialogkit/ontology"
	"github.com/dialogkit/dialogkit/track"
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
	// Start from SimDial's parts, and give the system another tracker.
	parts, err := simdial.Parts(domain, nil)
	if err != nil {
		log.Fatal(err)
	}
	rules, err := track.NewRules(ontology.Domains{domain}, nil)
	if err != nil {
		log.Fatal(err)
	}
	filling, err := policy.NewSlotFilling(domain, nil)
	if err != nil {
		log.Fatal(err)
	}
	parts.System = sim.System(rules, filling)

	ctx := context.Background()
	simulator, err := sim.New(ctx, parts, &sim.Options{Seed: 1})
	if err != nil {
		log.Fatal(err)
	}
	for d, err := range simulator.Generate(ctx, 2, nil) {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(d.Simulation.Searches[0].Values, d.Simulation.Outcome)
	}
	// Output:
	// map[cinema/film:comedy cinema/seats:6] succeeded
	// map[cinema/film:western cinema/seats:7] succeeded
}

func ExampleReadComplexity() {
	users, err := sim.ReadComplexity(strings.NewReader("base: Clean\ninteraction: {hesitation: 0.25}\n"))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(users.Interaction.Hesitation, users.Interaction.SelfCorrect)
	// Output: 0.25 0
}
