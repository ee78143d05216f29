package main

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/dialogkit/dialogkit/examples/internal/cli"
)

const (
	maxLineBytes = 1 << 20
	expected     = `expected {"reset": TASK, "seed": NUMBER}, {"step": ACTION} or {"tasks": true}`
)

type request struct {
	Reset *string `json:"reset"`
	Seed  uint64  `json:"seed"`
	Step  *string `json:"step"`
	Tasks bool    `json:"tasks"`
}

type lineReply struct {
	reply
	Screenshot []byte   `json:"screenshot,omitempty"`
	Tasks      []string `json:"tasks,omitempty"`
}

// serveLines answers until the input ends. A bad request gets an error in its reply, and the next is served.
func serveLines(ctx context.Context, s *session, stdin io.Reader, stdout io.Writer) error {
	lines, failure := make(chan []byte), make(chan error, 1)
	go func() { failure <- readLines(ctx, stdin, lines) }() // reading cannot be interrupted
	for {
		select {
		case <-ctx.Done():
			return nil
		case err := <-failure:
			return err
		case line := <-lines:
			answer, err := s.answer(ctx, line)
			if answer.Screenshot = answer.png; err != nil {
				answer.Error = err.Error()
			}
			if err := cli.JSON(stdout, answer); err != nil {
				return err
			}
		}
	}
}

// readLines passes over blank lines, and sends nil for one that is too long.
func readLines(ctx context.Context, stdin io.Reader, lines chan<- []byte) error {
	reader := bufio.NewReaderSize(transform.NewReader(stdin, unicode.BOMOverride(transform.Nop)), maxLineBytes)
	for {
		line, tooLong, err := reader.ReadLine()
		for more := tooLong; more && err == nil; {
			_, more, err = reader.ReadLine()
			line = nil
		}
		if line = bytes.TrimSpace(line); len(line) > 0 || tooLong {
			select {
			case lines <- bytes.Clone(line):
			case <-ctx.Done():
				return nil
			}
		}
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
	}
}

func (s *session) answer(ctx context.Context, line []byte) (answer lineReply, err error) {
	if len(line) == 0 {
		return answer, fmt.Errorf("the line is over the limit of %d bytes", maxLineBytes)
	}
	var r request
	decoder := json.NewDecoder(bytes.NewReader(line))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&r); err != nil {
		return answer, fmt.Errorf("%s: %w", expected, err)
	}
	switch {
	case decoder.More() || r.Reset != nil && r.Step != nil:
		err = errors.New("expected one request on a line")
	case r.Reset != nil:
		answer.reply, err = s.reset(ctx, *r.Reset, r.Seed)
	case r.Step != nil:
		answer.reply, err = s.step(ctx, *r.Step)
	case r.Tasks:
		answer.Tasks = s.catalog.names
	default:
		err = errors.New(expected)
	}
	return answer, err
}
