package main

import (
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/dialogkit/dialogkit/connector/bottest"
	"github.com/dialogkit/dialogkit/examples/internal/cli"
	"github.com/dialogkit/dialogkit/examples/internal/clitest"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
)

func TestOurOwnBot(t *testing.T) {
	var report bottest.Report
	testenv.OK(t, json.Unmarshal([]byte(clitest.Output(t, run, "-n", "30", "-min-success", "0.95", "-json")), &report))
	testenv.Equal(t, 30, report.Dialogs)
}

func TestExitsWith1BelowMinSuccess(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		_, _ = io.WriteString(w, `{"response": "Which city?"}`)
	}))
	defer server.Close()
	var out, diagnostics strings.Builder
	page := filepath.Join(t.TempDir(), "report.html")
	args := []string{"-domain", "weather", "-url", server.URL, "-n", "1", "-seed", "9", "-min-success", "0.5", "-html", page}
	testenv.Equal(t, 1, cli.Status(t.Context(), run, args, &out, &diagnostics))
	testenv.WantError(t, errors.New(out.String()+diagnostics.String()+string(testenv.Must(os.ReadFile(page)))), "seed 9: loop", "bot:  Which city?", "below -min-success", "<h2>loop: 1")
	clitest.Fails(t, run, 2, "-min-success", "-min-success", "95")
}
