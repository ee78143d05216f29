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

	"github.com/dialogkit/dialogkit/connector/bot"
	"github.com/dialogkit/dialogkit/connector/bottest"
	"github.com/dialogkit/dialogkit/connector/httpapi"
	"github.com/dialogkit/dialogkit/examples/internal/cli"
	"github.com/dialogkit/dialogkit/examples/internal/clitest"
	"github.com/dialogkit/dialogkit/examples/internal/desk"
	"github.com/dialogkit/dialogkit/examples/internal/shops"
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

func reportOf(t *testing.T, args ...string) (report bottest.Report) {
	t.Helper()
	testenv.OK(t, json.Unmarshal([]byte(clitest.Output(t, run, append(args, "-json")...)), &report))
	return report
}

// serveBot serves a domain as examples/bot does, and returns the flags that lead to it and to its ledger.
func serveBot(t *testing.T, domain string) []string {
	t.Helper()
	d := testenv.Must((&desk.Flags{Domain: domain, Today: "2027-03-01", Shops: shops.All()}).Open(io.Discard))
	file := testenv.Must(os.Create(filepath.Join(t.TempDir(), "ledger")))
	t.Cleanup(func() { testenv.OK(t, file.Close()) })
	d.Journal = file
	p := testenv.Must(testenv.Must(d.Bot(t.Context(), bot.Options{})).Pipeline(nil))
	server := httptest.NewServer(httpapi.New(p, &httpapi.Options{Authorize: httpapi.Anyone}))
	t.Cleanup(server.Close)
	return []string{"-url", server.URL, "-ledger", file.Name()}
}

func TestALedgerFileGivesTheVerdictsOfOneInMemory(t *testing.T) {
	for _, domain := range []string{"pizza", "bank", "clinic"} {
		served := serveBot(t, domain)
		for complexity, least := range map[string]string{"Clean": "1", "Mix": "0.85"} {
			args := []string{"-domain", domain, "-today", "2027-03-01", "-n", "25", "-complexity", complexity, "-min-success", least}
			own, remote := reportOf(t, args...), reportOf(t, append(args, served...)...)
			testenv.Equal(t, []int{25, 25, own.WrongActs}, []int{own.ByLedger, remote.ByLedger, remote.WrongActs})
			testenv.Equal(t, own.Causes, remote.Causes)
		}
	}
}

func TestTrueValues(t *testing.T) {
	report := reportOf(t, "-domain", "bank", "-n", "5", "-value", "pin=1111")
	testenv.Equal(t, map[bottest.Cause]int{bottest.GaveUp: 5}, report.Causes)
	clitest.Fails(t, run, 2, "slot=value", "-value", "1111")
	clitest.Fails(t, run, 2, "needs -url", "-ledger", "done.jsonl")
}
