// Package devtools starts or dials a browser, and speaks its protocol over chromedp's transports and types.
//
// chromedp's own sessions wait for each reply, mirror the DOM, and deliver each kind of event by itself.
// A step needs commands sent back to back, and events in order with the replies, so the routing is done here.
package devtools

import (
	"context"
	"errors"
	"fmt"
	"sync"

	"github.com/chromedp/cdproto"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/cdp/jsonv2"
	"github.com/chromedp/cdproto/target"
	"github.com/chromedp/chromedp"
)

// A Conn is a connection to a browser. It is safe for concurrent use.
type Conn struct {
	transport chromedp.Transport
	release   func() error // ends the process, if it is ours
	alive     context.Context
	abort     context.CancelCauseFunc
	reading   sync.WaitGroup

	mu      sync.Mutex
	lastID  int64
	waiting map[int64]chan *cdproto.Message
}

// A Listener gets each event before any later reply is delivered. It must not block.
type Listener func(c *Conn, event *cdproto.Message)

var errLost = errors.New("the browser crashed or closed its connection")

func newConn(transport chromedp.Transport, release func() error, listen Listener) *Conn {
	c := &Conn{transport: transport, release: sync.OnceValue(release), waiting: map[int64]chan *cdproto.Message{}}
	c.alive, c.abort = context.WithCancelCause(context.Background())
	// Closing also frees a write that a stuck browser does not read.
	context.AfterFunc(c.alive, func() { _ = transport.Close() })
	c.reading.Go(func() { c.read(listen) })
	return c
}

func (c *Conn) read(listen Listener) {
	for {
		msg := new(cdproto.Message)
		if err := c.transport.Read(c.alive, msg); err != nil {
			c.Abort(fmt.Errorf("%w: %w", errLost, err))
			return
		}
		if msg.ID == 0 {
			listen(c, msg)
			continue
		}
		c.mu.Lock()
		reply := c.waiting[msg.ID]
		delete(c.waiting, msg.ID)
		c.mu.Unlock()
		if reply != nil {
			reply <- msg
		}
	}
}

// Abort fails every call, now and later, with cause.
func (c *Conn) Abort(cause error) { c.abort(cause) }

// Context ends when the connection does, with the cause.
func (c *Conn) Context() context.Context { return c.alive }

// Close ends the connection. If the browser is ours, its processes and profile are gone afterwards.
func (c *Conn) Close() error {
	c.Abort(errors.New("the browser is closed"))
	err := c.release()
	c.reading.Wait()
	return err
}

// A Session addresses a tab, or with no ID the browser.
type Session struct {
	Conn *Conn
	ID   target.SessionID
}

// A Reply is the answer that a command will get.
type Reply[R any] struct {
	conn    *Conn
	method  string
	message chan *cdproto.Message
	err     error
}

// Send writes a command and does not wait. The browser gets commands in the order of the calls.
func Send[P, R any](s Session, command cdp.Command[P, R], params P) Reply[R] {
	c := s.Conn
	reply := Reply[R]{conn: c, method: command.Method, message: make(chan *cdproto.Message, 1)}
	encoded, err := jsonv2.Marshal(params, chromedp.DefaultMarshalOptions)
	if err != nil {
		reply.err = err
		return reply
	}
	c.mu.Lock()
	c.lastID++
	id := c.lastID
	c.waiting[id] = reply.message
	c.mu.Unlock()
	if err := c.transport.Write(c.alive, &cdproto.Message{ID: id, SessionID: s.ID, Method: cdproto.MethodType(command.Method), Params: encoded}); err != nil {
		c.Abort(fmt.Errorf("%w: %w", errLost, err))
	}
	return reply
}

// Result waits for the answer. A refusal by the browser wraps a [*cdproto.Error].
func (r Reply[R]) Result(ctx context.Context) (result R, err error) {
	if r.err != nil {
		return result, r.err
	}
	select {
	case msg := <-r.message:
		if msg.Error != nil {
			return result, fmt.Errorf("%s: %w", r.method, msg.Error)
		}
		return result, jsonv2.Unmarshal(msg.Result, &result, chromedp.DefaultUnmarshalOptions)
	case <-r.conn.alive.Done():
		return result, context.Cause(r.conn.alive)
	case <-ctx.Done():
		return result, ctx.Err()
	}
}

// Wait is Result for a command whose answer says nothing.
func (r Reply[R]) Wait(ctx context.Context) error {
	_, err := r.Result(ctx)
	return err
}

// Call sends a command and waits for its answer.
func Call[P, R any](ctx context.Context, s Session, command cdp.Command[P, R], params P) (R, error) {
	return Send(s, command, params).Result(ctx)
}

// A Pending is a [Reply] of any type.
type Pending interface{ Wait(context.Context) error }

// WaitAll waits for replies, up to the first error.
func WaitAll(ctx context.Context, replies ...Pending) error {
	for _, r := range replies {
		if err := r.Wait(ctx); err != nil {
			return err
		}
	}
	return nil
}

// As decodes msg if it is that event.
func As[E any](msg *cdproto.Message, event cdp.Event[E]) (payload E, ok bool) {
	return payload, string(msg.Method) == event.Method && jsonv2.Unmarshal(msg.Params, &payload, chromedp.DefaultUnmarshalOptions) == nil
}
