package llm_test

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/dialogkit/dialogkit/connector"
	"github.com/dialogkit/dialogkit/connector/llm"
	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/ontology"
	"github.com/dialogkit/dialogkit/track"
)

func failure(t *testing.T, tracker *llm.Tracker) error {
	t.Helper()
	st, err := tracker.Update(t.Context(), doubtfulSteam(), dialog.UserTurn("words"))
	testenv.Equal(t, doubtfulSteam(), st)
	return err
}

func TestFailuresOfTheEndpoint(t *testing.T) {
	for want, c := range map[string]struct {
		reply    http.HandlerFunc
		requests int
		refused  bool
	}{
		`400: "Too long"`:        {fails(http.StatusBadRequest, "Too long"), 1, false},
		`429: "Slow down"`:       {fails(http.StatusTooManyRequests, "Slow down"), 3, false},
		`502: "<h1>Gateway`:      {sends(http.StatusBadGateway, "text/html", "<h1>Gateway</h1>"), 3, false},
		"text/html":              {sends(http.StatusOK, "text/html", "<h1>Log in</h1>"), 3, false},
		"MaxReplyBytes":          {answers(strings.Repeat(" ", 2000)), 3, false},
		"Upstream is down":       {fails(http.StatusOK, "Upstream is down"), 1, false},
		"no choices":             {sends(http.StatusOK, "application/json", `{"choices":[]}`), 1, false},
		"cut off":                {completes(quoted(`{"spa":`), null, "length"), 1, false},
		"tool_calls":             {completes(null, null, "tool_calls"), 1, false},
		"I cannot help":          {completes(null, quoted("I cannot help"), "stop"), 1, true},
		"some_error: status 400": {failsWithCode(http.StatusBadRequest, "400"), 1, false},
		"rate_limit_exceeded":    {failsWithCode(http.StatusTooManyRequests, `"rate_limit_exceeded"`), 3, false},
		"quota is used up":       {failsWithCode(http.StatusTooManyRequests, `"insufficient_quota"`), 1, false},
		"(content_filter)":       {failsWithCode(http.StatusBadRequest, `"content_filter"`), 1, true},
		"no chat completion":     {completes([]byte("7"), null, "stop"), 1, false},
		"content filter":         {completes(null, null, "content_filter"), 1, true},
	} {
		t.Run(want, func(t *testing.T) {
			s := serve(t, c.reply)
			err := failure(t, s.tracker(spa(), llm.Options{HTTP: connector.HTTPOptions{MaxReplyBytes: 1000}}))
			testenv.WantError(t, err, want)
			testenv.Equal(t, c.refused, errors.Is(err, llm.ErrRefused))
			testenv.Equal(t, strings.Contains(want, "quota"), errors.Is(err, llm.ErrQuota))
			testenv.Equal(t, c.requests, len(s.seen()))
		})
	}
}

func TestRetrySucceeds(t *testing.T) {
	tracker := serve(t, fails(http.StatusServiceUnavailable, "Busy"), believes(`null ["salt"] null null []`)).tracker(spa(), llm.Options{})
	testenv.Equal(t, `null ["salt"] null null []`, fieldsOf(follow(t, tracker, tracker.Start(), dialog.UserTurn("words"))))
}

func TestLongRetryAfterEndsTheTurn(t *testing.T) {
	s := serve(t, func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Retry-After", "60")
		fails(http.StatusTooManyRequests, "Later")(w, r)
	})
	status, _ := errors.AsType[*connector.StatusError](failure(t, s.tracker(spa(), llm.Options{})))
	testenv.Equal(t, &connector.StatusError{Code: http.StatusTooManyRequests, Body: "Later", RetryAfter: time.Minute}, status)
	testenv.Equal(t, 1, len(s.seen()))
}

// A transport serves requests without a network, so that time can be faked.
type transport http.HandlerFunc

func (serve transport) RoundTrip(r *http.Request) (*http.Response, error) {
	w := httptest.NewRecorder()
	serve(w, r)
	if err := r.Context().Err(); err != nil {
		return nil, err
	}
	return w.Result(), nil
}

func TestRetriesWaitAsAHostedModelAsks(t *testing.T) {
	for name, c := range map[string]struct {
		header      http.Header
		least, most time.Duration
	}{
		"nothing":      {nil, 250 * time.Millisecond, 500 * time.Millisecond},
		"seconds":      {http.Header{"Retry-After": {"6"}}, 6 * time.Second, 6 * time.Second},
		"milliseconds": {http.Header{"Retry-After": {"1"}, "Retry-After-Ms": {"900"}}, 900 * time.Millisecond, 900 * time.Millisecond},
	} {
		synctest.Test(t, func(t *testing.T) {
			start := time.Now()
			client := &http.Client{Transport: transport(func(w http.ResponseWriter, r *http.Request) {
				if time.Since(start) > 0 {
					believes(`null null null null []`)(w, r)
					return
				}
				maps.Copy(w.Header(), c.header)
				fails(http.StatusTooManyRequests, "Later")(w, r)
			})}
			opts := &llm.Options{Timeout: time.Minute, HTTP: connector.HTTPOptions{Client: client}}
			follow(t, testenv.Must(llm.New(spa(), "http://model.test", "small", opts)), track.State{}, dialog.UserTurn("words"))
			if waited := time.Since(start); waited < c.least || waited > c.most {
				t.Errorf("%s: waited %v; want %v to %v", name, waited, c.least, c.most)
			}
		})
	}
}

func TestFormsOfAReply(t *testing.T) {
	state := spaState(`null ["salt"] null null []`)
	parts := fmt.Sprintf(`[{"type":"thinking","thinking":[{"type":"text","text":"Hm."}]},{"type":"text","text":%s},{"type":"text","text":%s}]`,
		quoted(state[:9]), quoted(state[9:]))
	for _, reply := range []http.HandlerFunc{completes([]byte(parts), null, "stop"), answers("```json\n" + state + "\n```\n"), answers("```" + state + "```")} {
		st := follow(t, serve(t, reply).tracker(spa(), llm.Options{}), track.State{}, dialog.UserTurn("words"))
		testenv.Equal(t, `null ["salt"] null null []`, fieldsOf(st))
	}
	tracker := serve(t, answers(`{"taxi":{"slots":{"to":["dontcare"]}}}`)).tracker(bothDomains()[1:], llm.Options{})
	testenv.Equal(t, ontology.DontCare(), follow(t, tracker, track.State{}, dialog.UserTurn("anywhere")).Value(ontology.Key{Domain: "taxi", Slot: "to"}))
}

func TestAPromptThatWasCutIsAnError(t *testing.T) {
	opts := llm.Options{Instructions: strings.Repeat("A long rule. ", 1400), ExtraBody: []byte(`{"seed": 7}`)} // some 20 KB in all
	for tokens, isCut := range map[int]bool{0: false, 5100: false, 4096: true, 4095: true, 2050: true} {
		s := serve(t, sends(http.StatusOK, "application/json", fmt.Sprintf(`{"choices":[{"message":{"content":%s}}],"usage":{"prompt_tokens":%d}}`,
			quoted(spaState(`null null null null []`)), tokens)))
		_, err := s.tracker(spa(), opts).Update(t.Context(), track.State{}, dialog.UserTurn("words"))
		if isCut {
			testenv.WantError(t, err, "longer context")
		} else {
			testenv.OK(t, err)
		}
		testenv.Equal(t, 7, s.seen()[0].Seed)
	}
}

func TestTimeoutOpensTheBreaker(t *testing.T) {
	s := serve(t, func(http.ResponseWriter, *http.Request) { <-t.Context().Done() })
	tracker := s.tracker(spa(), llm.Options{Timeout: 10 * time.Millisecond, Breaker: connector.BreakerOptions{Failures: 1, Rest: time.Hour}})
	for _, want := range []error{context.DeadlineExceeded, connector.ErrBreakerOpen} {
		if err := failure(t, tracker); !errors.Is(err, want) {
			t.Errorf("the error is %v, want %v", err, want)
		}
	}
}

func TestKeyIsInNoError(t *testing.T) {
	for name, reply := range map[string]http.HandlerFunc{
		"status":       fails(http.StatusForbidden, strings.Repeat(".", 170)+apiKey),
		"escaped":      sends(http.StatusForbidden, "application/json", `{"error":{"message":"`+strings.ReplaceAll(apiKey, "/", `\/`)+`"}}`),
		"plain status": sends(http.StatusInternalServerError, "text/plain", apiKey),
		"status 200":   fails(http.StatusOK, apiKey),
		"header":       sends(http.StatusOK, apiKey, ""),
		"refusal":      completes(null, quoted(apiKey), "stop"),
		"reason":       completes(null, null, apiKey),
		"code":         failsWithCode(http.StatusForbidden, string(quoted(apiKey))),
		"content":      answers(apiKey),
		"value":        believes(fmt.Sprintf(`null [%q] null null []`, apiKey)),
	} {
		err := failure(t, serve(t, reply).tracker(spa(), llm.Options{}))
		testenv.WantError(t, err, "language model")
		for ; err != nil; err = errors.Unwrap(err) {
			if text := fmt.Sprintf("%v %#v", err, err); strings.Contains(text, "key-0123") {
				t.Errorf("%s: the key is in %s", name, text)
			}
		}
	}
}

func TestSettings(t *testing.T) {
	s := serve(t, believes(`null null null null []`))
	header := http.Header{"X-Team": {"spa"}}
	wrongKey := testenv.Must(llm.New(spa(), s.url+"/", "small", &llm.Options{APIKey: "stale", HTTP: connector.HTTPOptions{Header: header}}))
	testenv.WantError(t, failure(t, wrongKey), `401: "Wrong key: Bearer [API key]"`)
	testenv.Equal(t, http.Header{"X-Team": {"spa"}}, header)
	testenv.WantError(t, failure(t, testenv.Must(llm.New(spa(), s.url, "small", nil))), `401: "Wrong key: "`)
	testenv.WantError(t, failure(t, testenv.Must(llm.New(spa(), s.url, "huge", &llm.Options{APIKey: apiKey}))), "404", "huge")

	for _, c := range []struct {
		url, model string
		opts       llm.Options
		want       string
	}{
		{"", "small", llm.Options{}, "base URL"},
		{strings.TrimPrefix(s.url, "http://"), "small", llm.Options{}, "base URL"},
		{s.url, " ", llm.Options{}, "model"},
		{s.url, "small", llm.Options{APIKey: "two\nlines"}, "control character"},
		{s.url, "small", llm.Options{Timeout: -1}, "timeout"},
		{s.url, "small", llm.Options{ExtraBody: []byte("seed=1")}, "JSON object"},
		{s.url, "small", llm.Options{ExtraBody: []byte(`{"stream": true}`)}, `"stream" cannot be set`},
	} {
		_, err := llm.New(spa(), c.url, c.model, &c.opts)
		testenv.WantError(t, err, c.want)
	}
	_, err := llm.New(nil, s.url, "small", nil)
	testenv.WantError(t, err, "domain")
}
