//go:build unix

package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/dialogkit/dialogkit/connector"
	"github.com/dialogkit/dialogkit/internal/testkit/servers"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
)

// TestMain is also the agent, so that it can be killed.
func TestMain(m *testing.M) {
	if os.Getenv("BE_THE_AGENT") != "" {
		main()
	}
	m.Run()
}

type process struct {
	tb   testing.TB
	url  string
	chat string // the address that it prints for end users
	args []string
	cmd  *exec.Cmd
}

func startAgent(tb testing.TB, args ...string) *process {
	addr := "127.0.0.1:" + servers.FreePort(tb)
	p := &process{tb: tb, url: "http://" + addr, args: append(args, "-addr", addr)}
	tb.Cleanup(func() { _ = p.stop(syscall.SIGKILL) })
	p.start()
	return p
}

func (p *process) start() {
	var stderr strings.Builder
	p.cmd = exec.CommandContext(p.tb.Context(), os.Args[0], p.args...)
	p.cmd.Env, p.cmd.Stderr = append(os.Environ(), "BE_THE_AGENT=1"), &stderr
	stdout := testenv.Must(p.cmd.StdoutPipe())
	testenv.OK(p.tb, p.cmd.Start())
	line, err := bufio.NewReader(stdout).ReadString('\n')
	if err != nil {
		p.tb.Fatalf("the agent did not start: %v: %s", p.cmd.Wait(), &stderr)
	}
	_, p.chat, _ = strings.Cut(strings.TrimSpace(line), "chat at ")
}

// status returns that of a GET.
func status(tb testing.TB, client *http.Client, url string) int {
	response, err := client.Do(testenv.Must(http.NewRequestWithContext(tb.Context(), http.MethodGet, url, nil)))
	testenv.OK(tb, err)
	testenv.OK(tb, response.Body.Close())
	return response.StatusCode
}

func (p *process) ping() int { return status(p.tb, http.DefaultClient, p.url+"/ping") }

func (p *process) stop(signal syscall.Signal) error {
	_ = p.cmd.Process.Signal(signal) // it may have ended
	return p.cmd.Wait()
}

type message struct {
	User string `json:"user_id"`
	Text string `json:"payload"`
	Key  string `json:"idempotency_key,omitempty"`
}

type answer struct {
	ID   string `json:"utt_id"`
	Text string `json:"response"`
}

func clientOf(url string) connector.Connector[message, answer] {
	return testenv.Must(connector.Post[message, answer](url, &connector.HTTPOptions{Client: connector.NewHTTPClient()}))
}

// baseServices are those of the transcript's pipeline "base". Each reads its task, and answers at once.
func baseServices() http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_, _ = io.Copy(io.Discard, r.Body) // the agent may have been killed
		w.Header().Set("Content-Type", "application/json")
		_, _ = io.WriteString(w, map[string]string{
			"/tokens": `[{"tokens": ["when", "do", "you", "open"]}]`, "/faq": `[["We open at nine.", 0.9, "hours"]]`,
			"/echo": `[[{"text": "You said: when do you open", "confidence": 0.6}]]`,
		}[r.URL.Path])
	})
}

const recordedServices = "127.0.0.1:18601"

// baseConfig writes that pipeline, with its services at an address.
func baseConfig(tb testing.TB, addr string) string {
	var transcript struct{ Configs map[string]json.RawMessage }
	testenv.OK(tb, json.NewDecoder(testenv.Open(tb, filepath.Join(testenv.Root(tb), "connector", "httpapi", "testdata", "transcript.json"))).Decode(&transcript))
	return testenv.Write(tb, "base.json", strings.ReplaceAll(string(transcript.Configs["base"]), recordedServices, addr))
}

func startBase(t *testing.T, store string) *process {
	services := httptest.NewServer(baseServices())
	t.Cleanup(services.Close)
	return startAgent(t, "-config", baseConfig(t, services.Listener.Addr().String()), "-store", store, "-time-limit", fmt.Sprint(timeLimit))
}
