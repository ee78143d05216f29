package httpapi_test

import (
	"strings"
	"testing"

	"github.com/dialogkit/dialogkit/connector/httpapi"
)

// A path that is not served gets a plain "Not Found", and a method 405.
func TestKeepsItsRoutes(t *testing.T) {
	api := httpapi.New(echo(nil), open)
	isServed := func(route string) bool {
		got := ask(api, route)
		return got != ask(api, "GET /nowhere") && !strings.HasPrefix(got, "405")
	}
	id := strings.Split(ask(api, `POST / {"user_id":"u"}`), `"`)[3]
	for _, route := range []string{
		"POST /", "GET /ping", "GET /api/dialogs", "GET /api/dialogs/", "GET /api/dialogs/" + id, "GET /api/user/u", "DELETE /api/user/u",
		"OPTIONS /", "POST /rating/dialog", "POST /rating/utterance", "GET /chat", "GET /chat/ws", "GET /debug/current_load", "GET /debug/current_load/ws",
	} {
		if !isServed(route) {
			t.Errorf("%s is gone", route)
		}
	}
	if isServed("PUT /ping") || isServed("GET /api") {
		t.Error("a route that never was counts as served")
	}
}
