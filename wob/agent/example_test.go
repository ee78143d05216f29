package agent_test

import (
	"context"
	"fmt"
	"image"
	"log"

	"github.com/dialogkit/dialogkit/wob"
	"github.com/dialogkit/dialogkit/wob/agent"
	"github.com/dialogkit/dialogkit/wob/demo"
)

// A model learns to click the word that the instruction names. Real demonstrations come from [demo.Record] or [demo.All].
func Example() {
	page := func(left, right string) wob.Observation {
		return wob.Observation{
			Utterance:  `Press "elm".`,
			Screenshot: image.NewGray(image.Rect(0, 0, 16, 8)),
			Elements: []wob.Element{
				{Text: left, Leaf: true, Box: wob.Box{Width: 8, Height: 8}},
				{Text: right, Leaf: true, Box: wob.Box{Left: 8, Width: 8, Height: 8}},
			},
		}
	}
	demos := func(yield func(demo.Episode, error) bool) {
		yield(demo.Episode{Steps: []demo.Step{
			{Observation: page("elm", "oak"), Action: wob.Click(wob.Point{X: 4, Y: 4})},
			{Observation: page("oak", "elm"), Action: wob.Click(wob.Point{X: 12, Y: 4})},
		}}, nil)
	}
	ctx := context.Background()
	model, err := agent.New(agent.LocalCNN, image.Pt(16, 8), 0)
	if err != nil {
		log.Fatal(err)
	}
	if err := agent.Clone(ctx, model, demos, &agent.CloneOptions{Updates: 20}); err != nil {
		log.Fatal(err)
	}
	unseen := page("fir", "ash")
	for _, unseen.Utterance = range []string{`Press "ash".`, `Press "fir".`} {
		fmt.Println(model.Agent().Act(ctx, unseen))
	}
	// Output:
	// click 12 4 <nil>
	// click 4 4 <nil>
}
