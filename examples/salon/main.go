// Salon is a small bot: a domain file, an inventory and one handler. It plays a short conversation.
package main

import (
	"context"
	_ "embed"
	"fmt"
	"io"
	"log"
	"os"
	"strings"
	"time"

	"github.com/dialogkit/dialogkit/connector/bot"
	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/ontology"
)

var (
	//go:embed salon.yaml
	domainFile string
	//go:embed openings.csv
	openingsFile string
)

func main() {
	if len(os.Args) > 1 {
		fmt.Println("Salon makes a bot from salon.yaml and openings.csv, and plays a short conversation. It has no flags.")
	} else if err := run(context.Background(), os.Stdout); err != nil {
		log.Fatal(err)
	}
}

func newBot(ctx context.Context) (*bot.Bot, error) {
	domains, err := ontology.Read(strings.NewReader(domainFile), nil)
	if err != nil {
		return nil, err
	}
	openings, err := ontology.ReadTable(strings.NewReader(openingsFile), domains[0], nil)
	if err != nil {
		return nil, err
	}
	name, err := ontology.Bind(domains[0], "name", ontology.StringCodec[string]())
	if err != nil {
		return nil, err
	}
	book := func(_ context.Context, task bot.Task) (bot.Result, error) {
		who, _ := dialog.Get(task, name) // store the booking under task.Key, which a retry repeats
		return bot.Result{Text: "Opening " + task.Row.ID + " is yours, " + who + "."}, nil
	}
	return bot.New(ctx, domains[0], &bot.Options{Database: openings, Handlers: map[string]bot.Handler{"book": book}})
}

func run(ctx context.Context, out io.Writer) error {
	salon, err := newBot(ctx)
	if err != nil {
		return err
	}
	monday := time.Date(2027, 3, 1, 9, 0, 0, 0, time.UTC)
	var reply bot.Reply
	for _, text := range []string{"haircut tuesday after 3?", "ok. where are you?", "Ines Duarte", "yes"} {
		reply, err = salon.Call(ctx, bot.Request{Session: reply.Session, Text: text, Time: monday})
		if err != nil {
			return err
		}
		if _, err := fmt.Fprintf(out, "> %s\n%s\n", text, reply.Text); err != nil {
			return err
		}
	}
	return nil
}
