package pipeline

import (
	"context"
	"fmt"
	"strings"

	"github.com/dialogkit/dialogkit/connector/chat"
	"github.com/dialogkit/dialogkit/connector/internal/mask"
	"github.com/dialogkit/dialogkit/internal/guard"
)

// stars stand in a redacted text for each secret.
const stars = "***"

// A Redaction is a message's text, with *** for each secret, and its attributes, without those that have one.
type Redaction struct {
	Text       string
	Attributes chat.Object
}

// Redacting returns s as a service that is told secrets. Before any service runs, redact is given the dialog, and
// returns nil if the message has none. Otherwise s alone sees the message as it came: the store and all other services
// get the redaction, whatever becomes of s. An error fails the turn. The turn waits for redact, so it must be quick.
func (s Service) Redacting(redact func(context.Context, *chat.Dialog) (*Redaction, error)) Service {
	s.redact = redact
	return s
}

// redact takes the secrets out of the draft. Each service that finds any keeps the message as it found it.
func (t *turn) redact(ctx context.Context) error {
	for i, n := range t.nodes {
		if n.redact == nil {
			continue
		}
		d := t.draft.Dialog
		r, err := guard.Call(func() (*Redaction, error) { return n.redact(ctx, d.Window(n.window)) })
		if err != nil {
			return fmt.Errorf("%w: %s: %w", ErrNoAnswer, n.name, maskOf(d.Message).Error(err))
		}
		if r != nil {
			m := t.draft.editMessage()
			t.runs[i].unredacted, m.Text, m.Attributes = d.Message, r.Text, r.Attributes
		}
	}
	return nil
}

// dialogFor returns the draft as a service sees it.
func (t *turn) dialogFor(r *run) *chat.Dialog {
	if r.unredacted == nil {
		return &t.draft.Dialog
	}
	own := *t.draft
	m := own.editMessage()
	m.Text, m.Attributes = r.unredacted.Text, r.unredacted.Attributes
	return &own.Dialog
}

// maskOf covers all that came with a message, since it is not known which part is the secret.
func maskOf(m *chat.Message) mask.Mask {
	parts := strings.Fields(m.Text)
	for _, value := range m.Attributes {
		parts = append(parts, strings.Split(string(value), `"`)...)
	}
	return mask.New(parts)
}

// couldBe reports whether a text is the stored one, but for what stars stand for. Nothing is kept of a secret,
// not even a hash, which the few values of a PIN would give away.
func couldBe(stored, text string) bool {
	parts := strings.Split(stored, stars)
	if len(parts) == 1 {
		return stored == text
	}
	rest, fits := strings.CutPrefix(text, parts[0])
	for i := 1; fits && i < len(parts)-1; i++ {
		_, rest, fits = strings.Cut(rest, parts[i])
	}
	return fits && strings.HasSuffix(rest, parts[len(parts)-1])
}
