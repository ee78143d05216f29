package main

import (
	"context"
	"io"
	"testing"

	"github.com/dialogkit/dialogkit/examples/internal/clitest"
)

func TestKeepsItsFlags(t *testing.T) {
	withoutInput := func(ctx context.Context, args []string, stdout, _ io.Writer) error {
		return run(ctx, args, nil, stdout)
	}
	clitest.KeepsFlags(t, withoutInput, "", `browser= dir= files= form= max-steps= mcp pages= questions= real-time remote= screenshots step-time=
		time-limit= url= visible`)
}
