package corpus

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"iter"
	"strings"
	"unicode"

	"github.com/dialogkit/dialogkit/dialog"
)

// A layout is the text around a file's dialogs.
type layout struct{ open, between, end, close string }

// write is what all formats share. What came before an error is written out.
func write(w io.Writer, dialogs iter.Seq2[dialog.Dialog, error], l layout, encode func(dialog.Dialog) ([]byte, error)) error {
	out := bufio.NewWriterSize(w, 64<<10)
	_, _ = out.WriteString(l.open) // a bufio.Writer keeps its first error
	between := ""
	for d, err := range dialogs {
		var data []byte
		if err == nil {
			err = d.Check()
		}
		if err == nil {
			if data, err = encode(d); err != nil {
				err = fmt.Errorf("dialog %q: %w", d.ID, err)
			}
		}
		if err != nil {
			return errors.Join(err, out.Flush())
		}
		_, _ = out.WriteString(between)
		_, _ = out.Write(data)
		if _, err := out.WriteString(l.end); err != nil {
			return err
		}
		between = l.between
	}
	_, _ = out.WriteString(l.close)
	return out.Flush()
}

// oneLine puts a space in the place of each line break or other control character.
func oneLine(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || r == '\u2028' || r == '\u2029' || r == '\uFFFE' || r == '\uFFFF' {
			return ' '
		}
		return r
	}, text)
}
