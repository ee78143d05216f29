package flow_test

import (
	"fmt"
	"log"
	"time"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/dialog/flow"
	"github.com/dialogkit/dialogkit/ontology"
)

func ExampleEngine_Step() {
	b := ontology.NewBuilder("cafe")
	drink := ontology.Enum(b, "drink", "tea", "coffee")
	cents := ontology.Number(b, "cents", 0, 1000)
	b.SetRole(ontology.Requestable, cents)
	b.AddIntent(flow.New("order", flow.Collect(drink), flow.Call("price", cents), flow.Confirm(), flow.Do("brew")))
	cafe, err := b.Build()
	if err != nil {
		log.Fatal(err)
	}
	engine, err := flow.NewEngine(cafe, &flow.Options{Handlers: []string{"brew"}})
	if err != nil {
		log.Fatal(err)
	}

	stack, now := flow.Stack{ID: "table 4"}, time.Date(2030, 5, 6, 9, 0, 0, 0, time.UTC)
	for _, in := range []flow.Input{
		{Now: now, Heard: dialog.Actions{dialog.InformIntent(cafe, "order")}},
		// Values reach the engine through the state that a tracker has made of the turn.
		{Now: now, Heard: dialog.Actions{dialog.Inform(drink, "tea")}, State: dialog.Set(dialog.Frame{}, drink, "tea")},
		{Now: now, Heard: dialog.Actions{dialog.NewAction(dialog.ActConfirm)}},
	} {
		out := engine.Step(stack, in)
		for out.Request != nil {
			fmt.Println("  request:", out.Request.Kind, out.Request.Name, out.Request.Order.Values)
			var response flow.Response
			if out.Request.Name == "price" {
				response.Value = cents.Encode(250)
			}
			out = engine.Resume(out, response)
		}
		stack = out.Stack
		fmt.Println(out.Say)
	}
	// Output:
	// greet() request(cafe/drink)
	//   request: read price map[drink:tea]
	// read_back(cafe/drink=tea; cafe/cents=250; cafe/#purpose=order)
	//   request: read price map[drink:tea]
	//   request: handle brew map[cents:250 drink:tea]
	// done() ask_more()
}
