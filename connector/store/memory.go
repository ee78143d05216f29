package store

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/dialogkit/dialogkit/connector/chat"
	"github.com/dialogkit/dialogkit/connector/internal/turnstile"
)

// Memory is a [Store] that lasts as long as the process, and grows until dialogs are deleted.
// The zero Memory is ready to use.
type Memory struct {
	turns turnstile.Set

	mu      sync.RWMutex
	users   map[string]*keptUser
	dialogs map[string]*keptDialog // by short id
	order   []*keptDialog
	last    int64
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
	if err != nil || c == nil {
		return err
	}
	if err := c.Check(r, s); err != nil {
		return err
	}
	return m.write(r, c, s.Dialog == nil)
}

func (m *Memory) snapshot(r Request) (s Snapshot) {
	m.mu.RLock()
	defer m.mu.RUnlock()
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
	m.mu.Lock()
	defer m.mu.Unlock()
	k := m.dialogs[chat.ShortID(c.Dialog.ID)]
	if isNew != (k == nil) {
		return ErrConflict
	}
	if isNew {
		k = m.add(r.User, c.Dialog.ID)
	}
	history := k.History
	for _, number := range c.Turns {
		if number == len(history) {
			history = append(history, chat.Exchange{})
		}
		history[number] = c.Turn(number)
	}
	k.Dialog, k.owner.human = *c.Dialog, c.Dialog.Human
	k.History, k.Message, k.Answer = history, nil, nil
	if r.Key != "" {
		if k.owner.keys == nil {
			k.owner.keys = map[string]mark{}
		}
		k.owner.keys[r.Key] = mark{k, k.Turns - 1}
	}
	return nil
}

func (m *Memory) add(user, id string) *keptDialog {
	if m.users == nil {
		m.users, m.dialogs = map[string]*keptUser{}, map[string]*keptDialog{}
	}
	m.last++
	k := &keptDialog{owner: cmp.Or(m.users[user], &keptUser{}), position: m.last}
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

// DeleteUser implements [Store].
func (m *Memory) DeleteUser(ctx context.Context, user string) error {
	if err := m.turns.Enter(ctx, user); err != nil {
		return err
	}
	defer m.turns.Leave(user)
	m.remove(func(k *keptDialog) bool { return k.Human.ExternalID == user })
	return nil
}

// Expire implements [Store].
func (m *Memory) Expire(_ context.Context, before time.Time) (int, error) {
	return m.remove(func(k *keptDialog) bool { return k.Finish.Before(before) }), nil
}

func (m *Memory) remove(goes func(*keptDialog) bool) int {
	m.mu.Lock()
	defer m.mu.Unlock()
	count := len(m.order)
	m.order = slices.DeleteFunc(m.order, func(k *keptDialog) bool {
		if !goes(k) {
			return false
		}
		delete(m.dialogs, chat.ShortID(k.ID))
		maps.DeleteFunc(k.owner.keys, func(_ string, marked mark) bool { return marked.dialog == k })
		if k.owner.dialogs = slices.DeleteFunc(k.owner.dialogs, func(other *keptDialog) bool { return other == k }); len(k.owner.dialogs) == 0 {
			delete(m.users, k.Human.ExternalID)
		}
		return true
	})
	return count - len(m.order)
}
