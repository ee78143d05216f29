package amqp

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	"github.com/rabbitmq/amqp091-go"
)

// An inbox is the queue that a side consumes.
type inbox struct {
	queue, exchange, key string
	// private says that the queue goes with the connection, and needs no acknowledgements.
	private  bool
	prefetch int
	// ordered says that the queue has one consumer at a time.
	ordered bool
	// next, if it is set, is a queue to which messages go on, and moved says that they do so in transactions.
	next  string
	moved bool
}

// A session is one connection. A restart of the broker loses the exchanges, so each session declares them.
type session struct {
	Options
	conn       *amqp091.Connection
	channel    *amqp091.Channel
	deliveries <-chan amqp091.Delivery
	closed     <-chan *amqp091.Error
	largest    atomic.Int64  // the bytes of the largest message that the broker has taken
	spare      chan struct{} // has an item for each further channel in use
}

const (
	consumerTag   = "dialogkit"
	dialLimit     = 5 * time.Second
	spareChannels = 16
)

func (o Options) dial(address string) (_ *session, err error) {
	if _, err := amqp091.ParseURI(address); err != nil {
		return nil, errors.New("expected the broker's URL, such as amqp://user:password@host:5672/") // err has the password
	}
	s := &session{Options: o, spare: make(chan struct{}, spareChannels)}
	s.conn, err = amqp091.DialConfig(address, amqp091.Config{Heartbeat: 5 * time.Second, Dial: amqp091.DefaultDial(dialLimit)})
	if err != nil {
		return nil, fmt.Errorf("connect to the broker: %w", err)
	}
	return s, nil
}

func (o Options) connect(address string, in inbox) (*session, error) {
	s, err := o.dial(address)
	if err != nil {
		return nil, err
	}
	err = s.declare(in)
	if err == nil {
		err = s.consume(in)
	}
	if err != nil {
		s.close()
		return nil, fmt.Errorf("set up the queue %s: %w", in.queue, err)
	}
	return s, nil
}

func (s *session) declare(in inbox) error {
	return errors.Join(s.declareExchange(s.toAgents()), s.declareExchange(s.fromAgents()),
		s.declareQueue(in.queue, in.private), s.declareQueue(in.next, false))
}

func (s *session) declareExchange(name string) error {
	return s.unlessDeclared(func(c *amqp091.Channel) error {
		return c.ExchangeDeclare(name, amqp091.ExchangeTopic, false, false, false, false, nil)
	})
}

func (s *session) declareQueue(name string, private bool) error {
	if name == "" {
		return nil
	}
	return s.unlessDeclared(func(c *amqp091.Channel) error {
		_, err := c.QueueDeclare(name, !private, false, private, false, nil)
		return err
	})
}

// unlessDeclared passes over the broker's complaint that a thing exists with other settings. That closes the channel,
// so each declaration has its own.
func (s *session) unlessDeclared(declare func(*amqp091.Channel) error) error {
	c, err := s.conn.Channel()
	if err != nil {
		return err
	}
	if err = declare(c); err == nil {
		return c.Close()
	}
	if failed, ok := errors.AsType[*amqp091.Error](err); ok && failed.Code == amqp091.PreconditionFailed {
		return nil
	}
	return err
}

func (s *session) consume(in inbox) (err error) {
	if s.channel, err = s.conn.Channel(); err != nil {
		return err
	}
	c := s.channel
	s.closed = c.NotifyClose(make(chan *amqp091.Error, 1))
	if in.exchange != "" {
		err = c.QueueBind(in.queue, in.key, in.exchange, false, nil)
	}
	if in.moved {
		err = cmp.Or(err, c.Tx())
	} else {
		err = cmp.Or(err, c.Confirm(false))
	}
	if err = cmp.Or(err, c.Qos(in.prefetch, 0, false)); err == nil && !in.ordered {
		s.deliveries, err = c.Consume(in.queue, consumerTag, in.private, false, false, false, nil)
	}
	return err
}

func (s *session) close() { _ = s.conn.CloseDeadline(time.Now().Add(time.Second)) } // it may be gone already

// reconnect follows a session that has been closed. It gives nil only when ctx has ended.
func reconnect[S any](ctx context.Context, lost *session, connect func() (*S, error)) *S {
	log, reason := lost.Logger, "the queue was deleted"
	select {
	case cause := <-lost.closed:
		if cause != nil {
			reason = cause.Error()
		}
	default:
	}
	log.WarnContext(ctx, "the connection to the broker is lost", "reason", reason)
	for tries := 0; pause(ctx, tries); tries++ {
		s, err := connect()
		if err == nil {
			log.InfoContext(ctx, "the broker is back")
			return s
		}
		log.DebugContext(ctx, "the broker is still away", "error", err)
	}
	return nil
}

// pause waits before another try, from 50 ms up to 2 s. It is false if ctx ended first.
func pause(ctx context.Context, tries int) bool {
	select {
	case <-time.After(min(50*time.Millisecond<<min(tries, 6), 2*time.Second)):
		return true
	case <-ctx.Done():
		return false
	}
}
