package sqlstore

import (
	"context"
	"time"

	"github.com/dialogkit/dialogkit/connector/store"
	"github.com/dialogkit/dialogkit/internal/file/textio"
)

// writes guards on the user's version, so a holder whose lock has lapsed can overwrite nothing.
func writes(r store.Request, read store.Snapshot, version, newVersion int64, c *store.Change) ([]Statement, error) {
	d, user, id := c.Dialog, []byte(r.User), shortID(c.Dialog.ID)
	human, _ := d.Human.MarshalJSON() // it cannot fail
	encoded, err := textio.Marshal(head{d.Channel, d.Attributes, d.Bot})
	start, finish := d.Start.UnixMicro(), d.Finish.UnixMicro()
	statements := make([]Statement, 2, 4)
	if read.Human == nil {
		statements[0] = guard(`INSERT INTO dialogkit_users VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING`, user, human, newVersion, finish)
	} else {
		statements[0] = guard(`UPDATE dialogkit_users SET human = $2, version = $3, seen = CASE WHEN seen > $4 THEN seen ELSE $4 END WHERE id = $1 AND version = $5`,
			user, human, newVersion, finish, version)
	}
	if read.Dialog == nil {
		statements[1] = guard(`INSERT INTO dialogkit_dialogs (short_id, head, closed, turns, start, finish, id, user_id) VALUES ($1, $2, $3, $4, $5, $6, $7, $8) ON CONFLICT DO NOTHING`,
			id, encoded, d.Closed, d.Turns, start, finish, []byte(d.ID), user)
	} else {
		statements[1] = guard(`UPDATE dialogkit_dialogs SET head = $2, closed = $3, turns = $4, start = $5, finish = $6 WHERE short_id = $1`, id, encoded, d.Closed, d.Turns, start, finish)
	}
	for _, number := range c.Turns {
		turn := c.Turn(number)
		statements = append(statements, statement(`INSERT INTO dialogkit_turns VALUES ($1, $2, $3, $4) ON CONFLICT (dialog, number) DO UPDATE SET message = excluded.message, answer = excluded.answer`,
			id, number, []byte(turn.Message), []byte(turn.Answer)))
	}
	if r.Key != "" && r.Command == "" {
		statements = append(statements, statement(`INSERT INTO dialogkit_keys VALUES ($1, $2, $3, $4)`, user, []byte(r.Key), id, d.Turns-1))
	}
	return statements, err
}

// DeleteUser implements [store.Store].
func (s Store) DeleteUser(ctx context.Context, user string) error {
	unlock, err := s.db.Lock(ctx, user)
	if err == nil {
		defer unlock()
		s.recent.forget(user)
		_, err = s.db.Write(ctx, []Statement{
			statement(`DELETE FROM dialogkit_users WHERE id = $1`, []byte(user)),
			statement(`DELETE FROM dialogkit_commands WHERE user_id = $1`, []byte(user)),
		})
	}
	if err == nil {
		err = s.db.Purge(ctx)
	}
	return failed(err)
}

// Expire implements [store.Store].
func (s Store) Expire(ctx context.Context, before time.Time) (int, error) {
	count, err := s.expireDialogs(ctx, before)
	if err == nil {
		_, err = s.db.Write(ctx, []Statement{statement(`DELETE FROM dialogkit_commands WHERE given < $1`, before.UnixMicro())})
	}
	if err == nil {
		err = s.db.Purge(ctx)
	}
	return count, failed(err)
}

// expireDialogs deletes a few at a time, so that turns go on meanwhile.
func (s Store) expireDialogs(ctx context.Context, before time.Time) (total int, err error) {
	for after, limit := int64(0), before.UnixMicro(); ; {
		var user []byte
		last, statements := after, make([]Statement, 1)
		q := statement(`SELECT position, user_id FROM dialogkit_dialogs WHERE position > $1 AND finish < $2 ORDER BY position LIMIT 100`, after, limit)
		// The check of seen spares a user whose new dialog this transaction cannot see yet.
		err = s.db.Query(ctx, q, []any{&last, &user}, func() {
			s.recent.forget(string(user))
			statements = append(statements, statement(`DELETE FROM dialogkit_users WHERE id = $1 AND seen < $2 AND NOT EXISTS (SELECT 1 FROM dialogkit_dialogs WHERE user_id = $1)`, user, limit))
		})
		if err != nil || last == after {
			return total, err
		}
		statements[0] = statement(`DELETE FROM dialogkit_dialogs WHERE position > $1 AND position <= $2 AND finish < $3`, after, last, limit)
		count, err := s.db.Write(ctx, statements)
		if err != nil {
			return total, err
		}
		total, after = total+count, last
	}
}
