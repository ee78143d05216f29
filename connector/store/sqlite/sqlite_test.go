package sqlite

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/dialogkit/dialogkit/connector"
	"github.com/dialogkit/dialogkit/connector/pipeline"
	"github.com/dialogkit/dialogkit/connector/store"
	"github.com/dialogkit/dialogkit/connector/store/internal/released"
	"github.com/dialogkit/dialogkit/connector/store/internal/sqlstore"
	"github.com/dialogkit/dialogkit/connector/store/storetest"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
)

func open(t *testing.T, path string) *Store {
	s := testenv.Must(Open(t.Context(), path, nil))
	t.Cleanup(func() { testenv.OK(t, s.Close()) })
	return s
}

func TestRules(t *testing.T) {
	testenv.OK(t, storetest.Check(t.Context(), open(t, filepath.Join(t.TempDir(), "a b#%20é.db")), nil))
}

// Killing a process cannot show a missing sync.
func TestCommitsAreSynced(t *testing.T) {
	var mode string
	var level int
	testenv.OK(t, open(t, filepath.Join(t.TempDir(), "db")).db.writer.QueryRowContext(t.Context(), "SELECT * FROM pragma_journal_mode, pragma_synchronous").Scan(&mode, &level))
	testenv.Equal(t, "wal", mode)
	testenv.Equal(t, 2, level) // FULL
}

func TestVersion1Opens(t *testing.T) {
	released.Check(t, open(t, testenv.Write(t, "db", string(testenv.Must(os.ReadFile("testdata/v1.db"))))))
}

func TestOneWriteCannotFailItsGroup(t *testing.T) {
	db := open(t, filepath.Join(t.TempDir(), "db")).db
	insert := func(id int) sqlstore.Statement {
		return sqlstore.Statement{SQL: "INSERT INTO dialogkit_users VALUES ($1, '', 0, 0) ON CONFLICT DO NOTHING", Args: []any{id}, Guard: true}
	}
	_, err := db.commitGroup(t.Context(), [][]sqlstore.Statement{{insert(1)}, {insert(2), insert(1)}, {insert(2)}})
	errs, _ := errors.AsType[connector.ItemErrors](err)
	testenv.Equal(t, true, errs[0] == nil && errors.Is(errs[1], store.ErrConflict) && errs[2] == nil)
}

func TestADeletedUserLeavesTheFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "db")
	s := testenv.Must(Open(t.Context(), path, nil))
	p := testenv.Must(pipeline.New([]pipeline.Service{pipeline.Fallback(pipeline.LastChance, "ok")}, &pipeline.Options{Store: s}))
	for _, name := range []string{"forgotten", "remembered"} {
		testenv.Must(p.Call(t.Context(), pipeline.Request{User: name, Text: name, Key: name}))
	}
	testenv.OK(t, errors.Join(s.DeleteUser(t.Context(), "forgotten"), s.Close()))
	file := testenv.Must(os.ReadFile(path))
	testenv.Equal(t, true, bytes.Contains(file, []byte("remembered")) && !bytes.Contains(file, []byte("forgotten")))
}

func TestFilesThatAreNoDatabase(t *testing.T) {
	for path, cause := range map[string]string{testenv.Write(t, "notes.txt", "some notes"): "not a database", filepath.Join(t.TempDir(), "absent", "db"): "absent", t.TempDir(): "unable to open"} {
		_, err := Open(t.Context(), path, nil)
		testenv.WantError(t, err, path, cause)
	}
}
