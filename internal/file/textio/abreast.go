package textio

import (
	"cmp"
	"fmt"
	"io"
	"iter"
)

// Abreast reads several files whose lines belong together.
type Abreast struct {
	KeepBOM    bool
	Limit      int   // on a line, in bytes
	Misaligned error // is wrapped in the error for files of unequal length
}

// Lines yields a new slice for each line number, with that line of every file.
func (a Abreast) Lines(files ...io.Reader) iter.Seq2[[]string, error] {
	return func(yield func([]string, error) bool) {
		readers := make([]lineReader, len(files))
		for i, file := range files {
			open := Decode
			if a.KeepBOM {
				open = Decompress
			}
			in, err := open(file)
			if err != nil {
				yield(nil, InFile(file, err))
				return
			}
			readers[i] = lineReader{in: in, limit: a.Limit}
		}
		for {
			lines, more := make([]string, len(files)), 0
			for i := range readers {
				line, ok, err := readers[i].next()
				if err != nil {
					yield(nil, InFile(files[i], err))
					return
				}
				if lines[i] = string(line); ok {
					more++
				}
			}
			if more > 0 && more < len(files) {
				yield(nil, a.unequal(files, readers))
			}
			if more < len(files) || !yield(lines, nil) {
				return
			}
		}
	}
}

func (a Abreast) unequal(files []io.Reader, readers []lineReader) error {
	lengths := ""
	for i := range readers {
		for more := true; more; {
			var err error
			if _, more, err = readers[i].next(); err != nil {
				return InFile(files[i], err)
			}
		}
		lengths += fmt.Sprintf(", %d in %s", readers[i].number, cmp.Or(Name(files[i]), fmt.Sprint("input ", i+1)))
	}
	return fmt.Errorf("%w: they differ in their number of lines:%s", a.Misaligned, lengths[1:])
}
