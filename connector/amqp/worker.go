package amqp

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/rabbitmq/amqp091-go"

	"github.com/dialogkit/dialogkit/connector"
	"github.com/dialogkit/dialogkit/connector/internal/mask"
	"github.com/dialogkit/dialogkit/connector/internal/wire"
	"github.com/dialogkit/dialogkit/internal/file/textio"
)

// Serve works on the tasks of a service until ctx ends, and then finishes those that it holds. Only the first
// connection must succeed. The batches go to c: use [connector.Each] for a connector of single tasks, or
// [connector.HTTPBatch] to put an HTTP service behind the broker. Its error becomes the task's reply, and so does
// the broker's reason for refusing a reply, such as its size.
// A task is acknowledged once the broker has its reply, so none is lost with a worker.
func Serve[In, Out any](ctx context.Context, address, service string, c connector.Connector[[]In, []Out], opts *Options) error {
	o := opts.withDefaults()
	batched := connector.Batch(&connector.BatchOptions{MaxSize: o.BatchSize, MaxQueue: 2 * o.BatchSize}, c)
	in := inbox{queue: o.Namespace + "_q_service_" + service, exchange: o.fromAgents(), key: "service." + service, prefetch: 2 * o.BatchSize}
	return o.consume(ctx, address, in, func(s shift) func(amqp091.Delivery) job {
		return func(d amqp091.Delivery) job {
			return s.traced(d, func(ctx context.Context) error { return serveTask(ctx, s, d, batched) })
		}
	})
}

func serveTask[In, Out any](ctx context.Context, s shift, d amqp091.Delivery, c connector.Connector[In, Out]) error {
	var m message
	err := wire.Parse(d.Body, &m)
	if err == nil && (m.Type != "service_task" || m.Task == nil) {
		err = errors.New("expected a service_task")
	}
	if err != nil {
		s.Logger.WarnContext(ctx, "a task cannot be read, and is dropped", "error", mask.Quotes(err.Error()))
		_ = d.Reject(false) // if that fails, the deliveries end
		return err
	}
	response, failure := perform(ctx, m.Task.Payload, connector.WithTimeout(c, s.Timeout))
	err = s.reply(ctx, s.toAgents(), "agent."+m.Agent, replyTo(m, response, failure))
	if errors.Is(err, errRefused) {
		s.Logger.WarnContext(ctx, "a task's reply cannot be sent", "error", err)
		failure = fmt.Errorf("the reply cannot be sent: %w", err)
		err = s.reply(ctx, s.toAgents(), "agent."+m.Agent, replyTo(m, nil, failure))
	}
	if err == nil {
		_ = d.Ack(false) // if that fails, the task comes again
	} else if ctx.Err() == nil {
		s.Logger.WarnContext(ctx, "a reply was not sent", "error", err)
		_ = d.Reject(!d.Redelivered) // once more, but not for ever
	}
	return cmp.Or(failure, err)
}

func perform[In, Out any](ctx context.Context, payload json.RawMessage, c connector.Connector[In, Out]) (json.RawMessage, error) {
	in, err := wire.Decode[In](payload)
	if err != nil {
		return nil, err
	}
	out, err := c.Call(ctx, in)
	if err != nil {
		return nil, err
	}
	return textio.Marshal(out)
}

func replyTo(m message, response json.RawMessage, err error) message {
	if err != nil {
		return message{Type: "error", Agent: m.Agent, TaskID: m.Task.ID, Error: cmp.Or(err.Error(), "the task failed")}
	}
	return message{Type: "service_response", Agent: m.Agent, TaskID: m.Task.ID, Response: response}
}
