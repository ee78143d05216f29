package httpapi_test

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"github.com/dialogkit/dialogkit/connector"
	"github.com/dialogkit/dialogkit/connector/chat"
	"github.com/dialogkit/dialogkit/connector/httpapi"
	"github.com/dialogkit/dialogkit/connector/pipeline"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
)

// open trusts every request.
var open = &httpapi.Options{Operator: httpapi.Anyone}

// echo has a skill that repeats the text, or waits if that is "hang", and one that always fails.
func echo(opts *pipeline.Options) *pipeline.Pipeline {
	repeat := connector.Func(func(ctx context.Context, text string) (chat.Hypothesis, error) {
		if text == "hang" {
			<-ctx.Done()
		}
		return chat.Hypothesis{Text: text, Confidence: 1}, nil
	})
	broken := connector.Func(func(context.Context, string) (chat.Hypothesis, error) {
		return chat.Hypothesis{}, errors.New("<i>out of order</i>")
	})
	return testenv.Must(pipeline.New([]pipeline.Service{
		pipeline.NewService("skills.echo", pipeline.LastText(), repeat, pipeline.AddHypothesis),
		pipeline.NewService("skills.broken", pipeline.LastText(), broken, pipeline.AddHypothesis),
		pipeline.NewService("choice", pipeline.Window(0), connector.ConfidenceSelector(), pipeline.AddAnswer).After("skills"),
	}, opts))
}

// ask returns the status and body for a request such as "POST / {}", with headers as pairs.
func ask(api http.Handler, request string, headers ...string) string {
	parts := append(strings.SplitN(request, " ", 3), "")
	r, w := httptest.NewRequestWithContext(context.Background(), parts[0], parts[1], strings.NewReader(parts[2])), httptest.NewRecorder()
	r.Header.Set("Content-Type", "application/json")
	for i := 0; i < len(headers); i += 2 {
		r.Header.Set(headers[i], headers[i+1])
	}
	api.ServeHTTP(w, r)
	return fmt.Sprint(w.Code, " ", w.Body)
}

func holds(t *testing.T, got string, parts ...string) {
	t.Helper()
	testenv.WantError(t, errors.New(got), parts...)
}

func TestEveryRouteIsGuarded(t *testing.T) {
	api := httpapi.New(echo(nil), &httpapi.Options{Authorize: httpapi.Token("s3cret")})
	for _, request := range []string{
		`POST / {"user_id":"a"}`, "POST / {", "GET /", "OPTIONS /", "GET /ping", "GET /api/dialogs", "GET /api/dialogs/", "GET /api/dialogs/00", "GET /api/dialogs/xyz",
		"GET /api/user/a", "DELETE /api/user/a", `POST /rating/dialog {"user_id":"a"}`, `POST /rating/utterance {}`,
		"GET /chat", "GET /chat/ws", "GET /debug/current_load", "GET /debug/current_load/ws", "GET /nowhere",
	} {
		holds(t, ask(api, request), "401 ")
		holds(t, ask(api, request, "Authorization", "Bearer wrong"), "401 ")
		if got := ask(api, request, "Authorization", "Bearer s3cret"); strings.HasPrefix(got, "401") {
			t.Errorf("%s with the token: %s", request, got)
		}
	}
	holds(t, ask(api, "GET /ping?token=s3cret"), "pong")
	holds(t, ask(httpapi.New(echo(nil), &httpapi.Options{Authorize: httpapi.Token("")}), "GET /ping"), "401 ")
}

func TestUsersSeeOnlyTheirOwn(t *testing.T) {
	api := httpapi.New(echo(nil), &httpapi.Options{Authorize: func(r *http.Request, user string) error {
		if user != r.Header.Get("User") {
			return httpapi.ErrForbidden
		}
		return nil
	}})
	id := anyID.FindString(ask(api, `POST / {"user_id":"a/b","payload":"hi"}`, "User", "a/b"))
	for _, request := range []string{"GET /api/dialogs/" + id, "GET /api/user/a%2Fb", `POST / {"user_id":"a/b"}`, "DELETE /api/user/a%2Fb"} {
		holds(t, ask(api, request, "User", "eve"), "403 ")
		holds(t, ask(api, request, "User", "a/b")[:2], "20")
	}
	testenv.Equal(t, "200 []", ask(api, "GET /api/user/a%2Fb", "User", "a/b"))
}

func TestARetryGetsTheFirstAnswer(t *testing.T) {
	api := httpapi.New(echo(nil), open)
	first := ask(api, `POST / {"user_id":7,"payload":"one"}`, "Idempotency-Key", "k")
	holds(t, first, `"user_id":7,"response":"one"`)
	holds(t, ask(api, `POST / {"user_id":7,"payload":"two"}`), "00000003")
	testenv.Equal(t, first, ask(api, `POST / {"user_id":7,"payload":"one","idempotency_key":"k"}`))
	holds(t, ask(api, `POST / {"user_id":7,"payload":"three"}`, "Idempotency-Key", "k"), "422 ", "another text")
}

func TestBadRequests(t *testing.T) {
	api := httpapi.New(echo(nil), open)
	for request, want := range map[string]string{
		`POST / []`: "400: line 1: expected an object", `POST / null`: "user_id key is required", `POST / {"user_id":{}}`: "400: user_id",
		`POST / {"user_id":"a","payload":3}`: "400: payload: expected a string", "POST / {\"user_id\":\"\xff\"}": "not UTF-8",
		`POST / {"user_id":"a","payload":"` + strings.Repeat("x", 64<<10+1) + `"}`: "MaxUtteranceBytes",
		`POST / ` + strings.Repeat(" ", 1<<20+1):                                   "413: the request is over the limit",
		`POST / {"a":` + strings.Repeat("[", 300):                                  "MaxDepth",
		"GET /api/dialogs/?limit=0":                                                "400: limit", "GET /api/dialogs/?offset=-1": "400: offset", "GET /api/dialogs/?_active=x": "400: _active",
		`POST /rating/dialog {"user_id":"a","dialog_id":"00"}`: "needs a value", `POST /rating/utterance {"user_id":"a","utt_id":"00","rating":1}`: "200", "PUT /ping": "405",
	} {
		holds(t, ask(api, request), want)
	}
}

func TestOverloadAndShutdown(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := echo(&pipeline.Options{MaxPending: 2, MaxPendingPerUser: 1})
		api, late := httpapi.New(p, open), make(chan string, 2)
		for _, user := range []string{"a", "b"} {
			go func() { late <- ask(api, `POST / {"user_id":"`+user+`","payload":"hang"}`) }()
		}
		synctest.Wait()
		holds(t, ask(api, `POST / {"user_id":"a"}`), "429", "MaxPendingPerUser")
		holds(t, ask(api, `POST / {"user_id":"c"}`), "503", "MaxPending")
		testenv.Equal(t, 2, p.Load().Running["echo"])
		testenv.OK(t, p.Shutdown(t.Context()))
		holds(t, <-late+<-late, "504")
		holds(t, ask(api, `POST / {"user_id":"c"}`), "503", "shutting down")
		testenv.Equal(t, 30.0, p.Load().ResponseTime["agent"])
	})
}

func TestSockets(t *testing.T) {
	server := httptest.NewServer(httpapi.New(echo(nil), open))
	defer server.Close()
	dial := func(path string) *websocket.Conn {
		conn, _, err := websocket.Dial(t.Context(), server.URL+path, nil) //nolint:bodyclose // the connection owns it
		testenv.OK(t, err)
		t.Cleanup(func() { _ = conn.CloseNow() })
		return conn
	}
	conn := dial("/chat/ws")
	for _, exchange := range [][2]string{{`{"user_id":"a","payload":"你好"}`, `"response":"你好"`}, {"{", `"status":400`}, {`{"user_id":"a","payload":"/close"}`, `"command_performed"`}} {
		testenv.OK(t, conn.Write(t.Context(), websocket.MessageText, []byte(exchange[0])))
		_, reply, err := conn.Read(t.Context())
		testenv.OK(t, err)
		holds(t, string(reply), exchange[1])
	}
	holds(t, ask(server.Config.Handler, "GET /api/user/a"), `"channel_type":"ws_client"`, `"_active":"False"`)
	var load pipeline.Load
	testenv.OK(t, wsjson.Read(t.Context(), dial("/debug/current_load/ws"), &load))
	testenv.Equal(t, map[string]int{"agent": 0, "echo": 0, "broken": 0, "choice": 0}, load.Running)

	_, _, err := websocket.Dial(t.Context(), server.URL+"/chat/ws", &websocket.DialOptions{HTTPHeader: http.Header{"Origin": {"https://other.example"}}}) //nolint:bodyclose // Dial closes it
	testenv.WantError(t, err, "403")
}
