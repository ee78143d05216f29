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
	Line int    // where it starts, from 1
	Key  string // of an object's member
}

// Lines yields each line of in without its LF or CRLF. Nothing else ends a line.
func Lines(in *bufio.Reader, limit int) iter.Seq2[Record, error] {
	return func(yield func(Record, error) bool) {
		for r := (lineReader{in: in, limit: limit}); ; {
			line, ok, err := r.next()
			if err != nil {
				yield(Record{}, err)
			}
			if !ok || !yield(Record{Data: line, Line: r.number}, nil) {
				return
			}
		}
	}
}

type lineReader struct {
	in            *bufio.Reader
	limit, number int
	ended         bool
}

func (r *lineReader) next() (line []byte, ok bool, err error) {
	if r.ended {
		return nil, false, nil
	}
	line, err = r.in.ReadSlice('\n')
	var start pile
	for errors.Is(err, bufio.ErrBufferFull) {
		if start.add(line); start.size-len("\r") > r.limit {
			return nil, false, r.tooLong(r.number + 1)
		}
		line, err = r.in.ReadSlice('\n')
	}
	line = start.joined(line)
	if r.ended = errors.Is(err, io.EOF); r.ended && len(line) == 0 {
		return nil, false, nil
	}
	r.number++
	line = bytes.TrimSuffix(bytes.TrimSuffix(line, []byte{'\n'}), []byte{'\r'})
	switch {
	case len(line) > r.limit:
		err = r.tooLong(r.number)
	case err == nil || r.ended:
		err = CheckUTF8(line, r.number)
	}
	return line, err == nil, err
}

func (r *lineReader) tooLong(number int) error {
	return TooLarge(fmt.Sprint("line ", number), r.limit, "MaxRecordBytes")
}

// FilledLines is Lines without the blank ones. A run of blank lines has the same limit as a line.
func FilledLines(in *bufio.Reader, limit int) iter.Seq2[Record, error] {
	return func(yield func(Record, error) bool) {
		blank := 0
		for line, err := range Lines(in, limit) {
			if err != nil || len(bytes.TrimSpace(line.Data)) > 0 {
				if blank = 0; !yield(line, err) {
					return
				}
			} else if blank += len(line.Data) + len("\n"); blank > limit {
				yield(Record{}, TooLarge(fmt.Sprint("the blank stretch up to line ", line.Line), limit, "MaxRecordBytes"))
				return
			}
		}
	}
}
