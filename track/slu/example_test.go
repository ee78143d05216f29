package slu_test

import (
	"bytes"
	"context"
	"fmt"
	"log"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/ontology"
	"github.com/dialogkit/dialogkit/track/simdial"
	"github.com/dialogkit/dialogkit/track/slu"
)

func Example() {
	b := ontology.NewBuilder("cinema")
	ontology.Enum(b, "film", "comedy", "western")
	ontology.Number(b, "seats", 1, 8)
	domain, err := b.Build()
	if err != nil {
		log.Fatal(err)
	}
	ctx := context.Background()
	simulator, err := simdial.New(ctx, domain, nil) // or read your own dialogs with package corpus
	if err != nil {
		log.Fatal(err)
	}
	model, err := slu.Train(ctx, ontology.Domains{domain}, simulator.Generate(ctx, 50, nil), &slu.TrainOptions{Speaker: dialog.User})
	if err != nil {
		log.Fatal(err)
	}
	actions, err := model.Understand(ctx, dialog.UserTurn("I would like a western."))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(actions)
	// Output: inform(cinema/film=western)
}

func ExampleTrainIntents() {
	b := ontology.NewBuilder("library")
	b.AddIntent(ontology.Intent{Name: "renew"})
	b.AddPhrases("renew", "en", "renew my loan", "keep a book longer")
	b.AddIntent(ontology.Intent{Name: "pay_fine"})
	b.AddPhrases("pay_fine", "en", "pay a fine", "settle my late fees")
	domain, err := b.Build()
	if err != nil {
		log.Fatal(err)
	}
	ctx := context.Background()
	model, err := slu.TrainIntents(ctx, domain, nil, nil)
	if err != nil {
		log.Fatal(err)
	}
	for _, text := range []string{"Could I keep this book a bit longer?", "Do you sell coffee?"} {
		result, err := model.Classify(ctx, text)
		if err != nil {
			log.Fatal(err)
		}
		switch result.Verdict {
		case slu.OneIntent:
			fmt.Println(result.Scores[0].Intent)
		case slu.TwoIntents:
			fmt.Println(result.Scores[0].Intent, "or", result.Scores[1].Intent)
		case slu.NoIntent:
			fmt.Println("none of these")
		}
	}
	// Output:
	// renew
	// none of these
}

func loanExamples() []slu.Example {
	return []slu.Example{
		{Intent: "renew", Text: "renew my loan"},
		{Intent: "renew", Text: "can I renew this book"},
		{Intent: "pay_fine", Text: "pay my fine"},
		{Intent: "pay_fine", Text: "settle what I owe"},
		{Intent: slu.OutOfScope, Text: "renew my passport"},
	}
}

func ExampleLoadIntents() {
	ctx := context.Background()
	trained, err := slu.TrainIntents(ctx, nil, loanExamples(), &slu.IntentOptions{Threshold: 0.6})
	if err != nil {
		log.Fatal(err)
	}
	var file bytes.Buffer
	if err := trained.Save(&file); err != nil {
		log.Fatal(err)
	}
	loaded, err := slu.LoadIntents(&file, nil)
	if err != nil {
		log.Fatal(err)
	}
	result, err := loaded.Classify(ctx, "please renew my loan")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Verdict, result.Scores[0].Intent)
	// Output: one renew
}

func ExampleReviewIntents() {
	review, err := slu.ReviewIntents(context.Background(), nil, loanExamples(), nil)
	if err != nil {
		log.Fatal(err)
	}
	for _, intent := range review.Intents {
		if intent.Intent == "pay_fine" {
			fmt.Println(intent.NeedsExamples, intent.Missed)
		}
	}
	// Output: true [pay my fine settle what I owe]
}
