// Package spans is what the packages that report to OpenTelemetry share.
package spans

import (
	"context"
	"errors"
	"strconv"

	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/codes"
	"go.opentelemetry.io/otel/trace"

	"github.com/dialogkit/dialogkit/connector"
)

// Scope names our tracers and meters.
const Scope = "github.com/dialogkit/dialogkit"

// Fail marks a span as failed. The error's own text is left out, since it may quote the user.
func Fail(span trace.Span, errorType string) {
	span.SetAttributes(attribute.String("error.type", errorType))
	span.SetStatus(codes.Error, errorType)
}

// ErrorType returns one of a few names for an error.
func ErrorType(err error) string {
	if status, ok := errors.AsType[*connector.StatusError](err); ok {
		return strconv.Itoa(status.Code)
	}
	_, panicked := errors.AsType[*connector.PanicError](err)
	switch {
	case panicked:
		return "panic"
	case errors.Is(err, context.DeadlineExceeded):
		return "timeout"
	case errors.Is(err, context.Canceled):
		return "cancelled"
	case errors.Is(err, connector.ErrBreakerOpen):
		return "breaker_open"
	case errors.Is(err, connector.ErrQueueFull):
		return "queue_full"
	}
	return "_OTHER"
}
