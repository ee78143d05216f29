package amqp

import (
	"context"
	"sync"

	"github.com/rabbitmq/amqp091-go"
)

// A shift is the work on one session's deliveries.
type shift struct {
	*session
	// serving ends with the connection, or when the caller wants to stop.
	// Nothing is tried again after that.
	serving context.Context
}

// A job works on a delivery, and settles it. Its context ends with the connection, after which the broker gives
// out again what was not acknowledged. Its error is for the delivery's span.
type job func(ctx context.Context) error

// A consumer is called for each session, and what it returns for each delivery, in order.
type consumer func(shift) func(amqp091.Delivery) job

// consume runs a consumer's jobs at once, until ctx ends.
func (o Options) consume(ctx context.Context, address string, in inbox, start consumer) error {
	connect := func() (*session, error) { return o.connect(address, in) }
	s, err := connect()
	for ; s != nil; s = reconnect(ctx, s, connect) {
		s.work(ctx, in, start)
		if ctx.Err() != nil {
			break
		}
	}
	return err
}

func (s *session) work(ctx context.Context, in inbox, start consumer) {
	defer s.close()
	// To cancel the consumer of an ordered queue would let a replica take over while this one still holds messages.
	var stopping <-chan struct{}
	if in.ordered {
		stopping = ctx.Done()
		if !s.takeOver(ctx, in.queue) {
			return
		}
	} else {
		defer context.AfterFunc(ctx, func() { _ = s.channel.Cancel(consumerTag, false) })() // if that fails, the deliveries have ended
	}
	connected, disconnect := context.WithCancel(context.WithoutCancel(ctx))
	defer disconnect()
	serving, stop := context.WithCancel(ctx)
	defer stop()
	accept := start(shift{s, serving})
	var jobs sync.WaitGroup
	for d, ok := s.receive(stopping); ok; d, ok = s.receive(stopping) {
		run := accept(d)
		jobs.Go(func() { _ = run(connected) }) // it has logged what matters
	}
	if ctx.Err() == nil {
		stop()
		disconnect()
	}
	jobs.Wait()
}

func (s *session) receive(stopping <-chan struct{}) (d amqp091.Delivery, ok bool) {
	select {
	case d, ok = <-s.deliveries:
	case <-stopping:
	}
	return d, ok
}

// takeOver waits until a queue has no consumer, and becomes its only one. It is false if ctx or the session ended first,
// as the session does if another replica is quicker.
func (s *session) takeOver(ctx context.Context, queue string) bool {
	for tries := 0; ; tries++ {
		state, err := s.channel.QueueDeclarePassive(queue, true, false, false, false, nil)
		if err != nil {
			return false
		}
		if state.Consumers == 0 {
			s.deliveries, err = s.channel.Consume(queue, consumerTag, false, true, false, false, nil)
			return err == nil
		}
		if tries == 0 {
			s.Logger.InfoContext(ctx, "another replica serves the channels, and this one stands by", "queue", queue)
		}
		if !pause(ctx, tries) {
			return false
		}
	}
}

// reply sends a message that may wait in a queue for as long as a task may take.
func (s shift) reply(ctx context.Context, exchange, key string, m message) error {
	ctx, cancel := context.WithTimeout(ctx, s.Timeout)
	defer cancel()
	return s.send(ctx, exchange, key, m)
}
