// Package sqlstore is the part of a store that SQLite and PostgreSQL have in common.
package sqlstore

import (
	"context"
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/dialogkit/dialogkit/connector/store"
)

// A Backend is a database.
type Backend interface {
	// Lock waits for the user's earlier holders, in the order of arrival.
	Lock(ctx context.Context, user string) (unlock func(), err error)
	// Query scans each row into the same targets, and then calls each.
	Query(ctx context.Context, q Statement, targets []any, each func()) error
	// Write runs statements in one durable transaction, and returns how many rows the first changed.
	Write(ctx context.Context, statements []Statement) (int, error)
	// Script runs statements without arguments in one transaction.
	Script(ctx context.Context, sql string) error
	// Purge removes the copies of deleted rows that the database keeps in files of its own, as far as a client can.
	Purge(ctx context.Context) error
}

// A Statement is SQL with its arguments.
type Statement struct {
	SQL  string
	Args []any
	// Guard fails the transaction with [store.ErrConflict] if this changes no row.
	Guard bool
}

func statement(sql string, args ...any) Statement { return Statement{SQL: sql, Args: args} }

func guard(sql string, args ...any) Statement { return Statement{sql, args, true} }

// Store implements [store.Store] on a Backend.
type Store struct {
	db     Backend
	recent *cache
}

var _ store.Store = Store{}

// writeLimit keeps a database that has stopped answering from holding a client for good.
const writeLimit = 10 * time.Second

// Update implements [store.Store].
func (s Store) Update(ctx context.Context, r store.Request, change func(store.Snapshot) (*store.Change, error)) error {
	unlock, err := s.db.Lock(ctx, r.User)
	if err != nil {
		return failed(err)
	}
	defer unlock()
	snapshot, version, err := s.snapshot(ctx, r)
	if err != nil {
		return failed(err)
	}
	c, err := change(snapshot)
	if err == nil && c != nil {
		err = c.Check(r, snapshot)
	}
	if err != nil || snapshot.Repeat {
		return err
	}
	var statements []Statement
	newVersion := rand.Int64()
	if c != nil {
		statements, err = writes(r, snapshot, version, newVersion, c)
	}
	if r.Key != "" && r.Command != "" {
		statements = append(statements, guard(`INSERT INTO dialogkit_commands VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING`,
			[]byte(r.User), []byte(r.Key), []byte(r.Command), time.Now().UnixMicro()))
	}
	if err == nil && statements != nil {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), writeLimit)
		defer cancel()
		_, err = s.db.Write(ctx, statements)
	}
	if err == nil && c != nil && r.Window < 0 {
		s.recent.put(snapshot.Dialog, c, newVersion)
	}
	return failed(err)
}

// probeBytes is more than a turn usually takes, since a disk that has refused a turn may have room for less.
const probeBytes = 128 << 10

// probeUser is not UTF-8, so no pipeline takes it for a user's id.
const probeUser = "\xff"

// Ping implements [store.Pinger].
func (s Store) Ping(ctx context.Context) error {
	_, err := s.db.Write(ctx, []Statement{
		statement(`INSERT INTO dialogkit_users VALUES ($1, $2, 0, 0) ON CONFLICT DO NOTHING`, []byte(probeUser), make([]byte, probeBytes)),
		statement(`DELETE FROM dialogkit_users WHERE id = $1 AND version = 0`, []byte(probeUser)),
	})
	return failed(err)
}

func failed(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("store: %w", err)
}
