package policy_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/dialog/policy"
	"github.com/dialogkit/dialogkit/ontology"
	"github.com/dialogkit/dialogkit/track/simdial"
)

func ExampleSlotFilling() {
	b := ontology.NewBuilder("cinema")
	film, seats := ontology.Enum(b, "film", "comedy", "western"), ontology.Number(b, "seats", 1, 8)
	domain, err := b.Build()
	if err != nil {
		log.Fatal(err)
	}
	filling, err := policy.NewSlotFilling(domain, nil)
	if err != nil {
		log.Fatal(err)
	}
	half := dialog.Frame{}.With(film.Key(), film.Encode("western"))
	for _, state := range []dialog.Frame{half, half.With(seats.Key(), seats.Encode(2))} {
		actions, err := filling.Decide(context.Background(), dialog.Situation{State: state, Last: dialog.UserTurn("That one.")})
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(actions)
	}
	// Output:
	// request(cinema/seats)
	// query(cinema/film=western; cinema/seats=2; cinema/#default)
}

func ExampleSearcher() {
	b := ontology.NewBuilder("cinema")
	film := ontology.Enum(b, "film", "comedy", "western")
	domain, err := b.Build()
	if err != nil {
		log.Fatal(err)
	}
	showings, err := ontology.ReadTable(strings.NewReader("id,film\nearly,comedy\nlate,western\n"), domain, nil)
	if err != nil {
		log.Fatal(err)
	}
	filling, err := policy.NewSlotFilling(domain, &policy.SlotFillingOptions{Repairs: policy.Repairs{AskRepeat: 1}})
	if err != nil {
		log.Fatal(err)
	}
	ctx := context.Background()
	mumbled, err := filling.Decide(ctx, dialog.Situation{State: dialog.Frame{}, Last: dialog.UserTurn("Hmph.")})
	fmt.Println(mumbled, err)

	last := dialog.UserTurn("A western.", dialog.Inform(film, "western"))
	actions, err := filling.Decide(ctx, dialog.Situation{State: dialog.Set(dialog.Frame{}, film, "western"), Last: last})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(policy.Searcher{Database: showings}.Answer(ctx, actions.Find(dialog.ActQuery), 0))
	// Output:
	// ask_repeat() <nil>
	// kb_return(cinema/film=western; cinema/#default=late) <nil>
}

func ExampleTrainPredictor() {
	b := ontology.NewBuilder("cinema")
	ontology.Enum(b, "film", "comedy", "western")
	domain, err := b.Build()
	if err != nil {
		log.Fatal(err)
	}
	ctx := context.Background()
	simulator, err := simdial.New(ctx, domain, nil) // or read your own dialogs with package corpus
	if err != nil {
		log.Fatal(err)
	}
	opts := &policy.TrainOptions{PredictorOptions: policy.PredictorOptions{Threshold: 0.5}}
	predictor, err := policy.TrainPredictor(ctx, ontology.Domains{domain}, simulator.Generate(ctx, 20, nil), opts)
	if err != nil {
		log.Fatal(err)
	}
	unseen, err := simulator.Dialog(ctx, 20)
	if err != nil {
		log.Fatal(err)
	}
	for i, situation := range policy.Situations(unseen, dialog.System) {
		if i == 2 { // the system's second turn
			fmt.Println(predictor.Decide(ctx, situation))
		}
	}
	// Output: request(cinema/film) <nil>
}
