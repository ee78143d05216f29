package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/dialogkit/dialogkit/connector/pipeline"
	"github.com/dialogkit/dialogkit/dialog/explain"
)

// A terminal is where one user chats with a pipeline.
type terminal struct {
	pipeline       *pipeline.Pipeline
	stdout, stderr io.Writer
	explainsAll    bool
}

const terminalUser = "terminal"

// chat goes on until the input or ctx ends.
func (t terminal) chat(ctx context.Context, stdin io.Reader) error {
	if _, err := t.pipeline.Call(ctx, pipeline.Request{User: terminalUser, Text: "/start"}); err != nil {
		return err
	}
	lines, ended := readLines(ctx, stdin)
	last, err := t.answer(ctx, "")
	for err == nil {
		select {
		case text := <-lines:
			switch strings.TrimSpace(text) {
			case "":
			case "/why":
				err = t.show(last)
			default:
				last, err = t.answer(ctx, text)
			}
		case err = <-ended:
			return err
		case <-ctx.Done():
			return nil
		}
	}
	return err
}

// readLines reads in the background, since a read cannot be cancelled.
func readLines(ctx context.Context, stdin io.Reader) (<-chan string, <-chan error) {
	lines, ended := make(chan string), make(chan error, 1)
	go func() {
		scanner := bufio.NewScanner(stdin)
		scanner.Buffer(nil, 1<<20)
		for scanner.Scan() {
			select {
			case lines <- scanner.Text():
			case <-ctx.Done():
				return
			}
		}
		ended <- scanner.Err()
	}()
	return lines, ended
}

func (t terminal) answer(ctx context.Context, text string) (*explain.Recording, error) {
	ctx, why := explain.Record(ctx)
	reply, err := t.pipeline.Call(ctx, pipeline.Request{User: terminalUser, Text: text, Channel: "cmd_client"})
	switch {
	case errors.Is(err, pipeline.ErrInvalid):
		_, _ = fmt.Fprintln(t.stderr, "error:", err) // the chat goes on
		return why, nil
	case err != nil || reply.Answer == nil:
		return why, err
	}
	if _, err = fmt.Fprintf(t.stdout, "bot: %s\n", reply.Answer.Text); err == nil && t.explainsAll {
		err = t.show(why)
	}
	return why, err
}

func (t terminal) show(why *explain.Recording) error {
	var text strings.Builder
	for _, turn := range why.Turns() {
		for line := range strings.Lines(turn.String()) {
			text.WriteString("  " + line)
		}
	}
	_, err := io.WriteString(t.stdout, text.String())
	return err
}
