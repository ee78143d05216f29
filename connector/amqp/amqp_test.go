//go:build unix

package amqp_test

import (
	"bufio"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/rabbitmq/amqp091-go"

	"github.com/dialogkit/dialogkit/connector"
	"github.com/dialogkit/dialogkit/connector/amqp"
	"github.com/dialogkit/dialogkit/connector/connectortest"
	"github.com/dialogkit/dialogkit/internal/testkit/servers"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
)

// TestMain is also a worker that reports each batch and never finishes it.
func TestMain(m *testing.M) {
	url, namespace, isWorker := strings.Cut(os.Getenv("DOOMED_WORKER"), " ")
	if !isWorker {
		m.Run()
		return
	}
	panic(amqp.Serve(context.Background(), url, "shout", connector.Func(func(ctx context.Context, batch []string) ([]string, error) {
		fmt.Println(batch)
		<-ctx.Done()
		return nil, ctx.Err()
	}), &amqp.Options{Namespace: namespace, BatchSize: 4}))
}

type bench struct {
	*testing.T
	url     string
	opts    *amqp.Options
	largest atomic.Int64
}

func newBench(t *testing.T, url string) *bench {
	return &bench{T: t, url: url, opts: &amqp.Options{Namespace: rand.Text(), BatchSize: 4}}
}

// background runs serve until stop is called, or the test ends.
func (b *bench) background(serve func(context.Context) error) (stop func()) {
	ctx, cancel := context.WithCancel(b.Context())
	done := make(chan error, 1)
	go func() { done <- serve(ctx) }()
	stop = sync.OnceFunc(func() { cancel(); testenv.OK(b, <-done) })
	b.Cleanup(stop)
	return stop
}

func (b *bench) work() (stop func()) {
	each := connector.Each(connector.Func(func(_ context.Context, text string) (string, error) {
		if time.Sleep(5 * time.Millisecond); text == "bad" {
			return "", errors.New("cannot shout that")
		}
		return strings.ToUpper(text), nil
	}))
	return b.background(func(ctx context.Context) error {
		return amqp.Serve(ctx, b.url, "shout", connector.Func(func(ctx context.Context, batch []string) ([]string, error) {
			b.largest.Store(max(b.largest.Load(), int64(len(batch))))
			return each.Call(ctx, batch)
		}), b.opts)
	})
}

func (b *bench) dial() connector.Connector[string, string] {
	client := testenv.Must(amqp.Dial(b.Context(), b.url, b.opts))
	b.Cleanup(func() { testenv.OK(b, client.Close()) })
	return amqp.Service[string, string](client, "shout")
}

// patiently calls until there is a worker.
func (b *bench) patiently(c connector.Connector[string, string], text string) (string, error) {
	return connector.WithRetry(c, &connector.RetryOptions{Attempts: 300, MaxWait: 100 * time.Millisecond}).Call(b.Context(), text)
}

// peer stands for DeepPavlov's side, which consumes a key of the exchange from the agents.
func (b *bench) peer(key string) (receive func() string, send func(key, body string)) {
	conn := testenv.Must(amqp091.Dial(b.url))
	b.Cleanup(func() { testenv.OK(b, conn.Close()) })
	c := testenv.Must(conn.Channel())
	queue := testenv.Must(c.QueueDeclare("", false, true, true, false, nil)).Name
	testenv.OK(b, c.ExchangeDeclare(b.opts.Namespace+"_e_out", "topic", false, false, false, false, nil))
	testenv.OK(b, c.QueueBind(queue, key, b.opts.Namespace+"_e_out", false, nil))
	deliveries := testenv.Must(c.Consume(queue, "", true, false, false, false, nil))
	receive = func() string {
		select {
		case d := <-deliveries:
			testenv.Equal(b, true, d.DeliveryMode == amqp091.Persistent && d.Expiration != "")
			return string(d.Body)
		case <-time.After(30 * time.Second):
			panic("no message came")
		}
	}
	return receive, func(key, body string) {
		testenv.OK(b, c.PublishWithContext(b.Context(), b.opts.Namespace+"_e_in", key, false, false, amqp091.Publishing{Body: []byte(body)}))
	}
}

func TestOnABroker(t *testing.T) {
	t.Parallel()
	url := servers.RabbitMQ(t)
	for name, test := range map[string]func(*bench){
		"replicas": replicas, "errors": failures, "format": format, "killed worker": killedWorker, "channels": channels,
		"database down": databaseDown, "unsure commit": unsureCommit, "second delivery": secondDelivery, "set aside": setAside,
		"oversized": oversized, "Python's replies": pythonsReplies, "declared before": declaredBefore, "traced": traced,
		"lost after the commit": lostAfterCommit, "order across replicas": orderAcrossReplicas, "deleted user": deletedUser,
	} {
		t.Run(name, func(t *testing.T) { test(newBench(t, url)) })
	}
}

func replicas(b *bench) {
	b.work()
	var checks sync.WaitGroup
	for _, name := range []string{"a", "b"} {
		c := b.dial()
		testenv.Must(b.patiently(c, ""))
		checks.Go(func() {
			cases := []connectortest.Case[string, string]{{In: name, Want: strings.ToUpper(name)}, {In: name + "\x00é", Want: strings.ToUpper(name) + "\x00É"}}
			testenv.Equal(b, nil, connectortest.Check(b.Context(), c, cases, &connectortest.Options{Timeout: 30 * time.Second}))
		})
	}
	checks.Wait()
	testenv.Equal(b, 4, b.largest.Load())
}

func failures(b *bench) {
	b.opts.Timeout = 2 * time.Second
	c := b.dial()
	_, err := c.Call(b.Context(), "a")
	testenv.WantError(b, err, "shout", "no worker")
	stop := b.work()
	testenv.Must(b.patiently(c, "a"))
	_, err = c.Call(b.Context(), "bad")
	testenv.WantError(b, err, "cannot shout that")
	stop()
	_, err = c.Call(b.Context(), "a")
	testenv.Equal(b, true, errors.Is(err, context.DeadlineExceeded))
	_, err = amqp.Dial(b.Context(), "guest:secret@broker", nil)
	testenv.Equal(b, false, strings.Contains(err.Error(), "secret"))
}

func format(b *bench) {
	c := b.dial()
	receive, send := b.peer("service.shout")
	answer := make(chan string, 1)
	go func() { answer <- fmt.Sprint(c.Call(b.Context(), "a")) }()
	var task struct {
		Agent   string `json:"agent_name"`
		Payload struct {
			ID string `json:"task_id"`
		}
	}
	body := receive()
	testenv.OK(b, json.Unmarshal([]byte(body), &task))
	testenv.Equal(b, fmt.Sprintf(`{"msg_type":"service_task","agent_name":%q,"payload":{"task_id":"%.32s","payload":"a"}}`, task.Agent, task.Payload.ID), body)
	for _, reply := range []string{"{", `{"task_id": "unknown"}`, fmt.Sprintf(`{"msg_type": "service_response", "agent_name": %q, "task_id": %q, "response": "\u0410"}`, task.Agent, task.Payload.ID)} {
		send("agent."+task.Agent, reply)
	}
	testenv.Equal(b, "А<nil>", <-answer)
}

func killedWorker(b *bench) {
	doomed := exec.CommandContext(b.Context(), os.Args[0])
	doomed.Env = append(os.Environ(), "DOOMED_WORKER="+b.url+" "+b.opts.Namespace)
	batches := bufio.NewReader(testenv.Must(doomed.StdoutPipe()))
	testenv.OK(b, doomed.Start())
	c := b.dial()
	var calls sync.WaitGroup
	for i := range 10 {
		calls.Go(func() {
			// Only "no worker" is retried, so a task that was lost would fail.
			got, err := connector.WithRetry(c, &connector.RetryOptions{Attempts: 300, MaxWait: 100 * time.Millisecond, Retryable: func(err error) bool {
				return strings.Contains(err.Error(), "no worker")
			}}).Call(b.Context(), fmt.Sprint("a", i))
			testenv.Equal(b, fmt.Sprint("A", i, nil), fmt.Sprint(got, " ", err))
		})
	}
	testenv.Must(batches.ReadString('\n'))
	testenv.OK(b, doomed.Process.Kill())
	testenv.WantError(b, doomed.Wait(), "killed")
	b.work()
	calls.Wait()
}

func channels(b *bench) {
	receive, send := b.peer("agent.dp_agent.channel.sms.any")
	b.serveChannels(counting(nil))
	send("agent.dp_agent", "not JSON")
	var got, want []string
	for i := range 200 {
		text := fmt.Sprintf("%c%d", 'a'+i%26, i%150) // the dialog is reset at 150
		send("agent.dp_agent", fmt.Sprintf(`{"msg_type":"from_channel_message","agent_name":"dp_agent","channel_id":"sms","user_id":7,"utterance":%q,"reset_dialog":%t}`, text[:1], i == 150))
		want = append(want, fmt.Sprintf(`{"msg_type":"to_channel_message","agent_name":"dp_agent","response":%q,"channel_id":"sms","user_id":7}`, text))
	}
	for range want {
		got = append(got, receive())
	}
	testenv.Equal(b, want, got)
}

func (b *bench) awaitConsumer(queue string) {
	conn := testenv.Must(amqp091.Dial(b.url))
	defer func() { testenv.OK(b, conn.Close()) }()
	for c := testenv.Must(conn.Channel()); testenv.Must(c.QueueDeclare(b.opts.Namespace+queue, true, false, false, false, nil)).Consumers == 0; {
		time.Sleep(10 * time.Millisecond)
	}
}

func TestTheBrokerCrashesUnderLoad(t *testing.T) {
	t.Parallel()
	broker := servers.StartRabbitMQ(t)
	b := newBench(t, broker.URL)
	b.opts.Timeout = 20 * time.Second
	log := b.listen()
	b.work()
	c := b.dial()
	testenv.Must(b.patiently(c, "a"))
	var disconnected atomic.Int64
	var users sync.WaitGroup
	for i := range 8 {
		users.Go(func() {
			for n, after, giveUp := 0, 0, time.Now().Add(3*time.Minute); after < 20; n++ {
				got, err := c.Call(t.Context(), fmt.Sprint("a", i, n))
				switch {
				case time.Now().After(giveUp), err == nil && got != fmt.Sprint("A", i, n), errors.Is(err, context.DeadlineExceeded):
					t.Errorf("call %d of user %d got %q, %v", n, i, got, err)
					return
				case errors.Is(err, amqp.ErrDisconnected):
					disconnected.Add(1)
					time.Sleep(50 * time.Millisecond)
				case err == nil && disconnected.Load() > 0:
					after++
				}
			}
		})
	}
	time.Sleep(200 * time.Millisecond)
	broker.Crash()
	testenv.WantError(t, errors.New(log.await("is lost")), "reason=\"Exception (")
	broker.Start()
	users.Wait()
}
