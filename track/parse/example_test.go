package parse_test

import (
	"context"
	"fmt"
	"log"
	"regexp"
	"strings"
	"time"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/ontology"
	"github.com/dialogkit/dialogkit/track/parse"
)

func read(b *ontology.Builder, opts *parse.Options, text string) parse.Reading {
	domain, err := b.Build()
	if err != nil {
		log.Fatal(err)
	}
	reader, err := parse.New(ontology.Domains{domain}, opts)
	if err != nil {
		log.Fatal(err)
	}
	reading, err := reader.Read(context.Background(), dialog.UserTurn(text))
	if err != nil {
		log.Fatal(err)
	}
	return reading
}

func Example() {
	b := ontology.NewBuilder("table")
	guests := ontology.Number(b, "guests", 1, 12)
	ontology.Enum(b, "seating", "terrace", "bar")

	reading := read(b, nil, "A table for four, not at the bar. We have a wheelchair.")
	party, _ := dialog.GetArg(reading.Actions, dialog.ActInform, guests)
	fmt.Println(party, reading.Actions[1:], reading.Unread[0].Text)
	// Output: 4 disconfirm(table/seating=bar) wheelchair
}

func ExampleRecognise() {
	b := ontology.NewBuilder("paint")
	colour := ontology.Text(b, "colour")
	hex := regexp.MustCompile(`#[0-9a-fA-F]{6}`)
	recogniser := parse.Recognise(colour, func(text string, _ time.Time) (found []parse.Found[string]) {
		for _, at := range hex.FindAllStringIndex(text, -1) {
			found = append(found, parse.Found[string]{Value: strings.ToLower(text[at[0]:at[1]]), Start: at[0], End: at[1]})
		}
		return found
	})

	fmt.Println(read(b, &parse.Options{Recognisers: []parse.Recogniser{recogniser}}, "#FFAA00, sorry, #FFBB00").Actions)
	// Output: inform(paint/colour=#ffbb00)
}

func ExampleReadLanguage() {
	italian, err := parse.ReadLanguage(strings.NewReader(`
language: it
words:
  break: [",", "."]
  yes: [sì, va bene]
  negation: [senza, non]
  number.2: [due]
  around.people: ["per {value}"]
`))
	if err != nil {
		log.Fatal(err)
	}
	b := ontology.NewBuilder("tavolo")
	ontology.Number(b, "guests", 1, 12)
	ontology.Enum(b, "posto", "terrazza", "sala")

	fmt.Println(read(b, &parse.Options{Lang: "it", Languages: []parse.Language{italian}}, "Per due, non terrazza.").Actions)
	// Output: inform(tavolo/guests=2) disconfirm(tavolo/posto=terrazza)
}

func ExampleLearn() {
	b := ontology.NewBuilder("table")
	seating := ontology.Enum(b, "seating", "terrace", "bar")
	domain, err := b.Build()
	if err != nil {
		log.Fatal(err)
	}
	outside := dialog.Arg{Key: seating.Key(), Value: seating.Encode("terrace"), Span: dialog.Span{Start: 7, End: 15}}
	lessons, err := parse.Learn(ontology.Domains{domain}, []dialog.Turn{
		dialog.UserTurn("We eat alfresco", dialog.NewAction(dialog.ActInform, outside)),
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(read(b, &parse.Options{Lessons: lessons}, "alfresco, please").Actions)
	// Output: inform(table/seating=terrace)
}
