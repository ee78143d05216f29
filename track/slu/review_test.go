package slu_test

import (
	"testing"

	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/track/slu"
)

func TestReviewFindsConfusedAndThinIntents(t *testing.T) {
	var examples []slu.Example
	add := func(intent string, texts ...string) {
		for _, text := range texts {
			examples = append(examples, slu.Example{Intent: intent, Text: text})
		}
	}
	for _, day := range []string{"monday", "tuesday", "friday", "sunday", "today", "tomorrow"} {
		add("hours", "when are you open "+day)
		add("parcel", "where is my parcel due "+day)
	}
	add("hours", "When are you open today?", "where is my parcel") // a repeat, and a wrong label
	add("scattered", "zebra", "quickly", "junk", "vow", "fjord")
	add("thin", "call me back", "call me back please")
	add(slu.OutOfScope, "sing a song")

	review := testenv.Must(slu.ReviewIntents(t.Context(), nil, examples, nil))
	testenv.Equal(t, slu.Review{
		Intents: []slu.IntentReview{
			{Intent: "scattered", Texts: 5, Missed: []string{"junk", "vow", "fjord", "zebra", "quickly"}, NeedsExamples: true},
			{Intent: "hours", Texts: 7, Right: 6, Wrong: 1},
			{Intent: "parcel", Texts: 6, Right: 6},
			{Intent: "thin", Texts: 2, Right: 2, NeedsExamples: true},
			{Intent: slu.OutOfScope, Texts: 1, Right: 1},
		},
		Confusions: []slu.Confusion{{Intent: "hours", TakenFor: "parcel", Texts: []string{"where is my parcel"}}},
	}, review, cmpopts.SortSlices(func(a, b string) bool { return a < b }))
}

func TestReviewOfADomainAlone(t *testing.T) {
	texts := map[string]int{}
	for _, own := range testenv.Must(slu.ReviewIntents(t.Context(), domainOf(library+"\n  - {name: hours, questions: {en: [hours]}, text: {en: always}}"), nil, nil)).Intents {
		texts[own.Intent] = own.Texts
		testenv.Equal(t, true, own.NeedsExamples)
	}
	testenv.Equal(t, map[string]int{"renew_loan": 4, "reserveRoom": 2, "pay_fine": 3, "wifi": 2, "hours": 0}, texts)
	review := testenv.Must(slu.ReviewIntents(t.Context(), nil, []slu.Example{{Intent: "only", Text: "one text"}}, nil))
	testenv.Equal(t, []string{"one text"}, review.Intents[0].Missed)
}
