package config_test

import (
	"context"
	"encoding/json"
	"fmt"
	"log"
	"strings"

	"github.com/dialogkit/dialogkit/connector"
	"github.com/dialogkit/dialogkit/connector/chat"
	"github.com/dialogkit/dialogkit/connector/pipeline"
	"github.com/dialogkit/dialogkit/connector/pipeline/config"
)

func Example() {
	conf, err := config.Read(strings.NewReader(`
services:
  echo:
    connector: {protocol: python, class_name: EchoConnector, prefix: "You said: "}
    state_manager_method: add_bot_utterance`), nil)
	if err != nil {
		log.Fatal(err)
	}
	var registry config.Registry
	fmt.Println(conf.Needs(&registry))

	config.AddClass(&registry, "EchoConnector", func(args struct{ Prefix string }) (connector.Connector[*chat.Dialog, chat.Hypothesis], error) {
		return connector.Func(func(_ context.Context, d *chat.Dialog) (chat.Hypothesis, error) {
			return chat.Hypothesis{Text: args.Prefix + d.LastText()}, nil
		}), nil
	})
	services, err := conf.Services(&registry)
	if err != nil {
		log.Fatal(err)
	}
	agent, err := pipeline.New(services, nil)
	if err != nil {
		log.Fatal(err)
	}
	reply, err := agent.Call(context.Background(), pipeline.Request{User: "ada", Text: "hello"})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(reply.Answer.Text)
	// Output:
	// [{class EchoConnector [echo]}]
	// You said: hello
}

// Go functions, a file of bindings and a server can each stand for the names in one config.
func ExampleRegistry() {
	conf, err := config.Read(strings.NewReader(`
services:
  shout:
    connector: {protocol: local}
    dialog_formatter: last_text
    response_formatter: as_answer
    state_manager_method: add_bot_utterance
  sentiment:
    connector: {protocol: python, class_name: SentimentConnector}
    dialog_formatter: sentences
    state_manager_method: add_annotation
    previous_services: [shout]`), nil)
	if err != nil {
		log.Fatal(err)
	}
	var registry config.Registry
	config.AddDialogFormatter(&registry, "last_text", func(struct{}) (pipeline.Formatter[string], error) {
		return pipeline.LastText(), nil
	})
	config.AddResponseFormatter(&registry, "as_answer", func(text string) (chat.Hypothesis, error) {
		return chat.Hypothesis{Text: strings.ToUpper(text)}, nil
	})
	config.AddProtocol(&registry, "local", func(struct{}) (connector.Connector[json.RawMessage, json.RawMessage], error) {
		return connector.Func(func(_ context.Context, task json.RawMessage) (json.RawMessage, error) { return task, nil }), nil
	})
	bindings := `dialog_formatters: {sentences: {task: {sentences: "[utterances[-1].text]"}}}`
	if err := registry.Read(strings.NewReader(bindings), nil); err != nil {
		log.Fatal(err)
	}
	fmt.Println(conf.Needs(&registry))
	registry.AddURL(config.Class, "SentimentConnector", "http://127.0.0.1:8100/sentiment")
	fmt.Println(conf.Needs(&registry))

	for _, service := range conf.Graph().Services {
		fmt.Println(service.Name, "waits for", service.WaitsFor)
	}
	// Output:
	// [{class SentimentConnector [sentiment]}]
	// []
	// shout waits for [input]
	// sentiment waits for [shout]
}
