package amfm_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"log"

	"github.com/dialogkit/dialogkit/metrics"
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

// Scores compare only under the same models, so save them.
func ExampleModels() {
	sentences := func(yield func(string, error) bool) {
		_ = yield("the ferry is late", nil) && yield("the soup is hot", nil)
	}
	trained, err := amfm.Train(context.Background(), sentences, &amfm.TrainOptions{Tokenizer: amfm.Spaces})
	if err != nil {
		log.Fatal(err)
	}
	var arpa, matrix bytes.Buffer
	if err := errors.Join(trained.Language.WriteARPA(&arpa), trained.Space.Write(&matrix)); err != nil {
		log.Fatal(err)
	}

	loaded := amfm.Models{Tokenizer: amfm.Spaces} // the files do not name their tokenizer
	if loaded.Language, err = amfm.ReadARPA(&arpa); err != nil {
		log.Fatal(err)
	}
	if loaded.Space, err = amfm.ReadSpace(&matrix); err != nil {
		log.Fatal(err)
	}
	scorer, err := amfm.New(loaded)
	if err != nil {
		log.Fatal(err)
	}
	lines := []string{"the ferry is late"}
	score, err := metrics.Score(context.Background(), scorer, text.Segments(lines, lines))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("adequacy %.1f, fluency %.1f\n", score.Adequacy, score.Fluency)
	// Output: adequacy 1.0, fluency 1.0
}
