package amqp_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"os/signal"
	"strings"

	"github.com/dialogkit/dialogkit/connector"
	"github.com/dialogkit/dialogkit/connector/amqp"
)

func ExampleServe() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	count := connector.Func(func(_ context.Context, sentence string) (int, error) { return len(strings.Fields(sentence)), nil })
	if err := amqp.Serve(ctx, os.Getenv("AMQP_URL"), "words", connector.Each(count), &amqp.Options{BatchSize: 8}); err != nil {
		log.Print(err)
	}
}

func ExampleService() {
	ctx := context.Background()
	client, err := amqp.Dial(ctx, os.Getenv("AMQP_URL"), nil)
	if err != nil {
		log.Fatal(err)
	}
	count, err := amqp.Service[string, int](client, "words").Call(ctx, "two seats, please")
	if err := errors.Join(err, client.Close()); err != nil {
		log.Fatal(err)
	}
	fmt.Println(count)
}
