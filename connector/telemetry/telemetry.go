// Package telemetry reports a pipeline's turns and services to OpenTelemetry.
//
// Each turn is a span "turn", with a child for each service that ran. The histograms dialogkit.turn.duration
// and dialogkit.service.duration have the counts and latencies, by outcome. [Observer.Handler] and
// [Observer.Transport] add the server's and the client's span of an HTTP request, and package amqp adds a message's.
// A span that failed has an error.type. No text and no user's id is recorded.
package telemetry

import (
	"cmp"
	"context"
	"errors"

	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/metric"
	nometrics "go.opentelemetry.io/otel/metric/noop"
	"go.opentelemetry.io/otel/propagation"
	"go.opentelemetry.io/otel/trace"
	notraces "go.opentelemetry.io/otel/trace/noop"

	"github.com/dialogkit/dialogkit/connector/internal/spans"
	"github.com/dialogkit/dialogkit/connector/pipeline"
)

// Options are the settings of [New]. Without a provider, that signal is not recorded.
type Options struct {
	Tracers    trace.TracerProvider
	Meters     metric.MeterProvider
	Propagator propagation.TextMapPropagator // W3C's trace context
}

// An Observer is a [pipeline.Observer].
type Observer struct {
	tracer          trace.Tracer
	propagator      propagation.TextMapPropagator
	turns, services metric.Float64Histogram
	active          metric.Int64UpDownCounter
}

var _ pipeline.Observer = (*Observer)(nil)

// New returns an observer.
func New(opts *Options) (*Observer, error) {
	settings := cmp.Or(opts, &Options{})
	meter := cmp.Or[metric.MeterProvider](settings.Meters, nometrics.NewMeterProvider()).Meter(spans.Scope)
	o := &Observer{tracer: cmp.Or[trace.TracerProvider](settings.Tracers, notraces.NewTracerProvider()).Tracer(spans.Scope), propagator: settings.Propagator}
	if o.propagator == nil {
		o.propagator = propagation.TraceContext{}
	}
	seconds, buckets := metric.WithUnit("s"), metric.WithExplicitBucketBoundaries(.001, .0025, .005, .01, .025, .05, .1, .25, .5, 1, 2.5, 5, 10, 30)
	var errs [3]error
	o.turns, errs[0] = meter.Float64Histogram("dialogkit.turn.duration", seconds, buckets)
	o.services, errs[1] = meter.Float64Histogram("dialogkit.service.duration", seconds, buckets)
	o.active, errs[2] = meter.Int64UpDownCounter("dialogkit.turn.active", metric.WithUnit("{turn}"))
	return o, errors.Join(errs[:]...)
}

// Turn implements [pipeline.Observer].
func (o *Observer) Turn(ctx context.Context) (context.Context, func(pipeline.Trace, error)) {
	ctx, span := o.tracer.Start(ctx, "turn")
	o.active.Add(ctx, 1)
	return ctx, func(t pipeline.Trace, err error) {
		result := attribute.String("dialogkit.outcome", outcome(t, err))
		o.active.Add(ctx, -1)
		o.turns.Record(ctx, t.Took.Seconds(), metric.WithAttributes(result))
		span.SetAttributes(result, attribute.String("dialogkit.winner", t.Winner))
		if err != nil {
			spans.Fail(span, errorType(err))
		}
		span.End()
	}
}

func outcome(t pipeline.Trace, err error) string {
	switch {
	case errors.Is(err, pipeline.ErrInvalid), errors.Is(err, pipeline.ErrKeyReused):
		return "invalid"
	case errors.Is(err, pipeline.ErrUserBusy), errors.Is(err, pipeline.ErrOverloaded), errors.Is(err, pipeline.ErrShutDown):
		return "refused"
	case err != nil:
		return "failed"
	case t.TimedOut:
		return "timed_out"
	}
	return "answered"
}

func errorType(err error) string {
	switch kind := outcome(pipeline.Trace{}, err); {
	case kind != "failed":
		return kind
	case errors.Is(err, context.DeadlineExceeded), errors.Is(err, context.Canceled):
		return spans.ErrorType(err)
	case errors.Is(err, pipeline.ErrNoAnswer):
		return "no_answer"
	}
	return "store"
}

// Service implements [pipeline.Observer].
func (o *Observer) Service(ctx context.Context, name string) (context.Context, func(pipeline.Step)) {
	ctx, span := o.tracer.Start(ctx, name)
	return ctx, func(s pipeline.Step) {
		result := attribute.String("dialogkit.outcome", string(s.Status))
		o.services.Record(ctx, s.Took.Seconds(), metric.WithAttributes(attribute.String("dialogkit.service", name), result))
		span.SetAttributes(result, attribute.Int("dialogkit.tasks", s.Tasks))
		if s.Status != pipeline.Done {
			spans.Fail(span, spans.ErrorType(s.Err))
		}
		span.End()
	}
}
