//go:build unix

package amqp_test

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"regexp"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/rabbitmq/amqp091-go"
	sdk "go.opentelemetry.io/otel/sdk/trace"
	"go.opentelemetry.io/otel/sdk/trace/tracetest"

	"github.com/dialogkit/dialogkit/connector"
	"github.com/dialogkit/dialogkit/connector/amqp"
	"github.com/dialogkit/dialogkit/connector/chat"
	"github.com/dialogkit/dialogkit/connector/pipeline"
	"github.com/dialogkit/dialogkit/connector/store"
	"github.com/dialogkit/dialogkit/connector/store/postgres"
	"github.com/dialogkit/dialogkit/internal/testkit/servers"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
)

func (b *bench) channel() *amqp091.Channel {
	conn := testenv.Must(amqp091.Dial(b.url))
	b.Cleanup(func() { testenv.OK(b, conn.Close()) })
	return testenv.Must(conn.Channel())
}

// A logLines passes on what a logger writes.
type logLines chan string

func (l logLines) Write(line []byte) (int, error) {
	select {
	case l <- string(line):
	default:
	}
	return len(line), nil
}

func (b *bench) listen() logLines {
	lines := make(logLines, 100)
	b.opts.Logger = slog.New(slog.NewTextHandler(lines, nil))
	return lines
}

func (l logLines) await(part string) string {
	for {
		select {
		case line := <-l:
			if strings.Contains(line, part) {
				return line
			}
		case <-time.After(time.Minute):
			panic("nothing was logged of " + part)
		}
	}
}

// counting answers with the text and the number of the turn, and fails on "poison".
func counting(kept store.Store) *pipeline.Pipeline {
	count := pipeline.NewService("count", pipeline.Format(0, func(d *chat.Dialog) string { return fmt.Sprint(d.Message.Text, d.Turns) }),
		connector.Func(func(_ context.Context, text string) (string, error) {
			if strings.HasPrefix(text, "poison") {
				return "", errors.New("cannot take " + text)
			}
			return text, nil
		}), pipeline.AddFailure)
	return testenv.Must(pipeline.New([]pipeline.Service{count}, &pipeline.Options{Store: kept}))
}

// A phone is a channel with one user.
type phone struct {
	*bench
	c       *amqp091.Channel
	receive func() string
}

func (b *bench) phone() phone {
	receive, _ := b.peer("agent.dp_agent.channel.sms.any")
	return phone{b, b.channel(), receive}
}

func (b *bench) serveChannels(agent connector.Connector[pipeline.Request, pipeline.Reply]) (stop func()) {
	stop = b.background(func(ctx context.Context) error { return amqp.ServeChannels(ctx, b.url, agent, b.opts) })
	b.awaitConsumer("_q_agent_dp_agent")
	return stop
}

func (p phone) send(id, text string, reset bool) {
	body := fmt.Sprintf(`{"msg_type":"from_channel_message","agent_name":"dp_agent","channel_id":"sms","user_id":7,"utterance":%q,"reset_dialog":%t}`, text, reset)
	testenv.OK(p, p.c.PublishWithContext(p.Context(), p.opts.Namespace+"_e_in", "agent.dp_agent", false, false, amqp091.Publishing{MessageId: id, Body: []byte(body)}))
}

var response = regexp.MustCompile(`"response":"(.*?)"`)

func (p phone) wants(answers ...string) {
	p.Helper()
	for _, want := range answers {
		testenv.Equal(p, want, response.FindStringSubmatch(p.receive())[1])
	}
}

func databaseDown(b *bench) {
	database := servers.StartPostgres(b.T)
	kept := testenv.Must(postgres.Open(b.Context(), database.URL, nil))
	b.Cleanup(func() { testenv.OK(b, kept.Close()) })
	log, p := b.listen(), b.phone()
	stop := b.serveChannels(counting(kept))
	database.Crash()
	for _, text := range []string{"a", "b", "c"} {
		p.send("", text, false)
	}
	log.await("will be tried again")
	stop() // as in a restart of the agent
	b.serveChannels(counting(kept))
	log.await("will be tried again")
	database.Start()
	p.wants("a0", "b1", "c2")
}

func unsureCommit(b *bench) {
	agent, p := counting(nil), b.phone()
	var calls atomic.Int64
	b.serveChannels(connector.Func(func(ctx context.Context, r pipeline.Request) (pipeline.Reply, error) {
		reply, err := agent.Call(ctx, r)
		if calls.Add(1) == 2 {
			return pipeline.Reply{}, errors.New("the connection was lost after the commit")
		}
		return reply, err
	}))
	p.send("", "a", true)
	p.send("", "b", false)
	p.wants("a0", "b1")
}

// lostAfterCommit stops a replica that has stored a turn and not acknowledged its message, which has no id.
func lostAfterCommit(b *bench) {
	agent, p := counting(nil), b.phone()
	stored := make(chan struct{}, 100)
	stop := b.serveChannels(connector.Func(func(ctx context.Context, r pipeline.Request) (pipeline.Reply, error) {
		testenv.Must(agent.Call(ctx, r))
		stored <- struct{}{}
		return pipeline.Reply{}, errors.New("the replica is about to die")
	}))
	p.send("", "yes", false)
	p.send("", "yes", false)
	<-stored
	stop()
	b.serveChannels(agent)
	p.send("", "end", false)
	p.wants("yes0", "yes1", "end2")
}

// orderAcrossReplicas has a slow replica, which the others would overtake, and stops it halfway.
func orderAcrossReplicas(b *bench) {
	const count = 60
	agent, p := counting(nil), b.phone()
	stop := b.serveChannels(connector.Func(func(ctx context.Context, r pipeline.Request) (pipeline.Reply, error) {
		time.Sleep(10 * time.Millisecond)
		return agent.Call(ctx, r)
	}))
	b.awaitConsumer("_q_agent_dp_agent_accepted")
	b.serveChannels(agent)
	b.serveChannels(agent)
	for i := range count {
		p.send([]string{"", fmt.Sprint(i)}[i%2], fmt.Sprint(i, ":"), false)
	}
	for i := range count {
		if i == count/2 {
			stop()
		}
		p.wants(fmt.Sprint(i, ":", i))
	}
}

func deletedUser(b *bench) {
	p, failed := b.phone(), b.opts.Namespace+"_q_agent_dp_agent_failed"
	b.serveChannels(counting(nil))
	for _, user := range []string{"ada", "bo", "ada", "cy", "di"} {
		body := fmt.Appendf(nil, `{"msg_type":"misspelt","user_id":%q}`, user)
		testenv.OK(b, p.c.PublishWithContext(b.Context(), b.opts.Namespace+"_e_in", "agent.dp_agent", false, false, amqp091.Publishing{Body: body}))
	}
	for testenv.Must(p.c.QueueDeclare(failed, true, false, false, false, nil)).Messages < 5 {
		time.Sleep(10 * time.Millisecond)
	}
	var deletions sync.WaitGroup
	for _, user := range []string{"ada", "cy", "di"} {
		deletions.Go(func() { testenv.Equal(b, nil, amqp.DeleteUser(b.Context(), b.url, user, b.opts)) })
	}
	deletions.Wait()
	left, _, err := p.c.Get(failed, true)
	testenv.OK(b, err)
	testenv.Equal(b, `{"msg_type":"misspelt","user_id":"bo"}`, string(left.Body))
	testenv.Equal(b, 0, left.MessageCount)
}

func secondDelivery(b *bench) {
	p := b.phone()
	b.serveChannels(counting(nil))
	p.send("1", "a", true)
	p.send("1", "a", true)
	p.send("2", "b", false)
	p.wants("a0", "a0", "b1")
}

func setAside(b *bench) {
	b.opts.Timeout = time.Second
	p := b.phone()
	b.serveChannels(counting(nil))
	p.send("1", "a", false)
	p.wants("a0")
	p.send("2", strings.Repeat("x", 100<<10), false)
	p.send("1", "other", false)
	p.send("3", "poison", false)
	p.send("4", "b", false)
	p.wants("b1")
	for _, want := range [][2]string{{"xxx", "MaxUtteranceBytes"}, {"other", "another text"}, {"poison", "no service gave an answer"}} {
		d, _, err := p.c.Get(b.opts.Namespace+"_q_agent_dp_agent_failed", true)
		testenv.OK(b, err)
		testenv.WantError(b, fmt.Errorf("%.300s %v", d.Body, d.Headers["dialogkit-error"]), want[:]...)
	}
}

func oversized(b *bench) {
	const tooLong = 17 << 20 // for RabbitMQ 4, and for the broker that .ci/serve starts
	var bigRuns atomic.Int64
	held, release := make(chan bool), make(chan struct{})
	for name, f := range map[string]func(string) string{
		"shout": func(text string) string {
			if text == "big" {
				bigRuns.Add(1)
				return strings.Repeat("x", tooLong)
			}
			return text
		},
		"hold": func(text string) string { held <- true; <-release; return text },
	} {
		each := connector.Each(connector.Func(func(_ context.Context, text string) (string, error) { return f(text), nil }))
		b.background(func(ctx context.Context) error { return amqp.Serve(ctx, b.url, name, each, b.opts) })
		b.awaitConsumer("_q_service_" + name)
	}
	client := testenv.Must(amqp.Dial(b.Context(), b.url, b.opts))
	defer func() { testenv.OK(b, client.Close()) }()
	var other sync.WaitGroup
	other.Go(func() {
		testenv.Equal(b, "a<nil>", fmt.Sprint(amqp.Service[string, string](client, "hold").Call(b.Context(), "a")))
	})
	<-held
	for _, text := range []string{strings.Repeat("x", tooLong), "big"} {
		_, err := amqp.Service[string, string](client, "shout").Call(b.Context(), text)
		testenv.WantError(b, err, "refused", "16777216")
	}
	close(release)
	other.Wait()
	testenv.Equal(b, 1, bigRuns.Load())
}

func pythonsReplies(b *bench) {
	b.opts.Timeout = 20 * time.Second
	client := testenv.Must(amqp.Dial(b.Context(), b.url, b.opts))
	defer func() { testenv.OK(b, client.Close()) }()
	receive, send := b.peer("service.score")
	for reply, want := range map[string]string{`{"a": NaN, "b": "NaN"}`: `map[a:<nil> b:NaN] <nil>`, `{'a': 1}`: "the reply cannot be read"} {
		answer := make(chan string)
		go func() {
			answer <- fmt.Sprint(amqp.Service[string, map[string]any](client, "score").Call(b.Context(), "a"))
		}()
		task := regexp.MustCompile(`"agent_name":"(.*?)".*"task_id":"(.*?)"`).FindStringSubmatch(receive())
		send("agent."+task[1], fmt.Sprintf(`{"msg_type": "service_response", "task_id": %q, "response": %s}`, task[2], reply))
		testenv.WantError(b, errors.New(<-answer), want)
	}
}

func declaredBefore(b *bench) {
	c := b.channel()
	testenv.OK(b, c.ExchangeDeclare(b.opts.Namespace+"_e_out", "topic", true, false, false, false, nil))
	arguments := amqp091.Table{"x-queue-type": "quorum", "x-dead-letter-exchange": "amq.fanout"}
	testenv.Must(c.QueueDeclare(b.opts.Namespace+"_q_service_shout", true, false, false, false, arguments))
	b.work()
	testenv.Equal(b, "A", testenv.Must(b.patiently(b.dial(), "a")))
}

func traced(b *bench) {
	recorded := tracetest.NewSpanRecorder()
	tracers := sdk.NewTracerProvider(sdk.WithSpanProcessor(recorded))
	c := b.dial() // which is told of no provider
	b.opts.Tracers = tracers
	stop := b.work()
	b.awaitConsumer("_q_service_shout")
	ctx, root := tracers.Tracer("").Start(b.Context(), "root")
	_, err := c.Call(ctx, "bad")
	testenv.WantError(b, err, "cannot shout")
	stop()
	names, tree := map[[8]byte]string{root.SpanContext().SpanID(): "root"}, map[string]string{}
	for _, s := range recorded.Ended() {
		names[s.SpanContext().SpanID()] = strings.Replace(s.Name(), b.opts.Namespace, "", 1)
	}
	for _, s := range recorded.Ended() {
		tree[names[s.SpanContext().SpanID()]] = fmt.Sprint(s.SpanKind(), " under ", names[s.Parent().SpanID()], " ", s.Status().Description)
	}
	testenv.Equal(b, map[string]string{
		"send _e_out": "producer under root ", "process _e_out": "consumer under send _e_out _OTHER", "send _e_in": "producer under process _e_out ",
	}, tree)
}
