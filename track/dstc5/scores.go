package dstc5

import (
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
)

// Scores are the contents of a score file.
type Scores struct {
	Rows   []Row
	Basics [][2]string // keys and values; only the main task has them
	// Lines are what the official scorer prints: a line for each generated text, or each that does not parse.
	Lines    []string
	Warnings []string
}

// A Row is one figure.
type Row struct {
	Group, Part    string // a topic and a slot, or a task and a subtask
	Schedule, Stat string
	N              int
	Result         float64 // NaN if it is undefined
}

// Find returns a row's result, or NaN.
func (s *Scores) Find(group, part, schedule, stat string) float64 {
	for _, r := range s.Rows {
		if r.Group == group && r.Part == part && r.Schedule == schedule && r.Stat == stat {
			return r.Result
		}
	}
	return math.NaN()
}

// twelveDigits prints a float as Python 2 does.
func twelveDigits(x float64) string {
	if math.IsNaN(x) {
		return "None"
	}
	return pointed(strconv.FormatFloat(x, 'g', 12, 64))
}

func sevenPlaces(x float64) string {
	if math.IsNaN(x) {
		return "-"
	}
	return fmt.Sprintf("%.7f", x)
}

func reportRow(name, first, second string) string {
	const width = 20
	centred := func(cell string) string {
		return fmt.Sprintf("%-*s", width, strings.Repeat(" ", max(width-len(cell), 0)/2)+cell)
	}
	row := fmt.Sprintf("%-*s|%s|%s", width, name, centred(first), centred(second))
	return row[:len(row)-1] + "|\n"
}

// WriteReport prints the official summary of the main task.
func (s *Scores) WriteReport(w io.Writer) error {
	if s.Basics == nil || !slices.ContainsFunc(s.Rows, func(r Row) bool { return r.Group == "all" }) {
		return errors.New("only the scores of the main task have a report, and these lack its overall or basic rows")
	}
	rule := strings.Repeat("-", 62) + "\n"
	text := "\n" + strings.Repeat(" ", 23) + "featured metrics\n" + rule + reportRow("", "all.schedule1", "all.schedule2") + rule
	for _, row := range [][2]string{{"segment.accuracy", "acc"}, {"slot_value.precision", "precision"}, {"slot_value.recall", "recall"}, {"slot_value.fscore", "f1"}} {
		text += reportRow(row[0], sevenPlaces(s.Find("all", "all", "1", row[1])), sevenPlaces(s.Find("all", "all", "2", row[1])))
	}
	text += "\n\n\n" + strings.Repeat(" ", 36) + "basic stats\n" + strings.Repeat("-", 83) + "\n"
	for _, basic := range slices.SortedFunc(slices.Values(s.Basics), func(a, b [2]string) int { return strings.Compare(a[0], b[0]) }) {
		text += fmt.Sprintf("%25s : %s\n", basic[0], basic[1])
	}
	_, err := io.WriteString(w, text)
	return err
}
