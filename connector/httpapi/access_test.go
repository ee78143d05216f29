package httpapi_test

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"testing"

	"github.com/coder/websocket"

	"github.com/dialogkit/dialogkit/connector"
	"github.com/dialogkit/dialogkit/connector/httpapi"
	"github.com/dialogkit/dialogkit/connector/pipeline"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
)

func lacks(t *testing.T, got string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if strings.Contains(got, part) {
			t.Errorf("%q is in %s", part, got)
		}
	}
}

// visit opens the chat page, and returns the header that its cookie makes.
func visit(api http.Handler) []string {
	w := httptest.NewRecorder()
	api.ServeHTTP(w, httptest.NewRequestWithContext(context.Background(), http.MethodGet, "/chat", nil))
	cookie, _, _ := strings.Cut(w.Header().Get("Set-Cookie"), ";")
	return []string{"Cookie", cookie}
}

var userID = regexp.MustCompile(`"user_id":"([^"]+)"`)

// requestsFor are all that touch a user's dialog.
func requestsFor(user, dialog string) []string {
	return []string{
		"GET /api/dialogs/" + dialog, "GET /api/user/" + user, `POST / {"user_id":"` + user + `","payload":"more"}`,
		`POST /rating/dialog {"dialog_id":"` + dialog + `","rating":1}`,
		`POST /rating/utterance {"user_id":"` + user + `","utt_id":"` + dialog[:24] + `00000001","rating":1}`,
		`POST / {"user_id":"` + user + `","payload":"/close"}`, "DELETE /api/user/" + user,
	}
}

var operatorsRequests = []string{"GET /api/dialogs", "GET /api/dialogs/", "GET /debug/current_load"}

func TestByDefaultAGuestHasOnlyTheirOwn(t *testing.T) {
	api := httpapi.New(echo(nil), nil)
	ada, eve := visit(api), visit(api)
	first := ask(api, `POST /?trace=1 {"payload":"hi","debug_output":true}`, ada...)
	holds(t, first, `"response":"hi"`)
	lacks(t, first, "trace", "debug_output", "out of order")
	user, dialog := userID.FindStringSubmatch(first)[1], anyID.FindString(first)
	view := ask(api, "GET /api/dialogs/"+dialog, ada...)
	holds(t, view, `"text":"hi"`, `"hypotheses":[]`)
	lacks(t, view, "echo", strings.TrimPrefix(ada[1], "dialogkit_guest="))
	for _, request := range requestsFor(user, dialog) {
		holds(t, ask(api, request), "401 ")
		holds(t, ask(api, request, eve...), "403 ")
		holds(t, ask(api, request, "Cookie", "dialogkit_guest="+user), "403 ")
		holds(t, ask(api, request, ada...)[:2], "20")
	}
	for _, request := range append(operatorsRequests, "GET /debug/current_load/ws") {
		holds(t, ask(api, request), "403 ")
		holds(t, ask(api, request, ada...), "403 ")
	}
}

func signedIn(r *http.Request) (string, error) {
	if cookie, err := r.Cookie("session"); err == nil {
		return cookie.Value, nil
	}
	return "", errors.New("sign in first")
}

func TestTheThreeKindsOfCaller(t *testing.T) {
	api := httpapi.New(echo(nil), &httpapi.Options{User: signedIn, Authorize: httpapi.Token("svc"), Operator: httpapi.Token("op")})
	ada, eve := []string{"Cookie", "session=ada"}, []string{"Cookie", "session=eve"}
	service, operator := []string{"Authorization", "Bearer svc"}, []string{"Authorization", "Bearer op"}
	for _, caller := range [][]string{ada, service, operator} {
		first := ask(api, `POST /?trace=1 {"user_id":"ada","payload":"hi","debug_output":true}`, caller...)
		testenv.Equal(t, caller[1] != ada[1], strings.Contains(first, `"debug_output":{`))
		testenv.Equal(t, caller[1] == operator[1], strings.Contains(first, "out of order"))
		for _, request := range requestsFor("ada", anyID.FindString(first)) {
			holds(t, ask(api, request), "401 ", "sign in first")
			holds(t, ask(api, request, eve...), "403 ")
			holds(t, ask(api, request, caller...)[:2], "20")
		}
		for _, request := range operatorsRequests {
			testenv.Equal(t, caller[1] == operator[1], strings.HasPrefix(ask(api, request, caller...), "200 "))
		}
	}
	holds(t, ask(api, `POST / {"payload":"hi"}`, eve...), `"user_id":"eve"`)
	holds(t, ask(api, "GET /chat"), "401 ")
}

func TestARatingIsItsDialogsUsers(t *testing.T) {
	api := httpapi.New(echo(nil), open)
	dialog := anyID.FindString(ask(api, `POST / {"user_id":"ada"}`))
	holds(t, ask(api, `POST /rating/dialog {"user_id":"eve","dialog_id":"`+dialog+`","rating":1}`), "403 ")
	holds(t, ask(api, `POST /rating/dialog {"dialog_id":"`+dialog+`","rating":5}`), "200 ")
	holds(t, ask(api, "GET /api/dialogs/"+dialog), `"ratings":[{"rating":5,"user_external_id":"ada"`)
}

func TestAForeignPageHasNoCookies(t *testing.T) {
	server := httptest.NewServer(httpapi.New(echo(nil), &httpapi.Options{User: signedIn, CORS: true}))
	defer server.Close()
	dial := func(origin string) error {
		header := http.Header{"Origin": {origin}, "Cookie": {"session=ada"}}
		conn, _, err := websocket.Dial(t.Context(), server.URL+"/chat/ws", &websocket.DialOptions{HTTPHeader: header}) //nolint:bodyclose // Dial owns it
		if err != nil {
			return err
		}
		return conn.CloseNow()
	}
	testenv.OK(t, dial(server.URL))
	testenv.WantError(t, dial("https://other.example"), "401")
}

func TestABadRequestTellsNothingOfOtherServices(t *testing.T) {
	failing := func(name string, err error) pipeline.Service {
		c := connector.Func(func(context.Context, string) (string, error) { return "", err })
		return pipeline.NewService(name, pipeline.LastText(), c, pipeline.AddFailure)
	}
	p := testenv.Must(pipeline.New([]pipeline.Service{
		failing("remote", errors.New("http://inner.example is down")), failing("strict", fmt.Errorf("%w: no such time", pipeline.ErrInvalid)),
	}, nil))
	testenv.Equal(t, "400 400: strict: invalid request: no such time", ask(httpapi.New(p, open), `POST / {"user_id":"a"}`))
}
