package llm_test

import (
	"context"
	"fmt"
	"log/slog"
	"net/http/httptest"

	"github.com/dialogkit/dialogkit/connector/llm"
	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/ontology"
	"github.com/dialogkit/dialogkit/track"
)

func Example() {
	// This server stands in for a model, and always gives the same answer.
	server := httptest.NewServer(answers(`{"cafe": {"slots": {"drink": ["tea"]}}}`))
	defer server.Close()

	b := ontology.NewBuilder("cafe")
	drink := ontology.Enum(b, "drink", "tea", "coffee")
	cafe, err := b.Build()
	if err != nil {
		panic(err)
	}
	domains := ontology.Domains{cafe}
	fast, err := track.NewFuzzy(domains, nil)
	if err != nil {
		panic(err)
	}
	slow, err := llm.New(domains, server.URL+"/v1", "your-model", &llm.Options{APIKey: "your-key"})
	if err != nil {
		panic(err)
	}
	tracker, err := track.NewCascade(fast, slow, &track.CascadeOptions{Logger: slog.Default()})
	if err != nil {
		panic(err)
	}

	st := tracker.Start()
	for _, text := range []string{"Coffee, please", "Make that a cuppa"} { // only the second goes to the model
		if st, err = tracker.Update(context.Background(), st, dialog.UserTurn(text)); err != nil {
			panic(err)
		}
		fmt.Println(st.Value(drink.Key()))
	}
	// Output:
	// coffee
	// tea
}
