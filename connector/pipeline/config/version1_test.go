package config_test

import (
	"encoding/json"
	"os"
	"strings"
	"testing"

	"github.com/dialogkit/dialogkit/connector/pipeline"
	"github.com/dialogkit/dialogkit/connector/pipeline/config"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
)

func version1(name, url string) string {
	return strings.ReplaceAll(string(testenv.Must(os.ReadFile("testdata/v1/"+name+".yaml"))), "URL", url)
}

func TestVersion1BindingsOpenWhole(t *testing.T) {
	url, requests := standIns(t, map[string]string{"forecast": `[{"sky":"clear"}]`, "mood": `["calm"]`, "formatter": `[{"made":1}]`, "topic": `["raw"]`, "reshape": `"shaped"`})
	registry := &config.Registry{}
	testenv.OK(t, registry.Read(strings.NewReader(version1("bindings", url)), nil))
	reply := testenv.Must(start(version1("pipeline", url), registry).Call(t.Context(), pipeline.Request{User: "u", Text: "hi"}))
	testenv.Equal(t, `{"mood":"calm","topic":"shaped","weather":"clear"}`, string(testenv.Must(json.Marshal(reply.Message.Annotations))))
	for name, want := range map[string]string{"forecast": `{"sentences":["hi"]}`, "mood": `{"said":["hi"]}`, "topic": `{"made":1}`} {
		sent, _ := requests.Load(name)
		testenv.Equal[any](t, want, sent)
	}
}

// Services are only made here, and never called. A config that needs a name which nothing supplies gives none.
func FuzzRead(f *testing.F) {
	const url = "http://service.invalid"
	f.Add(version1("pipeline", url), version1("bindings", url))
	f.Add(strings.ReplaceAll(everything, "URL", url), "version: 1")
	f.Fuzz(func(t *testing.T, file, bindings string) {
		registry := &config.Registry{}
		loaded, err := read(file)
		if err != nil || registry.Read(strings.NewReader(bindings), nil) != nil {
			return
		}
		if _, err := loaded.Services(registry); err == nil {
			testenv.Equal(t, 0, len(loaded.Needs(registry)))
		}
		_, err = json.Marshal(loaded.Graph())
		testenv.OK(t, err)
	})
}
