// Package textio reads text files as people save them: gzipped or not, with or
// without a byte order mark, in UTF-8 or UTF-16, and never past a limit.
package textio

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Default limits. Each reader offers them as settings.
const (
	MaxUtteranceBytes = 64 << 10
	MaxDocumentBytes  = 64 << 20
	MaxRecordBytes    = 256 << 20
	MaxDepth          = 200
)

const bufferSize = 64 << 10

var gzipMagic = []byte{0x1f, 0x8b}

// Decompress returns the bytes of r, gunzipped if they are gzip.
func Decompress(r io.Reader) (*bufio.Reader, error) {
	in := bufio.NewReaderSize(r, bufferSize)
	head, err := in.Peek(len(gzipMagic))
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	if !bytes.Equal(head, gzipMagic) {
		return in, nil
	}
	unzipped, err := gzip.NewReader(in)
	if err != nil {
		return nil, fmt.Errorf("damaged gzip data: %w", err)
	}
	return bufio.NewReaderSize(gzipErrors{unzipped}, bufferSize), nil
}

// gzipErrors says where an error came from: a bare "unexpected EOF" would blame the text.
type gzipErrors struct{ io.Reader }

func (g gzipErrors) Read(p []byte) (int, error) {
	n, err := g.Reader.Read(p)
	if err != nil && !errors.Is(err, io.EOF) {
		err = fmt.Errorf("damaged gzip data: %w", err)
	}
	return n, err
}

// Decode returns the text of r without a byte order mark, which alone can make it other than UTF-8.
// Its readers pass what they read to [CheckUTF8].
func Decode(r io.Reader) (*bufio.Reader, error) {
	in, err := Decompress(r)
	if err != nil {
		return nil, err
	}
	return bufio.NewReaderSize(transform.NewReader(in, decoder()), bufferSize), nil
}

// DecodeBytes is Decode for bytes that are in memory and not compressed.
func DecodeBytes(data []byte) ([]byte, error) {
	text, _, err := transform.Bytes(decoder(), data)
	return text, err
}

func decoder() transform.Transformer { return unicode.BOMOverride(transform.Nop) }

// ReadAll returns the whole text of r, which must be at most limit bytes once decoded.
func ReadAll(r io.Reader, limit int) ([]byte, error) {
	in, err := Decode(r)
	if err != nil {
		return nil, err
	}
	data, fits, err := ReadUpTo(in, limit)
	if err != nil {
		return nil, err
	}
	if !fits {
		return nil, TooLarge("the file", limit, "MaxBytes")
	}
	return data, CheckUTF8(data, 1)
}

// CheckUTF8 names the line of the first byte that is no text in data, which starts on line first.
func CheckUTF8(data []byte, first int) error {
	if utf8.Valid(data) && bytes.IndexByte(data, 0) < 0 {
		return nil
	}
	at := 0
	for {
		r, size := utf8.DecodeRune(data[at:])
		if r == 0 || r == utf8.RuneError && size == 1 {
			return fmt.Errorf(`line %d: byte 0x%02X is not UTF-8 text; save the file as UTF-8 ("CSV UTF-8" in a spreadsheet)`,
				LineAt(data, at, first), data[at])
		}
		at += size
	}
}

// LineAt returns the line of a byte offset in data, which starts on line first.
func LineAt(data []byte, offset, first int) int {
	return first + bytes.Count(data[:min(offset, len(data))], []byte{'\n'})
}

// TooLarge reports that what is over the limit that setting controls.
func TooLarge(what string, limit int, setting string) error {
	return &limitError{fmt.Sprintf("%s is over the limit of %d bytes", what, limit), setting}
}

type limitError struct{ text, setting string }

func (e *limitError) Error() string { return e.text + " (" + e.setting + ")" }

// SetBy makes an error of [TooLarge] name the setting that the caller's own users know.
func SetBy(setting string, err error) error {
	if over, ok := errors.AsType[*limitError](err); ok {
		return &limitError{over.text, setting}
	}
	return err
}

// TooDeep reports nesting beyond limit.
func TooDeep(line, limit int) error {
	return fmt.Errorf("line %d: nesting is over the limit of %d levels (MaxDepth)", line, limit)
}

// CheckVersion refuses a format version that this release cannot read.
func CheckVersion(what string, version, newest int) error {
	switch {
	case version > newest:
		return fmt.Errorf("the %s has format version %d, and this release reads up to %d; upgrade dialogkit", what, version, newest)
	case version < 1:
		return fmt.Errorf("the %s has no valid format version; expected \"version\": %d", what, newest)
	}
	return nil
}

// InFile puts the name of the file behind r, if there is one, in front of err.
func InFile(r io.Reader, err error) error {
	if err == nil {
		return nil
	}
	if name := Name(r); name != "" {
		return fmt.Errorf("%s: %w", name, err)
	}
	return err
}

// Name returns the name of the file behind r, or "".
func Name(r io.Reader) string {
	switch f := r.(type) {
	case interface{ Name() string }:
		return f.Name()
	case fs.File:
		if info, err := f.Stat(); err == nil {
			return info.Name()
		}
	}
	return ""
}
