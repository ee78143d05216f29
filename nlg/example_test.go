package nlg_test

import (
	"context"
	"fmt"
	"log"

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
