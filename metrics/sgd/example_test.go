package sgd_test

import (
	"fmt"
	"log"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/metrics"
	"github.com/dialogkit/dialogkit/metrics/sgd"
	"github.com/dialogkit/dialogkit/ontology"
)

func Example() {
	b := ontology.NewBuilder("Ferries_1")
	ontology.Text(b, "port")
	ontology.Enum(b, "deck", "upper", "lower")
	service, err := b.Build()
	if err != nil {
		log.Fatal(err)
	}
	scorer, err := sgd.New(ontology.Domains{service}, nil)
	if err != nil {
		log.Fatal(err)
	}
	frames := func(port string) []sgd.Frame {
		return []sgd.Frame{{Service: "Ferries_1", Values: map[string][]string{"port": {port}, "deck": {"upper"}}}}
	}
	if err := scorer.Add(sgd.Turn{Gold: frames("North Quay"), Predicted: frames("north key")}); err != nil {
		log.Fatal(err)
	}
	scores, err := scorer.Result()
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("categorical %.2f, joint %.2f\n", scores.All[sgd.JointCategorical], scores.All[sgd.JointGoal])
	// Output: categorical 1.00, joint 0.53
}

// A tracker's states become frames. Exact gives a near miss no credit.
func ExampleScorer_TurnOf() {
	b := ontology.NewBuilder("Ferries_1")
	ontology.Text(b, "port")
	service, err := b.Build()
	if err != nil {
		log.Fatal(err)
	}
	port := ontology.Key{Domain: "Ferries_1", Slot: "port"}
	states := metrics.StatePair{
		Gold:      dialog.Frame{}.With(port, ontology.Of("North Quay")),
		Predicted: dialog.Frame{}.With(port, ontology.Of("north key")),
	}
	for _, matching := range []sgd.Matching{sgd.Levenshtein, sgd.Exact} {
		scorer, err := sgd.New(ontology.Domains{service}, &sgd.Options{Matching: matching})
		if err != nil {
			log.Fatal(err)
		}
		if err := scorer.Add(scorer.TurnOf(states)); err != nil {
			log.Fatal(err)
		}
		scores, err := scorer.Result()
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("%s: %.2f\n", matching, scores.Services["Ferries_1"][sgd.JointGoal])
	}
	// Output:
	// levenshtein: 0.53
	// exact: 0.00
}
