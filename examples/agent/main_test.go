//go:build unix

package main

import (
	"context"
	"errors"
	"net/http"
	"net/http/cookiejar"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/rabbitmq/amqp091-go"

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

	proxy := httptest.NewServer(&httputil.ReverseProxy{Rewrite: func(r *httputil.ProxyRequest) {
		r.SetURL(testenv.Must(url.Parse(open.url)))
		r.SetXForwarded()
	}})
	defer proxy.Close()
	testenv.Equal(t, http.StatusForbidden, status(t, http.DefaultClient, proxy.URL+"/api/user/u"))

	r := testenv.Must(http.NewRequestWithContext(t.Context(), http.MethodGet, open.url+"/api/user/u", nil))
	r.Host = "rebound.example"
	response, err := http.DefaultClient.Do(r)
	testenv.OK(t, err)
	testenv.OK(t, response.Body.Close())
	testenv.Equal(t, http.StatusForbidden, response.StatusCode)
}

func TestEachTokenOpensOnlyItsOwn(t *testing.T) {
	agent := startAgent(t, "-store", "memory", "-token", "op", "-service-token", "svc")
	_, invitation, _ := strings.Cut(agent.chat, "?token=")
	guest := &http.Client{Jar: testenv.Must(cookiejar.New(nil))}
	testenv.Equal(t, []int{401, 200}, []int{status(t, guest, agent.url+"/chat"), status(t, guest, agent.chat)})
	post := testenv.Must(connector.Post[message, answer](agent.url+"?token="+invitation, &connector.HTTPOptions{Client: guest}))
	testenv.Equal(t, "You said: hi", testenv.Must(post.Call(t.Context(), message{Text: "hi"})).Text)
	_, err := post.Call(t.Context(), message{User: "ada"})
	testenv.WantError(t, err, "401")

	dialog := testenv.Must(clientOf(agent.url+"?token=svc").Call(t.Context(), message{User: "ada"})).ID[:24]
	for path, want := range map[string][]int{"/api/dialogs/": {403, 403, 200}, "/api/dialogs/" + dialog: {401, 200, 200}, "/api/user/ada": {401, 200, 200}} {
		var got []int
		for _, token := range []string{invitation, "svc", "op"} {
			got = append(got, status(t, guest, agent.url+path+"?token="+token))
		}
		testenv.Equal(t, want, got)
	}
}

func TestOldDialogsAreDeleted(t *testing.T) {
	agent := startAgent(t, "-store", "memory", "-keep", "1ms")
	dialog := testenv.Must(clientOf(agent.url).Call(t.Context(), message{User: "ada"})).ID[:24]
	for giveUp := time.Now().Add(time.Minute); status(t, http.DefaultClient, agent.url+"/api/dialogs/"+dialog) != 404; time.Sleep(50 * time.Millisecond) {
		if time.Now().After(giveUp) {
			t.Fatal("the dialog is still there")
		}
	}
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
	deletesFailedMessages(t, agent, broker)
}

func deletesFailedMessages(t *testing.T, agent *process, broker string) {
	const failed = "deeppavlov_agent_q_agent_dp_agent_failed"
	conn := testenv.Must(amqp091.Dial(broker))
	defer func() { testenv.OK(t, conn.Close()) }()
	c := testenv.Must(conn.Channel())
	waiting := func() int { return testenv.Must(c.QueueDeclare(failed, true, false, false, false, nil)).Messages }
	others := waiting()
	testenv.OK(t, c.Confirm(false))
	testenv.Must(c.PublishWithDeferredConfirm("", failed, false, false, amqp091.Publishing{Body: []byte(`{"user_id": "u"}`)})).Wait()
	testenv.Equal(t, others+1, waiting())
	response, err := http.DefaultClient.Do(testenv.Must(http.NewRequestWithContext(t.Context(), http.MethodDelete, agent.url+"/api/user/u", nil)))
	testenv.OK(t, err)
	testenv.OK(t, response.Body.Close())
	testenv.Equal(t, []int{http.StatusNoContent, others}, []int{response.StatusCode, waiting()})
}
