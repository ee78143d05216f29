package textio

import (
	"bytes"
	"errors"
	"io"
)

// A pile gathers text in pieces. Text that turns out to be over a limit has then cost only that
// limit, where a growing slice would have cost up to four times as much.
type pile struct {
	pieces [][]byte
	size   int
}

func (p *pile) add(piece []byte) {
	p.pieces, p.size = append(p.pieces, bytes.Clone(piece)), p.size+len(piece)
}

// joined returns the pieces followed by last, which it does not copy if there are none.
func (p *pile) joined(last []byte) []byte {
	if p.pieces == nil {
		return last
	}
	return bytes.Join(append(p.pieces, last), nil)
}

// ReadUpTo returns the bytes of r as they are, or false if there are more than limit.
func ReadUpTo(r io.Reader, limit int) (data []byte, fits bool, err error) {
	var read pile
	for piece := make([]byte, bufferSize); read.size <= limit; {
		n, err := r.Read(piece)
		switch read.add(piece[:n]); {
		case read.size > limit:
		case errors.Is(err, io.EOF):
			return read.joined(nil), true, nil
		case err != nil:
			return nil, false, err
		}
	}
	return nil, false, nil
}
