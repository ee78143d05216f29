package telemetry_test

import (
	"context"
	"fmt"
	"log"

	"go.opentelemetry.io/otel/sdk/trace"
	"go.opentelemetry.io/otel/sdk/trace/tracetest"

	"github.com/dialogkit/dialogkit/connector"
	"github.com/dialogkit/dialogkit/connector/pipeline"
	"github.com/dialogkit/dialogkit/connector/telemetry"
)

func Example() {
	spans := tracetest.NewSpanRecorder() // in a service, an exporter
	observer, err := telemetry.New(&telemetry.Options{Tracers: trace.NewTracerProvider(trace.WithSpanProcessor(spans))})
	if err != nil {
		log.Fatal(err)
	}
	hours := pipeline.NewService("hours", pipeline.Window(0), connector.PredefinedText("We open at eight.", nil), pipeline.AddAnswer)
	agent, err := pipeline.New([]pipeline.Service{hours}, &pipeline.Options{Observer: observer})
	if err != nil {
		log.Fatal(err)
	}
	if _, err := agent.Call(context.Background(), pipeline.Request{User: "ada", Text: "When do you open?"}); err != nil {
		log.Fatal(err)
	}
	for _, span := range spans.Ended() {
		fmt.Println(span.Name())
	}
	// Output:
	// hours
	// turn
}
