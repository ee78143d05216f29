package amfm_test

import (
	"context"
	"fmt"
	"log"

	"github.com/dialogkit/dialogkit/metrics/amfm"
	"github.com/dialogkit/dialogkit/metrics/text"
)

func Example() {
	sentences := func(yield func(string, error) bool) {
		for _, s := range []string{"the ferry leaves at noon", "the ferry is late", "the soup is hot", "the soup comes with bread"} {
			if !yield(s, nil) {
				return
			}
		}
	}
	models, err := amfm.Train(context.Background(), sentences, nil)
	if err != nil {
		log.Fatal(err)
	}
	scorer, err := amfm.New(models)
	if err != nil {
		log.Fatal(err)
	}
	for _, hypothesis := range []string{"the ferry is late", "hot soup with bread"} {
		one := scorer.Empty()
		if err := one.Add(text.Segment{Hypothesis: hypothesis, References: []string{"the ferry leaves at noon"}}); err != nil {
			log.Fatal(err)
		}
		score, err := one.Result()
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("%.1f %s\n", score.Score, hypothesis)
	}
	// Output:
	// 0.6 the ferry is late
	// 0.1 hot soup with bread
}
