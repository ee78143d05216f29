package postgres

import (
	"context"
	"hash/fnv"
	"time"

	"github.com/jackc/pgx/v5"
)

// The queue is not logged: a crash ends every turn in it anyway. It knows users by a hash, so two may
// share a line, which only makes them take turns.
const queueTable = `CREATE UNLOGGED TABLE dialogkit_queue (
	line BIGINT NOT NULL,
	ticket BIGINT GENERATED ALWAYS AS IDENTITY,
	expires TIMESTAMPTZ NOT NULL,
	PRIMARY KEY (line, ticket)
);`

const (
	minLease = 100 * time.Millisecond
	maxPoll  = 25 * time.Millisecond
)

// A place is a turn's in its user's line.
type place struct {
	*backend
	line, ticket int64
	term         time.Duration
}

func (b *backend) Lock(ctx context.Context, user string) (func(), error) {
	hash := fnv.New64a()
	hash.Write([]byte(user))
	p := &place{backend: b, line: int64(hash.Sum64()), term: b.lease}
	if deadline, ok := ctx.Deadline(); ok {
		p.term = min(p.term, time.Until(deadline))
	}
	p.term = max(p.term, minLease)
	// Two of this process would otherwise race for the pool, and might swap.
	if err := b.joining.Enter(ctx, user); err != nil {
		return nil, err
	}
	behind, err := p.join(ctx)
	if b.joining.Leave(user); err != nil {
		return nil, err
	}
	leave := p.keep(context.WithoutCancel(ctx))
	for pause := time.Millisecond; behind && err == nil; pause = min(2*pause, maxPoll) {
		select {
		case <-time.After(pause):
			err = b.pool.QueryRow(ctx, `SELECT EXISTS (SELECT FROM dialogkit_queue WHERE line = $1 AND ticket < $2 AND expires > clock_timestamp())`, p.line, p.ticket).Scan(&behind)
		case <-ctx.Done():
			err = context.Cause(ctx)
		}
	}
	if err != nil {
		leave()
		return nil, err
	}
	return leave, nil
}

// join draws a ticket under a lock, so that tickets become visible in their order.
func (p *place) join(ctx context.Context) (behind bool, err error) {
	batch := begin()
	batch.Queue(`SELECT pg_advisory_xact_lock($1)`, p.line)
	batch.Queue(`DELETE FROM dialogkit_queue WHERE line = $1 AND expires <= clock_timestamp()`, p.line)
	batch.Queue(`INSERT INTO dialogkit_queue (line, expires) VALUES ($1, clock_timestamp() + $2) RETURNING ticket, EXISTS (SELECT FROM dialogkit_queue WHERE line = $1)`, p.line, p.term).
		QueryRow(func(row pgx.Row) error { return row.Scan(&p.ticket, &behind) })
	err = p.commit(ctx, batch)
	return behind, err
}

// keep renews the place until leave is called. Where the database cannot be told, the place lapses by itself.
func (p *place) keep(ctx context.Context) (leave func()) {
	tell := func(sql string, args ...any) {
		ctx, cancel := context.WithTimeout(ctx, p.term)
		defer cancel()
		_ = p.exec(ctx, sql, args...)
	}
	left := make(chan struct{})
	renewal := time.AfterFunc(p.term/3, func() {
		for {
			tell(`UPDATE dialogkit_queue SET expires = clock_timestamp() + $3 WHERE line = $1 AND ticket = $2`, p.line, p.ticket, p.term)
			select {
			case <-time.After(p.term / 3):
			case <-left:
				return
			}
		}
	})
	return func() {
		renewal.Stop()
		close(left)
		tell(`DELETE FROM dialogkit_queue WHERE line = $1 AND ticket = $2`, p.line, p.ticket)
	}
}
