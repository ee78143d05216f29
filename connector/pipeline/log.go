package pipeline

import (
	"context"
	"errors"
	"strings"

	"github.com/dialogkit/dialogkit/connector"
	"github.com/dialogkit/dialogkit/connector/internal/mask"
)

// minEcho is the shortest message that is looked for in an error. A shorter one is there by chance.
const minEcho = 4

func (t *turn) log(ctx context.Context, r Request, reply Reply, err error) {
	for _, step := range reply.Trace.Steps {
		if step.Err == nil {
			continue
		}
		logger := t.opts.Logger
		if panicked, ok := errors.AsType[*connector.PanicError](step.Err); ok {
			logger = logger.With("stack", string(panicked.Stack))
		}
		logger.WarnContext(ctx, "a service failed", "service", step.Service, "dialog", reply.DialogID, "error", t.forLog(r, step.Err))
	}
	if err != nil {
		t.opts.Logger.ErrorContext(ctx, "a turn failed", "error", t.forLog(r, err))
	}
}

// forLog hides what an error quotes, the user's message, and the sensitive values. The trace has the whole error.
func (t *turn) forLog(r Request, err error) string {
	text := err.Error()
	if t.draft == nil {
		return text // no service ran
	}
	if len(r.Text) >= minEcho {
		text = strings.ReplaceAll(text, r.Text, "***")
	}
	return mask.OfMessage(t.draft.Message).Text(mask.Quotes(text))
}
