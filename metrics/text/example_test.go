package text_test

import (
	"context"
	"fmt"
	"log"

	"github.com/dialogkit/dialogkit/metrics"
	"github.com/dialogkit/dialogkit/metrics/text"
)

func Example() {
	bleu, err := text.NewBLEU(nil)
	if err != nil {
		log.Fatal(err)
	}
	generated := []string{"Your table is booked for eight.", "The cafe is by the river."}
	references := []string{"Your table is booked for eight tonight.", "The cafe is near the river."}
	score, err := metrics.Score(context.Background(), bleu, text.Segments(generated, references))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(score)
	// Output: BLEU = 58.58 92.9/75.0/60.0/37.5 (BP = 0.931 ratio = 0.933 hyp_len = 14 ref_len = 15)
}
