package miniwob_test

import (
	"context"
	"fmt"
	"log"

	"github.com/dialogkit/dialogkit/wob"
	"github.com/dialogkit/dialogkit/wob/miniwob"
)

// This needs a browser, so go test only compiles it.
func Example() {
	ctx := context.Background()
	env, err := miniwob.New(ctx, "press-named", nil)
	if err != nil {
		log.Fatal(err)
	}
	defer func() { _ = env.Close() }()

	agent := wob.AgentFunc[wob.Observation, wob.Action](func(_ context.Context, o wob.Observation) (wob.Action, error) {
		button, _ := o.Find(func(e wob.Element) bool { return e.Text == o.Field("target") })
		return wob.Click(button.Box.Center()), nil
	})
	summary, err := wob.Play(ctx, env, agent, 42)
	fmt.Println(summary.Success(), err)
}

func ExampleTasks() {
	tasks, err := miniwob.Tasks(nil)
	fmt.Println(len(tasks), tasks[:3], err)
	// Output: 21 [add-numbers copy-code drag-slider] <nil>
}
