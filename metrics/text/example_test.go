package text_test

import (
	"context"
	"fmt"
	"io"
	"log"
	"strings"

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

// One sentence often has no 4-gram in common with its reference, so the smoothing matters.
func ExampleSentenceBLEU() {
	segment := text.Segment{Hypothesis: "The cafe is by a river.", References: []string{"The cafe is near the river."}}
	for _, smoothing := range []text.Smoothing{text.SmoothExp, text.SmoothFloor, text.SmoothAddK, text.SmoothNone} {
		score, err := text.SentenceBLEU(segment, &text.BLEUOptions{Smoothing: smoothing})
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("%s: %.1f\n", smoothing, score.Score)
	}
	// Output:
	// exp: 30.7
	// floor: 20.6
	// add-k: 40.6
	// none: 0.0
}

// Read streams files, which here are strings.
func ExampleChrF() {
	chrf, err := text.NewChrF(&text.ChrFOptions{WordOrder: 2})
	if err != nil {
		log.Fatal(err)
	}
	generated := strings.NewReader("Your table is booked.\nThe cafe is by the river.\n")
	references := strings.NewReader("Your table is reserved.\nThe cafe is near the river.\n")
	score, err := metrics.Score(context.Background(), chrf, text.Read(generated, []io.Reader{references}, nil))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(score)
	fmt.Println(score.Signature.Short())
	// Output:
	// chrF2++ = 63.76
	// #:1|c:mixed|e:yes|nc:6|nw:2|s:no|v:dialogkit-sacrebleu2.6.0
}

func ExampleTokenizer() {
	for _, tokenizer := range []text.Tokenizer{text.TokenizerNone, text.Tokenizer13a, text.TokenizerIntl, text.TokenizerZh} {
		tokens, err := tokenizer.Tokenize("«Tea», 绿茶")
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("%s: %q\n", tokenizer, tokens)
	}
	// Output:
	// none: ["«Tea»," "绿茶"]
	// 13a: ["«Tea»" "," "绿茶"]
	// intl: ["«" "Tea" "»" "," "绿茶"]
	// zh: ["«Tea»" "," "绿" "茶"]
}
