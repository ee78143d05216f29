// Package serve answers a browser's requests from this process, with no port.
package serve

import (
	"net/http"
	"net/http/httptest"
)

// Func makes an [http.RoundTripper] of a function.
type Func func(*http.Request) (*http.Response, error)

// RoundTrip implements [http.RoundTripper].
func (f Func) RoundTrip(r *http.Request) (*http.Response, error) { return f(r) }

// Transport hands every request to a handler.
func Transport(h http.Handler) http.RoundTripper {
	return Func(func(r *http.Request) (*http.Response, error) {
		recorder := httptest.NewRecorder()
		h.ServeHTTP(recorder, r.Clone(r.Context()))
		return recorder.Result(), nil
	})
}
