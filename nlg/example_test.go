package nlg_test

import (
	"bytes"
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/nlg"
	"github.com/dialogkit/dialogkit/ontology"
)

func Example() {
	b := ontology.NewBuilder("cinema")
	film := ontology.Enum(b, "film", "comedy", "western")
	b.AddSlotTemplates(film, "en", "system.explicit_confirm", "So you fancy a {value}?")
	domain, err := b.Build()
	if err != nil {
		log.Fatal(err)
	}
	templates, err := nlg.NewTemplates(ontology.Domains{domain}, nil)
	if err != nil {
		log.Fatal(err)
	}
	turn, err := templates.Generate(context.Background(), dialog.SystemTurn("", dialog.ExplicitConfirm(film, "western")), 0)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(turn.Text, turn.Actions[0].Args()[0].Span)
	// Output: So you fancy a western? {15 22}
}

func ExampleReadPhrases() {
	own, err := nlg.ReadPhrases(strings.NewReader("templates: {system.goodbye: [Enjoy the film!]}"))
	if err != nil {
		log.Fatal(err)
	}
	english, err := nlg.BuiltinPhrases("en")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("replaces a built-in key:", english.Templates["system.goodbye"] != nil)

	b := ontology.NewBuilder("cinema")
	ontology.Enum(b, "film", "comedy", "western")
	domain, err := b.Build()
	if err != nil {
		log.Fatal(err)
	}
	templates, err := nlg.NewTemplates(ontology.Domains{domain}, &nlg.Options{Phrases: map[string]nlg.Phrases{"en": own}})
	if err != nil {
		log.Fatal(err)
	}
	turn, err := templates.Generate(context.Background(), dialog.SystemTurn("", dialog.NewAction(dialog.ActGoodbye)), 0)
	fmt.Println(turn.Text, err)
	// Output:
	// replaces a built-in key: true
	// Enjoy the film! <nil>
}

func ExampleTrain() {
	film := ontology.Text(ontology.NewBuilder("cinema"), "film")
	var said dialog.Dialog // or read your own dialogs with package corpus
	for _, name := range []string{"comedy", "western", "musical"} {
		turn := dialog.SystemTurn("Tonight we show a "+name+".", dialog.Inform(film, name))
		said.Turns = append(said.Turns, dialog.LabelledTurn{Turn: turn})
	}
	ctx := context.Background()
	learned, err := nlg.Train(ctx, dialog.Stream(said), nil)
	if err != nil {
		log.Fatal(err)
	}
	var file bytes.Buffer
	if err := learned.Save(&file); err != nil {
		log.Fatal(err)
	}
	loaded, err := nlg.Load(&file, &nlg.LoadOptions{MaxModelBytes: 1 << 20})
	if err != nil {
		log.Fatal(err)
	}
	turn, err := loaded.Generate(ctx, dialog.SystemTurn("", dialog.Inform(film, "thriller")), 0)
	fmt.Println(turn.Text, err)
	// Output: Tonight we show a thriller. <nil>
}
