package config_test

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"

	"pgregory.net/rapid"

	"github.com/dialogkit/dialogkit/connector"
	"github.com/dialogkit/dialogkit/connector/chat"
	"github.com/dialogkit/dialogkit/connector/pipeline"
	"github.com/dialogkit/dialogkit/connector/pipeline/config"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
)

func TestMain(m *testing.M) { testenv.RunSeeded(m) }

func read(text string) (*config.Config, error) { return config.Read(strings.NewReader(text), nil) }

func start(text string, r *config.Registry) *pipeline.Pipeline {
	return testenv.Must(pipeline.New(testenv.Must(testenv.Must(read(text)).Services(r)), nil))
}

func TestDreamGraphs(t *testing.T) {
	for _, name := range []string{"deepy_base", "dream", "dream_robot", "dream_script_based", "dream_voice"} {
		loaded := testenv.Must(config.Read(testenv.Open(t, testenv.Data(t, "dream/"+name+".pipeline_conf.json")), nil))
		var want config.Graph
		testenv.OK(t, json.NewDecoder(testenv.Open(t, testenv.Data(t, filepath.Join("..", "golden", "agent", name+".graph.json")))).Decode(&want))
		testenv.Equal(t, want, loaded.Graph())
	}
}

// standIns answer by the first part of the path, and keep the last request to each.
func standIns(t *testing.T, replies map[string]string) (url string, requests *sync.Map) {
	requests = &sync.Map{}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		name := strings.Split(r.URL.Path, "/")[1]
		requests.Store(name, string(testenv.Must(io.ReadAll(r.Body))))
		w.Header().Set("Content-Type", "application/json")
		testenv.Must(io.WriteString(w, replies[name]))
	}))
	t.Cleanup(server.Close)
	return server.URL, requests
}

func TestDeepyBaseAnswers(t *testing.T) {
	url, requests := standIns(t, map[string]string{
		"spelling-preprocessing": `["how is the harvester"]`, "harvesters-maintenance-skill": `[["It is charging.", 0.9]]`,
		"dff-program-y-skill":          `[[["Hello.", ""], [0.5, 0.7], [{}, {}], [{}, {}], [{"mood": "calm"}, {}]]]`,
		"emotion-classification-deepy": `[{"joy": 0.1}, {"joy": 0.8}]`, "confidence-based-response-selector": `[["harvesters_maintenance_skill", "It is charging.", 0.9]]`,
	})
	file := testenv.Must(os.ReadFile(testenv.Data(t, "dream/deepy_base.pipeline_conf.json")))
	text := regexp.MustCompile(`http://([a-z-]+):\d+`).ReplaceAllString(string(file), url+"/$1")
	registry := &config.Registry{}
	testenv.Equal(t, 5, len(testenv.Must(read(text)).Needs(registry)))
	testenv.OK(t, registry.Read(strings.NewReader(`
dialog_formatters:
  last_utt_dialog: {task: {sentences: "[human_utterances[-1].text]"}}
  hypotheses_list: {task: {sentences: "human_utterances[-1].hypotheses[].text"}}
  full_dialog: {window: all, task: {dialogs: "[@]"}}
response_formatters:
  base_skill_formatter: {result: "[{text: [0], confidence: [1]}]"}
`), nil))
	config.AddDialogFormatter(registry, "dff_program_y_skill_formatter", func(struct{}) (pipeline.Formatter[map[string][]int], error) {
		return pipeline.Format(0, func(d *chat.Dialog) map[string][]int { return map[string][]int{"human_utter_index_batch": {d.Turns}} }), nil
	})
	reply := testenv.Must(start(text, registry).Call(t.Context(), pipeline.Request{User: "u", Text: "hwo is the harvester"}))
	testenv.Equal(t, "It is charging.", reply.Answer.Text)
	testenv.Equal(t, `{"skill_name":"dff_program_y_skill","annotations":{"emotion_classification":{"joy":0.8}},"text":"Hello.","confidence":0.5,"human_attributes":{},"bot_attributes":{},"mood":"calm"}`,
		string(testenv.Must(json.Marshal(reply.Message.Hypotheses[1]))))
	sent, _ := requests.Load("emotion-classification-deepy")
	testenv.Equal[any](t, `{"sentences":["It is charging.","Hello."]}`, sent)
	for _, step := range reply.Trace.Steps {
		testenv.Equal(t, pipeline.Done, step.Status)
	}
}

func TestFaultsComeAtOnce(t *testing.T) {
	_, err := read(`
connectors: {shared: {protocol: http, url: "http://127.0.0.1:1/"}}
dialog_formatters: {a: {task: "x[", window: some}, b: {window: 1}, c: {task: [x]}}
services:
  one: {connector: connectors.shard, previous_services: [two], state_manager_method: add_anotation}
  two: {connector: {protocol: http, timeout: -1}, previous_services: [one], tags: [input]}
  group: {three: {dialog_formatter: x}, four: 4}
`)
	testenv.WantError(t, err, `did you mean "connectors.shared"`, `did you mean "add_annotation"`, "line 6: services.two.connector.url", "expected seconds", "reserved",
		"one waits for two waits for one", "group.three.connector", "group.four", "no JMESPath", "a.window", "exactly one of", "put quotes")

	_, err = testenv.Must(read(`
services:
  one: {connector: {protocol: python, class_name: PredefinedTextConector}, dialog_formatter: "m:mine"}
  two: {connector: {protocol: http, url: nowhere}, dialog_formatter: "m:mine"}
  three: {connector: {protocol: python, class_name: PredefinedTextConnector}}
  four: {connector: {protocol: AMQP}}
`)).Services(nil)
	testenv.WantError(t, err, `did you mean "PredefinedTextConnector"`, `one, two: unknown dialog formatter "m:mine"`, `line 4: two: expected a URL`, "response_text is missing", `protocol "AMQP"`)
}

const everything = `
connectors:
  fixed: {protocol: python, class_name: PredefinedOutputConnector, output: {zip: "007", n: 12345678901234567890, ok: true}}
classes: {"skills.x:Remote": {url: URL/remote, window: 1}}
dialog_formatters:
  distant: {url: URL/formatter}
  each: {window: 1, tasks: "human_utterances[].{x: [text]}"}
response_formatters:
  distant: {url: URL/reshape}
  number: {result: n}
services:
  old: {connector: connectors.fixed, tags: [last_chance]}
  off: {is_enabled: false, a: {connector: connectors.fixed}}
  empty: {}
  annotators:
    plain: {connector: connectors.fixed, state_manager_method: add_annotation, previous_services: [off, off.a, empty, emty]}
    exact: {connector: connectors.fixed, response_formatter: number, state_manager_method: add_annotation}
    batched: {connector: {protocol: http, urllist: [URL/batch, URL/batch]}, dialog_formatter: each, state_manager_method: add_annotation}
    remote: {connector: {protocol: python, class_name: "skills.x:Remote"}, dialog_formatter: distant, response_formatter: distant, state_manager_method: add_annotation}
    example: {connector: {protocol: http, url: URL/example}, dialog_formatter: {name: chitchat_example_formatter_in}, response_formatter: ner_formatter_out, state_manager_method: add_annotation}
    missing: {connector: {protocol: python, class_name: PostAnnotatorSelectorConnector, annotator_names: [tone, mood]}, state_manager_method: add_annotation}
  answer:
    connector: {protocol: python, class_name: "mine:Greeter", greeting: Hi}
    state_manager_method: add_bot_utterance
    previous_services: annotators
  new: {connector: connectors.fixed, tags: [timeout, last_chance]}
`

func TestEveryWayToSupplyAName(t *testing.T) {
	url, requests := standIns(t, map[string]string{"formatter": `[{"made":1}]`, "remote": `["raw"]`, "reshape": `"shaped"`, "batch": `[1]`, "example": `[[["a"],["O"]]]`})
	registry, text := &config.Registry{}, strings.ReplaceAll(everything, "URL", url)
	config.AddClass(registry, "Greeter", func(args struct{ Greeting string }) (connector.Connector[*chat.Dialog, chat.Hypothesis], error) {
		return connector.Func(func(_ context.Context, d *chat.Dialog) (chat.Hypothesis, error) {
			return chat.Hypothesis{Text: fmt.Sprint(args.Greeting, " ", len(d.History)), Annotations: chat.Object{"tone": []byte("1")}}, nil
		}), nil
	})
	for _, data := range testenv.Encodings([]byte(text)) {
		testenv.Equal(t, []string{"line 26: new replaces old as the last_chance service", `line 16: annotators.plain: ignoring the unknown service or group "emty"; did you mean "empty"?`},
			testenv.Must(config.Read(bytes.NewReader(data), nil)).Warnings)
	}
	p := start(text, registry)
	testenv.Must(p.Call(t.Context(), pipeline.Request{User: "u", Text: "one"}))
	reply := testenv.Must(p.Call(t.Context(), pipeline.Request{User: "u", Text: "two"}))
	testenv.Equal(t, "Hi 1", reply.Answer.Text)
	testenv.Equal(t, `{"batched":1,"exact":12345678901234567890,"example":{"tags":["O"],"tokens":["a"]},"missing":["mood"],"plain":{"zip":"007","n":12345678901234567890,"ok":true},"remote":"shaped"}`,
		string(testenv.Must(json.Marshal(reply.Message.Annotations))))
	testenv.Equal(t, 2, reply.Trace.Steps[2].Tasks)
	for name, part := range map[string]string{"remote": `{"made":1}`, "reshape": `"raw"`, "example": `"u_histories":[["one","Hi 0","two"]]`} {
		sent, _ := requests.Load(name)
		testenv.WantError(t, fmt.Errorf("%v", sent), part)
	}
}

func TestResponseFormatters(t *testing.T) {
	for _, c := range [][3]string{
		{"add_confidence_formatter_out", `["a","b"]`, `[{"confidence":0.5,"text":"a"}]`},
		{"add_confidence_formatter_out", `[]`, "found 0 items"},
		{"chitchat_odqa_formatter_out", `["speech"]`, `["chitchat"]`},
		{"chitchat_odqa_formatter_out", `[3]`, `["odqa"]`},
		{"sentiment_formatter_out", `[]`, `[]`},
		{"skill_with_attributes_formatter_service", `["a",0.5,{"k":1}]`, `[{"confidence":0.5,"k":1,"text":"a"}]`},
		{"skill_with_attributes_formatter_service", `["a",1,{"h":1},{"b":2}]`, `[{"bot_attributes":{"b":2},"confidence":1,"human_attributes":{"h":1},"text":"a"}]`},
		{"skill_with_attributes_formatter_service", `["a",0]`, `[]`},
		{"skill_with_attributes_formatter_service", `[["a","b"],[1]]`, "a list of 2"},
		{"base_response_selector_formatter_service", `["s","a",1,{}]`, "one of [3 5 6]"},
	} {
		reply := testenv.Must(start(fmt.Sprintf(`services:
  a: {connector: {protocol: python, class_name: PredefinedOutputConnector, output: %s}, response_formatter: %s, state_manager_method: add_annotation}
  b: {connector: {protocol: python, class_name: PredefinedOutputConnector, output: x}, state_manager_method: add_failure_bot_utterance, tags: last_chance}`, c[1], c[0]), nil).
			Call(t.Context(), pipeline.Request{User: "u"}))
		testenv.WantError(t, fmt.Errorf("%s%s", reply.Message.Annotations["a"], reply.Trace.Steps[0].Reason), c[2])
	}
}

func TestADamagedConfigGivesServicesOrAnError(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		loaded, err := config.Read(bytes.NewReader(testenv.Damaged([]byte(everything)).Draw(t, "file")), nil)
		if err == nil {
			services, err := loaded.Services(nil)
			testenv.Equal(t, err == nil, services != nil)
		}
	})
}
