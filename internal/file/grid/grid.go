// Package grid reads a table of text from CSV as spreadsheets save it, or from JSON.
// It reads a file as a stream, and keeps each distinct text of a column once.
package grid

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strings"

	"github.com/dialogkit/dialogkit/internal/file/textio"
	"github.com/dialogkit/dialogkit/internal/text/intern"
)

// MaxRows is the default limit on rows: as many as a spreadsheet holds.
const MaxRows = 1 << 20

// A Grid has a column for each name of its header. In CSV a name may be empty.
type Grid struct {
	Header           []string
	Columns          []*intern.Column
	JSON, Semicolons bool

	lines []uint32 // by row
}

// Rows returns the number of rows, of which none is blank.
func (g *Grid) Rows() int { return len(g.lines) }

// Line returns the line on which a row starts.
func (g *Grid) Line(row int) int { return int(g.lines[row]) }

// A JSON list is one cell, with this between its items.
const itemMark = "\x00"

// Items returns the items of a cell. It has several only if it is a list in JSON.
func Items(cell string) []string { return strings.Split(cell, itemMark) }

// Limits are the most that a file may have.
type Limits struct {
	Bytes, Rows int
	// Errors name these settings; by default MaxBytes and MaxRows.
	BytesSetting, RowsSetting string
}

func (l Limits) tooLarge() error {
	return textio.TooLarge("the file", l.Bytes, cmp.Or(l.BytesSetting, "MaxBytes"))
}

// Read reads CSV or a JSON list of objects. In CSV it takes the separator and the header under
// which most names are known.
func Read(r io.Reader, limits Limits, known func(name string) bool) (*Grid, error) {
	if size(r) > int64(limits.Bytes) {
		return nil, limits.tooLarge()
	}
	text, err := textio.Decode(r)
	if err != nil {
		return nil, err
	}
	b := &builder{Limits: limits, text: text}
	in := bufio.NewReaderSize(b, headBytes)
	head, err := in.Peek(headBytes)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	if len(bytes.TrimSpace(head)) == 0 && len(head) < headBytes {
		return nil, errors.New("the file is empty")
	}
	// A file in another encoding has no header that we know, and the error should say why.
	if err := textio.CheckUTF8(withoutLastRune(head), 1); err != nil {
		return nil, err
	}
	if b.JSON = isJSON(head); b.JSON {
		err = b.readJSON(in, head)
	} else {
		err = b.readCSV(in, head, known)
	}
	return &b.Grid, err
}

// The form of a file is judged from so much of its start.
const headBytes = 256 << 10

// size returns the size of the file behind r, or 0.
func size(r io.Reader) int64 {
	if file, ok := r.(fs.File); ok {
		if info, err := file.Stat(); err == nil {
			return info.Size()
		}
	}
	return 0
}

// withoutLastRune drops a character that the end of head may have cut in two.
func withoutLastRune(head []byte) []byte {
	return bytes.TrimRightFunc(head, func(r rune) bool { return r == '\uFFFD' })
}

// A builder fills a grid, within limits.
type builder struct {
	Grid
	Limits
	text                io.Reader
	bytesRead, rowsRead int
}

func (b *builder) Read(p []byte) (int, error) {
	n, err := b.text.Read(p)
	if b.bytesRead += n; b.bytesRead > b.Bytes {
		return 0, b.tooLarge()
	}
	return n, err
}

// countRow counts blank rows too, so that a file of nothing else ends as soon as any other.
func (b *builder) countRow(line int) error {
	if b.rowsRead++; b.rowsRead > b.Limits.Rows {
		return fmt.Errorf("line %d: the table is over the limit of %d rows (%s)", line, b.Limits.Rows, cmp.Or(b.RowsSetting, "MaxRows"))
	}
	// An empty cell costs memory, though the file need not spend a byte on it.
	if len(b.Columns) > (1<<20+b.bytesRead)/b.rowsRead {
		return fmt.Errorf("line %d: the rows have %d different fields, and each has few; expected the same in each", line, len(b.Columns))
	}
	return nil
}

func (b *builder) addColumn(name string) {
	b.Header, b.Columns = append(b.Header, name), append(b.Columns, new(intern.Column))
}
