//go:build unix

package postgres

import (
	"context"
	"errors"
	"os"
	"path"
	"sync"
	"testing"
	"time"

	"github.com/dialogkit/dialogkit/connector/chat"
	"github.com/dialogkit/dialogkit/connector/store"
	"github.com/dialogkit/dialogkit/connector/store/internal/released"
	"github.com/dialogkit/dialogkit/connector/store/storetest"
	"github.com/dialogkit/dialogkit/internal/testkit/servers"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
)

// replicas start at once, and so race to create the schema.
func replicas(t *testing.T, url string, count int, opts *Options) []*Store {
	stores, errs := make([]*Store, count), make([]error, count)
	var opening sync.WaitGroup
	for i := range stores {
		opening.Go(func() { stores[i], errs[i] = Open(t.Context(), url, opts) })
	}
	opening.Wait()
	testenv.OK(t, errors.Join(errs...))
	for _, s := range stores {
		t.Cleanup(func() { testenv.OK(t, s.Close()) })
	}
	return stores
}

func TestRules(t *testing.T) {
	t.Parallel()
	// The check holds a lock for longer than this lease, so it must be renewed.
	s := replicas(t, servers.Postgres(t), 4, &Options{Lease: 600 * time.Millisecond})
	testenv.OK(t, storetest.Check(t.Context(), s[0], &storetest.Options{Replicas: []store.Store{s[1], s[2], s[3]}}))
}

// careless gives a database the worst defaults, and has it refuse any write that is made with them.
func careless(t *testing.T) (url string) {
	url = servers.Postgres(t)
	replicas(t, url, 1, nil)
	alter := "ALTER DATABASE " + path.Base(url) + " SET "
	testenv.OK(t, servers.Exec(url, alter+"synchronous_commit = off;"+alter+`default_transaction_isolation = 'repeatable read';
		CREATE FUNCTION inspect() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
			ASSERT current_setting('transaction_isolation') = 'read committed', 'wrong isolation';
			ASSERT current_setting('synchronous_commit') = 'on' OR TG_TABLE_NAME = 'dialogkit_queue', 'not synced';
			RETURN NULL;
		END $$;
		CREATE TRIGGER inspect BEFORE INSERT OR UPDATE OR DELETE ON dialogkit_users EXECUTE FUNCTION inspect();
		CREATE TRIGGER inspect BEFORE INSERT OR UPDATE OR DELETE ON dialogkit_queue EXECUTE FUNCTION inspect();`))
	testenv.WantError(t, servers.Exec(url, "DELETE FROM dialogkit_users"), "wrong isolation")
	return url
}

func TestCommitsAreSynced(t *testing.T) {
	t.Parallel()
	s := replicas(t, careless(t), 1, nil)[0]
	testenv.OK(t, s.Update(t.Context(), store.Request{User: "u"}, firstTurn))
	var settings string
	testenv.OK(t, s.db.pool.QueryRow(t.Context(), `SELECT current_setting('fsync') || ' ' ||
		string_agg(relname, ' ') FROM pg_class WHERE relkind = 'r' AND relpersistence <> 'p'`).Scan(&settings))
	testenv.Equal(t, "on dialogkit_queue", settings)
}

func TestBehindPgBouncer(t *testing.T) {
	t.Parallel()
	replicas(t, servers.PgBouncer(t, servers.Postgres(t)), 3, nil)
	s := replicas(t, servers.PgBouncer(t, careless(t)), 2, &Options{Lease: 600 * time.Millisecond})
	testenv.OK(t, storetest.Check(t.Context(), s[0], &storetest.Options{Replicas: []store.Store{s[1]}}))
	testenv.OK(t, s[0].Ping(t.Context()))
}

func TestPingNeedsAWrite(t *testing.T) {
	t.Parallel()
	url := servers.Postgres(t)
	s := replicas(t, url, 1, nil)[0]
	testenv.OK(t, s.Ping(t.Context()))
	testenv.OK(t, servers.Exec(url, `DO $$ BEGIN ASSERT NOT EXISTS (SELECT FROM dialogkit_users); END $$`))
	testenv.OK(t, servers.Exec(url, "ALTER DATABASE "+path.Base(url)+" SET default_transaction_read_only = on"))
	s.db.pool.Reset()
	testenv.WantError(t, s.Ping(t.Context()), "read-only")
}

func TestVersion1Opens(t *testing.T) {
	t.Parallel()
	url := servers.Postgres(t)
	testenv.OK(t, servers.Exec(url, string(testenv.Must(os.ReadFile("testdata/v1.sql")))))
	released.Check(t, replicas(t, url, 1, nil)[0])
}

func TestVersion2Opens(t *testing.T) {
	t.Parallel()
	url := servers.Postgres(t)
	testenv.OK(t, servers.Exec(url, string(testenv.Must(os.ReadFile("testdata/v2.sql")))))
	released.CheckVersion2(t, replicas(t, url, 1, nil)[0])
}

func firstTurn(store.Snapshot) (*store.Change, error) {
	d := chat.NewDialog(chat.NewHuman("u"), "")
	d.Turns, d.History = 1, []chat.Exchange{{Message: []byte("{}"), Answer: []byte("{}")}}
	return &store.Change{Dialog: d, Turns: []int{0}}, nil
}

func TestADeadReplicaHoldsNobodyPastItsDeadline(t *testing.T) {
	t.Parallel()
	s := replicas(t, servers.Postgres(t), 2, &Options{Lease: time.Hour})
	brief, cancel := context.WithTimeout(t.Context(), time.Second)
	defer cancel()
	unlock := testenv.Must(s[0].db.Lock(brief, "u"))
	defer unlock()
	testenv.OK(t, s[0].Close())
	patient, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	testenv.OK(t, s[1].Update(patient, store.Request{User: "u"}, firstTurn))
}

func TestAReplicaThatWasOvertakenWritesNothing(t *testing.T) {
	t.Parallel()
	url := servers.Postgres(t)
	s := replicas(t, url, 2, nil)
	err := s[0].Update(t.Context(), store.Request{User: "u"}, func(read store.Snapshot) (*store.Change, error) {
		testenv.OK(t, servers.Exec(url, "DELETE FROM dialogkit_queue"))
		testenv.OK(t, s[1].Update(t.Context(), store.Request{User: "u"}, firstTurn))
		return firstTurn(read)
	})
	testenv.Equal(t, true, errors.Is(err, store.ErrConflict))
	testenv.Equal(t, 1, len(testenv.Must(s[0].List(t.Context(), store.Filter{}))))
}
