package dialog_test

import (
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
