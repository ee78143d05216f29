package telemetry

import (
	"cmp"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/propagation"
	"go.opentelemetry.io/otel/trace"

	"github.com/dialogkit/dialogkit/connector/internal/spans"
)

// Transport gives each request a client's span, which lasts until the reply's header, and passes the trace on.
// Set it on the client of the HTTP connectors. A nil base is [http.DefaultTransport].
func (o *Observer) Transport(base http.RoundTripper) http.RoundTripper {
	if base == nil {
		base = http.DefaultTransport
	}
	return transport{base, o}
}

type transport struct {
	base     http.RoundTripper
	observer *Observer
}

func (t transport) RoundTrip(r *http.Request) (*http.Response, error) {
	name, method := methodOf(r)
	port, _ := strconv.Atoi(cmp.Or(r.URL.Port(), map[string]string{"http": "80", "https": "443"}[r.URL.Scheme]))
	shown := url.URL{Scheme: r.URL.Scheme, Host: r.URL.Host, Path: r.URL.Path} // a password or a query may be secret
	ctx, span := t.observer.tracer.Start(r.Context(), name, trace.WithSpanKind(trace.SpanKindClient), trace.WithAttributes(
		method, attribute.String("url.full", shown.String()),
		attribute.String("server.address", r.URL.Hostname()), attribute.Int("server.port", port),
	))
	defer span.End()
	r = r.Clone(ctx)
	t.observer.propagator.Inject(ctx, propagation.HeaderCarrier(r.Header))
	response, err := t.base.RoundTrip(r)
	if err != nil {
		spans.Fail(span, spans.ErrorType(err))
		return nil, err
	}
	recordStatus(span, response.StatusCode, http.StatusBadRequest)
	return response, nil
}

// Handler gives each request a server's span, which continues the client's trace. Put it round the agent's API, or
// round a service. It records the route of an [http.ServeMux] and not the path, which may name a user.
func (o *Observer) Handler(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		name, method := methodOf(r)
		scheme := "http"
		if r.TLS != nil {
			scheme = "https"
		}
		ctx := o.propagator.Extract(r.Context(), propagation.HeaderCarrier(r.Header))
		ctx, span := o.tracer.Start(ctx, name, trace.WithSpanKind(trace.SpanKindServer),
			trace.WithAttributes(method, attribute.String("url.scheme", scheme)))
		defer span.End()
		r, written := r.WithContext(ctx), &statusWriter{w, http.StatusOK}
		next.ServeHTTP(written, r)
		if start := strings.IndexByte(r.Pattern, '/'); start >= 0 {
			route := strings.TrimSuffix(r.Pattern[start:], "{$}")
			span.SetName(name + " " + route)
			span.SetAttributes(attribute.String("http.route", route))
		}
		recordStatus(span, written.status, http.StatusInternalServerError)
	})
}

// methodOf returns a span's name and attribute. A client can make up any number of methods, which count as one.
func methodOf(r *http.Request) (string, attribute.KeyValue) {
	const key = "http.request.method"
	method := cmp.Or(r.Method, http.MethodGet)
	if slices.Contains(strings.Fields("GET HEAD POST PUT PATCH DELETE OPTIONS"), method) {
		return method, attribute.String(key, method)
	}
	return "HTTP", attribute.String(key, "_OTHER")
}

func recordStatus(span trace.Span, status, firstFailure int) {
	span.SetAttributes(attribute.Int("http.response.status_code", status))
	if status >= firstFailure {
		spans.Fail(span, strconv.Itoa(status))
	}
}

type statusWriter struct {
	http.ResponseWriter
	status int
}

func (w *statusWriter) WriteHeader(status int) {
	w.status = status
	w.ResponseWriter.WriteHeader(status)
}

// Unwrap lets a WebSocket take the connection over.
func (w *statusWriter) Unwrap() http.ResponseWriter { return w.ResponseWriter }
