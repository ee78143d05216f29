package amqp

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"sync"
	"sync/atomic"

	"github.com/rabbitmq/amqp091-go"

	"github.com/dialogkit/dialogkit/connector"
	"github.com/dialogkit/dialogkit/connector/internal/mask"
	"github.com/dialogkit/dialogkit/connector/internal/wire"
)

// ErrDisconnected is the error of a call while the broker is out of reach. It comes at once, so that a turn
// goes on with its other services.
var ErrDisconnected = errors.New("there is no connection to the broker")

// A Client is an agent's connection to the broker. It takes a name of its own, the agent's with a random
// ending, so that replies come to the replica that asked.
type Client struct {
	opts    Options
	current atomic.Pointer[caller]
	stop    context.CancelFunc
	stopped chan struct{}
}

// A caller is a client's session, with the calls that wait on it.
type caller struct {
	*session
	name    string
	returns <-chan amqp091.Return
	lost    chan struct{}

	mu      sync.Mutex
	pending map[string]chan outcome
}

// An outcome is how a call ended.
type outcome struct {
	response json.RawMessage
	err      error
}

func randomID() string {
	var id [16]byte
	_, _ = rand.Read(id[:]) // it cannot fail
	return hex.EncodeToString(id[:])
}

// Dial connects to a broker, such as amqp://guest:guest@127.0.0.1:5672/. Only this first connection must succeed.
func Dial(ctx context.Context, address string, opts *Options) (*Client, error) {
	c := &Client{opts: opts.withDefaults(), stopped: make(chan struct{})}
	connect := func() (*caller, error) {
		name := c.opts.Agent + "_" + randomID()
		s, err := c.opts.connect(address, inbox{queue: c.opts.Namespace + "_q_agent_" + name, exchange: c.opts.toAgents(), key: "agent." + name, private: true})
		if err != nil {
			return nil, err
		}
		made := &caller{session: s, name: name, returns: s.channel.NotifyReturn(make(chan amqp091.Return, 16)), lost: make(chan struct{}), pending: map[string]chan outcome{}}
		c.current.Store(made)
		return made, nil
	}
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	first, err := connect()
	if err != nil {
		return nil, err
	}
	ctx, c.stop = context.WithCancel(context.WithoutCancel(ctx))
	go func() {
		defer close(c.stopped)
		for s := first; s != nil; s = reconnect(ctx, s.session, connect) {
			if c.receive(ctx, s); ctx.Err() != nil {
				return
			}
		}
	}()
	return c, nil
}

// Close fails the calls that wait, and closes the connection.
func (c *Client) Close() error {
	c.stop()
	<-c.stopped
	return nil
}

func (c *Client) receive(ctx context.Context, s *caller) {
	var returns sync.WaitGroup
	returns.Go(func() {
		for r := range s.returns {
			s.deliver(r.MessageId, outcome{err: errNoWorker})
		}
	})
	defer returns.Wait()
	defer s.close()
	defer close(s.lost)
	defer context.AfterFunc(ctx, s.close)()
	for d := range s.deliveries {
		var m message
		switch err := wire.Parse(d.Body, &m); {
		case err != nil:
			c.opts.Logger.WarnContext(ctx, "a reply cannot be read", "error", mask.Quotes(err.Error()))
			for _, id := range anyID.FindAll(d.Body, -1) {
				s.deliver(string(id), outcome{err: fmt.Errorf("the reply cannot be read: %w", err)})
			}
		case m.Type != "service_response" || m.Response == nil:
			reason := cmp.Or(m.Error, "no response in a "+m.Type)
			s.deliver(m.TaskID, outcome{err: fmt.Errorf("the worker failed: %.500q", reason)})
		default:
			s.deliver(m.TaskID, outcome{response: m.Response})
		}
	}
}

// anyID finds the task's id in a reply that is no JSON, so that its call need not wait for the deadline.
var anyID = regexp.MustCompile(`\b[0-9a-f]{32}\b`)

// deliver drops a reply that nobody waits for: a late one, or a second one.
func (s *caller) deliver(id string, o outcome) {
	s.mu.Lock()
	defer s.mu.Unlock()
	select {
	case s.pending[id] <- o:
	default:
	}
}

func (s *caller) await(id string) (replies <-chan outcome, forget func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.pending[id] = make(chan outcome, 1)
	return s.pending[id], func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		delete(s.pending, id)
	}
}

// Service returns the connector to the workers of that name. A task whose worker dies goes to another,
// so it may run twice. A task or a reply over the broker's limit on size fails its own call, with the broker's
// reason. Python's NaN and Infinity are read as null.
func Service[In, Out any](c *Client, name string) connector.Connector[In, Out] {
	return connector.Func(func(ctx context.Context, in In) (out Out, err error) {
		data, err := wire.Encode(in)
		if err == nil {
			data, err = c.call(ctx, name, data)
		}
		if err == nil {
			out, err = wire.Decode[Out](data)
		}
		if err != nil {
			err = fmt.Errorf("AMQP service %s: %w", name, err)
		}
		return out, err
	})
}

func (c *Client) call(ctx context.Context, service string, payload json.RawMessage) (json.RawMessage, error) {
	ctx, cancel := context.WithTimeout(ctx, c.opts.Timeout)
	defer cancel()
	s, id := c.current.Load(), randomID()
	replies, forget := s.await(id)
	defer forget()
	if err := s.send(ctx, c.opts.fromAgents(), "service."+service, message{Type: "service_task", Agent: s.name, Task: &task{id, payload}}); err != nil {
		if ctx.Err() == nil && (s.channel.IsClosed() || s.conn.IsClosed()) {
			err = ErrDisconnected
		}
		return nil, err
	}
	select {
	case o := <-replies:
		return o.response, o.err
	case <-s.lost:
		return nil, ErrDisconnected
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	}
}
