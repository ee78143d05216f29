// Package corpus reads and writes dialog corpora.
//
// Readers stream: they hold one dialog at a time, and stop at the first error, which names
// the file, the line and the field. They accept gzip, UTF-16 with a byte order mark, and CRLF.
// Accents are joined to their letters (NFC), as in a domain file, and spans move with them.
// A reader consumes its input, so range over its result once; [dialog.Collect] keeps a corpus.
package corpus

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"iter"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/file/textio"
	"github.com/dialogkit/dialogkit/internal/text/accents"
)

// Options are the settings of a reader. Nil or zero means the default.
type Options struct {
	Lang string // given to turns whose file names no language

	MaxRecordBytes    int // of one dialog, after decompression; 256 MiB
	MaxUtteranceBytes int // 64 KiB
	MaxDepth          int // of nesting; 200
	MaxSentences      int // of a format that is held in memory, as Rasa's and E2E's are; 500,000
}

func (o *Options) withDefaults() Options {
	filled := *cmp.Or(o, &Options{})
	filled.MaxRecordBytes = cmp.Or(filled.MaxRecordBytes, textio.MaxRecordBytes)
	filled.MaxUtteranceBytes = cmp.Or(filled.MaxUtteranceBytes, textio.MaxUtteranceBytes)
	filled.MaxDepth = cmp.Or(filled.MaxDepth, textio.MaxDepth)
	filled.MaxSentences = cmp.Or(filled.MaxSentences, 500_000)
	return filled
}

// A splitter cuts a file into records, one for each dialog.
type splitter func(in *bufio.Reader, limit int) iter.Seq2[textio.Record, error]

// only passes on the records that keep accepts. A file without any gives the error of noneFound.
func only(split splitter, keep func(textio.Record) (bool, error), noneFound func() error) splitter {
	return func(in *bufio.Reader, limit int) iter.Seq2[textio.Record, error] {
		return func(yield func(textio.Record, error) bool) {
			found := false
			for record, err := range split(in, limit) {
				kept := true
				if err == nil {
					kept, err = keep(record)
				}
				if found = found || kept; (kept || err != nil) && !yield(record, err) {
					return
				}
			}
			if !found {
				yield(textio.Record{}, noneFound())
			}
		}
	}
}

// read is what all formats with a record for each dialog share.
func read(r io.Reader, opts Options, split splitter, parse func(textio.Record) (dialog.Dialog, error)) iter.Seq2[dialog.Dialog, error] {
	return func(yield func(dialog.Dialog, error) bool) {
		in, err := textio.Decode(r)
		if err != nil {
			yield(dialog.Dialog{}, textio.InFile(r, err))
			return
		}
		for record, err := range split(in, opts.MaxRecordBytes) {
			var d dialog.Dialog
			if err == nil {
				d, err = parse(record)
			}
			if err == nil {
				if err = opts.finish(d); err != nil {
					err = fmt.Errorf("line %d: %w", record.Line, err)
				}
			}
			if err != nil {
				yield(dialog.Dialog{}, textio.InFile(r, err))
				return
			}
			if !yield(d, nil) {
				return
			}
		}
	}
}

// finish checks a dialog, joins its accents, and gives its turns the default language.
func (o Options) finish(d dialog.Dialog) error {
	for i := range d.Turns {
		t := &d.Turns[i]
		t.Lang = cmp.Or(t.Lang, o.Lang)
		if err := t.CheckSize(o.MaxUtteranceBytes); err != nil {
			return fmt.Errorf("dialog %q: turns[%d]: %w", d.ID, i, err)
		}
		accents.JoinTurn(t)
	}
	return d.Check()
}
