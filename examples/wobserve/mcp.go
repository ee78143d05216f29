package main

import (
	"context"
	"encoding/json"
	"errors"
	"io"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/dialogkit/dialogkit/examples/internal/browsing"
)

type resetInput struct {
	Task string `json:"task" jsonschema:"a name that the tool tasks lists"`
	Seed uint64 `json:"seed,omitempty" jsonschema:"the same seed gives the same problem"`
}

type stepInput struct {
	Action string `json:"action" jsonschema:"one action, such as click('12')"`
}

type taskList struct {
	Tasks []string `json:"tasks"`
}

func serveMCP(ctx context.Context, s *session, stdin io.Reader, stdout io.Writer) error {
	server := mcp.NewServer(&mcp.Implementation{Name: "wobserve", Version: "1"}, &mcp.ServerOptions{
		Instructions: "Call reset to start a task, and then step until it is terminated or truncated.",
	})
	mcp.AddTool(server, &mcp.Tool{Name: "reset", Description: "Start an episode of a browser task, and get its instruction and page."},
		func(ctx context.Context, _ *mcp.CallToolRequest, in resetInput) (*mcp.CallToolResult, reply, error) {
			return toolResult(s.reset(ctx, in.Task, in.Seed))
		})
	mcp.AddTool(server, &mcp.Tool{Name: "step", Description: browsing.Prompt},
		func(ctx context.Context, _ *mcp.CallToolRequest, in stepInput) (*mcp.CallToolResult, reply, error) {
			return toolResult(s.step(ctx, in.Action))
		})
	mcp.AddTool(server, &mcp.Tool{Name: "tasks", Description: "List the browser tasks.", Annotations: &mcp.ToolAnnotations{ReadOnlyHint: true}},
		func(context.Context, *mcp.CallToolRequest, struct{}) (*mcp.CallToolResult, taskList, error) {
			return nil, taskList{s.catalog.names}, nil
		})
	err := server.Run(ctx, &mcp.IOTransport{Reader: io.NopCloser(stdin), Writer: unclosed{stdout}})
	if errors.Is(err, context.Canceled) {
		return nil
	}
	return err
}

// toolResult gives the reply as JSON, both structured and as text, and any screenshot as an image.
func toolResult(r reply, err error) (*mcp.CallToolResult, reply, error) {
	if err != nil || r.png == nil {
		return nil, r, err
	}
	text, err := json.Marshal(r)
	content := []mcp.Content{&mcp.TextContent{Text: string(text)}, &mcp.ImageContent{Data: r.png, MIMEType: "image/png"}}
	return &mcp.CallToolResult{Content: content}, r, err
}

type unclosed struct{ io.Writer }

func (unclosed) Close() error { return nil }
