package missed_test

import (
	"context"
	"fmt"
	"log"

	"github.com/dialogkit/dialogkit/connector/bottest/missed"
	"github.com/dialogkit/dialogkit/connector/pipeline"
)

func Example() {
	ctx, salon := context.Background(), newSalon(nil)
	p, err := salon.Pipeline(nil)
	if err != nil {
		log.Fatal(err)
	}
	for _, text := range []string{"I need a trim", "a quick trim please", "book a haircut", "whenever Sam is around"} {
		if _, err := p.Call(ctx, pipeline.Request{User: "ada", Text: text}); err != nil {
			log.Fatal(err)
		}
	}
	groups, err := missed.Find(ctx, salon, p.Store(), nil)
	if err != nil {
		log.Fatal(err)
	}
	for _, t := range groups[0].Turns {
		fmt.Printf("%s: %s\n", groups[0].Word, t.Text)
	}
	// Output:
	// trim: I need a trim
	// trim: a quick trim please
}
