package demo_test

import (
	"bytes"
	"context"
	"fmt"
	"log"

	"github.com/dialogkit/dialogkit/wob/demo"
)

func Example() {
	ctx := context.Background()
	env, agent := &login{password: "hunter2"}, script(`fill 1 "ada"|fill 2 "hunter2"|press <Enter>`) // any environment and agent

	episode, err := demo.Record(ctx, env, agent, 42)
	if err != nil {
		log.Fatal(err)
	}
	var file bytes.Buffer
	if err := demo.Write(&file, episode); err != nil {
		log.Fatal(err)
	}
	if episode, err = demo.Read(&file, nil); err != nil {
		log.Fatal(err)
	}
	fmt.Println(episode.Steps[1].Action, episode.Steps[1].Secret)

	summary, err := demo.Replay(ctx, env, episode, &demo.ReplayOptions{Secrets: map[string]string{"Key": "hunter2"}})
	fmt.Println(summary.Success(), err)
	// Output:
	// fill 2 "REDACTED" Key
	// true <nil>
}
