package dstc5

import (
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/dialogkit/dialogkit/internal/file/grid"
	"github.com/dialogkit/dialogkit/internal/file/textio"
	"github.com/dialogkit/dialogkit/internal/text/words"
)

// WriteCSV writes the official score file. A name that a spreadsheet would run as a formula gets
// an apostrophe in front, and one with a separator gets quotes. [ReadScores] undoes both.
func (s *Scores) WriteCSV(w io.Writer) error {
	text, format := []byte("task, subtask, schedule, stat, N, result\n"), twelveDigits
	if s.Basics != nil {
		text, format = []byte("topic, slot, schedule, stat, N, result\n"), sevenPlaces
	}
	for _, r := range s.Rows {
		text = fmt.Appendf(text, "%s,%s,%s,%s, %d, %s\n", grid.Cell(r.Group), spacedCell(r.Part), spacedCell(r.Schedule), spacedCell(r.Stat), r.N, format(r.Result))
	}
	for _, basic := range s.Basics {
		text = fmt.Appendf(text, "basic,%s,,,,%s\n", grid.Cell(basic[0]), grid.Cell(basic[1]))
	}
	_, err := w.Write(text)
	return err
}

// spacedCell has the official space in front, unless that would hide its quotes from a spreadsheet.
func spacedCell(text string) string {
	if text = grid.Cell(text); strings.HasPrefix(text, `"`) {
		return text
	}
	return " " + text
}

// ReadScores reads a score file, also as a spreadsheet has saved it again.
func ReadScores(r io.Reader) (*Scores, error) {
	s, err := parseScores(r)
	return s, textio.InFile(r, err)
}

func parseScores(r io.Reader) (*Scores, error) {
	columns := [][]string{{"topic", "task"}, {"slot", "subtask"}, {"schedule"}, {"stat"}, {"n"}, {"result"}}
	limits := grid.Limits{Bytes: textio.MaxDocumentBytes, Rows: grid.MaxRows}
	g, err := grid.Read(r, limits, func(name string) bool { return slices.Contains(slices.Concat(columns...), words.Key(name)) })
	if err != nil {
		return nil, fmt.Errorf("expected a score file, with the columns topic, slot, schedule, stat, N and result: %w", err)
	}
	var places [6]int
	for i, names := range columns {
		if places[i] = slices.IndexFunc(g.Header, func(name string) bool { return slices.Contains(names, words.Key(name)) }); places[i] < 0 {
			return nil, fmt.Errorf("the column %s is missing", strings.Join(names, " or "))
		}
	}
	s := &Scores{}
	for row := range g.Rows() {
		var fields [6]string
		for i, at := range places {
			fields[i] = grid.Text(g.Columns[at].At(row))
		}
		if err := s.addRecord(fields); err != nil {
			return nil, fmt.Errorf("line %d: %w", g.Line(row), err)
		}
	}
	if s.Rows == nil {
		return nil, errors.New("the score file has no rows")
	}
	return s, nil
}

func (s *Scores) addRecord(fields [6]string) (err error) {
	if strings.EqualFold(fields[0], "basic") && fields[4] == "" {
		s.Basics = append(s.Basics, [2]string{fields[1], fields[5]})
		return nil
	}
	row := Row{fields[0], fields[1], fields[2], fields[3], 0, math.NaN()}
	if row.N, err = strconv.Atoi(fields[4]); err == nil && fields[5] != "-" && fields[5] != "None" {
		// No result reaches 1000, so a comma is decimal.
		row.Result, err = strconv.ParseFloat(strings.Replace(strings.Trim(fields[5], "[]"), ",", ".", 1), 64)
	}
	if err != nil {
		return fmt.Errorf("expected a count and a result, found %.40q and %.40q", fields[4], fields[5])
	}
	s.Rows = append(s.Rows, row)
	return nil
}
