package textio

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
)

// ListItems yields the items of the one JSON list in in, holding one in memory at a time.
// It only finds their ends: DecodeJSON checks each.
func ListItems(in *bufio.Reader, limit int) iter.Seq2[Record, error] {
	return func(yield func(Record, error) bool) {
		s := splitter{in: in, line: 1, limit: limit, yield: yield}
		s.file(list, func() error { return s.emit("") })
	}
}

// Members is ListItems for the members of one JSON object. The members named in lists are lists,
// whose items are yielded one by one under that key.
func Members(in *bufio.Reader, limit int, lists ...string) iter.Seq2[Record, error] {
	return func(yield func(Record, error) bool) {
		s := splitter{in: in, line: 1, limit: limit, yield: yield}
		s.file(object, func() error {
			key, err := s.key()
			switch {
			case err != nil:
				return err
			case slices.Contains(lists, key):
				return s.each(list, func() error { return s.emit(key) })
			}
			return s.emit(key)
		})
	}
}

// Parts yields the items of a valid JSON list, or in turn the keys and values of an object.
func Parts(data []byte) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		var scan nesting
		start := 1
		for at, c := range data {
			ends := scan.depth == 1 && !scan.inString && (c == ',' || c == ':' || c == ']' || c == '}')
			if scan.step(c); !ends {
				continue
			}
			part := bytes.TrimSpace(data[start:at])
			if start = at + 1; len(part) > 0 && !yield(part) {
				return
			}
		}
	}
}

// Most records are shorter than this, and are never copied.
const pieceSize = 1 << 20

type container struct {
	name        string
	open, close byte
}

var (
	list, object = container{"list", '[', ']'}, container{"object", '{', '}'}
	errStopped   = errors.New("the caller has stopped")
)

type splitter struct {
	in          *bufio.Reader
	line, limit int
	item        []byte
	yield       func(Record, error) bool
}

func (s *splitter) file(outer container, item func() error) {
	_, err := s.peek()
	if errors.Is(err, io.EOF) {
		err = fmt.Errorf("the file is empty; expected a JSON %s", outer.name)
	} else if err == nil {
		err = s.each(outer, item)
		if errors.Is(err, io.EOF) {
			err = fmt.Errorf("line %d: the file ends inside the %s; it is cut short, or a quote or bracket is missing", s.line, outer.name)
		}
	}
	if err == nil {
		if _, err = s.peek(); err == nil {
			err = fmt.Errorf("line %d: more text follows the end of the %s", s.line, outer.name)
		}
	}
	if !errors.Is(err, io.EOF) && !errors.Is(err, errStopped) {
		s.yield(Record{}, err)
	}
}

// each calls item at the start of each item of a container, and consumes the punctuation around them.
func (s *splitter) each(of container, item func() error) error {
	c, err := s.next()
	if err == nil && c != of.open {
		return fmt.Errorf("line %d: expected a JSON %s, which starts with %q; found %q", s.line, of.name, of.open, c)
	}
	if first, _ := s.peek(); err == nil && first == of.close {
		c, err = s.next()
	}
	for err == nil && c != of.close {
		if err = item(); err == nil {
			c, err = s.next()
		}
		if err == nil && c != ',' && c != of.close {
			return fmt.Errorf("line %d: expected ',' or %q; found %q", s.line, of.close, c)
		}
	}
	return err
}

func (s *splitter) key() (key string, err error) {
	start, err := s.read(':')
	if err != nil {
		return "", err
	}
	if colon, _ := s.next(); colon != ':' || json.Unmarshal(s.item, &key) != nil {
		return "", fmt.Errorf("line %d: expected a key in quotes and a colon; found %.40q", start, s.item)
	}
	return key, nil
}

func (s *splitter) emit(key string) error {
	start, err := s.read(',')
	if err == nil && !s.yield(Record{Data: s.item, Line: start, Key: key}, nil) {
		return errStopped
	}
	return err
}

// read takes what comes before the next stop, comma or closing bracket, and returns its first line.
func (s *splitter) read(stop byte) (start int, err error) {
	if _, err := s.peek(); err != nil {
		return 0, err
	}
	var scan nesting
	var before pile
	for start, s.item = s.line, s.item[:0]; before.size+len(s.item) <= s.limit; {
		c, err := s.in.ReadByte()
		switch {
		case err != nil:
			return 0, err
		case c == '\n':
			s.line++
		case scan.depth > 0 || scan.inString || c != stop && c != ',' && c != ']' && c != '}':
		case len(s.item) == 0:
			return 0, fmt.Errorf("line %d: expected an item before %q", s.line, c)
		default:
			s.item = before.joined(s.item)
			return start, errors.Join(s.in.UnreadByte(), CheckUTF8(s.item, start))
		}
		if scan.step(c); len(s.item) == pieceSize {
			before.add(s.item)
			s.item = s.item[:0]
		}
		s.item = append(s.item, c)
	}
	return 0, TooLarge(fmt.Sprint("the record on line ", start), s.limit, "MaxRecordBytes")
}

func (s *splitter) next() (byte, error) {
	if _, err := s.peek(); err != nil {
		return 0, err
	}
	return s.in.ReadByte()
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
