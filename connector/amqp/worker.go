package amqp

import (
	"cmp"
	"context"
	"errors"
	"sync"

	"github.com/rabbitmq/amqp091-go"

	"github.com/dialogkit/dialogkit/connector"
	"github.com/dialogkit/dialogkit/connector/internal/wire"
	"github.com/dialogkit/dialogkit/internal/file/textio"
)

// Serve works on the tasks of a service until ctx ends, and then finishes those that it holds. Only the first
// connection must succeed. The batches go to c: use [connector.Each] for a connector of single tasks, or
// [connector.HTTPBatch] to put an HTTP service behind the broker. Its error becomes the task's reply.
// A task is acknowledged once the broker has its reply, so none is lost with a worker.
func Serve[In, Out any](ctx context.Context, address, service string, c connector.Connector[[]In, []Out], opts *Options) error {
	o := opts.withDefaults()
	batched := connector.Batch(&connector.BatchOptions{MaxSize: o.BatchSize, MaxQueue: 2 * o.BatchSize}, c)
	in := inbox{queue: o.Namespace + "_q_service_" + service, exchange: o.fromAgents(), key: "service." + service, prefetch: 2 * o.BatchSize}
	return o.consume(ctx, address, in, func(m message, _ amqp091.Delivery) (job, error) {
		if m.Type != "service_task" || m.Task == nil {
			return nil, errors.New("expected a service_task")
		}
		return func(ctx context.Context, send func(exchange, key string, reply message)) {
			reply := message{Type: "service_response", Agent: m.Agent, TaskID: m.Task.ID}
			var out Out
			task, err := wire.Decode[In](m.Task.Payload)
			if err == nil {
				out, err = batched.Call(ctx, task)
			}
			if err == nil {
				reply.Response, err = textio.Marshal(out)
			}
			if err != nil {
				reply.Type, reply.Error = "error", cmp.Or(err.Error(), "the task failed")
			}
			send(o.toAgents(), "agent."+m.Agent, reply)
		}, nil
	})
}

// A job works on a message, and sends at most one reply.
type job func(ctx context.Context, send func(exchange, key string, reply message))

// consume calls accept for each message in order, and runs the jobs at once.
func (o Options) consume(ctx context.Context, address string, in inbox, accept func(message, amqp091.Delivery) (job, error)) error {
	connect := func() (*session, error) { return o.connect(address, in) }
	s, err := connect()
	for ; s != nil; s = reconnect(ctx, o.Logger, connect) {
		if o.work(ctx, s, accept); ctx.Err() != nil {
			break
		}
	}
	return err
}

func (o Options) work(ctx context.Context, s *session, accept func(message, amqp091.Delivery) (job, error)) {
	defer s.close()
	defer context.AfterFunc(ctx, func() { _ = s.channel.Cancel(consumerTag, false) })() // if that fails, the deliveries have ended
	connected, disconnect := context.WithCancel(context.WithoutCancel(ctx))
	defer disconnect()
	var jobs sync.WaitGroup
	for d := range s.deliveries {
		var m message
		var run job
		err := wire.Parse(d.Body, &m)
		if err == nil {
			run, err = accept(m, d)
		}
		if err != nil {
			o.Logger.WarnContext(ctx, "a message cannot be read, and is dropped", "error", err)
			_ = d.Reject(false) // if that fails, the deliveries end
			continue
		}
		jobs.Go(func() { o.finish(connected, s, d, run) })
	}
	if ctx.Err() == nil {
		disconnect() // the broker gives these messages out again
	}
	jobs.Wait()
}

func (o Options) finish(connected context.Context, s *session, d amqp091.Delivery, run job) {
	working, cancel := context.WithTimeout(connected, o.Timeout)
	defer cancel()
	var err error
	run(working, func(exchange, key string, reply message) {
		sending, cancel := context.WithTimeout(connected, o.Timeout)
		defer cancel()
		if err = sending.Err(); err == nil {
			err = s.publish(sending, exchange, key, reply)
		}
	})
	if err = cmp.Or(err, connected.Err()); err == nil {
		_ = d.Ack(false) // if that fails, the message comes again
	} else if connected.Err() == nil {
		o.Logger.WarnContext(connected, "a reply was not sent", "error", err)
		_ = d.Reject(!d.Redelivered) // once more, but not for ever
	}
}
