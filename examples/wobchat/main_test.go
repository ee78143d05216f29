package main

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"testing"

	"github.com/dialogkit/dialogkit/examples/internal/clitest"
	"github.com/dialogkit/dialogkit/internal/testkit/browsertest"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
)

// The endpoint is a script. It rambles first, and acts once it has been told that this was no action.
func TestPlaysThroughAnEndpoint(t *testing.T) {
	browsertest.Need(t)
	t.Setenv("DIALOGKIT_API_KEY", "k")
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var asked request
		if json.NewDecoder(r.Body).Decode(&asked) != nil || r.URL.Path != "/v1/chat/completions" || r.Header.Get("Authorization") != "Bearer k" {
			http.Error(w, "bad request", http.StatusBadRequest)
			return
		}
		page, said := asked.Messages[1].Content, "Let me see."
		if strings.Contains(page, "nothing: unknown action") {
			name := regexp.MustCompile(`"target" = (".*")`).FindStringSubmatch(page)[1]
			said = fmt.Sprintf("There it is.\n<action>click('%s')</action>", regexp.MustCompile(`\[(\d+)\] button ` + name).FindStringSubmatch(page)[1])
		}
		w.Header().Set("Content-Type", "application/json")
		_, _ = fmt.Fprintf(w, `{"choices": [{"message": {"content": %q}}]}`, said)
	}))
	defer server.Close()
	table := clitest.Output(t, run, "-url", server.URL+"/v1", "-model", "m", "-task", "press-named", "-episodes", "2")
	testenv.Equal(t, "press-named 2 100.0 1.000 2.0", strings.Join(strings.Fields(strings.Split(table, "\n")[1]), " "))
	clitest.Fails(t, run, 1, "400", "-url", server.URL, "-model", "m")
}

func TestWithoutAnEndpointItPrintsTheRequest(t *testing.T) {
	browsertest.Need(t)
	if out := clitest.Output(t, run); !strings.Contains(out, "<action>") || !strings.Contains(out, `] button "OK"`) {
		t.Error(out)
	}
	clitest.Fails(t, run, 2, "both -url and -model", "-model", "m")
}
