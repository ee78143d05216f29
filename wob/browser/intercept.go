package browser

import (
	"bytes"
	"cmp"
	"context"
	"io"
	"maps"
	"net/http"
	"slices"
	"strings"

	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/network"

	"github.com/dialogkit/dialogkit/wob/internal/devtools"
	"github.com/dialogkit/dialogkit/wob/internal/hosts"
	"github.com/dialogkit/dialogkit/wob/internal/params"
)

// A message to the browser holds 100 MB, and a body grows by a third in it.
const maxBodyBytes = 64 << 20

// answer settles a paused request. The browser's replies are not awaited: the page may have dropped the request.
func (p *chromium) answer(w *window, s devtools.Session, paused fetch.EventRequestPaused) {
	refuse := func() {
		devtools.Send(s, fetch.FailRequest, fetch.FailRequestParams{RequestID: paused.RequestID, ErrorReason: network.ErrorReasonFailed})
	}
	if w == nil || paused.Request == nil {
		refuse()
		return
	}
	request, err := requestOf(w.alive, paused.Request)
	switch {
	case err != nil, paused.ResourceType == network.ResourceTypeOther && strings.HasPrefix(request.Header.Get("Accept"), "image/"):
		// The second is a tab's icon, which only some browsers ask for.
		refuse()
	case p.site.Transport != nil:
		if answer, ok := roundTrip(p.site.Transport, request); ok {
			answer.RequestID = paused.RequestID
			devtools.Send(s, fetch.FulfillRequest, answer)
		} else {
			refuse()
		}
	case hosts.Allow(p.site.Hosts, request.URL):
		devtools.Send(s, fetch.ContinueRequest, fetch.ContinueRequestParams{RequestID: paused.RequestID})
	default:
		refuse()
	}
}

func requestOf(ctx context.Context, r *network.Request) (*http.Request, error) {
	var body []byte
	for _, part := range r.PostDataEntries {
		body = append(body, part.Bytes...)
	}
	request, err := http.NewRequestWithContext(ctx, r.Method, params.EscapeStrays(r.URL), bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	for name, value := range r.Headers {
		if text, ok := value.(string); ok {
			request.Header.Set(name, text)
		}
	}
	// The browser takes an answer's body as it is, so the transport must ask only for what it can unpack.
	request.Header.Del("Accept-Encoding")
	return request, nil
}

func roundTrip(transport http.RoundTripper, request *http.Request) (answer fetch.FulfillRequestParams, ok bool) {
	response, err := transport.RoundTrip(request)
	if err != nil {
		return answer, false
	}
	defer func() { _ = response.Body.Close() }() // only read
	if answer.Body, err = io.ReadAll(io.LimitReader(response.Body, maxBodyBytes+1)); err != nil || len(answer.Body) > maxBodyBytes {
		return answer, false
	}
	answer.ResponseCode, answer.ResponsePhrase = int64(response.StatusCode), cmp.Or(http.StatusText(response.StatusCode), "Unknown")
	// Without any header, the browser would go on to the network.
	answer.ResponseHeaders = []*fetch.HeaderEntry{{Name: "Connection", Value: "close"}}
	for _, name := range slices.Sorted(maps.Keys(response.Header)) {
		for _, value := range response.Header[name] {
			answer.ResponseHeaders = append(answer.ResponseHeaders, &fetch.HeaderEntry{Name: name, Value: value})
		}
	}
	return answer, true
}
