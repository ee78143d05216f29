package metrics_test

import (
	"context"
	"fmt"
	"log"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/metrics"
	"github.com/dialogkit/dialogkit/ontology"
)

func Example() {
	film := ontology.Key{Domain: "cinema", Slot: "film"}
	comedy, western := dialog.Frame{}.With(film, ontology.Of("comedy")), dialog.Frame{}.With(film, ontology.Of("western"))

	var goals metrics.Goals
	for _, predicted := range []dialog.Frame{comedy, western, comedy, comedy} {
		if err := goals.Add(metrics.StatePair{Gold: comedy, Predicted: predicted}); err != nil {
			log.Fatal(err)
		}
	}
	scores, err := goals.Result()
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("joint goal accuracy:", scores.Joint.Value)
	// Output: joint goal accuracy: 0.75
}

func ExampleScore() {
	gold := [][]string{{"O", "B-city", "I-city"}, {"B-day", "O"}}
	predicted := [][]string{{"O", "B-city", "O"}, {"B-day", "O"}}
	scores, err := metrics.Score(context.Background(), &metrics.Spans{}, metrics.Zip(gold, predicted))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(scores.Micro.F1, scores.Types["day"].F1)
	// Output: 0.5 1
}
