package sqlstore

import (
	"context"
	"database/sql"
	"path/filepath"
	"testing"

	_ "modernc.org/sqlite"

	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
)

// plain is as much of a backend as migrating needs.
type plain struct {
	Backend
	db *sql.DB
}

func (p plain) Query(ctx context.Context, q Statement, targets []any, _ func()) error {
	return p.db.QueryRowContext(ctx, q.SQL).Scan(targets...)
}

func (p plain) Script(ctx context.Context, script string) error {
	tx := testenv.Must(p.db.BeginTx(ctx, nil))
	if _, err := tx.ExecContext(ctx, script); err != nil {
		return testenv.Must(err, tx.Rollback())
	}
	return tx.Commit()
}

func TestMigrations(t *testing.T) {
	p := plain{db: testenv.Must(sql.Open("sqlite", filepath.Join(t.TempDir(), "db")))}
	defer func() { testenv.OK(t, p.db.Close()) }()
	steps := []string{"CREATE TABLE a (x); INSERT INTO a VALUES (1)", "UPDATE a SET x = x + 1", "UPDATE a SET x = 0; nonsense"}
	testenv.OK(t, migrate(t.Context(), p, steps[:1]))
	testenv.OK(t, migrate(t.Context(), p, steps[:2]))
	testenv.WantError(t, migrate(t.Context(), p, steps), "to version 3", "nonsense")
	testenv.WantError(t, migrate(t.Context(), p, steps[:1]), "version 2", "upgrade dialogkit")
	var x int
	testenv.OK(t, p.Query(t.Context(), statement("SELECT x FROM a"), []any{&x}, nil))
	testenv.Equal(t, 2, x)
}
