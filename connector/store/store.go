// Package store keeps the agent's users and dialogs. [Memory] does so in this process, the packages
// sqlite and postgres durably, and storetest checks a store of your own.
package store

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/dialogkit/dialogkit/connector/chat"
)

var (
	// ErrNotFound is the error for a dialog that the store does not have.
	ErrNotFound = errors.New("no such dialog")
	// ErrConflict is the error for a change to something that was changed or deleted since it was read.
	// Nothing was written, so the update can be tried again.
	ErrConflict = errors.New("the dialog was changed or deleted meanwhile")
)

// A Store is safe for concurrent use. Neither it nor its callers change in place what they hand each other.
// Users' ids and keys are any bytes.
//
// The JSON of a [chat.Dialog] is what services are sent, and does not come back the same: store its fields.
type Store interface {
	// Update waits until the user's earlier updates have ended, calls change once with what the request
	// names, and writes what that returns: all or nothing, and durably before it returns. It writes nothing
	// for an error, which it returns, or for a nil Change. Once change has returned, ctx has no effect.
	Update(ctx context.Context, r Request, change func(Snapshot) (*Change, error)) error
	// Dialog returns a dialog, by its id or its [chat.ShortID], with its last turns: all of them if window is negative.
	Dialog(ctx context.Context, id string, window int) (*chat.Dialog, error)
	// List returns dialogs in the order in which they were first stored.
	List(ctx context.Context, f Filter) ([]Entry, error)
	// DeleteUser deletes all that is kept of a user, after their earlier updates. A stranger is no error.
	DeleteUser(ctx context.Context, user string) error
	// Expire deletes the dialogs that finished before a time, with their keys, and the users who are then
	// left without any. It returns the number of dialogs.
	Expire(ctx context.Context, before time.Time) (int, error)
}

// A Pinger is a [Store] that can tell whether it would take a write.
type Pinger interface {
	// Ping makes a durable write that leaves nothing behind.
	Ping(ctx context.Context) error
}

// A Request says what an update reads.
type Request struct {
	User string
	// Dialog is the id or short id of one of the user's dialogs. By default it is the one that is not closed.
	Dialog string
	Window int // the number of turns to load; all of them if it is negative
	// Key, unless it is empty, is stored with the change, and marks the dialog's last turn.
	Key string
	// Command says that Key is that of this command, which makes no turn. The key then marks none, and is stored
	// even with a nil Change, or for a stranger. It lasts until the user is deleted or it expires by its age.
	Command string
}

// A Snapshot is what an update has read.
type Snapshot struct {
	Human  *chat.Human  // nil for a stranger
	Dialog *chat.Dialog // nil if there is none
	// Repeat says that the user has stored the key before. The Dialog is then the one that it marks, and
	// its History the marked turn alone. No change may be returned.
	Repeat bool
	// Command is the [Request.Command] that the repeated key was stored with. If there is one, nothing else is read.
	Command string
}

// A Change is what an update writes.
type Change struct {
	// Dialog is the snapshot's, changed, or a new one if that was nil. Its Human is written too, and its
	// Message and Answer are not. It has at least one turn.
	Dialog *chat.Dialog
	// Turns are the numbers, from 0 and rising, of the turns that are new or changed. They are in the dialog's History.
	Turns []int
}

// Turn returns one of the turns that are to be written.
func (c *Change) Turn(number int) chat.Exchange {
	return c.Dialog.History[number-c.Dialog.Turns+len(c.Dialog.History)]
}

// Check says why c cannot be the outcome of an update that read s. A store calls it before it writes.
func (c *Change) Check(r Request, s Snapshot) error {
	d, next := c.Dialog, 0
	switch {
	case s.Repeat:
		return errors.New("a repeated request cannot change anything")
	case d == nil || d.Turns == 0 || d.Human.ExternalID != r.User:
		return errors.New("a change needs a dialog of that user, with at least one turn")
	case s.Dialog == nil && r.Dialog != "", s.Dialog != nil && (s.Dialog.ID != d.ID || s.Dialog.Closed && !d.Closed):
		return errors.New("a change cannot reopen a dialog, or write another than was read")
	case s.Dialog != nil:
		next = s.Dialog.Turns
	}
	for _, number := range c.Turns {
		if number < d.Turns-len(d.History) || number > next || number >= d.Turns {
			return fmt.Errorf("turn %d is not in the change's history, or leaves a gap", number)
		}
		next = max(next, number+1)
	}
	if next != d.Turns {
		return fmt.Errorf("the dialog would have %d turns, and counts %d", next, d.Turns)
	}
	return nil
}

// A Filter chooses the dialogs to list. The zero Filter takes all.
type Filter struct {
	User   string // only this user's
	Closed *bool  // only those that are closed, or only those that are not
	After  int64  // only those past this [Entry] position, which pages safely while dialogs are deleted
	Offset int
	Limit  int // none if it is 0
}

// An Entry is a dialog in a list.
type Entry struct {
	ID       string
	Position int64 // from 1, rising
}
