package store

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"

	"github.com/dialogkit/dialogkit/connector/chat"
	"github.com/dialogkit/dialogkit/connector/internal/mask"
	"github.com/dialogkit/dialogkit/dialog"
)

const pageSize = 256

// All yields the whole dialogs that a filter chooses, one at a time. It passes over one that is deleted meanwhile.
func All(ctx context.Context, s Store, filter Filter) iter.Seq2[*chat.Dialog, error] {
	return func(yield func(*chat.Dialog, error) bool) {
		page, count := filter, 0
		for page.Limit = pageSize; ; page.Offset = 0 {
			entries, err := s.List(ctx, page)
			if err != nil {
				yield(nil, err)
			}
			for _, entry := range entries {
				page.After = entry.Position
				d, err := s.Dialog(ctx, entry.ID, -1)
				if errors.Is(err, ErrNotFound) {
					continue
				}
				if count++; !yield(d, err) || err != nil || count == filter.Limit {
					return
				}
			}
			if err != nil || len(entries) < pageSize {
				return
			}
		}
	}
}

// Export yields stored dialogs as a corpus, to be written with corpus.WriteJSONL, labelled and scored.
// A turn has its text and time, and any language that its request named. An answer's Name is the skill that gave it.
// No user's id is exported, and what a skill has marked as sensitive, in any dialog of the same user, is masked.
func Export(ctx context.Context, s Store, filter Filter) iter.Seq2[dialog.Dialog, error] {
	return func(yield func(dialog.Dialog, error) bool) {
		masks := map[string]userMask{} // of the users who have several dialogs
		for stored, err := range All(ctx, s, filter) {
			var d dialog.Dialog
			var earlier *mask.Index
			if err == nil {
				earlier, err = maskOf(ctx, s, stored, masks)
			}
			if err == nil {
				d, err = export(stored, earlier)
			}
			if !yield(d, err) || err != nil {
				return
			}
		}
	}
}

// ExportDialog is [Export] for the dialog that has an id. Its error is [ErrNotFound] if there is none.
func ExportDialog(ctx context.Context, s Store, id string) (dialog.Dialog, error) {
	stored, err := s.Dialog(ctx, id, -1)
	if err != nil {
		return dialog.Dialog{}, err
	}
	earlier, err := maskOf(ctx, s, stored, map[string]userMask{})
	if err != nil {
		return dialog.Dialog{}, err
	}
	return export(stored, earlier)
}

// maxRebuilt is the most secrets of a user whose index is made anew for each dialog. To keep every index would take
// too much memory, and to keep none too much time.
const maxRebuilt = 32

// A userMask is what all of a user's dialogs mark, in one of two forms.
type userMask struct {
	secrets mask.Mask
	index   *mask.Index
}

// maskOf returns what the dialogs of d's user mark, or nil if there is only that one. It reads them only once, and
// notes the result in known.
func maskOf(ctx context.Context, s Store, d *chat.Dialog, known map[string]userMask) (*mask.Index, error) {
	user := d.Human.ExternalID
	if m, ok := known[user]; ok {
		return cmp.Or(m.index, m.secrets.Index()), nil
	}
	entries, err := s.List(ctx, Filter{User: user, Limit: 2})
	if err != nil || len(entries) < 2 {
		return nil, err
	}
	var secrets []string
	for other, err := range All(ctx, s, Filter{User: user}) {
		if err != nil {
			return nil, err
		}
		secrets = append(secrets, mask.OfDialog(other)...)
	}
	m := userMask{secrets: mask.New(secrets)}
	index := m.secrets.Index()
	if len(m.secrets) > maxRebuilt {
		m = userMask{index: index}
	}
	known[user] = m
	return index, nil
}

func export(stored *chat.Dialog, earlier *mask.Index) (dialog.Dialog, error) {
	d, own := dialog.Dialog{ID: stored.ID}, mask.OfDialog(stored).Index() // it may have gone on since the others were read
	hide := func(text string) string { return own.Text(earlier.Text(text)) }
	for i, e := range stored.History {
		message, answer, err := e.Decode()
		if err != nil {
			return d, fmt.Errorf("dialog %s, turn %d: %w", d.ID, i, err)
		}
		lang, _ := chat.Get[string](message.Attributes, "lang") // one of another type names none
		d.Turns = append(d.Turns,
			dialog.LabelledTurn{Turn: dialog.Turn{Speaker: dialog.User, Text: hide(message.Text), Lang: lang, Time: message.Time}},
			dialog.LabelledTurn{Turn: dialog.Turn{Speaker: dialog.System, Name: answer.Skill, Text: hide(answer.Text), Time: answer.Time}})
	}
	return d, nil
}
