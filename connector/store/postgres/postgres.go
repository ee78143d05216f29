// Package postgres is a store in PostgreSQL, which any number of replicas can share.
//
// A user's turns queue in the database, so they stay in order whichever replica takes them, and no
// connection is held while the services run. Nothing is kept in a session, so a pooler such as PgBouncer
// may stand in front, in its session or transaction mode.
package postgres

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/dialogkit/dialogkit/connector/internal/turnstile"
	"github.com/dialogkit/dialogkit/connector/store"
	"github.com/dialogkit/dialogkit/connector/store/internal/sqlstore"
)

// A Store has the methods of [store.Store] and [store.Pinger], and Close.
type Store struct {
	methods
	db *backend
}

// methods lets Store embed the interface without exporting a field.
type methods interface {
	store.Store
	store.Pinger
}

// Options are the settings of [Open]. Nil or zero means the default.
type Options struct {
	// Lease is how long a replica that dies keeps its place in a user's queue, or less if the turn's deadline
	// is nearer; 2 s. A live one renews it. If that fails and another overtakes it, only one of them commits.
	Lease time.Duration
}

// Open connects to a database, given its URL or settings as pgxpool reads them, and brings the schema up to
// date. The tables' names start with dialogkit_. The pool has 16 connections, unless pool_max_conns is set.
func Open(ctx context.Context, address string, opts *Options) (*Store, error) {
	config, err := pgxpool.ParseConfig(address)
	if err != nil {
		return nil, err
	}
	if !strings.Contains(address, "pool_max_conns") {
		config.MaxConns = 16
	}
	config.ConnConfig.ConnectTimeout = cmp.Or(config.ConnConfig.ConnectTimeout, 5*time.Second)
	pooled, err := isPooled(ctx, config.ConnConfig)
	if err != nil {
		return nil, fmt.Errorf("open the PostgreSQL database: %w", err)
	}
	// A prepared statement belongs to one of the server's connections, which a pooler hands round.
	if pooled && config.ConnConfig.DefaultQueryExecMode == pgx.QueryExecModeCacheStatement {
		config.ConnConfig.DefaultQueryExecMode = pgx.QueryExecModeCacheDescribe
	}
	db := &backend{lease: cmp.Or(max(cmp.Or(opts, &Options{}).Lease, 0), 2*time.Second)}
	if db.pool, err = pgxpool.NewWithConfig(ctx, config); err != nil {
		return nil, err
	}
	s := &Store{db: db}
	dialect := sqlstore.Dialect{Bytes: "BYTEA", Serial: "BIGINT GENERATED ALWAYS AS IDENTITY PRIMARY KEY", Extra: queueTable}
	s.methods, err = sqlstore.Open(ctx, db, dialect)
	if err == nil {
		err = db.exec(ctx, `DELETE FROM dialogkit_queue WHERE expires < clock_timestamp()`)
	}
	if err != nil {
		return nil, fmt.Errorf("open the PostgreSQL database: %w", errors.Join(err, s.Close()))
	}
	return s, nil
}

// isPooled tells a pooler by the process id that it makes up for each client.
func isPooled(ctx context.Context, config *pgx.ConnConfig) (bool, error) {
	conn, err := pgx.ConnectConfig(ctx, config)
	if err != nil {
		return false, err
	}
	var serving int64
	err = conn.QueryRow(ctx, "SELECT pg_backend_pid()", pgx.QueryExecModeSimpleProtocol).Scan(&serving)
	return serving != int64(conn.PgConn().PID()), errors.Join(err, conn.Close(ctx))
}

// Close closes the connections. Shut the pipeline down first.
func (s *Store) Close() error {
	s.db.pool.Close()
	return nil
}

type backend struct {
	pool    *pgxpool.Pool
	lease   time.Duration
	joining turnstile.Set
}

func (b *backend) Query(ctx context.Context, q sqlstore.Statement, targets []any, each func()) error {
	rows, _ := b.pool.Query(ctx, q.SQL, q.Args...) // the rows have the error too
	_, err := pgx.ForEachRow(rows, targets, func() error {
		each()
		return nil
	})
	return err
}

// begin starts a transaction in which each statement sees what others have just committed, whatever the default is.
func begin() *pgx.Batch {
	batch := &pgx.Batch{}
	batch.Queue("BEGIN ISOLATION LEVEL READ COMMITTED")
	return batch
}

// commit sends a transaction whose results need no check.
func (b *backend) commit(ctx context.Context, batch *pgx.Batch) error {
	batch.Queue("COMMIT")
	return b.pool.SendBatch(ctx, batch).Close()
}

func (b *backend) exec(ctx context.Context, sql string, args ...any) error {
	batch := begin()
	batch.Queue(sql, args...)
	return b.commit(ctx, batch)
}

// Write sends the statements at once, and commits only after it has seen the guards' counts.
func (b *backend) Write(ctx context.Context, statements []sqlstore.Statement) (changed int, err error) {
	conn, err := b.pool.Acquire(ctx)
	if err != nil {
		return 0, err
	}
	defer conn.Release() // which closes a connection that is still in a transaction
	batch := begin()
	// Every other level of syncing flushes a commit to disk, and is the operator's choice.
	batch.Queue(`SELECT set_config('synchronous_commit', 'on', true) WHERE current_setting('synchronous_commit') = 'off'`)
	for i, s := range statements {
		batch.Queue(s.SQL, s.Args...).Exec(func(tag pgconn.CommandTag) error {
			if i == 0 {
				changed = int(tag.RowsAffected())
			}
			if s.Guard && tag.RowsAffected() == 0 {
				return store.ErrConflict
			}
			return nil
		})
	}
	if err = conn.SendBatch(ctx, batch).Close(); err == nil {
		_, err = conn.Exec(ctx, "COMMIT")
	}
	return changed, err
}

func (b *backend) Script(ctx context.Context, script string) error {
	_, err := b.pool.Exec(ctx, script) // statements that are sent together are one transaction
	return err
}

// Purge leaves dead rows to the server's vacuum.
func (*backend) Purge(context.Context) error { return nil }
