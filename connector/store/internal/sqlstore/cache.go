package sqlstore

import (
	"sync"

	"github.com/dialogkit/dialogkit/connector/chat"
	"github.com/dialogkit/dialogkit/connector/store"
)

const (
	maxCachedBytes = 32 << 20
	// minCachedTurns keeps users who say a word and leave from pushing out the dialogs that are costly to read.
	minCachedTurns = 4
)

// A cache has the turns of the dialog that each user last wrote, so that a pipeline that wants whole dialogs does
// not read every turn again for each message. An entry is good only for the version of the user that it was written
// with, so a write by any other process makes it a miss. The zero cache is empty.
type cache struct {
	mu     sync.Mutex
	byUser map[string]cached
	bytes  int
}

type cached struct {
	version int64
	dialog  string
	history []chat.Exchange
	bytes   int
}

// get returns all of d's turns, if they are known as of that version of its user.
func (c *cache) get(d *chat.Dialog, version int64) ([]chat.Exchange, bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	entry, ok := c.byUser[d.Human.ExternalID]
	return entry.history, ok && entry.version == version && entry.dialog == d.ID
}

// put notes the outcome of a change to a dialog that was read whole.
func (c *cache) put(read *chat.Dialog, change *store.Change, version int64) {
	user := change.Dialog.Human.ExternalID
	c.forget(user)
	if read == nil || change.Dialog.Closed || change.Dialog.Turns < minCachedTurns {
		return
	}
	entry := cached{version: version, dialog: read.ID, history: make([]chat.Exchange, change.Dialog.Turns)}
	copy(entry.history, read.History)
	for _, number := range change.Turns {
		entry.history[number] = change.Turn(number)
	}
	for _, e := range entry.history {
		entry.bytes += cap(e.Message) + cap(e.Answer)
	}
	if entry.bytes <= maxCachedBytes/8 {
		c.add(user, entry)
	}
}

// add makes room by dropping entries at random. Dropping the oldest would miss every time once more users take turns than fit.
func (c *cache) add(user string, entry cached) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.drop(user)
	for other := range c.byUser {
		if c.bytes+entry.bytes <= maxCachedBytes {
			break
		}
		c.drop(other)
	}
	if c.byUser == nil {
		c.byUser = map[string]cached{}
	}
	c.byUser[user], c.bytes = entry, c.bytes+entry.bytes
}

func (c *cache) forget(user string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.drop(user)
}

// drop needs the lock.
func (c *cache) drop(user string) {
	c.bytes -= c.byUser[user].bytes
	delete(c.byUser, user)
}
