package httpapi_test

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/dialogkit/dialogkit/connector/chat"
	"github.com/dialogkit/dialogkit/connector/httpapi"
	"github.com/dialogkit/dialogkit/connector/pipeline"
	"github.com/dialogkit/dialogkit/connector/pipeline/config"
	"github.com/dialogkit/dialogkit/connector/store"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
)

type event struct {
	Kind, Method, Path string
	At                 float64 `json:"t_ms"`
	Took               float64 `json:"took_ms"`
	Delay              float64 `json:"delay_ms"`
	Status             int
	RequestType        string `json:"request_content_type"`
	Request            string `json:"request_body"`
	ResponseType       string `json:"response_content_type"`
	Response           string `json:"response_body"`
}

type scenario struct {
	Name, Expect, Config string
	Limit                float64 `json:"response_time_limit"`
	Debug                bool
	Events               []event
	config               []byte
}

func scenarios(expect string) (chosen []scenario) {
	var transcript struct {
		Configs   map[string]json.RawMessage
		Scenarios []scenario
	}
	testenv.Must(0, json.Unmarshal(testenv.Must(os.ReadFile("testdata/transcript.json")), &transcript))
	for _, s := range transcript.Scenarios {
		if s.config = transcript.Configs[s.Config]; s.Expect == expect {
			chosen = append(chosen, s)
		}
	}
	return chosen
}

func (s scenario) of(kind string) []event {
	return slices.DeleteFunc(slices.Clone(s.Events), func(e event) bool { return e.Kind != kind })
}

func millis(ms float64) time.Duration { return time.Duration(ms * float64(time.Millisecond)) }

var (
	anyID   = regexp.MustCompile(`\b([0-9a-f]{32}|[0-9a-f]{24})\b`)
	anyTime = regexp.MustCompile(`\d{4}-\d\d-\d\d[ T]\d\d:\d\d:\d\d(\.\d+)?`)
)

// canonical leaves out what differs between runs: ids, times, and the order of hypotheses.
func canonical(body string) string {
	var v any
	if json.Unmarshal([]byte(anyTime.ReplaceAllString(body, "TIME")), &v) != nil {
		return body
	}
	var walk func(key string, v any) any
	walk = func(key string, v any) any {
		switch v := v.(type) {
		case string:
			return anyID.ReplaceAllStringFunc(v, func(id string) string {
				return map[bool]string{true: "ID", false: fmt.Sprint("ID", len(id))}[key == "id"]
			})
		case map[string]any:
			for key := range v {
				v[key] = walk(key, v[key])
			}
		case []any:
			for i := range v {
				v[i] = walk("", v[i])
			}
			if key == "hypotheses" {
				slices.SortFunc(v, func(a, b any) int { return cmp.Compare(fmt.Sprint(a), fmt.Sprint(b)) })
			}
		}
		return v
	}
	return string(testenv.Must(json.MarshalIndent(walk("", v), "", " ")))
}

// lastText stands for a dialog that we send otherwise than the reference does.
func lastText(request string) string {
	var d chat.Dialog
	if json.Unmarshal([]byte(request), &d) == nil && d.Message != nil {
		return d.Message.Text
	}
	return canonical(request)
}

// mocks answer as the recorded services did, and a request that was not recorded as a healthy service would.
type mocks struct {
	key        func(request string) string
	mu         sync.Mutex
	unused     []event
	unrecorded []string
	batches    [][]string
}

func (m *mocks) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body := string(testenv.Must(io.ReadAll(r.Body)))
	var task struct{ X []string }
	_ = json.Unmarshal([]byte(body), &task) // it may be a dialog
	e := event{Status: http.StatusOK, ResponseType: "application/json", Response: `[[{"text":"healthy","confidence":0.6}]]`}
	m.mu.Lock()
	if r.URL.Path == "/tokens" {
		m.batches = append(m.batches, task.X)
	}
	if at := slices.IndexFunc(m.unused, func(e event) bool { return e.Path == r.URL.Path && m.key(e.Request) == m.key(body) }); at >= 0 {
		e, m.unused = m.unused[at], slices.Delete(slices.Clone(m.unused), at, at+1)
	} else if m.unrecorded = append(m.unrecorded, r.URL.Path+" "+canonical(body)); r.URL.Path == "/faq" {
		e.Response = `[["We open at nine.", 0.1, "hours"]]`
	} else if task.X != nil {
		var results []map[string][]string
		for _, text := range task.X {
			results = append(results, map[string][]string{"tokens": strings.Fields(text)})
		}
		e.Response = string(testenv.Must(json.Marshal(results)))
	}
	m.mu.Unlock()
	select {
	case <-time.After(millis(e.Delay)):
	case <-r.Context().Done():
	}
	w.Header().Set("Content-Type", e.ResponseType)
	w.WriteHeader(e.Status)
	_, _ = io.WriteString(w, e.Response) // the agent may have given up
}

func (s scenario) start(t *testing.T, kept store.Store) (http.Handler, *mocks) {
	m := &mocks{key: canonical, unused: s.of("service")}
	if s.Expect != "match" {
		m.key = lastText
	}
	server := httptest.NewServer(m)
	t.Cleanup(server.Close)
	loaded := testenv.Must(config.Read(bytes.NewReader(bytes.ReplaceAll(s.config, []byte("http://127.0.0.1:18601"), []byte(server.URL))), nil))
	p := testenv.Must(pipeline.New(testenv.Must(loaded.Services(nil)), &pipeline.Options{Store: kept, TimeLimit: millis(1000 * s.Limit)}))
	return httpapi.New(p, &httpapi.Options{Plain: !s.Debug, Operator: httpapi.Anyone}), m
}

// play makes the clients' requests. One waits for those that had ended when it began, and overlaps the others.
func (s scenario) play(t *testing.T, api http.Handler, ids map[string]string) []*httptest.ResponseRecorder {
	clients := s.of("client")
	replies, done := make([]*httptest.ResponseRecorder, len(clients)), make([]chan struct{}, len(clients))
	ours := func(text string) string {
		return anyID.ReplaceAllStringFunc(text, func(id string) string { return cmp.Or(ids[id], id) })
	}
	learn := func(upTo float64) {
		for k, earlier := range clients {
			if done[k] == nil || earlier.At+earlier.Took > upTo {
				continue
			}
			<-done[k]
			var want, got map[string]any
			_, _ = json.Unmarshal([]byte(earlier.Response), &want), json.Unmarshal(replies[k].Body.Bytes(), &got) // not all are objects
			for _, key := range []string{"dialog_id", "utt_id", "_id"} {
				if theirs, ok := want[key].(string); ok && got[key] != nil {
					ids[theirs] = cmp.Or(ids[theirs], got[key].(string))
					testenv.Equal(t, ids[theirs], got[key].(string))
				}
			}
		}
	}
	for i, e := range clients {
		if learn(e.At + 1); i > 0 && clients[i-1].At+clients[i-1].Took > e.At+1 {
			time.Sleep(millis(min(e.At-clients[i-1].At, 200)))
		}
		r := httptest.NewRequestWithContext(t.Context(), e.Method, ours(e.Path), strings.NewReader(ours(e.Request)))
		r.Header.Set("Content-Type", e.RequestType)
		replies[i], done[i] = httptest.NewRecorder(), make(chan struct{})
		go func() {
			defer close(done[i])
			api.ServeHTTP(replies[i], r)
		}()
	}
	learn(1e9)
	return replies
}

func TestMatchingScenarios(t *testing.T) {
	kept, ids, all := &store.Memory{}, map[string]string{}, scenarios("match")
	testenv.Equal(t, 18, len(all))
	for _, s := range all {
		t.Run(s.Name, func(t *testing.T) {
			api, services := s.start(t, kept)
			for i, got := range s.play(t, api, ids) {
				want := s.of("client")[i]
				if s.Name == "timeout" { // the reference drops the answer that the other skill has given
					holds(t, got.Body.String(), `"We open at nine."`, `"active_skill":"faq"`)
					continue
				}
				testenv.Equal(t, fmt.Sprint(want.Status, want.ResponseType, canonical(want.Response)), fmt.Sprint(got.Code, got.Header().Get("Content-Type"), canonical(got.Body.String())))
			}
			services.mu.Lock()
			defer services.mu.Unlock()
			if s.Name == "batch" { // how tasks group depends on timing
				testenv.Equal(t, 6, len(slices.Concat(services.batches...)))
				testenv.Equal(t, true, len(services.batches) < 6 && !slices.ContainsFunc(services.batches, func(b []string) bool { return len(b) > 3 }))
				services.unused = slices.DeleteFunc(services.unused, func(e event) bool { return e.Path == "/tokens" })
				services.unrecorded = slices.DeleteFunc(services.unrecorded, func(r string) bool { return strings.HasPrefix(r, "/tokens") })
			}
			testenv.Equal(t, "[] []", fmt.Sprint(services.unused, services.unrecorded))
		})
	}
}

// The reference fails these. Each reply is given as its status and something that it must hold.
func TestReferenceBugs(t *testing.T) {
	const lastChance = `200 "response":"Something went wrong."`
	right := map[string][]string{
		"bad_requests":              {"400 user_id key is required", "400 invalid JSON", `200 "next":"?offset=1&limit=1&_active=1"`, `200 "next":null`},
		"zero_confidence":           {`200 "active_skill":"last_chance_service","confidence":0,`},
		"same_user_overlap":         {"200 You said: hi", "200 You said: one", `200 00000005","user_id":"u6"`},
		"new_user_overlap":          {"200 00000001", "200 00000003", "200 00000003"},
		"formatter_error":           {`200 "active_skill":"echo"`, `200 "active_skill":"echo"`},
		"batch_short_reply":         {lastChance},
		"batch_json_error":          {`200 "debug_output":{"hypotheses":[],"annotations":{}}`},
		"batch_worker_dies":         {lastChance, "200 healthy", "200 healthy"},
		"selector_fails":            {`200 "active_skill":"faq"`},
		"fanout_shared_annotations": {`200 {"rate":{"length":17}},"text":"Nice to meet you."`},
		"fanout_zero_tasks":         {lastChance},
		"skip_not_propagated":       {`200 "response":"You said: fail:extra"`},
		"no_bot_utterance_debug":    {lastChance},
		"no_bot_utterance_plain":    {lastChance},
		"no_last_chance":            {"502 no service gave an answer"},
		"timeout_python37":          {"200 We open at nine.", `200 "bot_utterances":[{"utt_id"`},
	}
	earlier := map[string]string{"bad_requests": "first_turn", "zero_confidence": "all_skills_fail"}
	for _, s := range scenarios("reference_bug") {
		if s.Name == "crash_mid_turn" {
			continue // examples/agent kills a real process
		}
		t.Run(s.Name, func(t *testing.T) {
			t.Parallel()
			kept := &store.Memory{}
			for _, before := range scenarios("match") {
				if before.Name == earlier[s.Name] {
					api, _ := before.start(t, kept)
					before.play(t, api, map[string]string{})
				}
			}
			s.Debug = s.Debug || s.Name == "formatter_error"
			api, _ := s.start(t, kept)
			replies := s.play(t, api, map[string]string{})
			testenv.Equal(t, len(right[s.Name]), len(replies))
			for i, got := range replies {
				if status, part, _ := strings.Cut(right[s.Name][i], " "); fmt.Sprint(got.Code) != status || !strings.Contains(got.Body.String(), part) {
					t.Errorf("reply %d is %d %s; want %s", i, got.Code, got.Body, right[s.Name][i])
				}
			}
			// Each user has one dialog, with one answer for each message that got one.
			users := map[string]bool{}
			for d, err := range store.All(t.Context(), kept, store.Filter{}) {
				testenv.OK(t, err)
				testenv.Equal(t, false, users[d.Human.ExternalID])
				users[d.Human.ExternalID] = true
				testenv.Equal(t, 2*d.Turns, strings.Count(string(testenv.Must(d.MarshalJSON())), `"orig_text"`))
			}
		})
	}
}
