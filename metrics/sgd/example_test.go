package sgd_test

import (
	"fmt"
	"log"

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
