package corpus

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"iter"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/file/textio"
)

const jsonlVersion = 1

// Every line names the version, so that files can be cut and joined with line tools.
type jsonlLine struct {
	Version int `json:"version"`
	dialog.Dialog
}

// ReadJSONL reads our own format: a dialog a line, as [WriteJSONL] writes it.
func ReadJSONL(r io.Reader, opts *Options) iter.Seq2[dialog.Dialog, error] {
	o := opts.withDefaults()
	return read(r, o, textio.FilledLines, func(record textio.Record) (dialog.Dialog, error) {
		if bytes.HasPrefix(bytes.TrimSpace(record.Data), []byte("[")) {
			return dialog.Dialog{}, fmt.Errorf("line %d: expected a JSON object on each line, found a list; is this another format?", record.Line)
		}
		var line jsonlLine
		err := textio.DecodeStrictJSON(record, o.MaxDepth, &line)
		// A newer version explains any other fault.
		var fault error
		if err == nil || line.Version > jsonlVersion {
			fault = textio.CheckVersion("dialog", line.Version, jsonlVersion)
		}
		if err == nil && fault == nil && line.Turns == nil {
			fault = errors.New(`the field "turns" is missing`)
		}
		if fault != nil {
			err = fmt.Errorf("line %d: %w", record.Line, fault)
		}
		return line.Dialog, err
	})
}

// WriteJSONL writes dialogs in our own format, which keeps every field.
func WriteJSONL(w io.Writer, dialogs iter.Seq2[dialog.Dialog, error]) error {
	return write(w, dialogs, layout{end: "\n"}, func(d dialog.Dialog) ([]byte, error) {
		if d.Turns == nil {
			d.Turns = []dialog.LabelledTurn{}
		}
		return textio.Marshal(jsonlLine{jsonlVersion, d})
	})
}
