package corpus

import (
	"io"
	"iter"

	"github.com/dialogkit/dialogkit/internal/file/textio"
)

// ReadLines yields each line of a text file, for a format of your own. It takes the file in any form that the other
// readers take, and yields blank lines too, so that you can count them. No line may be over MaxRecordBytes.
func ReadLines(r io.Reader, opts *Options) iter.Seq2[string, error] {
	return func(yield func(string, error) bool) {
		in, err := textio.Decode(r)
		if err != nil {
			yield("", textio.InFile(r, err))
			return
		}
		for line, err := range textio.Lines(in, opts.withDefaults().MaxRecordBytes) {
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
