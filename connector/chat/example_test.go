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
