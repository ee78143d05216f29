package textio

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"iter"
)

// A Record is a line, or an item of a JSON list. Data is valid until the next record is read.
type Record struct {
	Data []byte
	Line int // where it starts, from 1
}

// Lines yields each line of in without its LF or CRLF. Nothing else ends a line.
func Lines(in *bufio.Reader, limit int) iter.Seq2[Record, error] {
	return func(yield func(Record, error) bool) {
		for r := (lineReader{in: in, limit: limit}); ; {
			line, ok, err := r.next()
			if err != nil {
				yield(Record{}, err)
			}
			if !ok || !yield(Record{line, r.number}, nil) {
				return
			}
		}
	}
}

type lineReader struct {
	in            *bufio.Reader
	limit, number int
	long          []byte
	ended         bool
}

func (r *lineReader) next() (line []byte, ok bool, err error) {
	if r.ended {
		return nil, false, nil
	}
	line, err = r.in.ReadSlice('\n')
	if errors.Is(err, bufio.ErrBufferFull) {
		r.long = append(r.long[:0], line...)
		for errors.Is(err, bufio.ErrBufferFull) && len(r.long) <= r.limit {
			line, err = r.in.ReadSlice('\n')
			r.long = append(r.long, line...)
		}
		line = r.long
	}
	if r.ended = errors.Is(err, io.EOF); r.ended && len(line) == 0 {
		return nil, false, nil
	}
	r.number++
	line = bytes.TrimSuffix(bytes.TrimSuffix(line, []byte{'\n'}), []byte{'\r'})
	switch {
	case len(line) > r.limit:
		err = TooLarge(fmt.Sprint("line ", r.number), r.limit, "MaxRecordBytes")
	case err == nil || r.ended:
		err = CheckUTF8(line, r.number)
	}
	return line, err == nil, err
}

// FilledLines is Lines without the blank ones, and without the byte order marks
// that joining files leaves at the start of a line.
func FilledLines(in *bufio.Reader, limit int) iter.Seq2[Record, error] {
	return func(yield func(Record, error) bool) {
		for line, err := range Lines(in, limit) {
			line.Data = bytes.TrimPrefix(line.Data, utf8BOM)
			if (err != nil || len(bytes.TrimSpace(line.Data)) > 0) && !yield(line, err) {
				return
			}
		}
	}
}

// ListItems yields the items of the one JSON list in in, holding one in memory at a time.
// It only finds their ends: DecodeJSON checks each.
func ListItems(in *bufio.Reader, limit int) iter.Seq2[Record, error] {
	return func(yield func(Record, error) bool) {
		s := splitter{in: in, line: 1, limit: limit}
		if err := s.split(yield); err != nil {
			yield(Record{}, err)
		}
	}
}

type splitter struct {
	in          *bufio.Reader
	line, limit int
	item        []byte
}

func (s *splitter) split(yield func(Record, error) bool) error {
	switch c, err := s.peek(); {
	case errors.Is(err, io.EOF):
		return errors.New("the file is empty; expected a JSON list")
	case err != nil:
		return err
	case c != '[':
		return fmt.Errorf("line %d: expected a JSON list, which starts with '['; found %q", s.line, c)
	}
	_, _ = s.in.Discard(1) // peek has buffered it
	for first, end := true, byte(0); end != ']'; first = false {
		if _, err := s.peek(); err != nil {
			return s.cutShort(err)
		}
		start := s.line
		var err error
		if end, err = s.readItem(); err != nil {
			return err
		}
		if len(s.item) == 0 {
			if first && end == ']' {
				break
			}
			return fmt.Errorf("line %d: expected a list item before %q", s.line, end)
		}
		if err := CheckUTF8(s.item, start); err != nil {
			return err
		}
		if !yield(Record{s.item, start}, nil) {
			return nil
		}
	}
	if _, err := s.peek(); !errors.Is(err, io.EOF) {
		if err == nil {
			err = fmt.Errorf("line %d: more text follows the end of the list", s.line)
		}
		return err
	}
	return nil
}

// peek skips white space and returns the next byte without consuming it.
func (s *splitter) peek() (byte, error) {
	for {
		c, err := s.in.ReadByte()
		switch {
		case err != nil:
			return 0, err
		case c == '\n':
			s.line++
		case c != ' ' && c != '\t' && c != '\r':
			return c, s.in.UnreadByte()
		}
	}
}

// readItem reads up to the comma or bracket that ends an item, and returns that byte.
func (s *splitter) readItem() (byte, error) {
	var scan nesting
	start := s.line
	for s.item = s.item[:0]; len(s.item) <= s.limit; {
		c, err := s.in.ReadByte()
		if err != nil {
			return 0, s.cutShort(err)
		}
		if scan.depth <= 0 && !scan.inString && (c == ',' || c == ']') {
			return c, nil
		}
		if c == '\n' {
			s.line++
		}
		scan.step(c)
		s.item = append(s.item, c)
	}
	return 0, TooLarge(fmt.Sprint("the record on line ", start), s.limit, "MaxRecordBytes")
}

func (s *splitter) cutShort(err error) error {
	if errors.Is(err, io.EOF) {
		return fmt.Errorf("line %d: the file ends inside the list; it is cut short, or a quote or bracket is missing", s.line)
	}
	return err
}

// nesting follows the bracket depth of JSON text.
type nesting struct {
	depth             int
	inString, escaped bool
}

func (n *nesting) step(c byte) {
	switch {
	case n.escaped:
		n.escaped = false
	case c == '"':
		n.inString = !n.inString
	case n.inString:
		n.escaped = c == '\\'
	case c == '[' || c == '{':
		n.depth++
	case c == ']' || c == '}':
		n.depth--
	}
}
