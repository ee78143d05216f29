// Package connector calls the services that a conversational agent is made of: Go functions, and servers
// over HTTP. Its sub-packages join such services into an agent, store its dialogs and serve it.
//
// # Calling a service
//
// A [Connector] is anything with one method, Call, from a typed input to a typed output. [Func] makes one of a
// function, and [Post] of a JSON API. [HTTP] calls a service that speaks DeepPavlov's format, and [Handler] serves
// any connector in that format.
//
//	count := connector.Func(func(ctx context.Context, text string) (int, error) {
//		return len(strings.Fields(text)), nil
//	})
//	http.Handle("/count", connector.Handler(count, nil))
//
//	remote, err := connector.HTTP[string, int]("http://127.0.0.1:8080/count", nil)
//	words, err := remote.Call(ctx, "two seats, please")
//
// # Guarding it
//
// Each function whose name starts with With returns a connector of the same type, so they nest. Here every attempt
// has two seconds, and the local function answers once the server has failed three times:
//
//	guarded := connector.WithFallback(connector.WithRetry(connector.WithTimeout(remote, 2*time.Second), nil), count)
//
// [WithBreaker] stops calling a service that keeps failing. [Batch] gathers calls that overlap into batches, for a
// model that works faster on many inputs at once, and spreads them over the model's replicas.
//
// # From services to an agent
//
// Package pipeline runs services as a graph, and answers each message with the best of their proposals:
//
//	agent, err := pipeline.New([]pipeline.Service{
//		pipeline.NewService("skills.faq", pipeline.LastText(), faq, pipeline.AddHypothesis),
//		pipeline.NewService("choice", pipeline.Window(0), connector.ConfidenceSelector(), pipeline.AddAnswer).After("skills"),
//	}, nil)
//	reply, err := agent.Call(ctx, pipeline.Request{User: "ada", Text: "When do you open?"})
//
// The other packages are these:
//
//   - bot is a ready-made service that carries out a domain's tasks, and bottest tests it with simulated users.
//   - llm reads messages with a language model.
//   - chat has the dialog that services are shown, and pipeline/config reads a pipeline from a file.
//   - httpapi serves a pipeline over HTTP, with a chat page, and amqp connects it to RabbitMQ.
//   - store keeps dialogs in memory, SQLite or PostgreSQL, and telemetry reports turns to OpenTelemetry.
//   - connectortest checks a connector of your own.
package connector
