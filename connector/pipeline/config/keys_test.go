package config_test

import (
	"strings"
	"testing"

	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
)

const twoServices = `services:
  skills:
    hello:
      connector: {protocol: http, url: "http://127.0.0.1:1/", timeout: 2}
      state_manager_method: add_hypothesis
  selector:
    connector: {protocol: python, class_name: ConfidenceResponseSelectorConnector, timeout: 1}
    state_manager_method: add_bot_utterance
    previous_services: [skills]
`

func TestAMisspeltKeyIsNamedAndNeverRun(t *testing.T) {
	for _, c := range []struct{ right, wrong, line string }{
		{"previous_services", "previous_service", "line 9"},
		{"state_manager_method", "state_manger_method", "line 5"},
		{"timeout: 2", "timout: 2", "line 4"},
		{"timeout: 1", "time_outs: 1", "line 7"},
		{"url", "uri", "line 4"},
		{"protocol", "protokol", "line 4"},
		{"class_name", "clas_name", "line 7"},
		{"connector: {protocol: http", "conector: {protocol: http", "line 4"},
		{"connector: {protocol: python", "conector: {protocol: python", "line 7"},
		{"services:", "service:", "line 1"},
	} {
		loaded, err := read(strings.Replace(twoServices, c.right, c.wrong, 1))
		if err == nil {
			testenv.Equal(t, 1, len(loaded.Warnings))
			_, err = loaded.Services(nil)
		}
		right, _, _ := strings.Cut(c.right, ":")
		wrong, _, _ := strings.Cut(c.wrong, ":")
		testenv.WantError(t, err, c.line, `"`+wrong+`"; did you mean "`+right+`"`)
	}
}

func TestAKeyOfOnesOwnIsAWarning(t *testing.T) {
	loaded := testenv.Must(read(twoServices + "    owner: Ada\n"))
	testenv.Equal(t, 1, len(loaded.Warnings))
	testenv.Equal(t, true, strings.HasPrefix(loaded.Warnings[0], `line 10: unknown key "owner"`))
	testenv.Must(loaded.Services(nil))
}
