package encoder_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"

	"github.com/dialogkit/dialogkit/internal/testkit/tinybert"
	"github.com/dialogkit/dialogkit/track/encoder"
)

// The first run downloads 91 MB.
func ExampleOpen() {
	ctx := context.Background()
	model, err := encoder.Open(ctx, "sentence-transformers/all-MiniLM-L6-v2", &encoder.Options{
		Progress: func(file string, done, total int64) {
			fmt.Fprintf(os.Stderr, "\r%s: %d of %d bytes", file, done, total)
		},
	})
	if err != nil {
		log.Fatal(err)
	}
	vectors, err := model.Encode(ctx, []string{"I fancy some sushi", "Japanese food, please"})
	if err != nil {
		log.Fatal(err)
	}
	// This model's vectors have a length of 1, so their product is their cosine.
	var similarity float32
	for i := range model.Dimensions() {
		similarity += vectors[0][i] * vectors[1][i]
	}
	fmt.Printf("%.2f\n", similarity) // 0.54
}

func ExampleModel_EncodeTokens() {
	ctx := context.Background()
	files := tinybert.New(32, 64, 2).Files() // any fs.FS with a model's files, such as an embed.FS
	model, err := encoder.OpenFS(ctx, files, &encoder.Options{Precision: encoder.Int8})
	if err != nil {
		log.Fatal(err)
	}
	text := "Playing, Café"
	encodings, err := model.EncodeTokens(ctx, []string{text})
	if err != nil {
		log.Fatal(err)
	}
	for _, token := range encodings[0].Tokens {
		fmt.Printf("%q has %d numbers\n", text[token.Start:token.End], len(token.Vector))
	}
	fmt.Println("cut:", encodings[0].Cut)
	// Output:
	// "" has 32 numbers
	// "Play" has 32 numbers
	// "ing" has 32 numbers
	// "," has 32 numbers
	// "Café" has 32 numbers
	// "" has 32 numbers
	// cut: false
}

// A server that must not download can tell a missing model from a broken one.
func ExampleOpen_offline() {
	_, err := encoder.Open(context.Background(), "example/never-downloaded", &encoder.Options{Offline: true})
	fmt.Println(errors.Is(err, encoder.ErrNotCached))
	// Output: true
}
