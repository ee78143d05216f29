package store

import (
	"context"
	"maps"
	"slices"
	"time"

	"github.com/dialogkit/dialogkit/connector/chat"
)

// What a dialog with its human, and a turn or a key, take in memory besides their text, roughly.
const (
	dialogBytes = 2 << 10
	recordBytes = 256
)

func sizeOf(e chat.Exchange) int { return cap(e.Message) + cap(e.Answer) }

// DeleteUser implements [Store].
func (m *Memory) DeleteUser(ctx context.Context, user string) error {
	if err := m.turns.Enter(ctx, user); err != nil {
		return err
	}
	defer m.turns.Leave(user)
	m.mu.Lock()
	defer m.mu.Unlock()
	m.removeCommands(user, func(keptCommand) bool { return true })
	m.remove(func(k *keptDialog) bool { return k.Human.ExternalID == user })
	return nil
}

// Expire implements [Store].
func (m *Memory) Expire(_ context.Context, before time.Time) (int, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.expire(before), nil
}

func (m *Memory) expire(before time.Time) int {
	for user := range m.commands {
		m.removeCommands(user, func(c keptCommand) bool { return c.at.Before(before) })
	}
	return m.remove(func(k *keptDialog) bool { return k.Finish.Before(before) })
}

// trim frees a quarter at once, so that its cost is spread over many turns.
func (m *Memory) trim() {
	if m.MaxBytes <= 0 || m.bytes <= m.MaxBytes {
		return
	}
	type item struct {
		at    time.Time
		bytes int
	}
	var items []item
	for _, k := range m.order {
		items = append(items, item{k.Finish, k.bytes})
	}
	for _, commands := range m.commands {
		for _, c := range commands {
			items = append(items, item{c.at, c.bytes})
		}
	}
	slices.SortFunc(items, func(a, b item) int { return a.at.Compare(b.at) })
	excess := m.bytes - m.MaxBytes/4*3
	for _, oldest := range items {
		excess -= oldest.bytes
		if excess <= 0 {
			m.expire(oldest.at.Add(time.Nanosecond))
			return
		}
	}
}

func (m *Memory) removeCommands(user string, goes func(keptCommand) bool) {
	for key, c := range m.commands[user] {
		if goes(c) {
			delete(m.commands[user], key)
			m.bytes -= c.bytes
		}
	}
	if len(m.commands[user]) == 0 {
		delete(m.commands, user)
	}
}

func (m *Memory) remove(goes func(*keptDialog) bool) int {
	count := len(m.order)
	m.order = slices.DeleteFunc(m.order, func(k *keptDialog) bool {
		if !goes(k) {
			return false
		}
		m.bytes -= k.bytes
		delete(m.dialogs, chat.ShortID(k.ID))
		maps.DeleteFunc(k.owner.keys, func(_ string, marked mark) bool { return marked.dialog == k })
		k.owner.dialogs = slices.DeleteFunc(k.owner.dialogs, func(other *keptDialog) bool { return other == k })
		if len(k.owner.dialogs) == 0 {
			delete(m.users, k.Human.ExternalID)
		}
		return true
	})
	return count - len(m.order)
}
