package formwob_test

import (
	"fmt"
	"log"
	"net/url"
	"testing/fstest"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/ontology"
	"github.com/dialogkit/dialogkit/wob/formwob"
)

func ExampleTask_Score() {
	task, err := formwob.ReadTask(fstest.MapFS{"air.yaml": {Data: []byte(`
version: 1
url: https://air.example/
domain: flight
templates: ["Fly from {origin} to {destination}."]
submit: GET /search
params:
  origin: {name: from, values: {London: LON}}
  destination: to
`)}}, "air.yaml", nil)
	if err != nil {
		log.Fatal(err)
	}
	goal := dialog.Frame{}.
		With(ontology.Key{Domain: "flight", Slot: "origin"}, ontology.Of("London")).
		With(ontology.Key{Domain: "flight", Slot: "destination"}, ontology.Of("Tokyo"))
	fmt.Println(task.Score(goal, url.Values{"from": {"LON"}, "to": {"Paris"}, "currency": {"EUR"}}))
	// Output: 0.5 to is "Paris", not Tokyo <nil>
}
