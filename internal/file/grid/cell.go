package grid

import (
	"strconv"
	"strings"
)

// Cell returns text as a cell of CSV that a spreadsheet shows, and does not run.
func Cell(text string) string {
	if isFormula(text) {
		text = "'" + text
	}
	if strings.ContainsAny(text, separators+"\"\r\n") {
		return `"` + strings.ReplaceAll(text, `"`, `""`) + `"`
	}
	return text
}

// Text drops the apostrophe that [Cell] puts before a formula.
func Text(cell string) string {
	if text, marked := strings.CutPrefix(cell, "'"); marked && isFormula(text) {
		return text
	}
	return cell
}

// isFormula looks past apostrophes, so that text which starts with one of its own keeps it.
func isFormula(text string) bool {
	text = strings.TrimLeft(text, "' \t\r\n")
	_, notNumber := strconv.ParseFloat(text, 64)
	return strings.IndexAny(text, "=+-@") == 0 && notNumber != nil
}
