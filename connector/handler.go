package connector

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"strconv"
	"time"

	"github.com/dialogkit/dialogkit/connector/internal/mask"
	"github.com/dialogkit/dialogkit/connector/internal/wire"
)

// HandlerOptions are the settings of [Handler]. Nil or zero means the default.
type HandlerOptions struct {
	// Whole takes no request for a batch, as a DeepPavlov service does that gives one result for all of its samples.
	Whole           bool
	MaxSamples      int // in a request; 1,024
	MaxRequestBytes int // 1 MiB
	// Logger is told why a call failed, without what the error quotes.
	// The client is told only what a [StatusError] says.
	Logger *slog.Logger
}

// Handler serves c as a DeepPavlov service, to which [HTTP] and [HTTPBatch] can talk. A request that
// is an object of lists of equal length is a batch: c is called for all samples at once, each as an
// object of one-element lists. Any other request is one call. The reply is the list of the outputs.
//
// [HTTP] and [HTTPBatch] say in a header that a request is not a batch, so c gets just the input that they were given.
func Handler[In, Out any](c Connector[In, Out], opts *HandlerOptions) http.Handler {
	o := *cmp.Or(opts, &HandlerOptions{})
	o.MaxSamples, o.MaxRequestBytes = orDefault(o.MaxSamples, 1024), orDefault(o.MaxRequestBytes, wire.MaxRequestBytes)
	o.Logger = cmp.Or(o.Logger, slog.New(slog.DiscardHandler))
	all := Each(c)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method != http.MethodPost {
			w.Header().Set("Allow", http.MethodPost)
			wire.Fail(w, http.StatusMethodNotAllowed, "expected a POST")
			return
		}
		ins, status, err := readSamples[In](r, o)
		if err != nil {
			wire.Fail(w, status, err.Error())
			return
		}
		outs, err := all.Call(r.Context(), ins)
		if err != nil {
			o.Logger.WarnContext(r.Context(), "a call failed", "error", mask.Quotes(err.Error()))
			failCall(w, err)
			return
		}
		wire.Reply(w, outs)
	})
}

func readSamples[In any](r *http.Request, o HandlerOptions) (ins []In, status int, err error) {
	samples := make([]json.RawMessage, 1)
	if status, err := wire.ReadRequest(r, o.MaxRequestBytes, &samples[0]); err != nil {
		return nil, status, err
	}
	if !o.Whole && r.Header.Get(wire.SingleHeader) == "" {
		samples = wire.Split(samples[0])
	}
	if len(samples) > o.MaxSamples {
		return nil, http.StatusRequestEntityTooLarge, fmt.Errorf("the batch is over the limit of %d samples (MaxSamples)", o.MaxSamples)
	}
	ins = make([]In, len(samples))
	for i, sample := range samples {
		if ins[i], err = wire.Decode[In](sample); err != nil {
			return nil, http.StatusBadRequest, fmt.Errorf("sample %d: %w", i, err)
		}
	}
	return ins, http.StatusOK, nil
}

func failCall(w http.ResponseWriter, err error) {
	status, chosen := errors.AsType[*StatusError](err)
	switch {
	case chosen && status.Code >= http.StatusBadRequest && status.Code < 600:
		if status.RetryAfter > 0 {
			w.Header().Set("Retry-After", strconv.Itoa(int((status.RetryAfter+time.Second-1)/time.Second)))
		}
		wire.Fail(w, status.Code, status.Body)
	case errors.Is(err, ErrQueueFull), errors.Is(err, ErrBreakerOpen):
		wire.Fail(w, http.StatusServiceUnavailable, "the service is overloaded or down")
	case errors.Is(err, context.DeadlineExceeded):
		wire.Fail(w, http.StatusGatewayTimeout, "the call took too long")
	default:
		wire.Fail(w, http.StatusInternalServerError, "the call failed")
	}
}
