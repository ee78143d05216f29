package sim_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/dialogkit/dialogkit/dialog"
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

// hurried is a user who leaves at once.
type hurried struct{}

func (hurried) Step(context.Context, dialog.Turn) (dialog.LabelledTurn, error) {
	return dialog.LabelledTurn{Turn: dialog.UserTurn("Never mind.", dialog.NewAction(dialog.ActGoodbye))}, nil
}

// Report makes hurried a [sim.Reporter], so that its dialogs record how they ended.
func (hurried) Report() ([]dialog.Search, dialog.Outcome) { return nil, dialog.Abandoned }

func ExampleAgent() {
	b := ontology.NewBuilder("cinema")
	ontology.Enum(b, "film", "comedy", "western")
	domain, err := b.Build()
	if err != nil {
		log.Fatal(err)
	}
	parts, err := simdial.Parts(domain, nil)
	if err != nil {
		log.Fatal(err)
	}
	parts.User = func(uint64) sim.Agent { return hurried{} }
	ctx := context.Background()
	simulator, err := sim.New(ctx, parts, nil)
	if err != nil {
		log.Fatal(err)
	}
	d, err := simulator.Dialog(ctx, 0)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(d.Turns[1].Text, d.Simulation.Outcome)
	// Output: Never mind. abandoned
}

func ExampleComplexity() {
	b := ontology.NewBuilder("cinema")
	film := ontology.Enum(b, "film", "comedy", "western")
	domain, err := b.Build()
	if err != nil {
		log.Fatal(err)
	}
	users := sim.Complexity{
		Proposition: sim.Proposition{DontCare: 0.1},
		Interaction: sim.Interaction{SelfCorrect: 1},
		Social:      sim.Social{SelfDisclosure: 0.2},
	}
	ctx := context.Background()
	simulator, err := simdial.New(ctx, domain, &simdial.Options{Options: sim.Options{Complexity: users}})
	if err != nil {
		log.Fatal(err)
	}
	turn, err := simulator.Say(ctx, dialog.UserTurn("", dialog.Inform(film, "western")), 0)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(turn.Text)
	// Output: Any film will do. Actually, no. Make it western.
}
