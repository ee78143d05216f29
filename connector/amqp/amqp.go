// Package amqp calls and serves services through RabbitMQ, in DeepPavlov Agent's message format.
//
// [Dial] and [Service] are the agent's side, and [Serve] a worker's. [ServeChannels] answers users
// whose messages come through the broker. All of them reconnect by themselves.
package amqp

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"strconv"
	"time"

	"github.com/rabbitmq/amqp091-go"

	"github.com/dialogkit/dialogkit/internal/file/textio"
	"github.com/dialogkit/dialogkit/internal/guard"
)

// Options are the settings of either side. Nil or zero means the default, which is DeepPavlov's.
type Options struct {
	Namespace string        // starts the names of the exchanges and queues; deeppavlov_agent
	Agent     string        // dp_agent
	Timeout   time.Duration // of a task, and of any message in a queue; 120 s
	// BatchSize is the most tasks that a worker takes at once; 1. It holds as many again, ready.
	BatchSize int
	// Logger is told of lost connections, and of messages that cannot be read.
	Logger *slog.Logger
}

func (o *Options) withDefaults() Options {
	filled := *cmp.Or(o, &Options{})
	filled.Namespace, filled.Agent = cmp.Or(filled.Namespace, "deeppavlov_agent"), cmp.Or(filled.Agent, "dp_agent")
	filled.Timeout, filled.BatchSize = cmp.Or(max(filled.Timeout, 0), 2*time.Minute), min(max(filled.BatchSize, 1), 1<<14)
	filled.Logger = cmp.Or(filled.Logger, slog.New(slog.DiscardHandler))
	return filled
}

// toAgents and fromAgents are the exchanges.
func (o Options) toAgents() string   { return o.Namespace + "_e_in" }
func (o Options) fromAgents() string { return o.Namespace + "_e_out" }

// A message has the keys of every type. DeepPavlov refuses any that its type lacks.
type message struct {
	Type  string `json:"msg_type"`
	Agent string `json:"agent_name"`

	Task     *task           `json:"payload,omitempty"`
	TaskID   string          `json:"task_id,omitempty"`
	Response json.RawMessage `json:"response,omitempty"`
	Error    string          `json:"formatted_exc,omitempty"`

	Channel   string          `json:"channel_id,omitempty"`
	User      json.RawMessage `json:"user_id,omitempty"`
	Utterance string          `json:"utterance,omitempty"`
	Reset     bool            `json:"reset_dialog,omitempty"`
}

type task struct {
	ID      string          `json:"task_id"`
	Payload json.RawMessage `json:"payload"`
}

// An inbox is the queue that a side consumes.
type inbox struct {
	queue, exchange, key string
	// private says that the queue goes with the connection, and needs no acknowledgements.
	private  bool
	prefetch int
}

// A session is one connection. A restart of the broker loses the exchanges, so each session declares them.
type session struct {
	conn       *amqp091.Connection
	channel    *amqp091.Channel
	deliveries <-chan amqp091.Delivery
}

const (
	consumerTag = "dialogkit"
	dialLimit   = 5 * time.Second
)

func (o Options) connect(address string, in inbox) (_ *session, err error) {
	if _, err := amqp091.ParseURI(address); err != nil {
		return nil, errors.New("expected the broker's URL, such as amqp://user:password@host:5672/") // err has the password
	}
	s := &session{}
	if s.conn, err = amqp091.DialConfig(address, amqp091.Config{Heartbeat: 5 * time.Second, Dial: amqp091.DefaultDial(dialLimit)}); err != nil {
		return nil, fmt.Errorf("connect to the broker: %w", err)
	}
	if s.channel, err = s.conn.Channel(); err == nil {
		err = o.declare(s.channel, in)
	}
	if err == nil {
		s.deliveries, err = s.channel.Consume(in.queue, consumerTag, in.private, false, false, false, nil)
	}
	if err != nil {
		s.close()
		return nil, fmt.Errorf("set up the queue %s: %w", in.queue, err)
	}
	return s, nil
}

func (o Options) declare(c *amqp091.Channel, in inbox) error {
	_, err := c.QueueDeclare(in.queue, !in.private, false, in.private, false, nil)
	return cmp.Or(err,
		c.ExchangeDeclare(o.toAgents(), amqp091.ExchangeTopic, false, false, false, false, nil),
		c.ExchangeDeclare(o.fromAgents(), amqp091.ExchangeTopic, false, false, false, false, nil),
		c.QueueBind(in.queue, in.key, in.exchange, false, nil), c.Qos(in.prefetch, 0, false), c.Confirm(false))
}

func (s *session) close() { _ = s.conn.CloseDeadline(time.Now().Add(time.Second)) } // it may be gone already

// reconnect gives nil only when ctx has ended.
func reconnect[S any](ctx context.Context, log *slog.Logger, connect func() (*S, error)) *S {
	log.WarnContext(ctx, "the connection to the broker is lost")
	for pause := 50 * time.Millisecond; ; pause = min(2*pause, 2*time.Second) {
		select {
		case <-time.After(pause):
		case <-ctx.Done():
			return nil
		}
		s, err := connect()
		if err == nil {
			log.InfoContext(ctx, "the broker is back")
			return s
		}
		log.DebugContext(ctx, "the broker is still away", "error", err)
	}
}

// publish waits for the broker to confirm. The message expires with ctx, since nobody waits for it after that.
// If it is a task that no queue takes, the broker returns it.
func (s *session) publish(ctx context.Context, exchange, key string, m message) error {
	body, err := textio.Marshal(m)
	if err != nil {
		return err
	}
	p := amqp091.Publishing{ContentType: "application/json", DeliveryMode: amqp091.Persistent, Body: body}
	if deadline, ok := ctx.Deadline(); ok {
		p.Expiration = strconv.FormatInt(max(time.Until(deadline).Milliseconds(), 1), 10)
	}
	if m.Task != nil {
		p.MessageId = m.Task.ID
	}
	// A broker that is short of memory or disk stops reading, and the library's write then ignores ctx.
	_, err = guard.Wait(ctx, func() (bool, error) {
		confirmation, err := s.channel.PublishWithDeferredConfirmWithContext(ctx, exchange, key, m.Task != nil, false, p)
		if err != nil {
			return false, err
		}
		taken, err := confirmation.WaitContext(ctx)
		if err == nil && !taken {
			err = errors.New("the broker did not take the message")
		}
		return taken, err
	})
	return err
}
