package sqlstore

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"time"

	"github.com/dialogkit/dialogkit/connector/chat"
	"github.com/dialogkit/dialogkit/connector/store"
)

// A head is the part of a dialog that no query looks into.
type head struct {
	Channel    string      `json:"channel_type"`
	Attributes chat.Object `json:"attributes"`
	Bot        chat.Bot    `json:"bot"`
}

// A record is a user with one of their dialogs, if they have it, but without its turns.
type record struct {
	human   *chat.Human
	version int64
	dialog  *chat.Dialog
}

const selectRecord = `SELECT u.id, u.human, u.version, d.id, d.head, coalesce(d.closed, true), coalesce(d.turns, 0), coalesce(d.start, 0), coalesce(d.finish, 0)
FROM dialogkit_users u LEFT JOIN dialogkit_dialogs d ON d.user_id = u.id `

func (s Store) record(ctx context.Context, q Statement) (r record, err error) {
	var user, human, id, encoded []byte
	var start, finish int64
	var d chat.Dialog
	err = s.db.Query(ctx, q, []any{&user, &human, &r.version, &id, &encoded, &d.Closed, &d.Turns, &start, &finish}, func() { r.human = &d.Human })
	if err != nil || r.human == nil {
		return r, err
	}
	var h head
	if err = json.Unmarshal(human, r.human); err == nil && id != nil {
		err, r.dialog = json.Unmarshal(encoded, &h), &d
	}
	if err != nil {
		return r, fmt.Errorf("the record of dialog %s or of its user is damaged: %w", id, err)
	}
	d.ID, d.Channel, d.Attributes, d.Bot, d.Human.ExternalID = string(id), h.Channel, h.Attributes, h.Bot, string(user)
	d.Start, d.Finish = time.UnixMicro(start).UTC(), time.UnixMicro(finish).UTC()
	return r, nil
}

// loadHistory reads up to window turns that come before the turn end.
func (s Store) loadHistory(ctx context.Context, d *chat.Dialog, end, window int) error {
	if window < 0 || window > end {
		window = end
	}
	if window == 0 {
		return nil
	}
	var message, answer []byte
	q := statement(`SELECT message, answer FROM dialogkit_turns WHERE dialog = $1 AND number >= $2 AND number < $3 ORDER BY number`, shortID(d.ID), end-window, end)
	err := s.db.Query(ctx, q, []any{&message, &answer}, func() { d.History = append(d.History, chat.Exchange{Message: message, Answer: answer}) })
	if err == nil && len(d.History) != window {
		err = store.ErrConflict
	}
	return err
}

// loadLatest gives a record's dialog its last turns, from the cache if that has them.
func (s Store) loadLatest(ctx context.Context, r record, window int) error {
	if history, ok := s.recent.get(r.dialog, r.version); ok && window < 0 {
		r.dialog.History = history
		return nil
	}
	return s.loadHistory(ctx, r.dialog, r.dialog.Turns, window)
}

func shortID(id string) []byte { return []byte(chat.ShortID(id)) }

func isNamed(d *chat.Dialog, id string) bool {
	return d != nil && (id == d.ID || id == chat.ShortID(d.ID))
}

func (s Store) snapshot(ctx context.Context, r store.Request) (snapshot store.Snapshot, version int64, err error) {
	user, marked := []byte(r.User), 0
	if r.Key != "" {
		var id, command []byte
		q := statement(`SELECT dialog, number, NULL FROM dialogkit_keys WHERE user_id = $1 AND key = $2
			UNION ALL SELECT NULL, 0, command FROM dialogkit_commands WHERE user_id = $1 AND key = $2`, user, []byte(r.Key))
		err := s.db.Query(ctx, q, []any{&id, &marked, &command}, func() {
			r.Dialog, snapshot.Repeat, snapshot.Command = string(id), true, string(command)
		})
		if err != nil || snapshot.Command != "" {
			return snapshot, 0, err
		}
	}
	q := statement(selectRecord+`AND d.position = (SELECT max(position) FROM dialogkit_dialogs WHERE user_id = $1) AND NOT d.closed WHERE u.id = $1`, user)
	if r.Dialog != "" {
		q = statement(selectRecord+`AND d.short_id = $2 WHERE u.id = $1`, user, shortID(r.Dialog))
	}
	found, err := s.record(ctx, q)
	switch snapshot.Human = found.human; {
	case err != nil:
	case snapshot.Repeat && found.dialog == nil:
		err = store.ErrConflict
	case snapshot.Repeat:
		snapshot.Dialog, err = found.dialog, s.loadHistory(ctx, found.dialog, marked+1, 1)
	case r.Dialog == "" && found.dialog != nil, isNamed(found.dialog, r.Dialog):
		snapshot.Dialog, err = found.dialog, s.loadLatest(ctx, found, r.Window)
	}
	return snapshot, found.version, err
}

// Dialog implements [store.Store].
func (s Store) Dialog(ctx context.Context, id string, window int) (*chat.Dialog, error) {
	found, err := s.record(ctx, statement(selectRecord+`WHERE d.short_id = $1`, shortID(id)))
	if err == nil && isNamed(found.dialog, id) {
		if err = s.loadHistory(ctx, found.dialog, found.dialog.Turns, window); err == nil {
			return found.dialog, nil
		}
	}
	if err == nil || errors.Is(err, store.ErrConflict) {
		return nil, store.ErrNotFound
	}
	return nil, failed(err)
}

// List implements [store.Store].
func (s Store) List(ctx context.Context, f store.Filter) (entries []store.Entry, err error) {
	q := statement(`SELECT id, position FROM dialogkit_dialogs WHERE position > $1`, f.After, cmp.Or(int64(max(f.Limit, 0)), math.MaxInt64), max(f.Offset, 0))
	if f.User != "" {
		q.SQL, q.Args = q.SQL+` AND user_id = $4`, append(q.Args, []byte(f.User))
	}
	if f.Closed != nil {
		q.SQL += fmt.Sprintf(` AND closed = %t`, *f.Closed)
	}
	q.SQL += ` ORDER BY position LIMIT $2 OFFSET $3`
	var id []byte
	var position int64
	err = s.db.Query(ctx, q, []any{&id, &position}, func() { entries = append(entries, store.Entry{ID: string(id), Position: position}) })
	return entries, failed(err)
}
