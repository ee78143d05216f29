package telemetry_test

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/coder/websocket"
	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/sdk/metric"
	"go.opentelemetry.io/otel/sdk/metric/metricdata"
	sdk "go.opentelemetry.io/otel/sdk/trace"
	"go.opentelemetry.io/otel/sdk/trace/tracetest"

	"github.com/dialogkit/dialogkit/connector"
	"github.com/dialogkit/dialogkit/connector/httpapi"
	"github.com/dialogkit/dialogkit/connector/pipeline"
	"github.com/dialogkit/dialogkit/connector/telemetry"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
)

func TestSpansAndMetrics(t *testing.T) {
	spans, reader := tracetest.NewSpanRecorder(), metric.NewManualReader()
	tracers := sdk.NewTracerProvider(sdk.WithSpanProcessor(spans))
	observer := testenv.Must(telemetry.New(&telemetry.Options{Tracers: tracers, Meters: metric.NewMeterProvider(metric.WithReader(reader))}))
	service := httptest.NewServer(observer.Handler(connector.Handler(connector.Func(func(ctx context.Context, text string) (string, error) {
		_, span := tracers.Tracer("").Start(ctx, "inside")
		span.End()
		return text, nil
	}), nil)))
	defer service.Close()
	remote := testenv.Must(connector.HTTP[string, string](service.URL, &connector.HTTPOptions{Client: &http.Client{Transport: observer.Transport(nil)}}))
	broken := connector.Func(func(context.Context, string) (string, error) { return "", errors.New("broken") })
	api := observer.Handler(httpapi.New(testenv.Must(pipeline.New([]pipeline.Service{
		pipeline.NewService("remote", pipeline.LastText(), remote, pipeline.AddFailure), pipeline.NewService("broken", pipeline.LastText(), broken, pipeline.Ignore),
	}, &pipeline.Options{Observer: observer})), &httpapi.Options{Authorize: httpapi.Anyone}))

	const traceID, clientID = "0af7651916cd43dd8448eb211c80319c", "b7ad6b7169203331"
	r := httptest.NewRequestWithContext(t.Context(), http.MethodPost, "/", strings.NewReader(`{"user_id":"u"}`))
	r.Header = http.Header{"Content-Type": {"application/json"}, "Traceparent": {"00-" + traceID + "-" + clientID + "-01"}}
	api.ServeHTTP(httptest.NewRecorder(), r)

	names := map[string]string{clientID: "client"}
	for _, s := range spans.Ended() {
		names[s.SpanContext().SpanID().String()] = s.SpanKind().String() + " " + s.Name()
		testenv.Equal(t, traceID, s.SpanContext().TraceID().String())
	}
	tree := map[string]string{}
	for _, s := range spans.Ended() {
		attributes := attribute.NewSet(s.Attributes()...)
		errorType, _ := attributes.Value("error.type")
		tree[names[s.SpanContext().SpanID().String()]] = fmt.Sprint(names[s.Parent().SpanID().String()], ": ", s.Status().Code, errorType.AsString())
	}
	testenv.Equal(t, map[string]string{
		"server POST /": "client: Unset", "internal turn": "server POST /: Unset", "internal broken": "internal turn: Error_OTHER",
		"internal remote": "internal turn: Unset", "client POST": "internal remote: Unset", "server POST": "client POST: Unset",
		"internal inside": "server POST: Unset",
	}, tree)

	var collected metricdata.ResourceMetrics
	testenv.OK(t, reader.Collect(t.Context(), &collected))
	counts := map[string]uint64{}
	for _, m := range collected.ScopeMetrics[0].Metrics {
		histogram, _ := m.Data.(metricdata.Histogram[float64])
		for _, point := range histogram.DataPoints {
			counts[m.Name+" "+point.Attributes.Encoded(attribute.DefaultEncoder())] = point.Count
		}
	}
	testenv.Equal(t, map[string]uint64{
		"dialogkit.turn.duration dialogkit.outcome=answered":                           1,
		"dialogkit.service.duration dialogkit.outcome=done,dialogkit.service=remote":   1,
		"dialogkit.service.duration dialogkit.outcome=failed,dialogkit.service=broken": 1,
	}, counts)
}

func TestFailuresHaveATypeAndNoUsersId(t *testing.T) {
	spans := tracetest.NewSpanRecorder()
	observer := testenv.Must(telemetry.New(&telemetry.Options{Tracers: sdk.NewTracerProvider(sdk.WithSpanProcessor(spans))}))
	down := connector.Func(func(context.Context, string) (string, error) {
		return "", &connector.StatusError{Code: 500, Body: "ferri"}
	})
	p := testenv.Must(pipeline.New([]pipeline.Service{pipeline.NewService("down", pipeline.LastText(), down, pipeline.Ignore)}, &pipeline.Options{Observer: observer}))
	api := observer.Handler(httpapi.New(p, &httpapi.Options{Authorize: httpapi.Anyone}))
	for _, r := range []*http.Request{
		httptest.NewRequestWithContext(t.Context(), http.MethodPost, "/", strings.NewReader(`{"user_id":"ferri"}`)),
		httptest.NewRequestWithContext(t.Context(), http.MethodGet, "/api/user/ferri?token=ferri", nil),
	} {
		r.Header.Set("Content-Type", "application/json")
		api.ServeHTTP(httptest.NewRecorder(), r)
	}
	types := map[string]string{}
	for _, s := range spans.Ended() {
		attributes := attribute.NewSet(s.Attributes()...)
		errorType, _ := attributes.Value("error.type")
		types[s.Name()] = errorType.AsString()
		testenv.Equal(t, false, strings.Contains(fmt.Sprint(s.Status(), attributes.Encoded(attribute.DefaultEncoder())), "ferri"))
	}
	testenv.Equal(t, map[string]string{"down": "500", "turn": "no_answer", "POST /": "502", "GET /api/user/{user}": ""}, types)

	server := httptest.NewServer(api)
	defer server.Close()
	conn, _, err := websocket.Dial(t.Context(), server.URL+"/chat/ws", nil) //nolint:bodyclose // the connection owns it
	testenv.OK(t, err)
	testenv.OK(t, conn.CloseNow())
}
