//go:build unix

package main

import (
	"context"
	"errors"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/dialogkit/dialogkit/connector"
	"github.com/dialogkit/dialogkit/connector/amqp"
	"github.com/dialogkit/dialogkit/examples/internal/clitest"
	"github.com/dialogkit/dialogkit/internal/testkit/servers"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
)

func TestTheDemoAnswersOnlyThoseWhoMayAsk(t *testing.T) {
	open, guarded := startAgent(t, "-store", "memory"), startAgent(t, "-store", "memory", "-token", "s3cret")
	testenv.Equal(t, "We open at nine.", testenv.Must(clientOf(open.url).Call(t.Context(), message{User: "u", Text: "Are you open?"})).Text)
	testenv.Equal(t, "You said: hi", testenv.Must(clientOf(guarded.url+"?token=s3cret").Call(t.Context(), message{User: "u", Text: "hi"})).Text)
	_, err := clientOf(guarded.url).Call(t.Context(), message{User: "u"})
	testenv.WantError(t, err, "401")

	r := testenv.Must(http.NewRequestWithContext(t.Context(), http.MethodGet, open.url+"/api/user/u", nil))
	r.Host = "rebound.example"
	response, err := http.DefaultClient.Do(r)
	testenv.OK(t, err)
	testenv.OK(t, response.Body.Close())
	testenv.Equal(t, http.StatusForbidden, response.StatusCode)
}

const overAMQP = `services:
  shout: {connector: {protocol: AMQP}, dialog_formatter: "my:text", state_manager_method: add_failure_bot_utterance}`

func TestGraphNeedsAndFaults(t *testing.T) {
	file := testenv.Write(t, "mine.pipeline_conf.yml", overAMQP)
	testenv.WantError(t, errors.New(clitest.Output(t, run, "-config", file, "-graph")), `{"config":"mine","services":[{"name":"shout"`, `"last_chance":null`)
	testenv.WantError(t, errors.New(clitest.Output(t, run, "-config", file, "-needs")), "my:text", "AMQP")
	clitest.Fails(t, run, 1, `unknown dialog formatter "my:text"`, "-config", file)
	for cause, args := range map[string]string{"needs a -token": "-addr :4242", "host:port": "-addr 4242", "sqlite:PATH": "-store mongo://x", "duration": "-time-limit soon"} {
		clitest.Fails(t, run, 2, cause, strings.Fields(args)...)
	}
}

func TestAServiceBehindTheBroker(t *testing.T) {
	t.Parallel()
	broker, served := servers.RabbitMQ(t), make(chan error)
	ctx, stop := context.WithCancel(t.Context())
	go func() {
		served <- amqp.Serve(ctx, broker, "shout", connector.Each(connector.Func(func(_ context.Context, text string) (string, error) { return strings.ToUpper(text), nil })), nil)
	}()
	bindings := testenv.Write(t, "bindings.yaml", `dialog_formatters: {text: {task: "utterances[-1].text"}}`)
	agent := startAgent(t, "-config", testenv.Write(t, "config.yml", overAMQP), "-bindings", bindings, "-amqp", broker, "-store", "memory")
	client := connector.WithRetry(clientOf(agent.url), &connector.RetryOptions{Attempts: 100, MaxWait: 100 * time.Millisecond})
	testenv.Equal(t, "HI", testenv.Must(client.Call(t.Context(), message{User: "u", Text: "hi"})).Text)
	stop()
	testenv.OK(t, <-served)
}
