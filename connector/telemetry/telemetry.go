// Package telemetry reports a pipeline's turns and services to OpenTelemetry.
//
// Each turn is a span "turn", with a child for each service that ran. The histograms dialogkit.turn.duration
// and dialogkit.service.duration have the counts and latencies, by outcome. No text and no user's id is recorded.
package telemetry

import (
	"cmp"
	"context"
	"errors"
	"net/http"

	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/codes"
	"go.opentelemetry.io/otel/metric"
	nometrics "go.opentelemetry.io/otel/metric/noop"
	"go.opentelemetry.io/otel/propagation"
	"go.opentelemetry.io/otel/trace"
	notraces "go.opentelemetry.io/otel/trace/noop"

	"github.com/dialogkit/dialogkit/connector/pipeline"
)

const scope = "github.com/dialogkit/dialogkit"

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
	meter := cmp.Or[metric.MeterProvider](settings.Meters, nometrics.NewMeterProvider()).Meter(scope)
	o := &Observer{tracer: cmp.Or[trace.TracerProvider](settings.Tracers, notraces.NewTracerProvider()).Tracer(scope), propagator: settings.Propagator}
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
		if span.SetAttributes(result, attribute.String("dialogkit.winner", t.Winner)); err != nil {
			span.SetStatus(codes.Error, result.Value.AsString())
		}
		span.End()
	}
}

func outcome(t pipeline.Trace, err error) string {
	switch {
	case errors.Is(err, pipeline.ErrInvalid):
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

// Service implements [pipeline.Observer].
func (o *Observer) Service(ctx context.Context, name string) (context.Context, func(pipeline.Step)) {
	ctx, span := o.tracer.Start(ctx, name)
	return ctx, func(s pipeline.Step) {
		result := attribute.String("dialogkit.outcome", string(s.Status))
		o.services.Record(ctx, s.Took.Seconds(), metric.WithAttributes(attribute.String("dialogkit.service", name), result))
		// The error itself is left out, since a service's may quote the user.
		if span.SetAttributes(result, attribute.Int("dialogkit.tasks", s.Tasks)); s.Status != pipeline.Done {
			span.SetStatus(codes.Error, string(s.Status))
		}
		span.End()
	}
}

// Transport passes the context on to the services. Set it on the client of the HTTP connectors.
// A nil base is [http.DefaultTransport].
func (o *Observer) Transport(base http.RoundTripper) http.RoundTripper {
	if base == nil {
		base = http.DefaultTransport
	}
	return transport{base, o.propagator}
}

type transport struct {
	base       http.RoundTripper
	propagator propagation.TextMapPropagator
}

func (t transport) RoundTrip(r *http.Request) (*http.Response, error) {
	r = r.Clone(r.Context())
	t.propagator.Inject(r.Context(), propagation.HeaderCarrier(r.Header))
	return t.base.RoundTrip(r)
}

// Handler continues the client's trace. Put it round the agent's API, or round a service.
func (o *Observer) Handler(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		next.ServeHTTP(w, r.WithContext(o.propagator.Extract(r.Context(), propagation.HeaderCarrier(r.Header))))
	})
}
