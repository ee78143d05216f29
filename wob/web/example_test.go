package web_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/dialogkit/dialogkit/wob"
	"github.com/dialogkit/dialogkit/wob/demo"
	"github.com/dialogkit/dialogkit/wob/web"
)

// This needs a browser and a site, so go test only compiles it.
func Example() {
	ctx := context.Background()
	task := web.Task{Site: web.Site{URL: "http://127.0.0.1:8080/"}, Goal: web.Goal{
		Utterance: "Open the prices.",
		Reward: func(_ context.Context, e web.Event) (web.Verdict, error) {
			if strings.HasSuffix(e.After.URL, "/prices") {
				return web.Verdict{Reward: 1, Done: true}, nil
			}
			return web.Verdict{}, nil
		},
	}}
	agent := wob.AgentFunc[wob.Observation, wob.Action](func(_ context.Context, o wob.Observation) (wob.Action, error) {
		link, _ := o.Find(func(e wob.Element) bool { return e.Role == "link" && e.Name == "Prices" })
		return wob.ClickElement(link.Ref), nil
	})
	folder, err := web.OpenFolder("recording")
	if err != nil {
		log.Fatal(err)
	}
	env, err := web.New(ctx, task, &web.Options{Mode: web.Record, Archive: folder.Archive}) // later: web.Replay
	if err != nil {
		log.Fatal(err)
	}
	defer func() { _ = env.Close() }()
	episode, err := demo.Record(ctx, env, agent, 0)
	if err == nil {
		err = folder.Save(episode)
	}
	fmt.Println(episode.Summary(), err)
}

func ExampleNew() {
	_, err := web.New(context.Background(), web.Task{Site: web.Site{URL: "https://shop.example/"}}, &web.Options{Mode: web.Replay})
	fmt.Println(err)
	// Output: recording and replaying need an Archive
}
