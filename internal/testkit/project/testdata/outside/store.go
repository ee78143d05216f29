package main

import (
	"bytes"
	"context"
	"encoding/gob"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/dialogkit/dialogkit/connector/chat"
	"github.com/dialogkit/dialogkit/connector/store"
)

// shelf is a Store that keeps each dialog as bytes, as a database would.
type shelf struct {
	mu     sync.Mutex
	rows   []*row
	last   int64
	queues map[string]chan struct{} // by user: closed when the last in line is done
	// commands has the keys that mark no turn, by user and key.
	commands map[[2]string]command
}

type command struct {
	text   string
	stored time.Time
}

type row struct {
	position int64
	user     string
	data     []byte
	keys     map[string]int // the turn that each marks
}

func (r *row) dialog() (d *chat.Dialog) {
	_ = gob.NewDecoder(bytes.NewReader(r.data)).Decode(&d) // put wrote it
	return d
}

func (r *row) put(d *chat.Dialog) error {
	var data bytes.Buffer
	err := gob.NewEncoder(&data).Encode(d)
	r.data = data.Bytes()
	return err
}

// queue waits for the user's earlier updates.
func (s *shelf) queue(ctx context.Context, user string) (leave func(), err error) {
	done := make(chan struct{})
	s.mu.Lock()
	ahead := s.queues[user]
	s.queues[user] = done
	s.mu.Unlock()
	if ahead != nil {
		select {
		case <-ahead:
		case <-ctx.Done():
			go func() { <-ahead; close(done) }()
			return nil, ctx.Err()
		}
	}
	return func() { close(done) }, nil
}

func (s *shelf) Update(ctx context.Context, r store.Request, change func(store.Snapshot) (*store.Change, error)) error {
	leave, err := s.queue(ctx, r.User)
	if err != nil {
		return err
	}
	defer leave()
	read, at := s.snapshot(r)
	c, err := change(read)
	if err == nil && c != nil {
		if err = c.Check(r, read); err == nil {
			err = s.write(r, c, at)
		}
	}
	if err == nil && r.Command != "" && r.Key != "" && !read.Repeat {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.commands[[2]string{r.User, r.Key}] = command{r.Command, time.Now()}
	}
	return err
}

func (s *shelf) snapshot(r store.Request) (read store.Snapshot, at *row) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if known, ok := s.commands[[2]string{r.User, r.Key}]; ok {
		return store.Snapshot{Repeat: true, Command: known.text}, nil
	}
	for _, row := range s.rows {
		if row.user != r.User {
			continue
		}
		d := row.dialog()
		read.Human = &d.Human
		if turn, ok := row.keys[r.Key]; ok && r.Key != "" {
			d.History = d.History[turn : turn+1]
			return store.Snapshot{Human: &d.Human, Dialog: d, Repeat: true}, row
		}
		if r.Dialog == d.ID || r.Dialog == chat.ShortID(d.ID) || r.Dialog == "" && !d.Closed {
			read.Dialog, at = d.Window(r.Window), row
		}
	}
	return read, at
}

func (s *shelf) write(r store.Request, c *store.Change, at *row) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	d := *c.Dialog
	d.Message, d.Answer, d.History = nil, nil, make([]chat.Exchange, d.Turns)
	switch {
	case at == nil:
		s.last++
		at = &row{position: s.last, user: r.User, keys: map[string]int{}}
		s.rows = append(s.rows, at)
	case slices.Contains(s.rows, at):
		copy(d.History, at.dialog().History)
	default:
		return store.ErrConflict
	}
	for _, number := range c.Turns {
		d.History[number] = c.Turn(number)
	}
	if r.Command == "" {
		at.keys[r.Key] = d.Turns - 1
	}
	err := at.put(&d)
	for _, other := range s.rows {
		if other.user == r.User && err == nil {
			shared := other.dialog()
			shared.Human = d.Human
			err = other.put(shared)
		}
	}
	return err
}

func (s *shelf) Dialog(_ context.Context, id string, window int) (*chat.Dialog, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, row := range s.rows {
		if d := row.dialog(); id == d.ID || id == chat.ShortID(d.ID) {
			return d.Window(window), nil
		}
	}
	return nil, store.ErrNotFound
}

func (s *shelf) List(_ context.Context, f store.Filter) (entries []store.Entry, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, row := range s.rows {
		d := row.dialog()
		if row.position > f.After && (f.User == "" || f.User == row.user) && (f.Closed == nil || *f.Closed == d.Closed) {
			entries = append(entries, store.Entry{ID: d.ID, Position: row.position})
		}
	}
	if entries = entries[min(f.Offset, len(entries)):]; f.Limit > 0 {
		entries = entries[:min(f.Limit, len(entries))]
	}
	return entries, nil
}

func (s *shelf) DeleteUser(ctx context.Context, user string) error {
	leave, err := s.queue(ctx, user)
	if err == nil {
		defer leave()
		s.remove(func(r *row) bool { return r.user == user })
		s.forget(func(key [2]string, _ command) bool { return key[0] == user })
	}
	return err
}

func (s *shelf) Expire(_ context.Context, before time.Time) (int, error) {
	s.forget(func(_ [2]string, c command) bool { return c.stored.Before(before) })
	return s.remove(func(r *row) bool { return r.dialog().Finish.Before(before) }), nil
}

func (s *shelf) remove(goes func(*row) bool) int {
	s.mu.Lock()
	defer s.mu.Unlock()
	had := len(s.rows)
	s.rows = slices.DeleteFunc(s.rows, goes)
	return had - len(s.rows)
}

func (s *shelf) forget(goes func([2]string, command) bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	maps.DeleteFunc(s.commands, goes)
}

func newShelf() *shelf {
	return &shelf{queues: map[string]chan struct{}{}, commands: map[[2]string]command{}}
}
