package pipeline_test

import (
	"context"
	"fmt"
	"log"

	"github.com/dialogkit/dialogkit/connector"
	"github.com/dialogkit/dialogkit/connector/chat"
	"github.com/dialogkit/dialogkit/connector/pipeline"
)

func Example() {
	echo := connector.Func(func(_ context.Context, text string) (chat.Hypothesis, error) {
		return chat.Hypothesis{Text: "You said: " + text, Confidence: 0.6}, nil
	})
	agent, err := pipeline.New([]pipeline.Service{
		pipeline.NewService("skills.echo", pipeline.LastText(), echo, pipeline.AddHypothesis),
		pipeline.NewService("choice", pipeline.Window(0), connector.ConfidenceSelector(), pipeline.AddAnswer).After("skills"),
		pipeline.Fallback(pipeline.LastChance, "Something went wrong."),
	}, nil)
	if err != nil {
		log.Fatal(err)
	}
	reply, err := agent.Call(context.Background(), pipeline.Request{User: "ada", Text: "hello"})
	fmt.Println(reply.Answer.Text, reply.Trace.Winner, err)
	// Output: You said: hello echo <nil>
}
