package amqp

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"time"

	"github.com/rabbitmq/amqp091-go"

	"github.com/dialogkit/dialogkit/internal/file/textio"
	"github.com/dialogkit/dialogkit/internal/guard"
)

var (
	// errRefused is for a message that the broker will never take, such as one over its limit on size.
	errRefused  = errors.New("the broker refused the message")
	errNoWorker = errors.New("no worker has declared its queue")
)

// An envelope is a message on its way.
type envelope struct {
	amqp091.Publishing
	exchange, key string
	// mandatory has the broker return the message if no queue takes it.
	mandatory bool
}

// send waits for the broker to confirm. The message expires with ctx, since nobody waits for it after that.
func (s *session) send(ctx context.Context, exchange, key string, m message) (err error) {
	e := envelope{exchange: exchange, key: key}
	e.ContentType, e.DeliveryMode, e.Headers = "application/json", amqp091.Persistent, amqp091.Table{}
	if deadline, ok := ctx.Deadline(); ok {
		e.Expiration = strconv.FormatInt(max(time.Until(deadline).Milliseconds(), 1), 10)
	}
	if m.Task != nil {
		e.MessageId, e.mandatory = m.Task.ID, true
	}
	end := s.traceSending(ctx, e)
	defer func() { end(err) }()
	if e.Body, err = textio.Marshal(m); err != nil {
		return err
	}
	return s.publish(ctx, e)
}

// publish lets a message fail alone. A broker does not tell its limit on size, and closes the channel of a message
// that is over it. So one that is larger than any before goes on a channel of its own.
func (s *session) publish(ctx context.Context, e envelope) error {
	if len(e.key) > maxKeyBytes {
		return fmt.Errorf("%w: its routing key is over %d bytes", errRefused, maxKeyBytes)
	}
	// A broker that is short of memory or disk stops reading, and the library's write then ignores ctx.
	_, err := guard.Wait(ctx, func() (struct{}, error) {
		if int64(len(e.Body)) <= s.largest.Load() {
			return struct{}{}, e.publishOn(ctx, s.channel)
		}
		return struct{}{}, s.publishAlone(ctx, e)
	})
	return err
}

const maxKeyBytes = 255

func (s *session) publishAlone(ctx context.Context, e envelope) error {
	select {
	case s.spare <- struct{}{}:
		defer func() { <-s.spare }()
	case <-ctx.Done():
		return context.Cause(ctx)
	}
	c, err := s.conn.Channel()
	if err != nil {
		return err
	}
	defer func() { _ = c.Close() }() // the broker may have
	closed, returned := c.NotifyClose(make(chan *amqp091.Error, 1)), c.NotifyReturn(make(chan amqp091.Return, 1))
	if err = c.Confirm(false); err == nil {
		err = e.publishOn(ctx, c)
	}
	if err == nil {
		s.largest.Store(max(int64(len(e.Body)), s.largest.Load())) // a race only loses a little knowledge
	}
	if c.IsClosed() {
		if cause := <-closed; cause != nil && cause.Code == amqp091.PreconditionFailed {
			return fmt.Errorf("%w of %d bytes: %s", errRefused, len(e.Body), cause.Reason)
		}
	}
	if len(returned) > 0 { // a return comes before its confirmation
		return errNoWorker
	}
	return err
}

func (e envelope) publishOn(ctx context.Context, c *amqp091.Channel) error {
	confirmation, err := c.PublishWithDeferredConfirmWithContext(ctx, e.exchange, e.key, e.mandatory, false, e.Publishing)
	if err != nil {
		return err
	}
	taken, err := confirmation.WaitContext(ctx)
	if err == nil && !taken {
		err = errors.New("the broker did not take the message")
	}
	return err
}
