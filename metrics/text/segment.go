package text

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"iter"

	"github.com/dialogkit/dialogkit/internal/file/textio"
	"github.com/dialogkit/dialogkit/internal/python/pytext"
	"github.com/dialogkit/dialogkit/metrics"
)

// A Segment is a generated sentence with its references. Segments may differ in how many they
// have. Leave a missing reference out: an empty string is a reference of length 0.
type Segment struct {
	Hypothesis string
	References []string
}

var errNoReference = errors.New("there is no reference")

// Segments lines up hypotheses with lists of references. Each list has a reference for every
// hypothesis; if one is of another length, the stream is only [metrics.ErrMisaligned].
func Segments(hypotheses []string, references ...[]string) iter.Seq2[Segment, error] {
	return func(yield func(Segment, error) bool) {
		for i, list := range references {
			if len(list) != len(hypotheses) {
				yield(Segment{}, fmt.Errorf("%w: %d hypotheses, and %d references in list %d", metrics.ErrMisaligned, len(hypotheses), len(list), i+1))
				return
			}
		}
		for line, hypothesis := range hypotheses {
			s := Segment{hypothesis, make([]string, len(references))}
			for i, list := range references {
				s.References[i] = list[line]
			}
			if !yield(s, nil) {
				return
			}
		}
	}
}

// ReadOptions are the settings of [Read]. Nil or zero means the default.
type ReadOptions struct {
	// Reference keeps a byte order mark as part of the first word, as sacreBLEU does.
	Reference      bool
	MaxRecordBytes int // of a line; 256 MiB
}

// Read streams files that have a sentence on each line, blank lines included, less the space at
// each line's end. Files of unequal length end the stream with [metrics.ErrMisaligned].
func Read(hypotheses io.Reader, references []io.Reader, opts *ReadOptions) iter.Seq2[Segment, error] {
	o := cmp.Or(opts, &ReadOptions{})
	files := textio.Abreast{KeepBOM: o.Reference, Limit: cmp.Or(o.MaxRecordBytes, textio.MaxRecordBytes), Misaligned: metrics.ErrMisaligned}
	return func(yield func(Segment, error) bool) {
		for lines, err := range files.Lines(append([]io.Reader{hypotheses}, references...)...) {
			if err != nil {
				yield(Segment{}, err)
				return
			}
			for i, line := range lines {
				lines[i] = pytext.TrimRight(line)
			}
			if !yield(Segment{lines[0], lines[1:]}, nil) {
				return
			}
		}
	}
}
