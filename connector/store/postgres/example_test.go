package postgres_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"

	"github.com/dialogkit/dialogkit/connector"
	"github.com/dialogkit/dialogkit/connector/pipeline"
	"github.com/dialogkit/dialogkit/connector/store/postgres"
)

func Example() {
	ctx := context.Background()
	kept, err := postgres.Open(ctx, os.Getenv("DATABASE_URL"), nil) // the same in every replica
	if err != nil {
		log.Fatal(err)
	}
	hours := pipeline.NewService("hours", pipeline.Window(0), connector.PredefinedText("We open at eight.", nil), pipeline.AddAnswer)
	agent, err := pipeline.New([]pipeline.Service{hours}, &pipeline.Options{Store: kept})
	if err != nil {
		log.Fatal(err)
	}
	reply, err := agent.Call(ctx, pipeline.Request{User: "ada", Text: "When do you open?"})
	if err := errors.Join(err, agent.Shutdown(ctx), kept.Close()); err != nil {
		log.Fatal(err)
	}
	fmt.Println(reply.Answer.Text)
}
