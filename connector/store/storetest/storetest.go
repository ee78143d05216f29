// Package storetest checks that a store keeps the rules of [store.Store].
//
// Call [Check] in a test, on an empty store. It tries windows, keys, the order of a user's updates, failed updates,
// lists, deletion and expiry. Its error names each [Rule] that was broken.
package storetest

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"time"

	"github.com/dialogkit/dialogkit/connector/chat"
	"github.com/dialogkit/dialogkit/connector/store"
	"github.com/dialogkit/dialogkit/internal/file/textio"
	"github.com/dialogkit/dialogkit/internal/guard"
)

// A Rule is something that every store must do. Its text says what.
type Rule string

const (
	ruleKeepsAll  Rule = "a dialog comes back as it was written, whatever its text"
	ruleWindows   Rule = "a window has the last turns, and a change to one of them leaves the others"
	ruleCloses    Rule = "a closed dialog is found only by its id, and its human lasts"
	ruleAtomic    Rule = "an update that fails writes nothing, and one whose context ends late writes all"
	ruleKeys      Rule = "a user's repeated key finds the turn that it marks"
	ruleInOrder   Rule = "a user's updates run one at a time, in order, and other users' meanwhile"
	ruleLists     Rule = "List filters, and pages in the order of storing"
	ruleDeletes   Rule = "DeleteUser leaves nothing of the user, and all of others"
	ruleExpires   Rule = "Expire deletes old dialogs and their users, and nothing else"
	ruleNoRevival Rule = "a dialog that expires during an update is stored whole or not at all"
	ruleCommands  Rule = "a command's key is stored without a turn, until it expires or the user is deleted"
)

// A Violation is a rule that a store broke. Find it in [Check]'s error with [errors.As].
type Violation struct {
	Rule   Rule
	Detail string
}

func (v *Violation) Error() string { return fmt.Sprintf("broken rule: %s: %s", v.Rule, v.Detail) }

// Options are the settings of [Check]. Nil or zero means the default.
type Options struct {
	Replicas []store.Store // further stores on the same database
	Timeout  time.Duration // for each rule; 30 s
}

// Check tries every rule on an empty store, and returns the first violation of each, joined. It writes and
// deletes dialogs.
func Check(ctx context.Context, s store.Store, opts *Options) error {
	o := cmp.Or(opts, &Options{})
	if entries, err := s.List(ctx, store.Filter{Limit: 1}); err != nil || len(entries) > 0 {
		return cmp.Or(err, errors.New("the store is not empty, and the check would delete dialogs"))
	}
	var faults []error
	for _, c := range []struct {
		rule  Rule
		check func(*trial)
	}{
		{ruleLists, lists}, {ruleKeepsAll, keepsAll}, {ruleWindows, windows}, {ruleCloses, closes}, {ruleAtomic, atomicity}, {ruleKeys, keys},
		{ruleInOrder, inOrder}, {ruleDeletes, deletes}, {ruleExpires, expires}, {ruleNoRevival, noRevival}, {ruleCommands, commands},
	} {
		limited, cancel := context.WithTimeout(ctx, cmp.Or(o.Timeout, 30*time.Second))
		_, err := guard.Wait(limited, func() (struct{}, error) {
			t := &trial{ctx: limited, stores: append([]store.Store{s}, o.Replicas...), Store: s, user: rand.Text()}
			c.check(t)
			return struct{}{}, t.err
		})
		if cancel(); err != nil {
			faults = append(faults, &Violation{c.rule, err.Error()})
		}
	}
	return cmp.Or(ctx.Err(), errors.Join(faults...))
}

// A trial keeps the first fault of a rule.
type trial struct {
	store.Store
	ctx    context.Context
	stores []store.Store
	user   string
	err    error
}

func (t *trial) ok(err error) { t.err = cmp.Or(t.err, err) }

func same[T any](t *trial, what string, want, got T) {
	wanted, _ := textio.Marshal(want) // they are our own types
	given, err := textio.Marshal(got)
	if t.ok(err); string(wanted) != string(given) {
		t.ok(fmt.Errorf("%s: got %.1500s, want %.1500s", what, given, wanted))
	}
}

func day(n int) time.Time { return time.Date(2027, 1, n, 9, 30, 0, 123456000, time.UTC) }

// withTurn returns the change that adds a turn.
func withTurn(user string, s store.Snapshot, text string, at time.Time) *store.Change {
	if s.Dialog == nil {
		s.Dialog = chat.NewDialog(*cmp.Or(s.Human, new(chat.NewHuman(user))), "test")
		s.Dialog.Start = at
	}
	d, value := *s.Dialog, textio.AppendString(nil, text)
	d.Attributes, d.Bot.Attributes = d.Attributes.With("text", value), d.Bot.Attributes.With("text", value)
	d.Human.Attributes = d.Human.Attributes.With("text", value).With("large", []byte("12345678901234567890.10"))
	d.Message, d.Answer = &chat.Message{Text: text, Time: at}, &chat.Answer{Text: text, Time: at}
	d.History = append(d.History[:len(d.History):len(d.History)], d.Current())
	d.Turns, d.Finish, d.Message, d.Answer = d.Turns+1, at, nil, nil
	return &store.Change{Dialog: &d, Turns: []int{d.Turns - 1}}
}

// change makes an update, and returns the dialog that it wrote.
func (t *trial) change(r store.Request, build func(store.Snapshot) *store.Change) *chat.Dialog {
	written := &chat.Dialog{}
	t.ok(t.Update(t.ctx, r, func(s store.Snapshot) (*store.Change, error) {
		c := build(s)
		written = c.Dialog
		return c, nil
	}))
	return written
}

func (t *trial) say(user, key, text string, at time.Time) *chat.Dialog {
	return t.change(store.Request{User: user, Key: key, Window: -1}, func(s store.Snapshot) *store.Change { return withTurn(user, s, text, at) })
}

func (t *trial) close(user string) *chat.Dialog {
	return t.change(store.Request{User: user, Window: -1}, func(s store.Snapshot) *store.Change {
		d := *s.Dialog
		d.Closed = true
		return &store.Change{Dialog: &d}
	})
}

// read goes through the last replica.
func (t *trial) read(r store.Request) (read store.Snapshot) {
	t.ok(t.stores[len(t.stores)-1].Update(t.ctx, r, func(s store.Snapshot) (*store.Change, error) {
		read = s
		return nil, nil
	}))
	return read
}

// fetch gives nil for a dialog that is not found.
func (t *trial) fetch(id string, window int) *chat.Dialog {
	d, err := t.stores[len(t.stores)-1].Dialog(t.ctx, id, window)
	if !errors.Is(err, store.ErrNotFound) {
		t.ok(err)
	}
	return d
}
