package main

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http/httptest"
	"regexp"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/dialogkit/dialogkit/internal/testkit/browsertest"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/wob/formwob/flights"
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
