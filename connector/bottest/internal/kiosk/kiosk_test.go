package kiosk_test

import (
	"fmt"
	"testing"

	"github.com/dialogkit/dialogkit/connector/bottest/internal/kiosk"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/ontology"
	"github.com/dialogkit/dialogkit/ontology/builtin"
)

func row(id, city, cuisine, price string) ontology.Row {
	return ontology.Row{ID: id, Values: map[string]ontology.Value{
		"city": ontology.Of(city), "cuisine": ontology.Of(cuisine), "price": ontology.Of(price),
		"status": ontology.Of("open"), "parking": ontology.Of("a private lot"),
	}}
}

// The conversation is model-written. Several users hold it at once, with one bot.
func TestConversation(t *testing.T) {
	d := testenv.Must(builtin.Load("restaurant"))
	rows := []ontology.Row{row("7", "Oslo", "Greek", "cheap"), row("8", "Cape Town", "vegan", "pricey")}
	bot := kiosk.New(d, testenv.Must(ontology.NewTable(d, rows)))
	for user := range 4 {
		t.Run(fmt.Sprint(user), func(t *testing.T) {
			t.Parallel()
			for _, turn := range [][2]string{
				{"Hi", "Please type the city you want."},
				{"Dublin. Sorry, oslo", "Please type the cuisine you want."},
				{"Vegan", "Nothing in our listings matches that. Change one of your choices."},
				{"Any cuisine will do.", "Our pick for you is number 7."},
				{"Is it cheap, and can I park?", "Our listing gives its price as cheap. Our listing gives its parking as a private lot."},
				{"No, not Oslo.", "Please type the city you want."},
				{"Cape Town. What does it cost?", "Our pick for you is number 8. Our listing gives its price as pricey."},
				{"Thanks", "Glad to be of use."},
				{"Start over in Oslo", "Please type the cuisine you want."},
				{"whatever", "Our pick for you is number 7."},
				{"Bye", "Enjoy your meal!"},
				{"Greek", "Please type the city you want."},
			} {
				testenv.Equal(t, turn[1], testenv.Must(bot.Reply(t.Context(), t.Name(), turn[0])))
			}
		})
	}
}
