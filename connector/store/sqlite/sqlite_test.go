package sqlite

import (
	"bytes"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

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
	testenv.OK(t, storetest.Check(t.Context(), open(t, filepath.Join(t.TempDir(), "a b#%20é.db")), &storetest.Options{Commands: true}))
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

func TestWhatIsDeletedLeavesTheFileAndItsLogAtOnce(t *testing.T) {
	const users = 4
	dir := t.TempDir()
	s := open(t, filepath.Join(dir, "db"))
	p := testenv.Must(pipeline.New([]pipeline.Service{pipeline.Fallback(pipeline.LastChance, "ok")}, &pipeline.Options{Store: s}))
	name := func(i int) string { return fmt.Sprintf("<user %d>", i) }
	for i := range users {
		text := strings.Repeat(name(i), 1+i*300) // some take pages of their own
		testenv.Must(p.Call(t.Context(), pipeline.Request{User: name(i), Text: text, Key: name(i) + " says"}))
		testenv.Must(p.Call(t.Context(), pipeline.Request{User: name(i), Text: "/start", Key: name(i)}))
	}
	isOnDisk := func(text string) (found bool) {
		for _, file := range []string{"db", "db-wal"} { // closing the third would drop this process's locks
			found = found || bytes.Contains(testenv.Must(os.ReadFile(filepath.Join(dir, file))), []byte(text))
		}
		return found
	}
	for i := 0; i < users; i += 2 {
		testenv.OK(t, s.DeleteUser(t.Context(), name(i)))
		testenv.Equal(t, name(i)+"false true", fmt.Sprint(name(i), isOnDisk(name(i)), isOnDisk(name(i+1))))
	}
	testenv.Must(s.Expire(t.Context(), time.Now().Add(time.Hour)))
	testenv.Equal(t, false, isOnDisk("<user"))
}

func TestOpenWaitsForAnotherThatCreatesTheFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "db")
	other := testenv.Must(sql.Open("sqlite", path+"?_txlock=immediate"))
	creating := testenv.Must(other.BeginTx(t.Context(), nil))
	var ending sync.WaitGroup
	defer ending.Wait()
	ending.Go(func() {
		time.Sleep(200 * time.Millisecond)
		testenv.Equal(t, nil, errors.Join(creating.Rollback(), other.Close()))
	})
	open(t, path)
}

func TestFilesThatAreNoDatabase(t *testing.T) {
	for path, cause := range map[string]string{testenv.Write(t, "notes.txt", "some notes"): "not a database", filepath.Join(t.TempDir(), "absent", "db"): "absent", t.TempDir(): "unable to open"} {
		_, err := Open(t.Context(), path, nil)
		testenv.WantError(t, err, path, cause)
	}
}
