package ontology

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// So many rows that were left out are named. The rest are counted.
const maxSkippedRows = 50

// findItems keeps the rows that can be offered, and notes the others.
func (t *tableReader) findItems() error {
	needs := t.needs()
	t.kept = make([]uint32, 0, t.grid.Rows())
	for row := range t.grid.Rows() {
		why := t.whyNoItem(row, needs)
		if why == "" {
			t.kept = append(t.kept, uint32(row))
		} else if t.skippedRows++; t.skippedRows <= maxSkippedRows {
			t.skipped = append(t.skipped, fmt.Sprintf("line %d, which %s", t.grid.Line(row), why))
		}
	}
	if more := t.skippedRows - maxSkippedRows; more > 0 {
		t.skipped = append(t.skipped, fmt.Sprintf("%d more rows", more))
	}
	if len(t.kept) == 0 {
		return fmt.Errorf("the table has no rows but those like %s", t.skipped[0])
	}
	return nil
}

// whyNoItem returns "" for an item.
func (t *tableReader) whyNoItem(row int, needs [][]*tableColumn) string {
	isEmpty := func(c *tableColumn) bool { return c.cells.Code(row) == 0 }
	switch {
	case !slices.ContainsFunc(t.columns, isEmpty):
		if t.isFullTotal(row) {
			return "is a total"
		}
		return ""
	case t.isNote(row):
		return "is a note or a heading"
	case t.isTotal(row):
		return "is a total"
	}
	lacking := ""
	for _, need := range needs {
		at := slices.IndexFunc(need, isEmpty)
		if at < 0 {
			return ""
		}
		lacking = need[at].lacking
	}
	return lacking
}

// needs returns the sets of columns of which an item must fill one: the constraints that each intent
// requires. An intent that requires only a part of what another does would let in rows that the other
// cannot use, and so does not count.
func (t *tableReader) needs() (needs [][]*tableColumn) {
	within := func(part, whole []*tableColumn) bool {
		return !slices.ContainsFunc(part, func(c *tableColumn) bool { return !slices.Contains(whole, c) })
	}
	for _, intent := range t.domain.Info().Intents {
		need := slices.DeleteFunc(slices.Clone(t.columns), func(c *tableColumn) bool {
			// An empty cell of a set may well mean that the item has none.
			return !slices.Contains(intent.Required, slotName(c.slot)) || !c.slot.Info().Role.Has(Constraint) || c.slot.Info().Multi
		})
		if !slices.ContainsFunc(needs, func(known []*tableColumn) bool { return within(need, known) }) {
			needs = append(slices.DeleteFunc(needs, func(known []*tableColumn) bool { return within(known, need) }), need)
		}
	}
	return needs
}

// isNote is true of a row without any slot's value, and of a cell that stands alone, unless it is half of a row.
func (t *tableReader) isNote(row int) bool {
	at := slices.IndexFunc(t.columns, func(c *tableColumn) bool { return c.cells.Code(row) != 0 })
	if at < 0 {
		return true
	}
	c := t.columns[at]
	for other, cells := range t.grid.Columns {
		if other != c.at && cells.Code(row) != 0 {
			return false
		}
	}
	isHalfARow := len(t.columns) == 2 && len(t.grid.Columns) == 2 && c.listed[valueKey(c.cells.At(row))] != ""
	return !t.grid.JSON && !isHalfARow
}

const totalWords = `(?:grand |sub[- ]?)?totals?|sum|(?:gesamt|zwischen)?summe|gesamt|sous-total`

var (
	totalLabel   = regexp.MustCompile(`(?i)^(?:` + totalWords + `|合计|总计|小计)[\s:：]*$`)
	totalInLabel = regexp.MustCompile(`(?i)\b(?:` + totalWords + `|average)\b|合计|总计|小计|汇总`)
)

// isTotal is true of a row with gaps that has a label such as Subtotal, or a label and nothing but amounts.
func (t *tableReader) isTotal(row int) bool {
	var labels []string
	for _, cells := range t.grid.Columns {
		if text := cells.At(row); strings.ContainsFunc(text, unicode.IsLetter) {
			labels = append(labels, text)
		}
	}
	if len(labels) == 0 || t.grid.JSON {
		return false
	}
	onlyAmounts, constrained, constraints := true, false, 0
	for _, c := range t.columns {
		text, isConstraint := c.cells.At(row), c.slot.Info().Role.Has(Constraint)
		if text == labels[0] && c.listed[valueKey(text)] != "" {
			return false // a value may be called Total
		}
		if isConstraint {
			constraints++
		}
		onlyAmounts = onlyAmounts && (text == "" || text == labels[0] || c.numeric)
		constrained = constrained || text != "" && isConstraint
	}
	unconstrained := constraints > 1 && !constrained
	return totalLabel.MatchString(labels[0]) || onlyAmounts && (unconstrained || totalInLabel.MatchString(labels[0]))
}

// isFullTotal is isTotal for a row without gaps, which a table of names and amounts gives its total.
func (t *tableReader) isFullTotal(row int) bool {
	var label *tableColumn
	for _, c := range t.columns {
		if c.numeric {
			continue
		}
		if label != nil {
			return false
		}
		label = c
	}
	return label != nil && len(t.columns) > 1 && len(label.listed) == 0 && !t.grid.JSON && totalLabel.MatchString(label.cells.At(row))
}
