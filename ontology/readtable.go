package ontology

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/dialogkit/dialogkit/internal/file/grid"
	"github.com/dialogkit/dialogkit/internal/file/textio"
	"github.com/dialogkit/dialogkit/internal/text/canon"
	"github.com/dialogkit/dialogkit/internal/text/suggest"
	"github.com/dialogkit/dialogkit/internal/text/words"
)

// TableOptions are the settings of [ReadTable]. Nil or zero means the default.
type TableOptions struct {
	// ID names the column that identifies a row. The default is "id", or else "name" if it is
	// unique, or else the row's number from 1.
	ID string
	// SkipUnknown leaves out the columns that are no slot, which are otherwise an error.
	SkipUnknown bool
	MaxBytes    int // after decompression; 256 MiB
}

// ReadTable loads a database from CSV, or from a JSON list of objects. It needs a column for each
// slot that is a constraint or requestable. Letter case and spacing do not matter in the names of
// columns and listed values, and a slot's wording serves as well. An empty cell is unknown. A cell of
// a multi-valued slot parts its items with commas, semicolons or bars.
//
// It takes CSV as spreadsheets save it: with commas, semicolons or tabs, a title above the header,
// blank rows, and decimal commas. It refuses what has two readings, such as 1,500 or 01/02/2027.
func ReadTable(r io.Reader, d Domain, opts *TableOptions) (*Table, error) {
	if err := (Domains{d}).Check(); err != nil {
		return nil, err
	}
	reader := tableReader{TableOptions: *cmp.Or(opts, &TableOptions{}), domain: d, slots: map[string]Slot{}}
	t, err := reader.read(r)
	return t, textio.InFile(r, err)
}

type tableReader struct {
	TableOptions
	domain Domain
	slots  map[string]Slot // by the key of each of their names
}

func (t tableReader) read(r io.Reader) (*Table, error) {
	limit := cmp.Or(t.MaxBytes, textio.MaxRecordBytes)
	data, err := textio.ReadAll(r, limit)
	if err != nil {
		return nil, err
	}
	for _, s := range t.domain.Slots() {
		for _, w := range s.Info().Wording {
			for _, name := range w.Names {
				if t.slots[words.Key(name)] == nil {
					t.slots[words.Key(name)] = s
				}
			}
		}
	}
	for _, s := range t.domain.Slots() {
		t.slots[words.Key(slotName(s))] = s
	}
	var g grid.Grid
	if grid.IsJSON(data) {
		g, err = grid.FromJSON(data, limit)
	} else {
		g, err = grid.FromCSV(data, func(name string) bool { return t.slots[words.Key(name)] != nil })
	}
	if err != nil {
		return nil, err
	}
	if len(g.Records) == 0 {
		return nil, errors.New("the table has no rows")
	}
	if last := g.Records[len(g.Records)-1]; !g.JSON && isTotal(last) {
		return nil, fmt.Errorf("line %d: the last row looks like a total, which is no item; remove it", last.Line)
	}
	rows, err := t.rows(g)
	if err != nil {
		return nil, err
	}
	return NewTable(t.domain, rows)
}

func isTotal(r grid.Record) bool {
	label := words.Key(strings.Join(r.Cells[0], ""))
	return slices.Contains([]string{"total", "totals", "grandtotal", "sum", "合计", "总计"}, label) && slices.ContainsFunc(r.Cells, func(cell []string) bool { return len(cell) == 0 })
}

func (t tableReader) rows(g grid.Grid) ([]Row, error) {
	idColumn, err := t.idColumn(g)
	if err != nil {
		return nil, err
	}
	columns, err := t.columns(g, idColumn)
	if err != nil {
		return nil, err
	}
	rows, ids := make([]Row, len(g.Records)), map[string]bool{}
	for i, record := range g.Records {
		rows[i] = Row{strconv.Itoa(i + 1), map[string]Value{}}
		if idColumn >= 0 {
			rows[i].ID = norm.NFC.String(strings.Join(record.Cells[idColumn], ", "))
		}
		for at, c := range columns {
			if c.slot == nil || len(record.Cells[at]) == 0 {
				continue
			}
			if rows[i].Values[slotName(c.slot)], err = c.value(record.Cells[at], g); err != nil {
				return nil, fmt.Errorf("line %d: column %q: %w", record.Line, g.Header[at], err)
			}
		}
		if err := checkRow(t.domain, rows[i], ids); err != nil {
			return nil, fmt.Errorf("line %d: %w", record.Line, err)
		}
	}
	return rows, nil
}

func (t tableReader) idColumn(g grid.Grid) (int, error) {
	find := func(name string) int {
		return slices.IndexFunc(g.Header, func(column string) bool { return words.Key(column) == words.Key(name) })
	}
	switch at := find(cmp.Or(t.ID, "id")); {
	case at >= 0:
		return at, nil
	case t.ID != "":
		return 0, suggest.Unknown("column", t.ID, g.Header)
	}
	at, seen := find("name"), map[string]bool{"": true}
	for i := 0; i < len(g.Records) && at >= 0; i++ {
		name := strings.Join(g.Records[i].Cells[at], ", ")
		if seen[name] {
			at = -1
		}
		seen[name] = true
	}
	return at, nil
}

// A tableColumn reads the cells of a slot.
type tableColumn struct {
	slot   Slot
	listed map[string]string // its values, by the key of each wording
	// decimalCommas says that a point in its numbers may be a thousands separator.
	decimalCommas bool
}

func (t tableReader) columns(g grid.Grid, idColumn int) ([]tableColumn, error) {
	columns, found := make([]tableColumn, len(g.Header)), map[Key]bool{}
	for at, name := range g.Header {
		switch s := t.slots[words.Key(name)]; {
		case s == nil && at != idColumn && !t.SkipUnknown:
			return nil, fmt.Errorf("%w; SkipUnknown leaves such columns out", suggest.Unknown("column", name, mapped(t.domain.Slots(), slotName)))
		case s != nil && found[s.Key()]:
			return nil, fmt.Errorf("the slot %q has two columns", slotName(s))
		case s != nil:
			columns[at], found[s.Key()] = tableColumn{s, listedValues(s), hasDecimalCommas(g, at, s)}, true
		}
	}
	for _, s := range t.domain.Slots() {
		if isStored(s) && !found[s.Key()] {
			return nil, fmt.Errorf("there is no column for the slot %q", slotName(s))
		}
	}
	return columns, nil
}

func hasDecimalCommas(g grid.Grid, column int, s Slot) bool {
	return g.Semicolons || !s.Info().Multi && slices.ContainsFunc(g.Records, func(r grid.Record) bool {
		return slices.ContainsFunc(r.Cells[column], canon.HasDecimalComma)
	})
}

// valueKey is words.Key, but keeps the hyphens that are part of a value: -1, A- and 1-2 are not 1, A and 12.
func valueKey(text string) string {
	folded := []byte(words.Fold(strings.TrimSpace(text)))
	isDigit := func(at int) bool { return '0' <= folded[at] && folded[at] <= '9' }
	for i, c := range folded {
		if c == '-' && (i == 0 || i == len(folded)-1 || isDigit(i-1) && isDigit(i+1)) {
			folded[i] = 0
		}
	}
	return words.Key(string(folded))
}

// listedValues gives "" for a wording that fits two values.
func listedValues(s Slot) map[string]string {
	listed, own := map[string]string{}, map[string]string{}
	add := func(to map[string]string, wording, item string) {
		if known, taken := to[valueKey(wording)]; taken && known != item {
			item = ""
		}
		to[valueKey(wording)] = item
	}
	for _, w := range s.Info().Wording {
		for item, wordings := range w.Values {
			for _, wording := range wordings {
				add(listed, wording, item)
			}
		}
	}
	for _, item := range s.Values() {
		add(own, item, item)
	}
	for key, item := range own {
		listed[key] = item
	}
	return listed
}

// split parts the items of a multi-valued slot.
func (c tableColumn) split(cell string) ([]string, error) {
	separators := ",;|、，；"
	if c.decimalCommas && c.slot.Info().Kind == KindNumber {
		if strings.ContainsAny(cell, ";|") {
			separators = ";|"
		} else if strings.Count(cell, ",") > strings.Count(cell, ", ") {
			return nil, fmt.Errorf("%.40q may have a decimal comma or several items; part items with |, and write a single number with a point", cell)
		}
	}
	return strings.FieldsFunc(cell, func(r rune) bool { return strings.ContainsRune(separators, r) }), nil
}

func (c tableColumn) value(cell []string, g grid.Grid) (v Value, err error) {
	info := c.slot.Info()
	if info.Multi && len(cell) == 1 && !g.JSON && c.listed[valueKey(cell[0])] == "" {
		if cell, err = c.split(cell[0]); err != nil {
			return v, err
		}
	}
	items := make([]string, len(cell))
	for i, text := range cell {
		switch text = norm.NFC.String(strings.TrimSpace(text)); {
		case info.Kind == KindInteger || info.Kind == KindNumber:
			if text, err = canon.Ungroup(text, c.decimalCommas); err == nil {
				items[i], err = info.Kind.spell(text)
			}
		case c.listed[valueKey(text)] != "":
			items[i] = c.listed[valueKey(text)]
		default:
			items[i], err = info.Kind.spell(text)
		}
		if err != nil {
			return v, err
		}
	}
	return Of(items...), c.slot.Check(Of(items...))
}
