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
	"github.com/dialogkit/dialogkit/connector/pipeline"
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
	if errors.Is(err, amqp.ErrDisconnected) {
		log.Print("the broker is away, and the client is reconnecting")
	}
	if err := errors.Join(err, client.Close()); err != nil {
		log.Fatal(err)
	}
	fmt.Println(count)
}

func ExampleServeChannels() {
	agent, err := pipeline.New([]pipeline.Service{pipeline.Fallback(pipeline.LastChance, "Hello.")}, nil)
	if err != nil {
		log.Fatal(err)
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	if err := amqp.ServeChannels(ctx, os.Getenv("AMQP_URL"), agent, nil); err != nil {
		log.Print(err)
	}
}

func ExampleDeleteUser() {
	agent, err := pipeline.New([]pipeline.Service{pipeline.Fallback(pipeline.LastChance, "Hello.")}, nil)
	if err != nil {
		log.Fatal(err)
	}
	ctx := context.Background()
	err = errors.Join(agent.Store().DeleteUser(ctx, "ada"), amqp.DeleteUser(ctx, os.Getenv("AMQP_URL"), "ada", nil))
	if err != nil {
		log.Fatal(err)
	}
}
