package sqlite

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"sync"

	driver "modernc.org/sqlite"
	codes "modernc.org/sqlite/lib"

	"github.com/dialogkit/dialogkit/connector"
	"github.com/dialogkit/dialogkit/connector/internal/turnstile"
	"github.com/dialogkit/dialogkit/connector/store"
	"github.com/dialogkit/dialogkit/connector/store/internal/sqlstore"
)

type backend struct {
	writer, readers *pool
	commits         connector.Connector[[]sqlstore.Statement, int]
	purges          connector.Connector[struct{}, struct{}]
	turns           turnstile.Set
}

// A pool prepares each of its statements once.
type pool struct {
	*sql.DB
	prepared sync.Map // of *sql.Stmt, by text
}

func (p *pool) prepare(ctx context.Context, text string) (*sql.Stmt, error) {
	if known, ok := p.prepared.Load(text); ok {
		return known.(*sql.Stmt), nil
	}
	prepared, err := p.PrepareContext(ctx, text)
	if err == nil {
		p.prepared.Store(text, prepared) // one that loses a race is closed with the pool
	}
	return prepared, err
}

func (b *backend) Lock(ctx context.Context, user string) (func(), error) {
	return func() { b.turns.Leave(user) }, b.turns.Enter(ctx, user)
}

func (b *backend) Query(ctx context.Context, q sqlstore.Statement, targets []any, each func()) error {
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	// A query is over in microseconds, and watching for cancellation would cost it two goroutines.
	ctx = context.WithoutCancel(ctx)
	prepared, err := b.readers.prepare(ctx, q.SQL)
	if err != nil {
		return err
	}
	rows, err := prepared.QueryContext(ctx, q.Args...)
	if err != nil {
		return err
	}
	defer func() { _ = rows.Close() }() // only read
	for rows.Next() {
		if err := rows.Scan(targets...); err != nil {
			return err
		}
		each()
	}
	return rows.Err()
}

// Write is not cancelled: its caller holds the user's lock, which must outlast the commit.
func (b *backend) Write(ctx context.Context, statements []sqlstore.Statement) (int, error) {
	return b.commits.Call(context.WithoutCancel(ctx), statements)
}

func (b *backend) Script(ctx context.Context, script string) error {
	return b.transact(ctx, func(tx *sql.Tx) error {
		_, err := tx.ExecContext(ctx, script)
		return err
	})
}

func (b *backend) transact(ctx context.Context, work func(*sql.Tx) error) error {
	tx, err := b.writer.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }() // after a commit it does nothing
	if err := work(tx); err != nil {
		return err
	}
	return tx.Commit()
}

// commitGroup commits the writes together, or if that fails each alone, so that one cannot fail the others.
func (b *backend) commitGroup(ctx context.Context, writes [][]sqlstore.Statement) ([]int, error) {
	ctx = context.WithoutCancel(ctx)
	changed := make([]int, len(writes))
	err := b.commit(ctx, writes, changed)
	if err == nil || len(writes) == 1 || isBusy(err) {
		return changed, err
	}
	errs := make(connector.ItemErrors, len(writes))
	for i := range writes {
		errs[i] = b.commit(ctx, writes[i:i+1], changed[i:])
	}
	return changed, errs
}

// isBusy says that another process holds the database. For a commit it has done so for the whole timeout,
// which is not worth waiting for again.
func isBusy(err error) bool {
	failure, ok := errors.AsType[*driver.Error](err)
	return ok && failure.Code()&0xff == codes.SQLITE_BUSY
}

func (b *backend) commit(ctx context.Context, writes [][]sqlstore.Statement, changed []int) (err error) {
	// Preparing needs the one connection, so it comes before the transaction.
	prepared := map[string]*sql.Stmt{}
	for _, statements := range writes {
		for _, s := range statements {
			if prepared[s.SQL], err = b.writer.prepare(ctx, s.SQL); err != nil {
				return err
			}
		}
	}
	return b.transact(ctx, func(tx *sql.Tx) error {
		for text, s := range prepared {
			prepared[text] = tx.StmtContext(ctx, s)
		}
		for i, statements := range writes {
			for k, s := range statements {
				result, err := prepared[s.SQL].ExecContext(ctx, s.Args...)
				if err != nil {
					return err
				}
				rows, err := result.RowsAffected()
				if err != nil || s.Guard && rows == 0 {
					return cmp.Or(err, store.ErrConflict)
				}
				if k == 0 {
					changed[i] = int(rows)
				}
			}
		}
		return nil
	})
}
