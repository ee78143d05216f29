package storetest

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/dialogkit/dialogkit/connector/chat"
	"github.com/dialogkit/dialogkit/connector/store"
)

func keepsAll(t *trial) {
	for _, text := range []string{"", "a\x00b", "a\x00c", "A", "a", "a ", "é", "e\u0301", "你好 👩‍🔬\u2028", `'); DROP TABLE x; -- %_\u0000\`, "007", "7", "<b>\r\n"} {
		user := t.user + text
		same(t, "a stranger", store.Snapshot{}, t.read(store.Request{User: user}))
		t.say(user, text, text, day(20))
		want := t.say(user, "", strings.Repeat(text, 300), day(21))
		same(t, "by id", want, t.fetch(want.ID, -1))
		same(t, "by short id", want, t.fetch(chat.ShortID(want.ID), -1))
		same(t, "by user", store.Snapshot{Human: &want.Human, Dialog: want}, t.read(store.Request{User: user, Window: -1}))
		same(t, "by an unknown id", nil, t.fetch(chat.ShortID(want.ID)+"x"+text, -1))
	}
}

func windows(t *trial) {
	var want *chat.Dialog
	for i := range 12 {
		want = t.say(t.user, "", strconv.Itoa(i), day(20))
	}
	for _, n := range []int{0, 1, 5, 12, 13} {
		same(t, "Dialog", want.Window(n), t.fetch(want.ID, n))
		got := t.read(store.Request{User: t.user, Window: n}).Dialog
		same(t, "Update", want.Window(n), got)
		same(t, "the number of turns", 12, got.Turns)
	}
	changed := t.change(store.Request{User: t.user, Window: 2}, func(s store.Snapshot) *store.Change {
		c := withTurn(t.user, s, "new", day(20))
		c.Dialog.History[1], c.Turns = want.History[0], []int{11, 12}
		return c
	})
	same(t, "after a change", slices.Concat(want.History[:10], changed.History), t.fetch(want.ID, -1).History)
}

func closes(t *trial) {
	t.say(t.user, "", "one", day(20))
	closed := t.close(t.user)
	same(t, "after closing", store.Snapshot{Human: &closed.Human}, t.read(store.Request{User: t.user}))
	open := t.say(t.user, "", "two", day(21))
	closed.Human = open.Human
	same(t, "the closed one", closed, t.read(store.Request{User: t.user, Dialog: closed.ID, Window: -1}).Dialog)
	same(t, "the open one", open, t.read(store.Request{User: t.user, Window: -1}).Dialog)
	t.say(t.user+"2", "", "other", day(20))
	same(t, "another user's", nil, t.read(store.Request{User: t.user + "2", Dialog: open.ID}).Dialog)
}

func atomicity(t *trial) {
	want, own := t.say(t.user, "", "one", day(20)), errors.New("refused")
	r := store.Request{User: t.user, Key: "k", Window: -1}
	err := t.Update(t.ctx, r, func(s store.Snapshot) (*store.Change, error) { return withTurn(t.user, s, "lost", day(21)), own })
	same(t, "the error is returned", true, errors.Is(err, own))
	err = t.Update(t.ctx, r, func(s store.Snapshot) (*store.Change, error) {
		c := withTurn(t.user, s, "gap", day(21))
		c.Turns = nil
		return c, nil
	})
	same(t, "a change that fails its Check is an error", true, err != nil)
	same(t, "after errors", store.Snapshot{Human: &want.Human, Dialog: want}, t.read(r))

	ctx, cancel := context.WithCancel(t.ctx)
	defer cancel()
	t.ok(t.Update(ctx, r, func(s store.Snapshot) (*store.Change, error) {
		cancel()
		c := withTurn(t.user, s, "two", day(21))
		want = c.Dialog
		return c, nil
	}))
	same(t, "after a late cancellation", want, t.fetch(want.ID, -1))
}

func keys(t *trial) {
	t.say(t.user, "a", "one", day(20))
	marked := t.say(t.user, "b\x00", "two", day(20))
	t.say(t.user, "b", "three", day(20))
	t.close(t.user)
	t.say(t.user, "", "four", day(20))
	got := t.read(store.Request{User: t.user, Key: "b\x00", Window: -1})
	same(t, "Repeat", true, got.Repeat)
	same(t, "the dialog", marked.ID, got.Dialog.ID)
	same(t, "the turn", marked.History[1:], got.Dialog.History)
	t.say(t.user+"2", "", "other", day(20))
	same(t, "another user's key", false, t.read(store.Request{User: t.user + "2", Key: "a"}).Repeat)
}

func commands(t *trial) {
	start := store.Request{User: t.user, Key: "a\x00", Command: "/start"}
	same(t, "a stranger's command", store.Snapshot{}, t.read(start))
	same(t, "the user after it", store.Snapshot{}, t.read(store.Request{User: t.user}))
	t.say(t.user, "b", "one", day(20))
	same(t, "its repeat", store.Snapshot{Repeat: true, Command: "/start"}, t.read(store.Request{User: t.user, Key: start.Key}))
	same(t, "a message's key", "", t.read(store.Request{User: t.user, Key: "b", Command: "/start"}).Command)
	closing := store.Request{User: t.user, Key: "c", Command: "/close"}
	t.change(closing, func(s store.Snapshot) *store.Change {
		d := *s.Dialog
		d.Closed = true
		return &store.Change{Dialog: &d}
	})
	same(t, "a command that changed something", "/close", t.read(closing).Command)
	t.ok(t.DeleteUser(t.ctx, t.user))
	same(t, "after DeleteUser", false, t.read(start).Repeat)
	for _, age := range []time.Duration{time.Hour, -time.Hour} {
		_, err := t.Expire(t.ctx, time.Now().Add(-age))
		t.ok(err)
		same(t, fmt.Sprint("after expiry at an age of ", age), age > 0, t.read(start).Repeat)
	}
}

func inOrder(t *trial) {
	const count, apart = 5, 150 * time.Millisecond
	var updates sync.WaitGroup
	errs, release := make([]error, count), make(chan struct{})
	for i := range count {
		updates.Go(func() {
			errs[i] = t.stores[i%len(t.stores)].Update(t.ctx, store.Request{User: t.user}, func(s store.Snapshot) (*store.Change, error) {
				<-release
				return withTurn(t.user, s, strconv.Itoa(i), day(20)), nil
			})
		})
		time.Sleep(apart)
	}
	t.say(t.user+"2", "", "meanwhile", day(20))
	impatient, cancel := context.WithTimeout(t.ctx, apart)
	defer cancel()
	err := t.Update(impatient, store.Request{User: t.user}, func(store.Snapshot) (*store.Change, error) { return nil, errors.New("it ran out of turn") })
	same(t, fmt.Sprintf("a wait ends with its context, and not with %v", err), true, errors.Is(err, context.DeadlineExceeded))
	close(release)
	updates.Wait()
	t.ok(errors.Join(errs...))
	var texts []string
	for _, e := range t.read(store.Request{User: t.user, Window: -1}).Dialog.History {
		message, _, err := e.Decode()
		t.ok(err)
		texts = append(texts, message.Text)
	}
	same(t, "the order", []string{"0", "1", "2", "3", "4"}, texts)
}

func (t *trial) list(f store.Filter) (ids []string, last int64) {
	entries, err := t.List(t.ctx, f)
	t.ok(err)
	for _, entry := range entries {
		ids, last = append(ids, entry.ID), entry.Position
	}
	return ids, last
}

func lists(t *trial) {
	a, b := t.say(t.user, "", "a", day(22)).ID, t.say(t.user+"2", "", "b", day(21)).ID
	t.close(t.user)
	c := t.say(t.user, "", "c", day(20)).ID
	t.say(t.user+"2", "", "b again", day(23))
	_, first := t.list(store.Filter{Limit: 1})
	for f, want := range map[store.Filter][]string{
		{}: {a, b, c}, {User: t.user}: {a, c}, {User: "nobody"}: nil, {Closed: new(true)}: {a}, {Closed: new(false), Offset: 1}: {c},
		{Offset: 1, Limit: 1}: {b}, {After: first}: {b, c}, {After: first, User: t.user}: {c}, {Offset: 3}: nil,
	} {
		got, _ := t.list(f)
		same(t, fmt.Sprintf("%+v", f), want, got)
	}
}

func deletes(t *trial) {
	old := t.say(t.user, "k", "one", day(20))
	t.close(t.user)
	open, other := t.say(t.user, "", "two", day(20)), t.say(t.user+"2", "k", "other", day(20))
	t.ok(t.DeleteUser(t.ctx, t.user))
	t.ok(t.DeleteUser(t.ctx, t.user))
	same(t, "the user", store.Snapshot{}, t.read(store.Request{User: t.user, Key: "k"}))
	same(t, "the dialogs", []*chat.Dialog{nil, nil, other}, []*chat.Dialog{t.fetch(old.ID, -1), t.fetch(open.ID, -1), t.fetch(other.ID, -1)})
	same(t, "a fresh start", 1, t.say(t.user, "k", "again", day(20)).Turns)
}

func expires(t *trial) {
	old := t.say(t.user, "k", "old", day(1))
	t.close(t.user)
	t.say(t.user, "", "began long ago", day(2))
	kept := t.say(t.user, "", "recent", day(10))
	const many = 120
	for i := range many {
		t.say(t.user+strconv.Itoa(i), "", "old", day(3))
	}
	count, err := t.Expire(t.ctx, day(10))
	t.ok(err)
	same(t, "the count", many+1, count)
	same(t, "the old dialog", nil, t.fetch(old.ID, -1))
	same(t, "the user with a recent one", store.Snapshot{Human: &kept.Human, Dialog: kept}, t.read(store.Request{User: t.user, Key: "k", Window: -1}))
	same(t, "a user without any", store.Snapshot{}, t.read(store.Request{User: t.user + strconv.Itoa(many-1)}))
}

func noRevival(t *trial) {
	id := t.say(t.user, "", "old", day(1)).ID
	err := t.Update(t.ctx, store.Request{User: t.user}, func(s store.Snapshot) (*store.Change, error) {
		_, err := t.Expire(t.ctx, day(2))
		return withTurn(t.user, s, "new", day(20)), err
	})
	if errors.Is(err, store.ErrConflict) {
		same(t, "after a conflict", nil, t.fetch(id, -1))
		return
	}
	t.ok(err)
	same(t, "the turns", 2, len(t.fetch(id, -1).History))
}
