// Package grid reads a table of text from CSV as spreadsheets save it, or from JSON.
package grid

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/dialogkit/dialogkit/internal/file/textio"
	"github.com/dialogkit/dialogkit/internal/file/tree"
	"github.com/dialogkit/dialogkit/internal/text/words"
)

// A Grid has a cell for each name of its header in every record.
type Grid struct {
	Header           []string
	Records          []Record
	JSON, Semicolons bool
}

// A Record is a row. A cell has no text if it is empty, and several only in JSON.
type Record struct {
	Line  int
	Cells [][]string
}

const (
	maxTitleRows = 30 // the header is sought within them
	separators   = ",;\t|"
	// A cell costs memory even if it is empty. No spreadsheet has this many in a row.
	maxColumns = 1 << 16
)

// plainLines gives every line an LF, and drops the byte order marks that joining files leaves.
func plainLines(data []byte) []byte {
	// Where rows end in CR, a line break within a cell may still be LF.
	if end := bytes.IndexAny(data, "\r\n"); end >= 0 && data[end] == '\r' && !bytes.HasPrefix(bytes.TrimLeft(data[end:], "\r"), []byte("\n")) {
		data = bytes.ReplaceAll(bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n")), []byte("\r"), []byte("\n"))
	}
	if mark := []byte("\n\uFEFF"); bytes.Contains(data, mark) {
		data = bytes.ReplaceAll(data, mark, []byte("\n"))
	}
	return data
}

func checkWidth(data []byte) error {
	number := 0
	for line := range bytes.Lines(data) {
		number++
		for _, separator := range []byte(separators) {
			if len(line) > maxColumns && bytes.Count(line, []byte{separator}) > maxColumns {
				return fmt.Errorf("line %d: the row is over the limit of %d columns", number, maxColumns)
			}
		}
	}
	return nil
}

func newReader(data []byte, separator rune) *csv.Reader {
	r := csv.NewReader(bytes.NewReader(data))
	r.Comma, r.FieldsPerRecord, r.TrimLeadingSpace = separator, -1, separator != '\t'
	return r
}

// FromCSV takes the separator and the header under which most names are known.
func FromCSV(data []byte, known func(name string) bool) (Grid, error) {
	data = plainLines(data)
	if err := checkWidth(data); err != nil {
		return Grid{}, err
	}
	var separator rune
	headerLine, most := 0, 0
	for _, candidate := range separators + "，" {
		r := newReader(data, candidate)
		r.LazyQuotes = true
		for range maxTitleRows {
			fields, err := r.Read()
			if err != nil {
				break
			}
			if count := len(slices.DeleteFunc(fields, func(name string) bool { return !known(name) })); count > most {
				headerLine, _ = r.FieldPos(0)
				separator, most = candidate, count
			}
		}
	}
	if most == 0 {
		return Grid{}, errors.New("there is no header: no row has the name of a known column")
	}
	for range headerLine - 1 {
		_, data, _ = bytes.Cut(data, []byte("\n"))
	}
	return readCSV(newReader(data, separator), headerLine-1)
}

func readCSV(r *csv.Reader, linesBefore int) (Grid, error) {
	g := Grid{Semicolons: r.Comma == ';'}
	var header []string
	for {
		fields, err := r.Read()
		if errors.Is(err, io.EOF) {
			return g, nil
		}
		if fault, ok := errors.AsType[*csv.ParseError](err); ok {
			return g, fmt.Errorf("line %d: %w", linesBefore+fault.StartLine, fault.Err)
		}
		for i := range fields {
			fields[i] = strings.TrimSpace(fields[i])
		}
		line, _ := r.FieldPos(0)
		switch {
		case header == nil:
			header, g.Header = fields, slices.DeleteFunc(slices.Clone(fields), func(name string) bool { return name == "" })
		case strings.Join(fields, "") != "" && !slices.Equal(fields, header):
			record, err := recordOf(header, fields)
			if record.Line = linesBefore + line; err != nil {
				return g, fmt.Errorf("line %d: %w", record.Line, err)
			}
			g.Records = append(g.Records, record)
		}
	}
}

func recordOf(header, fields []string) (record Record, err error) {
	for at, text := range fields {
		if text != "" && (at >= len(header) || header[at] == "") {
			return record, fmt.Errorf("%.40q stands in column %d, which has no name; is a separator unquoted?", text, at+1)
		}
	}
	for at, name := range header {
		switch {
		case name == "":
		case at >= len(fields):
			return record, fmt.Errorf("the row ends before the column %q", name)
		case fields[at] == "":
			record.Cells = append(record.Cells, nil)
		default:
			record.Cells = append(record.Cells, fields[at:at+1])
		}
	}
	return record, nil
}

// IsJSON tells JSON from CSV, which may have a title such as [Export].
func IsJSON(data []byte) bool {
	inside, isList := bytes.CutPrefix(bytes.TrimSpace(data), []byte("["))
	if inside = bytes.TrimSpace(inside); isList {
		return len(inside) == 0 || bytes.ContainsAny(inside[:1], `{["]`)
	}
	return bytes.HasPrefix(inside, []byte("{"))
}

// FromJSON reads a list of objects, from a file that was held to maxBytes.
func FromJSON(data []byte, maxBytes int) (Grid, error) {
	root, err := tree.Read(bytes.NewReader(data), maxBytes, textio.MaxDepth)
	if err != nil {
		return Grid{}, err
	}
	if !root.IsList() {
		return Grid{}, errors.New("expected a JSON list with an object for each row")
	}
	g, columns := Grid{JSON: true}, map[string]int{}
	rows := root.Items()
	for _, row := range rows {
		record := Record{Line: row.Line()}
		for name, cell := range row.Entries() {
			at, seen := columns[words.Key(name)]
			if !seen {
				at, columns[words.Key(name)], g.Header = len(g.Header), len(g.Header), append(g.Header, name)
			}
			// Every row gets a cell for every name.
			if len(g.Header) > (1<<20+4*len(data))/len(rows) {
				return Grid{}, fmt.Errorf("line %d: the rows have %d different fields, and each has few; expected the same in each", row.Line(), len(g.Header))
			}
			record.Cells = append(record.Cells, make([][]string, len(g.Header)-len(record.Cells))...)
			if cell.IsList() || cell.Text() != "" {
				record.Cells[at] = cell.Texts()
			}
		}
		g.Records = append(g.Records, record)
	}
	for i, record := range g.Records {
		g.Records[i].Cells = append(g.Records[i].Cells, make([][]string, len(g.Header)-len(record.Cells))...)
	}
	return g, root.Err()
}
