package bottest

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"sync"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/ontology"
)

// A Task is what a bot's handler was given, and has done.
type Task struct {
	Intent string
	Row    string // its id, if the task has one
	Values dialog.Frame
	Lines  []dialog.Frame // of its list, if it has one
}

// A LedgerFile is the ledger of a bot in another process, which appends a line of JSON for each task before it replies:
//
//	{"user":"u","intent":"order","row":"7","values":{"delivery":"pickup","items":[{"product":"cola","quantity":2}]}}
//
// Values have their stored form. A LedgerFile is safe for concurrent use.
type LedgerFile struct {
	path   string
	domain ontology.Domain

	mu      sync.Mutex
	offset  int64 // up to which the file has been read
	records int
	byUser  map[string][]record
}

type record struct {
	User   string                     `json:"user"`
	Intent string                     `json:"intent"`
	Row    string                     `json:"row"`
	Values map[string]json.RawMessage `json:"values"`
	number int
}

// OpenLedger returns the ledger in a file, which must exist. It need not be closed.
func OpenLedger(path string, d ontology.Domain) (*LedgerFile, error) {
	l := &LedgerFile{path: path, domain: d, byUser: map[string][]record{}}
	if err := l.catchUp(); err != nil {
		return nil, err
	}
	return l, nil
}

// Tasks returns what the file has by now for a user. It serves as Options.Ledger.
func (l *LedgerFile) Tasks(_ context.Context, user string) ([]Task, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if err := l.catchUp(); err != nil {
		return nil, err
	}
	var tasks []Task
	for _, r := range l.byUser[user] {
		values, lines, err := l.decode(r.Values)
		if err != nil {
			return nil, fmt.Errorf("%s: record %d: %w", l.path, r.number, err)
		}
		tasks = append(tasks, Task{r.Intent, r.Row, values, lines})
	}
	return tasks, nil
}

// catchUp reads the new records. One that is still being written is left for the next time.
func (l *LedgerFile) catchUp() error {
	file, err := os.Open(l.path)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }() // it is only read
	start, err := file.Seek(l.offset, io.SeekStart)
	if err != nil {
		return err
	}
	for decoder := json.NewDecoder(file); ; {
		r := record{number: l.records + 1}
		switch err := decoder.Decode(&r); {
		case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
			return nil
		case err != nil:
			return fmt.Errorf("%s: record %d: %w", l.path, r.number, err)
		case r.User == "":
			return fmt.Errorf(`%s: record %d: it has no "user"`, l.path, r.number)
		}
		l.byUser[r.User] = append(l.byUser[r.User], r)
		l.offset, l.records = start+decoder.InputOffset(), r.number
	}
}

// decode does not check values against their slots: one that a slot would refuse is a wrong act, and no fault of the file.
func (l *LedgerFile) decode(fields map[string]json.RawMessage) (values dialog.Frame, lines []dialog.Frame, err error) {
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		var list []map[string]json.RawMessage
		key := ontology.Key{Domain: l.domain.Name(), Slot: name}
		switch _, unknown := (ontology.Domains{l.domain}).Slot(key); {
		case string(fields[name]) == "null":
		case unknown == nil:
			items, err := decodeItems(fields[name])
			if err != nil {
				return values, nil, fmt.Errorf("%s: %w", name, err)
			}
			values = values.With(key, ontology.Of(items...))
		case json.Unmarshal(fields[name], &list) != nil:
			return values, nil, unknown
		}
		for _, fields := range list {
			line, _, err := l.decode(fields)
			if err != nil {
				return values, nil, fmt.Errorf("%s: %w", name, err)
			}
			lines = append(lines, line)
		}
	}
	return values, lines, nil
}

// decodeItems reads a text, a number, a flag, or a list of those.
func decodeItems(raw json.RawMessage) ([]string, error) {
	list := []json.RawMessage{raw}
	if raw[0] == '[' {
		list = nil
		if err := json.Unmarshal(raw, &list); err != nil {
			return nil, err
		}
	}
	items := make([]string, len(list))
	for i, item := range list {
		switch item[0] {
		case '{', '[':
			return nil, fmt.Errorf("expected a text, a number or a flag, found %.40s", item)
		case '"':
			if err := json.Unmarshal(item, &items[i]); err != nil {
				return nil, err
			}
		default:
			items[i] = string(item)
		}
	}
	return items, nil
}
