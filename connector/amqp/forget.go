package amqp

import (
	"context"
	"errors"
	"fmt"

	"github.com/rabbitmq/amqp091-go"
)

// DeleteUser removes a user's messages from the queue in which [ServeChannels] sets aside those that it cannot answer.
// No store reaches them there, so call it wherever you call the store's DeleteUser.
func DeleteUser(ctx context.Context, address, user string, opts *Options) error {
	o := opts.withDefaults()
	s, err := o.dial(address)
	if err != nil {
		return err
	}
	defer s.close() // which puts the other users' messages back, in their order
	defer context.AfterFunc(ctx, s.close)()
	if err = s.removeFailed(ctx, user); err != nil {
		return fmt.Errorf("delete the user's messages from %s: %w", o.failedQueue(), err)
	}
	return nil
}

func (s *session) removeFailed(ctx context.Context, user string) error {
	// A message that one call has taken to look at is hidden from any other, so calls take turns.
	if err := errors.Join(s.lock(ctx, s.failedQueue()+"_lock"), s.declareQueue(s.failedQueue(), false)); err != nil {
		return err
	}
	c, err := s.conn.Channel()
	if err != nil {
		return err
	}
	for {
		d, found, err := c.Get(s.failedQueue(), false)
		if err != nil {
			return err
		}
		if !found {
			return c.Close()
		}
		if readPost(d).request.User == user {
			if err := d.Ack(false); err != nil {
				return err
			}
		}
	}
}

// lock waits until no other connection has a private queue of that name, and then has it until the session ends.
func (s *session) lock(ctx context.Context, name string) error {
	for tries := 0; ; tries++ {
		err := s.declareQueue(name, true)
		if failed, ok := errors.AsType[*amqp091.Error](err); !ok || failed.Code != amqp091.ResourceLocked {
			return err
		}
		if !pause(ctx, tries) {
			return context.Cause(ctx)
		}
	}
}
