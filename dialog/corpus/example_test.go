package corpus_test

import (
	"bytes"
	"fmt"
	"log"
	"strings"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/dialog/corpus"
)

func Example() {
	recorded := dialog.Dialog{ID: "call-1", Turns: []dialog.LabelledTurn{
		{Turn: dialog.UserTurn("Is the pool open?")},
		{Turn: dialog.SystemTurn("Until nine.")},
	}}
	var file bytes.Buffer
	if err := corpus.WriteJSONL(&file, dialog.Stream(recorded)); err != nil {
		log.Fatal(err)
	}
	fmt.Print(&file)

	for d, err := range corpus.ReadJSONL(&file, nil) {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(d.ID, "has", len(d.Turns), "turns")
	}
	// Output:
	// {"version":1,"id":"call-1","turns":[{"speaker":"user","text":"Is the pool open?"},{"speaker":"system","text":"Until nine."}]}
	// call-1 has 2 turns
}

func ExampleReadLines() {
	for line, err := range corpus.ReadLines(strings.NewReader("\ufeffbook\ta table\r\n\r\ncancel\tforget it"), nil) {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("%q\n", line)
	}
	// Output:
	// "book\ta table"
	// ""
	// "cancel\tforget it"
}
