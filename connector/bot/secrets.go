package bot

import (
	"context"
	"slices"
	"strings"
	"unicode"

	"github.com/dialogkit/dialogkit/connector/internal/mask"
	"github.com/dialogkit/dialogkit/dialog"
)

// A hearing is a user's turn once its secrets have been taken out, and the rest understood.
type hearing struct {
	turn     dialog.Turn    // with blanks where the secrets were
	actions  dialog.Actions // none of which has a secret
	secrets  dialog.Actions
	redacted string // the text with marks where they were; "" if it had none
}

func (b *Bot) isSecret(arg dialog.Arg) bool {
	s, known := b.domain.Slot(arg.Key.Slot)
	return known && s.Info().Secret
}

func (b *Bot) hasSecret(a dialog.Action) bool { return slices.ContainsFunc(a.Args(), b.isSecret) }

// takeSecrets reads a turn by rule. Where a secret was asked for or given, it also takes out the digits and
// words that nothing explains, since they may be a slip of it.
func (b *Bot) takeSecrets(ctx context.Context, u dialog.Turn) (hearing, error) {
	if b.secrets == nil {
		return hearing{turn: u}, nil
	}
	reading, err := b.secrets.Read(ctx, u)
	h := hearing{turn: u}
	for _, a := range slices.Concat(reading.Actions, u.Actions) {
		if b.hasSecret(a) {
			h.secrets = append(h.secrets, a)
		}
	}
	h.turn.Actions = slices.DeleteFunc(slices.Clone(u.Actions), b.hasSecret)
	if err != nil || h.secrets == nil && !slices.ContainsFunc(u.Previous.Actions, b.hasSecret) {
		return h, err
	}
	// Spans count in one hypothesis alone, so the others cannot be cleaned.
	if len(u.Hypotheses) > 0 {
		h.turn.Text, h.turn.Hypotheses, h.redacted = "", nil, redaction
		mayBeSecret := func(a dialog.Action) bool { return b.hasSecret(a) || a.Act() == dialog.ActUnread }
		h.turn.Actions = slices.Concat(slices.DeleteFunc(reading.Actions, mayBeSecret), h.turn.Actions)
		return h, nil
	}
	text := []rune(u.Text)
	hidden := b.secretPlaces(text, slices.Concat(reading.Actions, dialog.Actions{dialog.NewAction(dialog.ActUnread, reading.Unread...)}))
	if slices.Contains(hidden, true) {
		h.turn.Text, h.redacted = withoutPlaces(text, hidden)
	}
	return h, nil
}

// secretPlaces says of each code point whether it may be part of a secret.
func (b *Bot) secretPlaces(text []rune, actions dialog.Actions) []bool {
	hidden := make([]bool, len(text))
	for i, r := range text {
		hidden[i] = unicode.IsDigit(r)
	}
	for _, a := range actions {
		for _, arg := range a.Args() {
			for i := arg.Span.Start; i < arg.Span.End; i++ {
				hidden[i] = b.isSecret(arg) || a.Act() == dialog.ActUnread
			}
		}
	}
	return hidden
}

const redaction = "***"

// withoutPlaces returns a text with blanks, in which spans still hold, and with one mark for each hidden run.
func withoutPlaces(text []rune, hidden []bool) (blanked, marked string) {
	var blanks, marks strings.Builder
	for i, r := range text {
		switch {
		case !hidden[i]:
			blanks.WriteRune(r)
			marks.WriteRune(r)
		case i > 0 && hidden[i-1]:
			blanks.WriteByte(' ')
		default:
			blanks.WriteByte(' ')
			marks.WriteString(redaction)
		}
	}
	return blanks.String(), marks.String()
}

// shown returns the actions for a reply. Of a secret they say only that it was given.
func (h hearing) shown() dialog.Actions {
	shown := slices.Clip(h.actions)
	for _, a := range h.secrets {
		shown = append(shown, dialog.NewAction(a.Act(), dialog.Arg{Key: a.Args()[0].Key}))
	}
	return shown
}

// hide takes the secrets out of a call's error.
func (h hearing) hide(err error) error {
	var items []string
	for arg := range h.secrets.Args(dialog.ActInform) {
		items = append(items, arg.Value.Items()...)
	}
	return mask.New(items).Error(err)
}
