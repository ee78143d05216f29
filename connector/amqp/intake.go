package amqp

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"

	"github.com/rabbitmq/amqp091-go"

	"github.com/dialogkit/dialogkit/internal/guard"
)

// An intake moves the channels' messages to the agent's own queue, in their order, and gives an id to each that has
// none. DeepPavlov's channels give none, and without one a message that comes again after a crash looks just like a
// user who says "yes" twice. One transaction adds the copy and removes the original, so a crash leaves exactly one.
type intake struct {
	shift
	to string

	moving  sync.Mutex // held for a transaction
	mu      sync.Mutex
	waiting []amqp091.Delivery
}

func (in *intake) accept(d amqp091.Delivery) job {
	in.mu.Lock()
	defer in.mu.Unlock()
	in.waiting = append(in.waiting, d)
	return in.moveWaiting
}

// moveWaiting takes all that have come, so under load they share a transaction.
func (in *intake) moveWaiting(ctx context.Context) error {
	in.moving.Lock()
	defer in.moving.Unlock()
	in.mu.Lock()
	batch := in.waiting
	in.waiting = nil
	in.mu.Unlock()
	if len(batch) == 0 {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, in.Timeout)
	defer cancel()
	_, err := guard.Wait(ctx, func() (struct{}, error) { return struct{}{}, in.move(ctx, batch) })
	if err != nil {
		in.close() // the broker gives out again what was not moved, and no later message gets ahead of it
	}
	return err
}

func (in *intake) move(ctx context.Context, batch []amqp091.Delivery) error {
	for _, d := range batch {
		copied := copyOf(d)
		copied.MessageId, copied.Expiration = cmp.Or(d.MessageId, randomID()), d.Expiration
		if err := in.channel.PublishWithContext(ctx, "", in.to, false, false, copied); err != nil {
			return err
		}
	}
	// A transaction does not hold if the broker itself crashes in it. Messages that have their own ids
	// do no harm twice, so their copies are on disk before they go.
	if !slices.ContainsFunc(batch, func(d amqp091.Delivery) bool { return d.MessageId == "" }) {
		if err := in.channel.TxCommit(); err != nil {
			return err
		}
	}
	return errors.Join(batch[len(batch)-1].Ack(true), in.channel.TxCommit())
}

// copyOf returns a message to be kept on disk, without its expiry.
func copyOf(d amqp091.Delivery) amqp091.Publishing {
	headers := amqp091.Table{}
	for name, value := range d.Headers {
		if name != "CC" { // for which the broker would send out further copies
			headers[name] = value
		}
	}
	return amqp091.Publishing{
		Headers: headers, DeliveryMode: amqp091.Persistent, ContentType: d.ContentType, MessageId: d.MessageId, Body: d.Body,
	}
}
