package cli

import (
	"io"
	"iter"

	"github.com/dialogkit/dialogkit/internal/file/atomicfile"
	"github.com/dialogkit/dialogkit/internal/file/textio"
)

// Lines yields the lines of a text file, however it was saved, with the blank ones. It stops after an error.
func Lines(r io.Reader, maxLineBytes int) iter.Seq2[string, error] {
	return func(yield func(string, error) bool) {
		in, err := textio.Decode(r)
		if err != nil {
			yield("", textio.InFile(r, err))
			return
		}
		for line, err := range textio.Lines(in, maxLineBytes) {
			if err != nil {
				yield("", textio.InFile(r, err))
				return
			}
			if !yield(string(line.Data), nil) {
				return
			}
		}
	}
}

// WriteFile replaces a file by what fill writes, or leaves it as it was if fill fails.
func WriteFile(path string, fill func(io.Writer) error) error { return atomicfile.Write(path, fill) }
