package connector_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/dialogkit/dialogkit/connector"
	"github.com/dialogkit/dialogkit/connector/chat"
	"github.com/dialogkit/dialogkit/connector/connectortest"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
)

type sentences struct {
	X []string `json:"x"`
}

func serve(t *testing.T, h http.Handler) string {
	server := httptest.NewServer(h)
	t.Cleanup(server.Close)
	return server.URL
}

func shouting() http.Handler {
	return connector.Handler(connector.Func(func(_ context.Context, in sentences) (string, error) {
		switch in.X[0] {
		case "busy":
			return "", &connector.StatusError{Code: 429, Body: "later", RetryAfter: 1500 * time.Millisecond}
		case "secret":
			return "", errors.New("the password is x")
		}
		return strings.ToUpper(strings.Join(in.X, " ")), nil
	}), nil)
}

func TestHTTPConnectorsKeepTheRules(t *testing.T) {
	url := serve(t, shouting())
	batch := testenv.Must(connector.HTTPBatch[sentences, string](url, nil))
	// The wide task would shift the others' results if it were joined with them, and lose a word if it were split.
	cases := []connectortest.Case[sentences, string]{{In: sentences{[]string{"a"}}, Want: "A"}, {In: sentences{[]string{"b", "c"}}, Want: "B C"}, {In: sentences{[]string{"д"}}, Want: "Д"}}
	for _, c := range []connector.Connector[sentences, string]{
		testenv.Must(connector.HTTP[sentences, string](url, nil)), connector.Batch(nil, batch, batch),
		connector.WithRetry(connector.WithBreaker(connector.WithTimeout(connector.Batch(nil, batch), time.Minute), nil), nil),
	} {
		testenv.OK(t, connectortest.Check(t.Context(), c, cases, nil))
	}
}

func TestTasksAreJoinedOnlyWhereThatIsSafe(t *testing.T) {
	var requests []string
	url := serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		requests = append(requests, string(testenv.Must(io.ReadAll(r.Body))))
		w.Header().Set("Content-Type", "application/json")
		testenv.Must(fmt.Fprintf(w, "[%d0,%[1]d1]", len(requests)))
	}))
	var tasks []json.RawMessage
	for task := range strings.FieldsSeq(`{"x":[1]} {"x":[2,3]} {"y":[4]} {"x":[5]} "6" {"z":[7]} {"z":[8]} {"z":[9]}`) {
		tasks = append(tasks, []byte(task))
	}
	outs, err := testenv.Must(connector.HTTPBatch[json.RawMessage, int](url, nil)).Call(t.Context(), tasks)
	testenv.Equal(t, []string{`{"x":[1,5]}`, `{"x":[2,3]}`, `{"y":[4]}`, `"6"`, `{"z":[7,8,9]}`}, requests)
	testenv.Equal(t, []int{10, 20, 30, 11, 40, 0, 0, 0}, outs)
	testenv.WantError(t, err, "a batch of 3 got 2 results")
}

func TestBadReplies(t *testing.T) {
	for reply, want := range map[string]string{
		"text/html []": "text/html", "application/json []": "empty list", "application/json {}": "expected a JSON list", "application/json [": "expected a JSON list",
		`application/json ["a"]`: "expected a whole number", "application/json [1,2,3,4,5,6]": "over the limit of 10 bytes (MaxReplyBytes)",
	} {
		kind, body, _ := strings.Cut(reply, " ")
		url := serve(t, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Type", kind)
			testenv.Must(io.WriteString(w, body))
		}))
		_, err := testenv.Must(connector.HTTP[int, int](url+"/p?key=secret", &connector.HTTPOptions{MaxReplyBytes: 10})).Call(t.Context(), 1)
		testenv.WantError(t, err, url+"/p: ", want)
	}
}

func TestHandlerErrors(t *testing.T) {
	c := testenv.Must(connector.Post[json.RawMessage, []string](serve(t, shouting()), nil))
	for task, want := range map[string]connector.StatusError{
		`{"x":["a","busy"]}`: {429, "429: later", 2 * time.Second}, `{"x":["secret"]}`: {500, "500: the call failed", 0}, `{}`: {500, "500: the call failed", 0},
		`{"x":[1]}`: {400, `400: sample 0: field "x": expected a string, found a JSON number`, 0},
	} {
		_, err := c.Call(t.Context(), []byte(task))
		got, _ := errors.AsType[*connector.StatusError](err)
		testenv.Equal(t, &want, got)
	}
}

// A long dialog is sent in parts, which a redirect needs a second time.
func TestALongDialogArrivesWhole(t *testing.T) {
	d := chat.NewDialog(chat.NewHuman("ada"), "test")
	for i := range 100 {
		d.Message, d.Answer = &chat.Message{Text: fmt.Sprint("question ", i)}, &chat.Answer{Text: fmt.Sprint("answer ", i)}
		d.History = append(d.History, d.Current())
	}
	url := serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body := testenv.Must(io.ReadAll(r.Body))
		if r.URL.Path != "/moved" {
			http.Redirect(w, r, "/moved", http.StatusPermanentRedirect)
			return
		}
		w.Header().Set("Content-Type", "application/json")
		testenv.Must(w.Write(body))
	}))
	type utterances []struct{ Text string }
	type lists struct {
		All     utterances `json:"utterances"`
		Answers utterances `json:"bot_utterances"`
	}
	got := testenv.Must(testenv.Must(connector.Post[*chat.Dialog, lists](url, nil)).Call(t.Context(), d))
	testenv.Equal(t, []int{202, 101}, []int{len(got.All), len(got.Answers)})
	testenv.Equal(t, "question 50, answer 50", got.All[100].Text+", "+got.Answers[50].Text)
}

func TestADialogSurvivesTheWire(t *testing.T) {
	d := chat.NewDialog(chat.NewHuman("a\x00"), "test")
	d.Message, d.Answer = &chat.Message{Text: "one"}, &chat.Answer{Text: "two", Time: time.Unix(1e9, 0)}
	d.History, d.Turns, d.Answer = []chat.Exchange{d.Current()}, 1, nil
	const odd = `[{"confidence":"high","human_attributes":null,"own":[1.0]},{"text":"three","confidence":0}]`
	d.Message = &chat.Message{Text: "你好\"", Time: time.Unix(1e9, 5000)}
	testenv.OK(t, json.Unmarshal([]byte(odd), &d.Message.Hypotheses))
	same := connector.Func(func(_ context.Context, d *chat.Dialog) (*chat.Dialog, error) { return d, nil })
	got := testenv.Must(testenv.Must(connector.HTTP[*chat.Dialog, *chat.Dialog](serve(t, connector.Handler(same, nil)), nil)).Call(t.Context(), d))
	testenv.Equal(t, string(testenv.Must(json.Marshal(d))), string(testenv.Must(json.Marshal(got))))
	testenv.Equal(t, odd, string(testenv.Must(json.Marshal(got.Message.Hypotheses))))
	_, err := connector.ConfidenceSelector().Call(t.Context(), got)
	testenv.WantError(t, err, "no confidence")
}
