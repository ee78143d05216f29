package telemetry_test

import (
	"context"
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"
	"strings"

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

// With Transport on the client and Handler on the server, both sides of a call are in one trace.
func ExampleObserver_Transport() {
	spans := tracetest.NewSpanRecorder()
	observer, err := telemetry.New(&telemetry.Options{Tracers: trace.NewTracerProvider(trace.WithSpanProcessor(spans))})
	if err != nil {
		log.Fatal(err)
	}
	shout := connector.Func(func(_ context.Context, text string) (string, error) { return strings.ToUpper(text), nil })
	server := httptest.NewServer(observer.Handler(connector.Handler(shout, nil)))

	client := &http.Client{Transport: observer.Transport(nil)}
	remote, err := connector.HTTP[string, string](server.URL, &connector.HTTPOptions{Client: client})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(remote.Call(context.Background(), "hello"))
	server.Close()
	ended := spans.Ended()
	fmt.Println(len(ended), ended[0].SpanContext().TraceID() == ended[1].SpanContext().TraceID())
	// Output:
	// HELLO <nil>
	// 2 true
}
