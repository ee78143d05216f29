// Package modelfile is the envelope of every saved model: a line of text that names
// its kind and format version, then gzipped JSON, whose checksum catches damage.
package modelfile

import (
	"bufio"
	"compress/gzip"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/dialogkit/dialogkit/internal/file/textio"
)

// MaxBytes is the default limit on a model once unzipped.
const MaxBytes = 256 << 20

const magic = "dialogkit-model"

// Write saves a model of the given kind.
func Write[T any](w io.Writer, kind string, version int, model T) error {
	if _, err := fmt.Fprintf(w, "%s %s %d\n", magic, kind, version); err != nil {
		return err
	}
	zipped := gzip.NewWriter(w)
	if err := json.NewEncoder(zipped).Encode(model); err != nil {
		return err
	}
	return zipped.Close()
}

// Read loads a model of the given kind, in any format version up to newest.
func Read[T any](r io.Reader, kind string, newest, limit int, model *T) error {
	in, err := textio.Decompress(r)
	if err != nil {
		return err
	}
	if err := readHeader(in, kind, newest); err != nil {
		return err
	}
	unzipped, err := gzip.NewReader(in)
	if err != nil {
		return Damaged(err)
	}
	data, fits, err := textio.ReadUpTo(unzipped, limit)
	if err != nil {
		return Damaged(err)
	}
	if !fits {
		return textio.TooLarge("the model", limit, "MaxModelBytes")
	}
	return Damaged(textio.DecodeStrictJSON(textio.Record{Data: data, Line: 1}, textio.MaxDepth, model))
}

func readHeader(in *bufio.Reader, kind string, newest int) error {
	line, err := in.ReadSlice('\n')
	if err != nil && !errors.Is(err, io.EOF) && !errors.Is(err, bufio.ErrBufferFull) {
		return err
	}
	fields := strings.Fields(string(line))
	switch {
	case len(line) == 0:
		return errors.New("not a dialogkit model: the file is empty")
	case len(fields) != 3 || fields[0] != magic:
		return fmt.Errorf("not a dialogkit model: it does not start with %q, a kind and a version", magic)
	case fields[1] != kind:
		return fmt.Errorf("the model is of kind %.40q; expected %q", fields[1], kind)
	}
	version, _ := strconv.Atoi(fields[2]) // 0, and so refused, if it is no number
	return textio.CheckVersion("model", version, newest)
}

// Damaged marks err, if there is one, as a fault in a model's contents.
func Damaged(err error) error {
	switch {
	case err == nil:
		return nil
	case errors.Is(err, io.ErrUnexpectedEOF), errors.Is(err, io.EOF):
		return errors.New("the model is damaged: it is cut short")
	}
	return fmt.Errorf("the model is damaged: %w", err)
}
