package bot

import (
	"log/slog"
	"slices"

	"github.com/dialogkit/dialogkit/connector/internal/mask"
	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/ontology"
)

func (t *turn) log(reply Reply, secrets mask.Mask) {
	logger := t.opts.Logger
	if reply.Fault != nil {
		logger.ErrorContext(t.ctx, "the bot apologised for a fault", "session", t.ID, "error", reply.Fault.Error())
	}
	if logger.Enabled(t.ctx, slog.LevelDebug) {
		logger.DebugContext(t.ctx, "turn", "session", t.ID, "number", t.Turns,
			"heard", masked(reply.Heard, secrets).String(), "said", masked(reply.Actions, secrets).String(), "text", secrets.Text(reply.Text))
	}
}

// masked works on the values, since their printed form may be quoted.
func masked(actions dialog.Actions, secrets mask.Mask) (out dialog.Actions) {
	for _, a := range actions {
		args := slices.Clone(a.Args())
		for i, arg := range args {
			items := arg.Value.Items()
			for j, item := range items {
				items[j] = secrets.Text(item)
			}
			if args[i].Text = ""; len(items) > 0 {
				args[i].Value = ontology.Of(items...)
			}
		}
		out = append(out, dialog.NewAction(a.Act(), args...))
	}
	return out
}
