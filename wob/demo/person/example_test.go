package person_test

import (
	"context"
	"errors"
	"fmt"
	"log"

	"github.com/dialogkit/dialogkit/wob/browser"
	"github.com/dialogkit/dialogkit/wob/demo"
	"github.com/dialogkit/dialogkit/wob/demo/person"
	"github.com/dialogkit/dialogkit/wob/miniwob"
)

// This needs a person, so go test only compiles it.
func Example() {
	ctx := context.Background()
	env, err := miniwob.New(ctx, "type-word", &miniwob.Options{Screenshots: true})
	if err != nil {
		log.Fatal(err)
	}
	defer func() { _ = env.Close() }()
	window, err := person.Open(ctx, nil)
	if err != nil {
		log.Print(err)
		return
	}
	defer func() { _ = window.Close() }()

	episode, err := demo.Record(ctx, env, window.Agent(), 0)
	fmt.Println(episode.Summary(), err)
}

// A program can tell that there is no browser to show, and go on without a person.
func ExampleOpen() {
	_, err := person.Open(context.Background(), &browser.Options{Path: "/no/chromium"})
	fmt.Println(errors.Is(err, browser.ErrNotFound))
	// Output: true
}
