package ontology

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/dialogkit/dialogkit/internal/file/grid"
	"github.com/dialogkit/dialogkit/internal/file/textio"
	"github.com/dialogkit/dialogkit/internal/text/intern"
)

// TableOptions are the settings of [ReadTable]. Nil or zero means the default.
type TableOptions struct {
	// ID names the column that identifies a row. The default is "id", or else "name" if it is
	// unique, or else the row's number from 1. What is sensitive or the user's own is no default.
	ID string
	// SkipUnknown says that columns which are no slot are expected, so that [Table.Skipped] does not name them.
	SkipUnknown bool
	MaxBytes    int // of the file, and after decompression; 256 MiB
	MaxRows     int // 1,048,576, as in a spreadsheet
}

// ReadTable loads a database from CSV, or from a JSON list of objects. It needs a column for each
// slot that is a constraint or requestable. Letter case and spacing do not matter in the names of
// columns and listed values, and a slot's wording serves as well. An empty cell is unknown. A cell of
// a multi-valued slot parts its items with commas, semicolons or bars.
//
// It takes CSV as spreadsheets save it, with their formats for dates, times and amounts. A column
// settles its own reading: 3/15/2027 shows how 3/4/2027 is meant, 1.250.000 how 25.000 is, and 1:00
// after 11:30 is 13:00. A cell that still has two readings is an error.
//
// It leaves out notes, headings, totals, rows without a value that the intents require, and columns
// that are no slot. Show [Table.Skipped] to whoever keeps the file.
func ReadTable(r io.Reader, d Domain, opts *TableOptions) (*Table, error) {
	if err := (Domains{d}).Check(); err != nil {
		return nil, err
	}
	reader := tableReader{TableOptions: *cmp.Or(opts, &TableOptions{}), domain: d, names: newSlotNames(d)}
	t, err := reader.read(r)
	return t, textio.InFile(r, err)
}

type tableReader struct {
	TableOptions
	domain Domain
	names  slotNames

	grid    *grid.Grid
	columns []*tableColumn // those of slots
	kept    []uint32       // the rows of the grid that are items

	skipped     []string
	skippedRows int
}

func (t *tableReader) read(r io.Reader) (_ *Table, err error) {
	limits := grid.Limits{Bytes: cmp.Or(t.MaxBytes, textio.MaxRecordBytes), Rows: cmp.Or(t.MaxRows, grid.MaxRows)}
	if t.grid, err = grid.Read(r, limits, t.names.knows); err != nil {
		return nil, err
	}
	if t.grid.Rows() == 0 {
		return nil, errors.New("the table has no rows")
	}
	if err := t.findColumns(); err != nil {
		return nil, err
	}
	if err := t.findItems(); err != nil {
		return nil, err
	}
	idColumn, err := t.idColumn()
	if err != nil {
		return nil, err
	}
	ids, err := t.ids(idColumn)
	if err != nil {
		return nil, err
	}
	t.skipColumns(idColumn)
	values := map[string]*intern.Column{}
	for _, c := range t.columns {
		if values[slotName(c.slot)], err = t.values(c); err != nil {
			return nil, err
		}
	}
	return newTable(t.domain, len(t.kept), ids, values, t.skipped), nil
}

func (t *tableReader) values(c *tableColumn) (*intern.Column, error) {
	c.settle(t.kept, t.dayColumn())
	values, row, err := c.cells.Convert(t.kept, func(cell string) (string, error) {
		v, err := c.value(cell)
		return v.pack(), err
	})
	if err != nil {
		return nil, fmt.Errorf("line %d: column %q: %w", t.grid.Line(row), t.grid.Header[c.at], err)
	}
	return values, nil
}

// dayColumn returns the cells of the first date, or else empty ones.
func (t *tableReader) dayColumn() *intern.Column {
	for _, c := range t.columns {
		if c.slot.Info().Kind == KindDate {
			return c.cells
		}
	}
	return new(intern.Column)
}

// ids returns each item's id: from a column, or if that is -1 the number of its row. Rows that are
// left out count, so that mending one does not give its number to another.
func (t *tableReader) ids(column int) (func(item int) string, error) {
	kept := t.kept
	if column < 0 {
		return func(item int) string { return strconv.Itoa(int(kept[item]) + 1) }, nil
	}
	cells := t.grid.Columns[column]
	ids := func(item int) string { return plainID(cells.At(int(kept[item]))) }
	if row, found := t.badID(column); found && cells.At(row) == "" {
		return nil, fmt.Errorf("line %d: the id is empty", t.grid.Line(row))
	} else if found {
		return nil, fmt.Errorf("line %d: the id %q is given twice", t.grid.Line(row), plainID(cells.At(row)))
	}
	return ids, nil
}

func plainID(cell string) string { return norm.NFC.String(strings.Join(grid.Items(cell), ", ")) }

// badID finds the first item whose cell in a column is empty, or that of an earlier one.
func (t *tableReader) badID(column int) (row int, found bool) {
	cells := t.grid.Columns[column]
	seen, respelt := make([]bool, cells.Codes()), map[string]bool{}
	seen[0] = true
	for _, row := range t.kept {
		code := cells.Code(int(row))
		if seen[code] {
			return int(row), true
		}
		seen[code] = true
		if id := plainID(cells.Text(code)); id != cells.Text(code) {
			if respelt[id] || cells.Has(id) {
				return int(row), true
			}
			respelt[id] = true
		}
	}
	return 0, false
}
