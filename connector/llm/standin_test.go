package llm_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/dialogkit/dialogkit/connector/llm"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/ontology"
)

func TestMain(m *testing.M) { testenv.RunSeeded(m) }

const apiKey = "made-up/key-0123456789-abcdefghijklmnopqrstuvwxyz-0123456789-abcdefghijklmnopqrstuvwxyz"

const domainsFile = `
domains:
  - name: spa
    slots:
      - {name: room, values: [steam, salt]}
      - {name: extras, kind: set, values: [robe, tea, towel]}
      - {name: time, kind: time, min: "09:00", max: "20:00"}
      - {name: fee, role: requestable}
    intents: [{name: book}, {name: cancel}]
  - name: taxi
    slots: [{name: to}]
`

func bothDomains() ontology.Domains {
	return testenv.Must(ontology.Read(strings.NewReader(domainsFile), nil))
}

func spa() ontology.Domains { return bothDomains()[:1] }

// request has the fields of the Chat Completions API that the tracker may send.
type request struct {
	Model          string
	Messages       []struct{ Role, Content string }
	Temperature    *float64
	Seed           int
	ResponseFormat struct {
		Type       string
		JSONSchema struct {
			Name   string
			Strict bool
			Schema json.RawMessage
		} `json:"json_schema"`
	} `json:"response_format"`
}

// A standIn is a loopback server that speaks the Chat Completions API. It has no model: it plays
// its replies in order, and repeats the last.
type standIn struct {
	url     string
	replies []http.HandlerFunc

	mu       sync.Mutex
	requests []request
}

func serve(t *testing.T, replies ...http.HandlerFunc) *standIn {
	s, mux := &standIn{replies: replies}, http.NewServeMux()
	mux.Handle("POST /v1/chat/completions", s)
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	s.url = server.URL + "/v1"
	return s
}

var formatName = regexp.MustCompile(`^[\w-]{1,64}$`)

func (s *standIn) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	var got request
	dec := json.NewDecoder(r.Body)
	dec.DisallowUnknownFields()
	err := dec.Decode(&got)
	s.mu.Lock()
	reply := s.replies[min(len(s.requests), len(s.replies)-1)]
	s.requests = append(s.requests, got)
	s.mu.Unlock()
	switch format := got.ResponseFormat; {
	case r.Header.Get("Authorization") != "Bearer "+apiKey:
		reply = fails(http.StatusUnauthorized, "Wrong key: "+r.Header.Get("Authorization"))
	case err != nil || r.Header.Get("Content-Type") != "application/json" || len(got.Messages) == 0:
		reply = fails(http.StatusBadRequest, fmt.Sprint("Bad body: ", err))
	case got.Model != "small":
		reply = fails(http.StatusNotFound, "No model "+got.Model)
	case format.Type != "json_schema" || !format.JSONSchema.Strict || !formatName.MatchString(format.JSONSchema.Name):
		reply = fails(http.StatusBadRequest, "Bad response_format")
	}
	reply(w, r)
}

func (s *standIn) seen() []request {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.requests)
}

func (s *standIn) tracker(domains ontology.Domains, opts llm.Options) *llm.Tracker {
	opts.APIKey, opts.Retry.Wait = apiKey+"\n", time.Microsecond
	return testenv.Must(llm.New(domains, s.url, "small", &opts))
}

func (s *standIn) understander(d ontology.Domain, opts llm.Options) *llm.Understander {
	opts.APIKey, opts.Retry.Wait = apiKey, time.Microsecond
	return testenv.Must(llm.NewUnderstander(d, s.url, "small", &opts))
}

func quoted(text string) []byte { return testenv.Must(json.Marshal(text)) }

func sends(status int, kind, body string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", kind)
		w.WriteHeader(status)
		_, _ = fmt.Fprint(w, body) // the client may have left
	}
}

func fails(status int, message string) http.HandlerFunc {
	return sends(status, "application/json", fmt.Sprintf(`{"error":{"message":%s,"type":"some_error","param":null,"code":null}}`, quoted(message)))
}

func failsWithCode(status int, code string) http.HandlerFunc {
	return sends(status, "application/json", fmt.Sprintf(`{"error":{"message":"No","type":"some_error","code":%s}}`, code))
}

func completes(content, refusal []byte, finishReason string) http.HandlerFunc {
	return sends(http.StatusOK, "application/json", fmt.Sprintf(`{"id":"chatcmpl-1","object":"chat.completion","created":1,"model":"small",
		"choices":[{"index":0,"message":{"role":"assistant","content":%s,"refusal":%s},"logprobs":null,"finish_reason":%q}],
		"usage":{"prompt_tokens":1,"completion_tokens":1,"total_tokens":2}}`, content, refusal, finishReason))
}

var null = []byte("null")

func answers(content string) http.HandlerFunc { return completes(quoted(content), null, "stop") }

// spaState takes the JSON of the intent, room, extras, time and requests, with spaces between them.
func spaState(fields string) string {
	f := strings.Fields(fields)
	return fmt.Sprintf(`{"spa":{"intent":%s,"slots":{"room":%s,"extras":%s,"time":%s},"requested":%s}}`, f[0], f[1], f[2], f[3], f[4])
}

func believes(fields string) http.HandlerFunc { return answers(spaState(fields)) }
