package main

import (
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
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"golang.org/x/text/encoding/unicode"

	"github.com/dialogkit/dialogkit/examples/internal/cli"
	"github.com/dialogkit/dialogkit/internal/testkit/browsertest"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/wob"
	"github.com/dialogkit/dialogkit/wob/formwob/flights"
	"github.com/dialogkit/dialogkit/wob/qawob"
	"github.com/dialogkit/dialogkit/wob/web"
)

func serve(t *testing.T, lines string, args ...string) (replies []lineReply) {
	t.Helper()
	var out strings.Builder
	testenv.OK(t, run(t.Context(), args, strings.NewReader(lines), &out))
	for line := range strings.Lines(out.String()) {
		var r lineReply
		testenv.OK(t, json.Unmarshal([]byte(line), &r))
		replies = append(replies, r)
	}
	return replies
}

func rightClick(r reply) string {
	name := regexp.MustCompile(`".*"`).FindString(r.Instruction)
	return fmt.Sprintf("click('%s')", regexp.MustCompile(`(?m)^ *\[(\d+)\] button ` + name).FindStringSubmatch(r.Text)[1])
}

func TestLines(t *testing.T) {
	browsertest.Need(t)
	const reset = `{"reset": "press-named", "seed": 1}` + "\r\n"
	first := serve(t, reset)[0]
	win := fmt.Sprintf(`{"step": %q}`, rightClick(first.reply))
	replies := serve(t, reset+`{"step": "clik(1)"}`+"\n\n"+win+"\n"+reset+strings.Repeat(`{"step": "noop()"}`+"\n", 2), "-max-steps", "2", "-screenshots")
	testenv.Equal(t, 6, len(replies))
	testenv.Equal(t, first.Text, replies[0].Text)
	testenv.Equal(t, "\x89PNG", string(replies[0].Screenshot[:4]))
	if !strings.Contains(replies[1].Error, `did you mean "click"`) || !strings.Contains(replies[1].Text, "button") {
		t.Errorf("a misspelt action gave %+v", replies[1].reply)
	}
	if won := replies[2]; !won.Success || !won.Terminated || won.Reward != 1 || !replies[5].Truncated || replies[5].Success {
		t.Errorf("a win gave %+v, and the limit %+v", won.reply, replies[5].reply)
	}
}

func TestABadRequestIsAnsweredAndTheNextServed(t *testing.T) {
	for line, want := range map[string]string{
		"click(1)": "expected {", `{"rest": "a"}`: `unknown field "rest"`, "{}": "expected {", `{"reset": "a", "seed": -1}`: "seed",
		`{"reset": "a", "step": "b"}`: "one request", `{"step": "noop()"}`: "reset first", `{"reset": "press-namd"}`: `did you mean "press-named"`,
		strings.Repeat("x", 2*maxLineBytes): "over the limit",
	} {
		replies := serve(t, line+"\n"+`{"tasks": true}`, "-browser", "/no/browser")
		if len(replies) != 2 || !strings.Contains(replies[0].Error, want) || len(replies[1].Tasks) == 0 {
			t.Errorf("%.40s gave %+v", line, replies)
		}
	}
}

func TestServesAForm(t *testing.T) {
	browsertest.Need(t)
	site := httptest.NewServer(flights.Handler())
	defer site.Close()
	file := testenv.Write(t, "air.yaml", "{url: '"+site.URL+"/plain/', domain: flight, templates: ['{origin}'], submit: /plain/book}")
	first := serve(t, `{"reset": "air"}`, "-form", file)[0]
	from := regexp.MustCompile(`\[(\d+)\] textbox "From"`).FindStringSubmatch(first.Text)[1]
	replies := serve(t, fmt.Sprintf(`{"reset": "air"}`+"\n"+`{"step": "type [%s] [%s]"}`, from, first.Instruction), "-form", file)
	testenv.Equal(t, true, replies[1].Success)
}

func TestReadsLinesAsWindowsWritesThem(t *testing.T) {
	const line = `{"tasks": true}` + "\r\n"
	utf16 := testenv.Must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(line))
	for _, saved := range []string{"\ufeff" + line, utf16} {
		testenv.Equal(t, serve(t, line)[0].Tasks, serve(t, saved)[0].Tasks)
	}
}

// cafe serves a site of two pages, the second of which has a price.
func cafe(t *testing.T) *httptest.Server {
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		page := map[string]string{"/": `<a href="/prices">Prices</a>`, "/prices": "<h1>Tea</h1><p>3 crowns</p>"}[r.URL.Path]
		_, _ = io.WriteString(w, "<!doctype html>"+page)
	}))
	t.Cleanup(site.Close)
	return site
}

func TestServesALiveSite(t *testing.T) {
	browsertest.Need(t)
	replies := serve(t, `{"reset": "site"}`+"\n"+`{"step": "goto('/prices')"}`+"\n"+`{"step": "stop [3]"}`, "-url", cafe(t).URL)
	if !strings.Contains(replies[0].Text, `link "Prices"`) || !strings.Contains(replies[1].Text, "3 crowns") {
		t.Errorf("the pages read %q and %q", replies[0].Text, replies[1].Text)
	}
	if last := replies[2]; !last.Terminated || last.Reward != 0 {
		t.Errorf("an answer gave %+v", last.reply)
	}
}

// recordQuestion demonstrates a task's first question by clicking some texts, and returns the folder of the recording.
func recordQuestion(t *testing.T, taskFile string, texts ...string) string {
	task := testenv.Must(qawob.ReadTask(os.DirFS(filepath.Dir(taskFile)), filepath.Base(taskFile), nil))
	folder := testenv.Must(web.OpenFolder(t.TempDir()))
	env := browsertest.Keep(qawob.New(t.Context(), task, nil, &web.Options{Mode: web.Record, Archive: folder.Archive}))(t)
	clicker := wob.AgentFunc[wob.Observation, wob.Action](func(_ context.Context, o wob.Observation) (wob.Action, error) {
		if len(texts) == 0 {
			return wob.None(), wob.ErrStop
		}
		e, _ := o.Find(func(e wob.Element) bool { return e.Text == texts[0] })
		texts = texts[1:]
		return wob.ClickElement(e.Ref), nil
	})
	_, episode, err := env.Demonstrate(t.Context(), testenv.Must(task.Questions())[0], clicker)
	testenv.OK(t, err)
	env.Keep()
	testenv.OK(t, folder.Save(episode))
	testenv.OK(t, cli.WriteFile(filepath.Join(folder.Path, "answers.json"), func(w io.Writer) error {
		return qawob.WriteAnswers(w, env.Answers())
	}))
	return folder.Path
}

func TestServesQuestionsFromARecording(t *testing.T) {
	browsertest.Need(t)
	site := cafe(t)
	file := testenv.Write(t, "cafe.yaml", "{url: '"+site.URL+"/', templates: [{name: price, question: 'What does {drink} cost?', values: {drink: [tea]}}]}")
	dir := recordQuestion(t, file, "Prices", "3 crowns")
	site.Close()
	var lines []string
	for _, action := range []string{"stop [3 crowns]", "stop [4 crowns]", "goto('/hours')"} {
		lines = append(lines, `{"reset": "cafe"}`, `{"step": "goto('/prices')"}`, fmt.Sprintf(`{"step": %q}`, action))
	}
	replies := serve(t, strings.Join(lines, "\n"), "-questions", file, "-dir", dir)
	testenv.Equal(t, "What does tea cost?", replies[0].Instruction)
	right, wrong, unrecorded := replies[2], replies[5], replies[8]
	if !right.Success || wrong.Success || !wrong.Terminated || !unrecorded.Missed || !unrecorded.Truncated {
		t.Errorf("right: %+v\nwrong: %+v\nunrecorded: %+v", right.reply, wrong.reply, unrecorded.reply)
	}
}

func TestFlagsThatCannotServeAreRefusedAtTheStart(t *testing.T) {
	form := testenv.Write(t, "air.yaml", "{url: 'http://air.localhost/', domain: flight, templates: ['{origin}'], submit: /book}")
	for want, args := range map[string][]string{
		"-questions needs -dir": {"-questions", "cafe.yaml"},
		"-dir has no use":       {"-dir", t.TempDir(), "-url", "http://cafe.localhost/"},
		"has no recording":      {"-form", form, "-dir", filepath.Join(t.TempDir(), "misspelt")},
		"http:// or https://":   {"-url", "cafe.localhost"},
	} {
		testenv.WantError(t, run(t.Context(), args, strings.NewReader(""), io.Discard), want)
	}
}

func TestMCP(t *testing.T) {
	browsertest.Need(t)
	ctx := t.Context()
	serverIn, clientOut := io.Pipe()
	clientIn, serverOut := io.Pipe()
	ended := make(chan error)
	go func() { ended <- run(ctx, []string{"-mcp", "-screenshots"}, serverIn, serverOut) }()
	client := testenv.Must(mcp.NewClient(&mcp.Implementation{Name: "test"}, nil).Connect(ctx, &mcp.IOTransport{Reader: clientIn, Writer: clientOut}, nil))
	call := func(tool, arguments string) (*mcp.CallToolResult, reply) {
		result := testenv.Must(client.CallTool(ctx, &mcp.CallToolParams{Name: tool, Arguments: json.RawMessage(arguments)}))
		var r reply
		testenv.OK(t, json.Unmarshal(testenv.Must(json.Marshal(result.StructuredContent)), &r))
		return result, r
	}
	early, _ := call("step", `{"action": "noop()"}`)
	testenv.Equal(t, true, early.IsError)
	result, first := call("reset", `{"task": "press-named", "seed": 2}`)
	testenv.Equal(t, "image/png", result.Content[1].(*mcp.ImageContent).MIMEType)
	_, last := call("step", fmt.Sprintf(`{"action": %q}`, rightClick(first)))
	testenv.Equal(t, true, last.Success)
	testenv.OK(t, client.Close())
	testenv.OK(t, <-ended)
}
