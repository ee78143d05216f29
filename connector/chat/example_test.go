package chat_test

import (
	"fmt"
	"log"
	"strings"

	"github.com/dialogkit/dialogkit/connector/chat"
)

func Example() {
	d := chat.NewDialog(chat.NewHuman("ada"), "web")
	d.Message = &chat.Message{Text: "Two seats, please."}

	annotations, err := chat.Set(d.Message.Annotations, "words", strings.Fields(d.LastText()))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(chat.Get[[]string](annotations, "words"))
	fmt.Println(len(d.Message.Annotations)) // Set made a copy
	// Output:
	// [Two seats, please.] <nil>
	// 0
}

// A service that is sent a dialog reads the earlier turns like this.
func ExampleExchange_Decode() {
	d := chat.NewDialog(chat.NewHuman("ada"), "web")
	d.Message, d.Answer = &chat.Message{Text: "When do you open?"}, &chat.Answer{Text: "At nine.", Skill: "hours"}
	d.History = append(d.History, d.Current()) // as a pipeline does at the end of a turn

	for _, turn := range d.Window(5).History {
		message, answer, err := turn.Decode()
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("%s: %s\n%s: %s\n", d.Human.ExternalID, message.Text, answer.Skill, answer.Text)
	}
	fmt.Println(len(d.ID), len(chat.ShortID(d.ID)))
	// Output:
	// ada: When do you open?
	// hours: At nine.
	// 32 24
}

func ExampleMostConfident() {
	best, err := chat.MostConfident([]chat.Hypothesis{
		{Skill: "chitchat", Text: "Tell me more.", Confidence: 0.3},
		{Skill: "hours", Text: "At nine.", Confidence: 0.9},
	})
	fmt.Println(best.Skill, best.Text, err)
	// Output: hours At nine. <nil>
}
