// Customtracker writes a tracker with a state of its own, checks it, and scores it.
package main

import (
	"context"
	"fmt"
	"log"
	"slices"
	"strings"
	"unicode"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/ontology"
	"github.com/dialogkit/dialogkit/track"
	"github.com/dialogkit/dialogkit/track/tracktest"
)

// State embeds a Frame for its methods. Its own field is exported, so that it survives JSON.
type State struct {
	dialog.Frame
	Changes int `json:"changes"` // how often the user changed their mind
}

// LastWord gives each slot the last of its values that the user said.
type LastWord struct{ Domain ontology.Domain }

// Start implements dialog.Tracker.
func (LastWord) Start() State { return State{} }

// Update implements dialog.Tracker. With returns a copy, so the caller's state stays as it was.
func (l LastWord) Update(_ context.Context, state State, t dialog.Turn) (State, error) {
	if t.Speaker != dialog.User {
		return state, nil
	}
	for word := range strings.FieldsFuncSeq(strings.ToLower(t.Text), func(r rune) bool { return !unicode.IsLetter(r) }) {
		for _, slot := range l.Domain.Slots() {
			if !slices.Contains(slot.Values(), word) {
				continue
			}
			if old := state.Value(slot.Key()); !old.IsUnset() && old != ontology.Of(word) {
				state.Changes++
			}
			state.Frame = state.With(slot.Key(), ontology.Of(word))
		}
	}
	return state, nil
}

func main() {
	if err := run(context.Background()); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context) error {
	b := ontology.NewBuilder("coffee")
	drink := ontology.Enum(b, "drink", "espresso", "latte", "mocha")
	size := ontology.Enum(b, "size", "small", "large")
	domain, err := b.Build()
	if err != nil {
		return err
	}
	domains, ours := ontology.Domains{domain}, LastWord{domain}
	if err := tracktest.Check(ctx, ours, domains, nil); err != nil {
		return err
	}
	fmt.Println("LastWord keeps every rule of a tracker")

	said := func(text, wantDrink, wantSize string) dialog.LabelledTurn {
		gold := dialog.Frame{}.With(drink.Key(), drink.Encode(wantDrink)).With(size.Key(), size.Encode(wantSize))
		return dialog.LabelledTurn{Turn: dialog.UserTurn(text), Labels: dialog.Labels{State: &gold}}
	}
	order := dialog.Dialog{ID: "order", Turns: []dialog.LabelledTurn{
		said("A small latte, please.", "latte", "small"),
		said("Sorry, make it large.", "latte", "large"),
		said("And I meant a mocha, not a latte.", "mocha", "large"),
		said("Or rather an expresso.", "espresso", "large"),
	}}
	fuzzy, err := track.NewFuzzy(domains, nil)
	if err != nil {
		return err
	}
	// Erase lets trackers with different types of state share a list.
	for i, tracker := range []dialog.Tracker[dialog.State]{dialog.Erase(ours), dialog.Erase(fuzzy)} {
		result, err := track.Evaluate(ctx, tracker, dialog.Stream(order), nil)
		if err != nil {
			return err
		}
		fmt.Printf("%s: %d of %d turns right\n", []string{"LastWord", "fuzzy"}[i], result.Goals.Joint.Right, result.Goals.Joint.Total)
	}
	return nil
}
