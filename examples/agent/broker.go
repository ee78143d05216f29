package main

import (
	"context"
	"errors"

	"github.com/dialogkit/dialogkit/connector/amqp"
	"github.com/dialogkit/dialogkit/connector/store"
)

// withBroker is a store whose DeleteUser also reaches the user's failed messages, which the broker keeps.
type withBroker struct {
	store.Store
	broker string
}

func (s withBroker) DeleteUser(ctx context.Context, user string) error {
	return errors.Join(s.Store.DeleteUser(ctx, user), amqp.DeleteUser(ctx, s.broker, user, nil))
}

// Ping passes on a method that embedding the interface would hide.
func (s withBroker) Ping(ctx context.Context) error {
	if pinger, ok := s.Store.(store.Pinger); ok {
		return pinger.Ping(ctx)
	}
	return nil
}
