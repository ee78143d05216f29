package script_test

import (
	"context"
	"fmt"
	"log"
	"strings"
	"time"

	"github.com/dialogkit/dialogkit/connector/bot"
	"github.com/dialogkit/dialogkit/connector/bottest/script"
	"github.com/dialogkit/dialogkit/ontology"
)

func Example() {
	const domain = `
name: salon
slots: [{name: service, values: [haircut, shave]}, {name: day, kind: date}]
intents: [{name: book, transactional: true, required: [service, day]}]`
	conversations, err := script.Read(strings.NewReader(`salon: a day that is misread
@clock 2027-03-15 09:00
book a haircut => service=haircut; asks:day
tomorrow => day=2027-03-17`))
	if err != nil {
		log.Fatal(err)
	}
	setup := func(context.Context, script.Conversation, func() time.Time) (ontology.Domain, bot.Options, error) {
		domains, err := ontology.Read(strings.NewReader(domain), nil)
		if err != nil {
			return nil, bot.Options{}, err
		}
		return domains[0], bot.Options{}, nil
	}
	report, err := script.Play(context.Background(), setup, conversations)
	if err != nil {
		log.Fatal(err)
	}
	for _, f := range report.Failures {
		fmt.Printf("line %d: expected %s, got %s\n", f.Line, f.Expected, f.Got)
	}
	fmt.Println("not reached:", report.Unreached["salon"])
	// Output:
	// line 4: expected day=2027-03-17, got day=2027-03-16
	// not reached: [book: do book]
}
