package tracktest_test

import (
	"context"
	"errors"
	"fmt"
	"log"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/ontology"
	"github.com/dialogkit/dialogkit/track/tracktest"
)

// careless gives a slot whatever the user said, without asking whether the slot accepts it.
type careless struct{ slot ontology.Slot }

func (careless) Start() dialog.Frame { return dialog.Frame{} }

func (c careless) Update(_ context.Context, state dialog.Frame, t dialog.Turn) (dialog.Frame, error) {
	return state.With(c.slot.Key(), ontology.Of(t.Text)), nil
}

func ExampleCheck() {
	b := ontology.NewBuilder("cinema")
	film := ontology.Enum(b, "film", "comedy", "western")
	domain, err := b.Build()
	if err != nil {
		log.Fatal(err)
	}
	err = tracktest.Check(context.Background(), careless{film}, ontology.Domains{domain}, nil)
	if v, ok := errors.AsType[*tracktest.Violation](err); ok {
		fmt.Println(v.Rule)
	}
	// Output: a state has only the domains' slots and intents, and values that the slots accept
}
