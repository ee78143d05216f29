package bot

import (
	"context"
	"log/slog"
	"slices"

	"github.com/dialogkit/dialogkit/connector/internal/mask"
	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/dialog/flow"
	"github.com/dialogkit/dialogkit/ontology"
)

func (b *Bot) isSensitive(key ontology.Key) bool {
	s, known := b.domain.Slot(key.Slot)
	return known && s.Info().Sensitive || slices.ContainsFunc(b.opts.Sensitive, func(marked ontology.Slot) bool { return marked.Key() == key })
}

func (b *Bot) sensitiveValues(st dialog.State) (found []string) {
	for _, s := range b.domain.Slots() {
		if b.isSensitive(s.Key()) {
			found = append(found, st.Value(s.Key()).Items()...)
		}
	}
	return found
}

// sensitiveArgs returns the sensitive values of actions, with their wording.
func (b *Bot) sensitiveArgs(actions dialog.Actions) (found []string) {
	for _, a := range actions {
		for _, arg := range a.Args() {
			if b.isSensitive(arg.Key) && a.Act() != dialog.ActOptions && !arg.Value.IsDontCare() {
				found = append(append(found, arg.Text), arg.Value.Items()...)
			}
		}
	}
	return found
}

// sensitiveWords also takes what was not understood in an answer that should have given a sensitive value.
func (b *Bot) sensitiveWords(u dialog.Turn, heard dialog.Actions) []string {
	found := slices.Concat(b.sensitiveValues(u.Scene.State), b.sensitiveArgs(heard))
	for asked := range u.Previous.Actions.Args(dialog.ActRequest) {
		if !b.isSensitive(asked.Key) {
			continue
		}
		for arg := range heard.Args(dialog.ActUnread) {
			found = append(found, arg.Text)
		}
		if len(heard) == 0 {
			found = append(found, u.Text)
		}
		for _, h := range u.Hypotheses {
			found = append(found, h.Text)
		}
	}
	return found
}

// log passes over a reply that is still due, since the user will get another.
func (b *Bot) log(ctx context.Context, stack flow.Stack, reply Reply) {
	logger := b.opts.Logger
	if reply.Fault != nil {
		logger.ErrorContext(ctx, "the bot apologised for a fault", "session", stack.ID, "error", reply.Fault.Error())
	}
	if reply.Due || !logger.Enabled(ctx, slog.LevelDebug) {
		return
	}
	hidden := mask.Mask(reply.Sensitive).Index()
	logger.DebugContext(ctx, "turn", "session", stack.ID, "number", stack.Turns, "heard", masked(reply.Heard, hidden).String(),
		"ran", reply.Ran, "said", masked(reply.Actions, hidden).String(), "text", hidden.Text(reply.Text))
}

// masked works on the values, since their printed form may be quoted.
func masked(actions dialog.Actions, hidden *mask.Index) (out dialog.Actions) {
	for _, a := range actions {
		args := slices.Clone(a.Args())
		for i, arg := range args {
			items := arg.Value.Items()
			for j, item := range items {
				items[j] = hidden.Text(item)
			}
			args[i].Text = ""
			if len(items) > 0 {
				args[i].Value = ontology.Of(items...)
			}
		}
		out = append(out, dialog.NewAction(a.Act(), args...))
	}
	return out
}
