package amqp

import (
	"cmp"
	"context"
	"errors"

	"github.com/rabbitmq/amqp091-go"
	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/propagation"
	"go.opentelemetry.io/otel/trace"

	"github.com/dialogkit/dialogkit/connector/internal/spans"
)

// traceSending puts the trace's context into the message's headers.
func (o Options) traceSending(ctx context.Context, e envelope) (end func(error)) {
	ctx, end = o.startSpan(ctx, trace.SpanKindProducer, "send", e.exchange, e.key)
	carrier := propagation.MapCarrier{}
	o.Propagator.Inject(ctx, carrier)
	for name, value := range carrier {
		e.Headers[name] = value
	}
	return end
}

// traced returns a job that continues the sender's trace.
func (o Options) traced(d amqp091.Delivery, run job) job {
	carrier := propagation.MapCarrier{}
	for _, name := range o.Propagator.Fields() {
		carrier[name], _ = d.Headers[name].(string)
	}
	return func(ctx context.Context) error {
		source := cmp.Or(d.Exchange, o.toAgents()) // a channel's message has come by way of the intake
		ctx, end := o.startSpan(o.Propagator.Extract(ctx, carrier), trace.SpanKindConsumer, "process", source, d.RoutingKey)
		err := run(ctx)
		end(err)
		return err
	}
}

// startSpan names a span by its exchange alone, since the key of a reply has a random part.
func (o Options) startSpan(ctx context.Context, kind trace.SpanKind, operation, exchange, key string) (context.Context, func(error)) {
	tracers := o.Tracers
	if tracers == nil {
		tracers = trace.SpanFromContext(ctx).TracerProvider()
	}
	ctx, span := tracers.Tracer(spans.Scope).Start(ctx, operation+" "+exchange, trace.WithSpanKind(kind), trace.WithAttributes(
		attribute.String("messaging.system", "rabbitmq"),
		attribute.String("messaging.operation.name", operation),
		attribute.String("messaging.operation.type", operation),
		attribute.String("messaging.destination.name", exchange),
		attribute.String("messaging.rabbitmq.destination.routing_key", key),
	))
	return ctx, func(err error) {
		if errors.Is(err, errRefused) {
			spans.Fail(span, "refused")
		} else if err != nil {
			spans.Fail(span, spans.ErrorType(err))
		}
		span.End()
	}
}
