package store

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"time"

	"github.com/dialogkit/dialogkit/connector/chat"
	"github.com/dialogkit/dialogkit/connector/internal/turnstile"
)

// Memory is a [Store] that lasts as long as the process. The zero Memory is ready to use.
type Memory struct {
	// MaxBytes, if it is set before the first use, bounds what is kept. Past it, the dialogs that have been
	// silent for longest expire, until a quarter is free. By default none ever does.
	MaxBytes int

	turns turnstile.Set

	mu      sync.RWMutex
	users   map[string]*keptUser
	dialogs map[string]*keptDialog // by short id
	order   []*keptDialog
	last    int64
	// commands are by user and key. A user who has only these is still a stranger.
	commands map[string]map[string]keptCommand
	bytes    int
}

type keptCommand struct {
	text  string
	at    time.Time
	bytes int
}

type keptUser struct {
	human   chat.Human
	dialogs []*keptDialog
	keys    map[string]mark
}

type keptDialog struct {
	chat.Dialog
	owner    *keptUser
	position int64
	bytes    int
}

type mark struct {
	dialog *keptDialog
	turn   int
}

func (k *keptDialog) read(from, to int) *chat.Dialog {
	d := k.Dialog
	d.Human, d.History = k.owner.human, slices.Clone(k.History[from:to])
	return &d
}

func (k *keptDialog) window(n int) *chat.Dialog {
	if n < 0 || n > k.Turns {
		n = k.Turns
	}
	return k.read(k.Turns-n, k.Turns)
}

func (m *Memory) find(id string) *keptDialog {
	if k := m.dialogs[chat.ShortID(id)]; k != nil && (id == k.ID || id == chat.ShortID(k.ID)) {
		return k
	}
	return nil
}

// Update implements [Store].
func (m *Memory) Update(ctx context.Context, r Request, change func(Snapshot) (*Change, error)) error {
	if err := m.turns.Enter(ctx, r.User); err != nil {
		return err
	}
	defer m.turns.Leave(r.User)
	s := m.snapshot(r)
	c, err := change(s)
	if err == nil && c != nil {
		err = c.Check(r, s)
	}
	if err != nil || s.Repeat {
		return err
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	if c != nil {
		if err := m.write(r, c, s.Dialog == nil); err != nil {
			return err
		}
	}
	if r.Key != "" && r.Command != "" {
		m.addCommand(r)
	}
	m.trim()
	return nil
}

func (m *Memory) snapshot(r Request) (s Snapshot) {
	m.mu.RLock()
	defer m.mu.RUnlock()
	if command, ok := m.commands[r.User][r.Key]; ok {
		return Snapshot{Repeat: true, Command: command.text}
	}
	u := m.users[r.User]
	if u == nil {
		return s
	}
	s.Human = new(u.human)
	if marked, ok := u.keys[r.Key]; ok {
		s.Dialog, s.Repeat = marked.dialog.read(marked.turn, marked.turn+1), true
	} else if k := m.find(r.Dialog); k != nil && k.owner == u {
		s.Dialog = k.window(r.Window)
	} else if k := u.dialogs[len(u.dialogs)-1]; r.Dialog == "" && !k.Closed {
		s.Dialog = k.window(r.Window)
	}
	return s
}

func (m *Memory) write(r Request, c *Change, isNew bool) error {
	k := m.dialogs[chat.ShortID(c.Dialog.ID)]
	if isNew != (k == nil) {
		return ErrConflict
	}
	if isNew {
		k = m.add(r.User, c.Dialog.ID)
	}
	history, grown := k.History, len(r.Key)
	for _, number := range c.Turns {
		if number == len(history) {
			history, grown = append(history, chat.Exchange{}), grown+recordBytes
		}
		grown += sizeOf(c.Turn(number)) - sizeOf(history[number])
		history[number] = c.Turn(number)
	}
	k.bytes, m.bytes = k.bytes+grown, m.bytes+grown
	k.Dialog, k.owner.human = *c.Dialog, c.Dialog.Human
	k.History, k.Message, k.Answer = history, nil, nil
	if r.Key != "" && r.Command == "" {
		if k.owner.keys == nil {
			k.owner.keys = map[string]mark{}
		}
		k.owner.keys[r.Key] = mark{k, k.Turns - 1}
	}
	return nil
}

func (m *Memory) addCommand(r Request) {
	if m.commands == nil {
		m.commands = map[string]map[string]keptCommand{}
	}
	if m.commands[r.User] == nil {
		m.commands[r.User] = map[string]keptCommand{}
	}
	command := keptCommand{r.Command, time.Now(), recordBytes + len(r.User) + len(r.Key)}
	m.commands[r.User][r.Key], m.bytes = command, m.bytes+command.bytes
}

func (m *Memory) add(user, id string) *keptDialog {
	if m.users == nil {
		m.users, m.dialogs = map[string]*keptUser{}, map[string]*keptDialog{}
	}
	m.last++
	k := &keptDialog{owner: cmp.Or(m.users[user], &keptUser{}), position: m.last, bytes: dialogBytes}
	m.bytes += k.bytes
	m.users[user], m.dialogs[chat.ShortID(id)] = k.owner, k
	m.order, k.owner.dialogs = append(m.order, k), append(k.owner.dialogs, k)
	return k
}

// Dialog implements [Store].
func (m *Memory) Dialog(_ context.Context, id string, window int) (*chat.Dialog, error) {
	m.mu.RLock()
	defer m.mu.RUnlock()
	if k := m.find(id); k != nil {
		return k.window(window), nil
	}
	return nil, ErrNotFound
}

// List implements [Store].
func (m *Memory) List(_ context.Context, f Filter) (entries []Entry, err error) {
	m.mu.RLock()
	defer m.mu.RUnlock()
	dialogs := m.order
	if f.User != "" {
		dialogs = cmp.Or(m.users[f.User], &keptUser{}).dialogs
	}
	first, _ := slices.BinarySearchFunc(dialogs, f.After+1, func(k *keptDialog, position int64) int { return cmp.Compare(k.position, position) })
	for _, k := range dialogs[first:] {
		switch {
		case f.Closed != nil && *f.Closed != k.Closed:
		case f.Offset > 0:
			f.Offset--
		default:
			if entries = append(entries, Entry{k.ID, k.position}); len(entries) == f.Limit {
				return entries, nil
			}
		}
	}
	return entries, nil
}
