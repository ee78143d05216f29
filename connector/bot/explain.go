package bot

import (
	"context"
	"encoding/json"
	"log/slog"
	"strings"

	"github.com/dialogkit/dialogkit/connector/internal/mask"
	"github.com/dialogkit/dialogkit/dialog/explain"
	"github.com/dialogkit/dialogkit/dialog/flow"
)

// Steps returns the names that explanations have for the steps of the bot's tasks.
func (b *Bot) Steps() []string { return b.engine.Steps() }

// An explainer keeps what the stages of a turn record from the caller, until that has been masked.
type explainer struct{ details, wanted *explain.Recording }

// startExplaining returns nil if neither the caller nor the log wants an explanation.
func (b *Bot) startExplaining(ctx context.Context) (context.Context, *explainer) {
	wanted := explain.From(ctx)
	if wanted == nil && !b.opts.Logger.Enabled(ctx, slog.LevelDebug) {
		return ctx, nil
	}
	ctx, details := explain.Record(ctx)
	return ctx, &explainer{details, wanted}
}

// explain joins what was understood to what the flow did. It logs no reply, since that may never be sent.
func (b *Bot) explain(ctx context.Context, e *explainer, t explain.Turn, out flow.Outcome, reply Reply) {
	led := out.Explain()
	t.Session, t.Number, t.Steps, t.Calls, t.Stack = led.Session, led.Number, led.Steps, led.Calls, led.Stack
	if !reply.Due {
		t.Said = explain.Describe(reply.Actions)
	}
	t = mask.Mask(reply.Sensitive).Index().Explanation(t, func(slot string) bool { return b.isSensitive(b.key(slot)) })
	e.wanted.Add(t)
	var ran []string
	for _, step := range t.Steps {
		if !step.Passed {
			ran = append(ran, step.Name)
		}
	}
	if t.Text != "" || t.Heard != nil {
		b.opts.Logger.DebugContext(ctx, "heard", "session", t.Session, "number", t.Number, "text", t.Text,
			"actions", strings.Join(t.Heard, " "), "ran", strings.Join(ran, "; "))
	}
}

// logReply is for a reply that is going to the user.
func (b *Bot) logReply(ctx context.Context, session json.RawMessage, sensitive mask.Mask) {
	if !b.opts.Logger.Enabled(ctx, slog.LevelDebug) {
		return
	}
	if s, err := b.decode(session); err == nil {
		hidden := mask.New(sensitive).Index()
		b.opts.Logger.DebugContext(ctx, "replied", "session", s.Stack.ID, "number", s.Stack.Turns, "text", hidden.Text(s.Text),
			"actions", hidden.Text(strings.Join(explain.Describe(s.Stack.Said), " ")))
	}
}
