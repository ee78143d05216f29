package devtools_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/coder/websocket"

	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/wob/internal/devtools"
)

// The server refuses a host's name as Chromium does, and localhost too, the one name that a test can count on.
func TestDialsAHostByName(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch {
		case !strings.HasPrefix(r.Host, "127.") || strings.HasPrefix(r.URL.Path, "/other"):
			http.Error(w, "no names here", http.StatusInternalServerError)
		case r.URL.Path == "/json/version":
			_, _ = fmt.Fprintf(w, `{"webSocketDebuggerUrl": "ws://%s/socket"}`, r.Host)
		default:
			_ = testenv.Must(websocket.Accept(w, r, nil)).CloseNow()
		}
	}))
	defer server.Close()
	named := strings.Replace(server.URL, "http://127.0.0.1", "localhost", 1)
	for _, address := range []string{named, "ws://" + named + "/socket"} {
		conn, err := devtools.Dial(t.Context(), address, nil)
		testenv.OK(t, err)
		testenv.OK(t, conn.Close())
	}
	_, err := devtools.Dial(t.Context(), named+"/other", nil)
	testenv.WantError(t, err, "500", "no names here")
}
