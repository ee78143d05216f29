package dialog_test

import (
	"context"
	"fmt"
	"log"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/ontology"
)

func Example() {
	b := ontology.NewBuilder("cinema")
	seats, film := ontology.Number(b, "seats", 1, 8), ontology.Enum(b, "film", "comedy", "western")

	turn := dialog.UserTurn("Two seats for anything.", dialog.Inform(seats, 2), dialog.InformDontCare(film))
	var state dialog.Frame
	for arg := range turn.Actions.Args(dialog.ActInform) {
		state = state.With(arg.Key, arg.Value)
	}
	fmt.Println(dialog.Get(state, seats))
	_, status := dialog.Get(state, film)
	fmt.Println(status == dialog.DontCare)
	// Output:
	// 2 filled
	// true
}

func ExampleMarshalState() {
	state := dialog.Frame{}.With(ontology.Key{Domain: "cinema", Slot: "film"}, ontology.Of("western"))
	data, err := dialog.MarshalState(state)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(string(data))
	// Output: {"version":1,"state":{"values":{"cinema/film":["western"]}}}
}

func ExampleActions() {
	b := ontology.NewBuilder("cinema")
	seats, film := ontology.Number(b, "seats", 1, 8), ontology.Enum(b, "film", "comedy", "western")

	// "Two is right, but not the comedy", the second half of which was hard to hear.
	actions := dialog.Actions{dialog.Confirm(seats, 2), dialog.WithScore(dialog.Disconfirm(film, "comedy"), 0.7)}
	fmt.Println(actions)
	fmt.Println(dialog.GetArg(actions, dialog.ActConfirm, seats))
	refusal := actions.Find(dialog.ActDisconfirm)
	if arg, ok := dialog.FindArg(refusal, "film"); ok {
		fmt.Println("not", arg.Value, dialog.Score(refusal))
	}
	// Output:
	// confirm(cinema/seats=2) disconfirm(cinema/film=comedy)
	// 2 filled
	// not comedy 0.7
}

func ExampleGet() {
	seats := ontology.Number(ontology.NewBuilder("cinema"), "seats", 1, 8)
	for _, v := range []ontology.Value{{}, ontology.Of("2"), ontology.DontCare(), ontology.Of(">=4"), ontology.Of("90")} {
		state := dialog.Frame{}.With(seats.Key(), v)
		switch n, status := dialog.Get(state, seats); status {
		case dialog.Filled:
			fmt.Println("book", n)
		case dialog.Ranged:
			wish, _ := dialog.Get(state, ontology.Ranges(seats))
			fmt.Println("offer from", wish.Min.Value)
		case dialog.DontCare:
			fmt.Println("offer any number")
		case dialog.Unset, dialog.Invalid:
			fmt.Println("ask")
		}
	}
	// Output:
	// ask
	// book 2
	// offer any number
	// offer from 4
	// ask
}

func ExampleBelief() {
	film := ontology.Enum(ontology.NewBuilder("cinema"), "film", "comedy", "western")
	belief := dialog.Belief{Candidates: map[ontology.Key][]dialog.Candidate{
		film.Key(): {{Value: film.Encode("western"), Score: 0.6}, {Value: film.Encode("comedy"), Score: 0.3}},
	}}
	fmt.Println(dialog.FrameOf(belief).Values, dialog.Confidence(belief, film.Key()))
	// Output: map[cinema/film:western] 0.6
}

// A speech recogniser gives several readings of a turn, each with a weight.
func ExampleTurn_Readings() {
	turn := dialog.Turn{Speaker: dialog.User, Hypotheses: []dialog.Hypothesis{
		{Text: "four seats", Score: 3}, {Text: "more seats", Score: 1},
	}}
	fmt.Println(turn.Readings())
	// Output: [{four seats 0.75} {more seats 0.25}]
}

// Labels carry over to a translation whose words are aligned with the original's.
func ExampleTranslation_Project() {
	genre := dialog.Arg{Key: ontology.ParseKey("cinema/film"), Value: ontology.Of("comedy"), Span: dialog.Span{Start: 2, End: 8}}
	german := dialog.Translation{Text: "eine Komödie", Alignment: []dialog.Link{
		{Word: "a", Targets: []int{0}}, {Word: "comedy", Targets: []int{1}},
	}}
	projected := german.Project("a comedy", dialog.Actions{dialog.NewAction(dialog.ActInform, genre)})
	fmt.Println(projected, projected[0].Args()[0].Span.In(german.Text))
	// Output: inform(cinema/film=comedy) Komödie
}

// lastValue is a tracker that keeps the latest value of each slot.
type lastValue struct{}

func (lastValue) Start() dialog.Frame { return dialog.Frame{} }

func (lastValue) Update(_ context.Context, state dialog.Frame, t dialog.Turn) (dialog.Frame, error) {
	for arg := range t.Actions.Args(dialog.ActInform) {
		state = state.With(arg.Key, arg.Value)
	}
	return state, nil
}

// A service keeps each dialog's state as bytes between its turns.
func ExampleUnmarshalState() {
	seats := ontology.Number(ontology.NewBuilder("cinema"), "seats", 1, 8)
	var tracker dialog.Tracker[dialog.Frame] = lastValue{}

	stored := []byte(`{"version":1,"state":{"values":{"cinema/film":["western"]}}}`)
	state, err := dialog.UnmarshalState(tracker, stored)
	if err != nil {
		log.Fatal(err)
	}
	state, err = tracker.Update(context.Background(), state, dialog.UserTurn("Two, please.", dialog.Inform(seats, 2)))
	fmt.Println(state.Values, err)
	// Output: map[cinema/film:western cinema/seats:2] <nil>
}
