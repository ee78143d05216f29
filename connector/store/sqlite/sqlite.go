// Package sqlite is a store in one file, for one process. It needs no cgo.
//
// Every commit is synced to disk before the turn is answered. Turns that end at the same time share a commit.
//
// When DeleteUser or Expire returns, no copy of what it deleted is left in the file or its log. To make sure of that
// they read the whole file, while turns go on.
package sqlite

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/dialogkit/dialogkit/connector"
	"github.com/dialogkit/dialogkit/connector/store"
	"github.com/dialogkit/dialogkit/connector/store/internal/sqlstore"
)

// A Store has the methods of [store.Store] and [store.Pinger], and Close. If two processes open one file,
// nothing is damaged, but of a user's turns that overlap between them one fails with [store.ErrConflict].
type Store struct {
	methods
	db *backend
}

// methods lets Store embed the interface without exporting a field.
type methods interface {
	store.Store
	store.Pinger
}

// busyLimit is how long another process may hold the database.
const busyLimit = 5 * time.Second

// Options are the settings of [Open]. Nil or zero means the default.
type Options struct {
	Readers int // connections that read at once; 4
}

// Open opens a database, or creates one that only this account can read, and brings its schema up to date.
func Open(ctx context.Context, path string, opts *Options) (*Store, error) {
	readers := 4
	if opts != nil && opts.Readers > 0 {
		readers = opts.Readers
	}
	db, err := openBackend(path, readers)
	if err != nil {
		return nil, fmt.Errorf("open the SQLite database %s: %w", path, err)
	}
	s := &Store{db: db}
	if err = db.connect(ctx); err == nil {
		s.methods, err = sqlstore.Open(ctx, db, sqlstore.Dialect{Bytes: "BLOB", Serial: "INTEGER PRIMARY KEY AUTOINCREMENT"})
	}
	if err != nil {
		return nil, fmt.Errorf("open the SQLite database %s: %w", path, errors.Join(err, s.Close()))
	}
	return s, nil
}

func openBackend(path string, readers int) (*backend, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	// Closing a file drops this process's locks on it, so an existing one is not touched.
	if file, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL, 0o600); err == nil {
		_ = file.Close() // nothing was written
	} else if !errors.Is(err, os.ErrExist) {
		return nil, err
	}
	open := func(connections int, pragmas ...string) *pool {
		address := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}
		pragmas = append(pragmas, fmt.Sprintf("busy_timeout(%d)", busyLimit.Milliseconds()))
		address.RawQuery = url.Values{"_pragma": pragmas, "_txlock": {"immediate"}}.Encode()
		db, _ := sql.Open("sqlite", address.String()) // it fails only for an unknown driver
		db.SetMaxOpenConns(connections)
		db.SetMaxIdleConns(connections)
		return &pool{DB: db}
	}
	b := &backend{
		writer:  open(1, "journal_mode(WAL)", "synchronous(FULL)", "fullfsync(ON)", "foreign_keys(ON)", "secure_delete(ON)"),
		readers: open(readers, "query_only(ON)"),
	}
	b.commits = connector.Batch(&connector.BatchOptions{MaxSize: 256, MaxQueue: 1 << 16}, connector.Func(b.commitGroup))
	b.purges = connector.Batch(&connector.BatchOptions{MaxSize: 1 << 16, MaxQueue: 1 << 16}, connector.Func(b.purgeGroup))
	return b, nil
}

// connect tries again while another process switches a new file to the write-ahead log, for which SQLite does not wait.
func (b *backend) connect(ctx context.Context) error {
	for giveUp := time.Now().Add(busyLimit); ; time.Sleep(10 * time.Millisecond) {
		if err := b.writer.PingContext(ctx); !isBusy(err) || time.Now().After(giveUp) {
			return err
		}
	}
}

// Close closes the database. Shut the pipeline down first.
func (s *Store) Close() error { return errors.Join(s.db.readers.Close(), s.db.writer.Close()) }
