package sqlite

import (
	"bytes"
	"cmp"
	"database/sql"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/dialogkit/dialogkit/connector"
	"github.com/dialogkit/dialogkit/connector/chat"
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

func TestVersion2Opens(t *testing.T) {
	released.CheckVersion2(t, open(t, testenv.Write(t, "db", string(testenv.Must(os.ReadFile("testdata/v2.db"))))))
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

// SQLite moves rows between pages as others grow and go, and leaves copies where they stood.
func TestRowsThatWereMovedLeaveNoCopy(t *testing.T) {
	if testing.Short() {
		t.Skip("it takes hundreds of turns")
	}
	for name, setup := range map[string]string{"ours": "", "with auto_vacuum": "PRAGMA auto_vacuum = FULL; VACUUM"} {
		t.Run(name, func(t *testing.T) {
			const users = 60
			path, random := filepath.Join(t.TempDir(), "db"), rand.New(rand.NewPCG(1, 2))
			s := open(t, path)
			testenv.Must(s.db.writer.ExecContext(t.Context(), "PRAGMA synchronous = OFF;"+setup))
			p := testenv.Must(pipeline.New([]pipeline.Service{pipeline.Fallback(pipeline.LastChance, "ok")}, &pipeline.Options{Store: s}))
			name := func(i int) string { return fmt.Sprintf("<user %d>", i) }
			for i := range 10 * users {
				user := name(random.IntN(users))
				text := strings.Repeat(user, 1+random.IntN(1<<(i%11))) // a few take pages of their own
				testenv.Must(p.Call(t.Context(), pipeline.Request{User: user, Text: text, Key: fmt.Sprint(user, i)}))
			}
			dialogsOf := func(user string) (all []*chat.Dialog) {
				for d, err := range store.All(t.Context(), s, store.Filter{User: user}) {
					all = append(all, testenv.Must(d, err))
				}
				return all
			}
			kept := dialogsOf(name(0))
			for i := 1; i < users; i++ {
				testenv.OK(t, s.DeleteUser(t.Context(), name(i)))
				if bytes.Contains(testenv.Must(os.ReadFile(path)), []byte(name(i))) {
					t.Errorf("the file still has %s", name(i))
				}
			}
			testenv.Equal(t, kept, dialogsOf(name(0)))
			var verdict string
			testenv.OK(t, s.db.readers.QueryRowContext(t.Context(), "PRAGMA integrity_check").Scan(&verdict))
			testenv.Equal(t, "ok", verdict)
		})
	}
}

// Each store remembers the whole dialogs that it wrote, and must notice what the other has written since.
func TestTwoStoresReadEachOthersChanges(t *testing.T) {
	path := filepath.Join(t.TempDir(), "db")
	stores := []*Store{open(t, path), open(t, path)}
	random := rand.New(rand.NewPCG(1, 2))
	var want []chat.Exchange
	for step, writer := 0, 0; step < 200; step++ {
		if random.IntN(4) == 0 {
			writer = 1 - writer
		}
		if random.IntN(40) == 0 {
			testenv.OK(t, stores[random.IntN(2)].DeleteUser(t.Context(), "u"))
			want = nil
		}
		number := min(random.IntN(2*len(want)+1), len(want)) // half add a turn, and half revise one
		turn := chat.Exchange{Message: fmt.Append(nil, step), Answer: []byte("{}")}
		testenv.OK(t, stores[writer].Update(t.Context(), store.Request{User: "u", Window: -1}, func(s store.Snapshot) (*store.Change, error) {
			d := *cmp.Or(s.Dialog, chat.NewDialog(chat.NewHuman("u"), ""))
			testenv.Equal(t, want, d.History)
			want = slices.Concat(want[:number], []chat.Exchange{turn}, want[min(number+1, len(want)):])
			d.Turns, d.History = len(want), want
			return &store.Change{Dialog: &d, Turns: []int{number}}, nil
		}))
	}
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
