package ontology

import (
	"fmt"
	"iter"
	"maps"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/dialogkit/dialogkit/internal/file/grid"
	"github.com/dialogkit/dialogkit/internal/text/canon"
	"github.com/dialogkit/dialogkit/internal/text/intern"
	"github.com/dialogkit/dialogkit/internal/text/words"
)

// A tableColumn reads the cells of a slot.
type tableColumn struct {
	heading
	at            int // in the grid
	cells         *intern.Column
	json, numeric bool
	lacking       string            // what to say of a row that needs a value here
	listed        map[string]string // the slot's values, by the key of each wording

	numbers canon.Numbers
	spell   func(item string) (string, error) // once the column is settled
}

func newTableColumn(g *grid.Grid, at int, h heading) *tableColumn {
	return &tableColumn{
		heading: h, at: at, cells: g.Columns[at], json: g.JSON, numeric: isNumeric(h.slot), listed: listedValues(h.slot),
		lacking: fmt.Sprintf("has no %q; fill it in, as a merged cell is saved in its first row alone", g.Header[at]),
		numbers: canon.Numbers{
			Whole: h.slot.Info().Kind == KindInteger, Unit: h.note, Currency: h.slot.Info().Currency,
			Points: g.JSON, Commas: g.Semicolons,
		},
	}
}

// settle looks at the cells of the given rows, to learn how the column is written.
func (c *tableColumn) settle(rows []uint32, days *intern.Column) {
	switch info := c.slot.Info(); info.Kind {
	case KindInteger, KindNumber, KindMoney:
		c.observe(rows, c.numbers.Observe)
		c.spell = func(item string) (string, error) {
			number, err := c.numbers.Read(item)
			return info.withCurrency(number), err
		}
	case KindDate:
		dates := new(canon.Dates)
		dates.ObserveHeader(c.note)
		c.observe(rows, dates.Observe)
		c.spell = dates.Read
	case KindTime:
		clocks := &canon.Clocks{Min: info.Min, Max: info.Max, Note: c.note}
		clocks.Settle(c.itemsByDay(rows, days))
		c.spell = clocks.Read
	default:
		c.spell = info.Kind.spell
	}
}

// observe calls f with the items of each distinct cell.
func (c *tableColumn) observe(rows []uint32, f func(item string)) {
	seen := make([]bool, c.cells.Codes())
	for _, row := range rows {
		if code := c.cells.Code(int(row)); !seen[code] {
			seen[code] = true
			items, _ := c.items(c.cells.Text(code)) // value reports it, with the line
			for _, item := range items {
				f(item)
			}
		}
	}
}

func (c *tableColumn) itemsByDay(rows []uint32, days *intern.Column) iter.Seq2[int, string] {
	items := make([][]string, c.cells.Codes())
	for code := range items {
		items[code], _ = c.items(c.cells.Text(code)) // only numbers can fail
	}
	return func(yield func(int, string) bool) {
		for _, row := range rows {
			for _, item := range items[c.cells.Code(int(row))] {
				if !yield(days.Code(int(row)), item) {
					return
				}
			}
		}
	}
}

// items parts the cell of a multi-valued slot.
func (c *tableColumn) items(cell string) ([]string, error) {
	switch {
	case cell == "":
		return nil, nil
	case c.json || !c.slot.Info().Multi || c.listed[valueKey(cell)] != "":
		return grid.Items(cell), nil
	}
	separators := ",;|、，；"
	if c.numbers.Commas && c.numeric && !c.numbers.Whole {
		if strings.ContainsAny(cell, ";|") {
			separators = ";|"
		} else if strings.Count(cell, ",") > strings.Count(cell, ", ") {
			return nil, fmt.Errorf("%.40q may have a decimal comma or several items; "+
				"part items with |, and write a single number with a point", cell)
		}
	}
	return mapped(strings.FieldsFunc(cell, func(r rune) bool { return strings.ContainsRune(separators, r) }), strings.TrimSpace), nil
}

func (c *tableColumn) value(cell string) (Value, error) {
	items, err := c.items(cell)
	for i := 0; i < len(items) && err == nil; i++ {
		items[i], err = c.item(items[i])
	}
	if err != nil {
		return Value{}, err
	}
	return Of(items...), checkCell(c.slot, Of(items...))
}

func (c *tableColumn) item(text string) (string, error) {
	if len(c.listed) > 0 && !c.numeric {
		if item := c.listed[valueKey(text)]; item != "" {
			return item, nil
		}
	}
	if c.json && strings.HasPrefix(text, `{"`) {
		return "", fmt.Errorf("expected a single value or a list, found %.40s", text)
	}
	item, err := c.spell(text)
	return norm.NFC.String(item), err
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
	maps.Copy(listed, own)
	return listed
}
