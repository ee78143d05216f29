// Outside implements every extension point against the public API alone, and uses each with the library.
package main

import (
	"context"
	"errors"
	"fmt"
	"log"

	"github.com/dialogkit/dialogkit/connector"
	"github.com/dialogkit/dialogkit/connector/bot"
	"github.com/dialogkit/dialogkit/connector/chat"
	"github.com/dialogkit/dialogkit/connector/connectortest"
	"github.com/dialogkit/dialogkit/connector/pipeline"
	"github.com/dialogkit/dialogkit/connector/store"
	"github.com/dialogkit/dialogkit/connector/store/storetest"
	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/dialog/policy"
	"github.com/dialogkit/dialogkit/dialog/sim"
	"github.com/dialogkit/dialogkit/ontology"
	"github.com/dialogkit/dialogkit/track"
	"github.com/dialogkit/dialogkit/track/simdial"
	"github.com/dialogkit/dialogkit/track/tracktest"
	"github.com/dialogkit/dialogkit/wob/wobtest"
)

var domains = ontology.Domains{depot{}}

func must[T any](v T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return v
}

func main() {
	ctx := context.Background()
	fmt.Println("checks:", errors.Join(
		domains.Check(),
		tracktest.Check(ctx, clerk{}, domains, nil),
		connectortest.Check(ctx, hours{}, []connectortest.Case[string, chat.Hypothesis]{
			{In: "Are you open?", Want: chat.Hypothesis{Text: opening, Confidence: 1}},
			{In: "Hello.", Want: chat.Hypothesis{Text: opening}},
		}, nil),
		storetest.Check(ctx, newShelf(), nil),
		wobtest.Check(ctx, func(context.Context) (*dial, error) { return &dial{}, nil }, turner, nil),
	))
	number := must(ontology.Bind(depot{}, "locker", lockerCodec))
	trackAndSimulate(ctx, number)
	serve(ctx, number, nil)
	serve(ctx, number, dialog.Erase(clerk{}))
}

func trackAndSimulate(ctx context.Context, number ontology.Typed[int]) {
	simulator := must(simdial.New(ctx, depot{}, nil))
	learned := must(track.Train(ctx, domains, simulator.Generate(ctx, 50, nil), nil))
	for _, tracker := range []dialog.Tracker[dialog.State]{dialog.Erase(clerk{}), dialog.Erase(must(track.NewFuzzy(domains, nil))), dialog.Erase(learned)} {
		state := must(tracker.Update(ctx, tracker.Start(), dialog.UserTurn("It is a crate.", scan("L7"))))
		state = must(dialog.UnmarshalState(tracker, must(dialog.MarshalState(state))))
		n, status := dialog.Get(state, number)
		scores := must(track.Evaluate(ctx, tracker, simulator.Generate(ctx, 20, &sim.GenerateOptions{First: 50}), nil))
		fmt.Println("tracked:", state.Value(size{}.Key()), n, status, scores.Goals.Joint.Value > 0.9)
	}

	parts := must(simdial.Parts(depot{}, nil))
	parts.System = sim.System(clerk{}, must(policy.NewSlotFilling(depot{}, nil)))
	fmt.Println("simulated:", must(must(sim.New(ctx, parts, nil)).Dialog(ctx, 0)).Simulation.Outcome)
}

func serve(ctx context.Context, number ontology.Typed[int], tracker dialog.Tracker[dialog.State]) {
	send := func(_ context.Context, task bot.Task) (bot.Result, error) {
		n, _ := dialog.Get(task, number)
		fmt.Println("sent:", task.Value(size{}.Key()), n)
		return bot.Result{}, nil
	}
	sender := must(bot.New(ctx, depot{}, &bot.Options{Tracker: tracker, Handlers: map[string]bot.Handler{"send": send}}))
	skill, fulfiller := sender.Services("sender")
	kept := newShelf()
	agent := must(pipeline.New([]pipeline.Service{
		skill,
		pipeline.NewService("skills.hours", pipeline.LastText(), hours{}, pipeline.AddHypothesis),
		pipeline.NewService("choice", pipeline.Window(0), connector.ConfidenceSelector(), pipeline.AddAnswer).After("skills"),
		fulfiller.After("choice"),
	}, &pipeline.Options{Store: kept}))
	for _, text := range []string{"When do you open?", "I want to send a parcel", "L9", "yes"} {
		fmt.Println("answered:", must(agent.Call(ctx, pipeline.Request{User: "ada", Text: text})).Trace.Winner)
	}
	fmt.Println("stored:", len(must(dialog.Collect(store.Export(ctx, kept, store.Filter{})))[0].Turns))
}
