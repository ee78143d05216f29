package connector

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/dialogkit/dialogkit/connector/internal/wire"
	"github.com/dialogkit/dialogkit/internal/file/textio"
)

// HTTPOptions are the settings of an HTTP connector. Nil or zero means the default.
type HTTPOptions struct {
	// Client is [http.DefaultClient] by default. That keeps only two idle connections to a host, so a
	// busy service shares one from [NewHTTPClient] between its connectors.
	Client        *http.Client
	Header        http.Header // sent with every request
	MaxReplyBytes int         // 32 MiB
}

// NewHTTPClient returns a client that keeps enough connections open for hundreds of calls at once.
func NewHTTPClient() *http.Client {
	return &http.Client{Transport: &http.Transport{
		Proxy: http.ProxyFromEnvironment, ForceAttemptHTTP2: true, MaxIdleConnsPerHost: 256,
		// Python's usual servers close an idle connection after five seconds, and a call that crosses that fails.
		IdleConnTimeout: 4 * time.Second,
	}}
}

// A StatusError is an HTTP reply with a status of 400 or more. A connector behind [Handler] returns
// one to choose the status.
type StatusError struct {
	Code       int
	Body       string        // its start
	RetryAfter time.Duration // 0 if the server did not say
}

func (e *StatusError) Error() string { return fmt.Sprintf("status %d: %.200q", e.Code, e.Body) }

// HTTP returns DeepPavlov's connector: it posts its input as JSON, and the reply is a list whose first
// element is the output. Python's NaN and Infinity are read as null.
func HTTP[In, Out any](address string, opts *HTTPOptions) (Connector[In, Out], error) {
	e, err := newEndpoint(address, opts)
	if err != nil {
		return nil, err
	}
	return Func(func(ctx context.Context, in In) (out Out, err error) {
		var result json.RawMessage
		task, err := wire.EncodeBody(in)
		if err == nil {
			result, err = e.first(ctx, task)
		}
		if err == nil {
			out, err = wire.Decode[Out](result)
		}
		return out, e.blame(err)
	}), nil
}

// Post is [HTTP] for any JSON API: the whole reply is the output.
func Post[In, Out any](address string, opts *HTTPOptions) (Connector[In, Out], error) {
	e, err := newEndpoint(address, opts)
	if err != nil {
		return nil, err
	}
	return Func(func(ctx context.Context, in In) (out Out, err error) {
		var reply []byte
		body, err := wire.EncodeBody(in)
		if err == nil {
			reply, err = e.post(ctx, body, false)
		}
		if err == nil {
			err = textio.Reword(json.Unmarshal(reply, &out))
		}
		return out, e.blame(err)
	}), nil
}

// HTTPBatch returns a replica for [Batch]. Inputs that are objects of one-element lists, under the
// same keys, go in one request with their lists joined. Any other input is sent alone, so that no
// caller can get another's result.
func HTTPBatch[In, Out any](address string, opts *HTTPOptions) (Connector[[]In, []Out], error) {
	e, err := newEndpoint(address, opts)
	if err != nil {
		return nil, err
	}
	return Func(func(ctx context.Context, ins []In) ([]Out, error) {
		outs, errs := wire.CallJoined[In, Out](ins, func(task json.RawMessage, single bool) ([]json.RawMessage, error) {
			return e.list(ctx, wire.Body{task}, single)
		})
		if cmp.Or(errs...) == nil {
			return outs, nil
		}
		for i, err := range errs {
			errs[i] = e.blame(err)
		}
		return outs, ItemErrors(errs)
	}), nil
}

type endpoint struct {
	HTTPOptions
	address string
	shown   string // without the password and the query, which may be secret
}

func newEndpoint(address string, opts *HTTPOptions) (*endpoint, error) {
	u, err := url.Parse(address)
	if err != nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https" {
		return nil, fmt.Errorf("expected a URL such as http://host:port/path, found %.80q", address)
	}
	e := &endpoint{*cmp.Or(opts, &HTTPOptions{}), address, u.Scheme + "://" + u.Host + u.Path}
	e.Client, e.Header, e.MaxReplyBytes = cmp.Or(e.Client, http.DefaultClient), e.Header.Clone(), orDefault(e.MaxReplyBytes, wire.MaxReplyBytes)
	return e, nil
}

func (e *endpoint) blame(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", e.shown, err)
}

func (e *endpoint) first(ctx context.Context, task wire.Body) (json.RawMessage, error) {
	results, err := e.list(ctx, task, true)
	if err == nil && len(results) == 0 {
		err = errors.New("the reply is an empty list")
	}
	if err != nil {
		return nil, err
	}
	return results[0], nil
}

func (e *endpoint) list(ctx context.Context, task wire.Body, single bool) (results []json.RawMessage, err error) {
	reply, err := e.post(ctx, task, single)
	if err == nil && (json.Unmarshal(reply, &results) != nil || results == nil) {
		err = fmt.Errorf("expected a JSON list as the reply, found %.60q", reply)
	}
	return results, err
}

func (e *endpoint) post(ctx context.Context, body wire.Body, single bool) ([]byte, error) {
	request, err := body.Request(ctx, e.address)
	if err != nil {
		return nil, err
	}
	request.Header.Set("Content-Type", "application/json")
	if single {
		request.Header.Set(wire.SingleHeader, "1")
	}
	maps.Copy(request.Header, e.Header)
	response, err := e.Client.Do(request)
	if failed, ok := errors.AsType[*url.Error](err); ok {
		return nil, failed.Err // its own text has the whole URL
	} else if err != nil {
		return nil, err
	}
	defer func() { _ = response.Body.Close() }() // only read
	if response.StatusCode >= http.StatusBadRequest {
		start, _ := io.ReadAll(io.LimitReader(response.Body, 4<<10)) // the status is the news
		return nil, &StatusError{response.StatusCode, strings.TrimSpace(string(start)), retryAfter(response.Header)}
	}
	if kind := response.Header.Get("Content-Type"); !wire.IsJSON(kind) {
		return nil, fmt.Errorf("expected a reply of type application/json, found %q", kind)
	}
	reply, err := wire.ReadBody(response.Body, response.ContentLength, e.MaxReplyBytes, "the reply", "MaxReplyBytes")
	return wire.FromPython(reply), err
}

// retryAfter prefers the finer header that OpenAI and Azure send.
func retryAfter(headers http.Header) time.Duration {
	if wait, err := time.ParseDuration(headers.Get("Retry-After-Ms") + "ms"); err == nil && wait > 0 {
		return wait
	}
	header := headers.Get("Retry-After")
	if seconds, err := strconv.ParseUint(header, 10, 31); err == nil || errors.Is(err, strconv.ErrRange) {
		return time.Duration(seconds) * time.Second
	}
	if at, err := http.ParseTime(header); err == nil {
		return max(0, time.Until(at))
	}
	return 0
}
