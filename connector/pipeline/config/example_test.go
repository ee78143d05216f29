package config_test

import (
	"context"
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
