package store

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"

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
// A turn has its text and time, and an answer's Name is the skill that gave it. No user's id is exported,
// and what a skill has marked as sensitive, in any dialog of the same user, is masked.
func Export(ctx context.Context, s Store, filter Filter) iter.Seq2[dialog.Dialog, error] {
	return func(yield func(dialog.Dialog, error) bool) {
		masks := map[string]mask.Mask{} // of the users who have several dialogs
		for stored, err := range All(ctx, s, filter) {
			var d dialog.Dialog
			var secrets mask.Mask
			if err == nil {
				secrets, err = maskOf(ctx, s, stored, masks)
			}
			if err == nil {
				d, err = export(stored, secrets.Index())
			}
			if !yield(d, err) || err != nil {
				return
			}
		}
	}
}

// maskOf reads a user's other dialogs only once, and notes what they mark in known.
func maskOf(ctx context.Context, s Store, d *chat.Dialog, known map[string]mask.Mask) (mask.Mask, error) {
	user := d.Human.ExternalID
	if secrets, ok := known[user]; ok {
		return slices.Concat(secrets, mask.OfDialog(d)), nil
	}
	entries, err := s.List(ctx, Filter{User: user, Limit: 2})
	if err != nil || len(entries) < 2 {
		return mask.OfDialog(d), err
	}
	secrets := mask.OfDialog(d)
	for other, err := range All(ctx, s, Filter{User: user}) {
		if err != nil {
			return nil, err
		}
		secrets = append(secrets, mask.OfDialog(other)...)
	}
	known[user] = mask.New(secrets)
	return known[user], nil
}

func export(stored *chat.Dialog, secrets *mask.Index) (dialog.Dialog, error) {
	d := dialog.Dialog{ID: stored.ID}
	for i, e := range stored.History {
		message, answer, err := e.Decode()
		if err != nil {
			return d, fmt.Errorf("dialog %s, turn %d: %w", d.ID, i, err)
		}
		d.Turns = append(d.Turns,
			dialog.LabelledTurn{Turn: dialog.Turn{Speaker: dialog.User, Text: secrets.Text(message.Text), Time: message.Time}},
			dialog.LabelledTurn{Turn: dialog.Turn{Speaker: dialog.System, Name: answer.Skill, Text: secrets.Text(answer.Text), Time: answer.Time}})
	}
	return d, nil
}
