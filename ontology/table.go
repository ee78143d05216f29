package ontology

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync/atomic"

	"github.com/dialogkit/dialogkit/internal/text/intern"
)

// A Table is an indexed [Database] in memory. It never changes, and is safe for concurrent use.
type Table struct {
	domain Domain
	size   int
	id     func(row int) string
	// By slot. Rows are held by column, since a Row with its map takes ten times its line in a file.
	columns map[string]*intern.Column // of packed values
	indexes map[string]*index         // of the constraints
	// The first rows are kept once a search has made them, so that a small table makes each once.
	made    []atomic.Pointer[Row]
	skipped []string
}

const maxMadeRows = 1 << 14

var _ Database = (*Table)(nil)

// NewTable checks rows against their domain, copies them, and indexes them.
func NewTable(d Domain, rows []Row) (*Table, error) {
	if err := (Domains{d}).Check(); err != nil {
		return nil, err
	}
	ids, columns := new(intern.Column), map[string]*intern.Column{}
	for i, row := range rows {
		if err := checkRow(d, row, ids.Set(i, row.ID)); err != nil {
			return nil, fmt.Errorf("row %d: %w", i+1, err)
		}
		for name, v := range row.Values {
			if columns[name] == nil {
				columns[name] = new(intern.Column)
			}
			columns[name].Set(i, v.pack())
		}
	}
	return newTable(d, len(rows), ids.At, columns, nil), nil
}

func newTable(d Domain, size int, id func(int) string, columns map[string]*intern.Column, skipped []string) *Table {
	t := &Table{d, size, id, columns, map[string]*index{}, make([]atomic.Pointer[Row], min(size, maxMadeRows)), skipped}
	for _, s := range d.Slots() {
		if column := columns[slotName(s)]; column != nil && s.Info().Role.Has(Constraint) {
			t.indexes[slotName(s)] = newIndex(column, size, s.Info().Kind)
		}
	}
	return t
}

func checkRow(d Domain, row Row, hasNewID bool) error {
	switch {
	case row.ID == "":
		return errors.New("the id is empty")
	case !hasNewID:
		return fmt.Errorf("the id %q is given twice", row.ID)
	}
	for _, name := range slices.Sorted(maps.Keys(row.Values)) {
		s, err := Domains{d}.Slot(Key{d.Name(), name})
		if err == nil {
			err = checkCell(s, row.Values[name])
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func checkCell(s Slot, v Value) error {
	if v.IsDontCare() || v.IsRange() && s.Info().Kind.Ordered() {
		return fmt.Errorf("slot %s: a row has items, and not %s", s.Key(), v)
	}
	return s.Check(v)
}

// pack returns a text that stands for v, and is empty if v is unset.
func (v Value) pack() string {
	if v.IsUnset() {
		return ""
	}
	return string(rune(v.form)) + v.text
}

func unpack(text string) Value {
	if text == "" {
		return Value{}
	}
	return Value{form(text[0]), text[1:]}
}

// Skipped says which columns and lines [ReadTable] left out, and why.
func (t *Table) Skipped() []string { return slices.Clone(t.skipped) }

// A condition is a constraint on a column, which is nil if no row has a value for the slot.
type condition struct {
	slot   Slot
	column *intern.Column
	want   Value
}

func (c condition) isMetBy(row int) bool {
	if c.column == nil {
		return Fits(c.slot, Value{}, c.want)
	}
	return Fits(c.slot, unpack(c.column.At(row)), c.want)
}

// Lookup implements [Database]. It returns rows in the table's order, and reads only those that
// meet the narrowest constraint. An unknown slot, or a value that its slot refuses, is an error.
func (t *Table) Lookup(ctx context.Context, q Query) ([]Row, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	var narrowest stretch
	conditions, count := make([]condition, 0, 8), t.size
	for name, want := range q.Constraints {
		s, err := Domains{t.domain}.Slot(Key{t.domain.Name(), name})
		if err == nil {
			err = s.Check(want)
		}
		if err != nil {
			return nil, err
		}
		conditions = append(conditions, condition{s, t.columns[name], want})
		if found, ok := t.indexes[name].find(want); ok && found.size < count {
			narrowest, count = found, found.size
		}
	}
	places := narrowest.rows()
	if narrowest.index != nil {
		count = len(places)
	}
	var rows []Row
	for i := 0; i < count && (q.Limit <= 0 || len(rows) < q.Limit); i++ {
		row := i
		if places != nil {
			row = int(places[i])
		}
		if !slices.ContainsFunc(conditions, func(c condition) bool { return !c.isMetBy(row) }) {
			rows = append(rows, t.row(row))
		}
	}
	return rows, nil
}

func (t *Table) row(at int) Row {
	if at >= len(t.made) {
		return t.makeRow(at)
	}
	row := t.made[at].Load()
	if row == nil {
		row = new(t.makeRow(at))
		t.made[at].Store(row)
	}
	return *row
}

func (t *Table) makeRow(at int) Row {
	row := Row{t.id(at), make(map[string]Value, len(t.columns))}
	for name, column := range t.columns {
		if text := column.At(at); text != "" {
			row.Values[name] = unpack(text)
		}
	}
	return row
}
