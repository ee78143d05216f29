package grid

import (
	"bufio"
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"

	"github.com/dialogkit/dialogkit/internal/file/textio"
)

const (
	maxTitleRows = 30 // the header is sought within them
	separators   = ",;\t|"
	// A cell costs memory even if it is empty. No spreadsheet has this many in a row.
	maxColumns = 1 << 15
)

func newReader(in io.Reader, separator rune) *csv.Reader {
	r := csv.NewReader(in)
	r.Comma, r.FieldsPerRecord, r.TrimLeadingSpace, r.ReuseRecord = separator, -1, separator != '\t', true
	return r
}

func (b *builder) readCSV(in *bufio.Reader, head []byte, known func(string) bool) error {
	if endsLinesWithCR(head) {
		head = []byte(lineFeeds.Replace(string(head)))
		in = bufio.NewReader(&crReader{in: in})
	}
	separator, titleLines, found := findHeader(head, known)
	if !found {
		return errors.New("there is no header: no row has the name of a known column, and the file does not start as JSON does")
	}
	for range titleLines {
		if _, err := in.ReadString('\n'); err != nil {
			return err
		}
	}
	b.Semicolons = separator == ';'
	width := &widthGuard{in: in, separator: []byte(string(separator))}
	r := newReader(width, separator)
	for line := titleLines; ; width.count = 0 {
		fields, err := r.Read()
		fault, malformed := errors.AsType[*csv.ParseError](err)
		switch {
		case errors.Is(err, io.EOF):
			return nil
		case errors.Is(err, errTooWide):
			return fmt.Errorf("line %d: %w", line+1, err)
		case malformed:
			return fmt.Errorf("line %d: %w", titleLines+fault.StartLine, fault.Err)
		case err != nil:
			return err
		}
		line, _ = r.FieldPos(0)
		line += titleLines
		if err := b.addFields(fields, line); err != nil {
			return err
		}
	}
}

func findHeader(head []byte, known func(string) bool) (separator rune, titleLines int, found bool) {
	most := 0
	for _, candidate := range separators + "，" {
		r := newReader(&widthGuard{in: bytes.NewReader(head), separator: []byte(string(candidate))}, candidate)
		r.LazyQuotes = true
		for range maxTitleRows {
			fields, err := r.Read()
			if err != nil {
				break
			}
			count := len(slices.DeleteFunc(fields, func(name string) bool { return name == "" || !known(trim(name)) }))
			if count > most {
				line, _ := r.FieldPos(0)
				separator, titleLines, most = candidate, line-1, count
			}
		}
	}
	return separator, titleLines, most > 0
}

// trim drops the space around a cell, with the spaces of no width that pasting leaves.
func trim(cell string) string {
	if cell == "" || isVisibleASCII(cell[0]) && isVisibleASCII(cell[len(cell)-1]) {
		return cell
	}
	return strings.TrimFunc(cell, func(r rune) bool { return unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) && r <= 0xFFFF })
}

func isVisibleASCII(c byte) bool { return '!' <= c && c <= '~' }

func (b *builder) addFields(fields []string, line int) error {
	filled := 0
	for i := range fields {
		if fields[i] = trim(fields[i]); fields[i] != "" {
			filled++
		}
	}
	if b.Header == nil {
		for _, name := range fields {
			b.addColumn(name)
		}
		return textio.CheckUTF8([]byte(strings.Join(fields, "")), line)
	}
	if err := b.countRow(line); err != nil || filled == 0 || slices.EqualFunc(fields, b.Header, strings.EqualFold) {
		return err
	}
	if err := b.checkWidth(fields, filled); err != nil {
		return fmt.Errorf("line %d: %w", line, err)
	}
	for at, text := range fields[:min(len(fields), len(b.Columns))] {
		if isNew := b.Columns[at].Set(len(b.lines), text); !isNew {
			continue
		}
		if err := textio.CheckUTF8([]byte(text), line); err != nil {
			return err
		}
	}
	b.lines = append(b.lines, uint32(line))
	return nil
}

// checkWidth refuses a row whose cells may have slipped into other columns. One cell alone is a note.
func (b *builder) checkWidth(fields []string, filled int) error {
	switch {
	case len(fields) > len(b.Header):
		for at, text := range fields {
			if text != "" && (at >= len(b.Header) || b.Header[at] == "") {
				return fmt.Errorf("%.40q stands in column %d, which has no name; is a separator unquoted?", text, at+1)
			}
		}
	case filled > 1:
		for _, name := range b.Header[len(fields):] {
			if name != "" {
				return fmt.Errorf("the row ends before the column %q", name)
			}
		}
	}
	return nil
}

var errTooWide = fmt.Errorf("the row is over the limit of %d columns", maxColumns)

// A widthGuard stops a row of too many cells before the CSV reader has made room for them all.
type widthGuard struct {
	in        io.Reader
	separator []byte
	count     int
}

func (w *widthGuard) Read(p []byte) (int, error) {
	n, err := w.in.Read(p)
	if w.count += bytes.Count(p[:n], w.separator); w.count > maxColumns {
		return 0, errTooWide
	}
	return n, err
}

// endsLinesWithCR goes by the first line: where rows end in CR, a break within a cell may still be LF.
func endsLinesWithCR(head []byte) bool {
	end := bytes.IndexAny(head, "\r\n")
	return end >= 0 && head[end] == '\r' && !bytes.HasPrefix(bytes.TrimLeft(head[end:], "\r"), []byte("\n"))
}

var lineFeeds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// A crReader does to a stream what lineFeeds does to a text.
type crReader struct {
	in      io.Reader
	afterCR bool
}

func (r *crReader) Read(p []byte) (int, error) {
	n, err := r.in.Read(p)
	kept := p[:0]
	for _, c := range p[:n] {
		if c == '\r' {
			kept = append(kept, '\n')
		} else if c != '\n' || !r.afterCR {
			kept = append(kept, c)
		}
		r.afterCR = c == '\r'
	}
	return len(kept), err
}
