package dstc5_test

import (
	"bytes"
	"context"
	"fmt"
	"log"
	"os"

	"github.com/dialogkit/dialogkit/track/dstc5"
)

func Example() {
	file, err := os.ReadFile("testdata/config/ontology.json") // a tiny, model-written corpus
	if err != nil {
		log.Fatal(err)
	}
	o, err := dstc5.ReadOntology(bytes.NewReader(file))
	if err != nil {
		log.Fatal(err)
	}
	dev, err := dstc5.ReadDataset(os.DirFS("testdata/config"), os.DirFS("testdata/data"), "mini_dev", nil)
	if err != nil {
		log.Fatal(err)
	}
	baseline, err := dstc5.NewBaseline(o, 1)
	if err != nil {
		log.Fatal(err)
	}
	ctx := context.Background()
	output, err := dstc5.Track(ctx, baseline, o, dev, nil)
	if err != nil {
		log.Fatal(err)
	}
	scores, err := dstc5.Score(ctx, o, dev, output, nil)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("schedule 2 F1: %.3f\n", scores.Find("all", "all", "2", "f1"))
	// Output: schedule 2 F1: 0.754
}
