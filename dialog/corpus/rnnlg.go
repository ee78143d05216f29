package corpus

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"iter"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/file/textio"
	"github.com/dialogkit/dialogkit/ontology"
)

// ReadRNNLG reads a file of RNNLG. Each entry becomes a dialog with one turn of the system, in the
// domain rnnlg, and its id is the act as the file has it. Yes and no become true and false, and none
// a value without items. The third field, a baseline's sentence, is left out.
func ReadRNNLG(r io.Reader, opts *Options) iter.Seq2[dialog.Dialog, error] {
	o := opts.withDefaults()
	return read(r, o, afterComments, func(record textio.Record) (dialog.Dialog, error) {
		var fields []string
		if err := textio.DecodeJSON(record, o.MaxDepth, &fields); err != nil {
			return dialog.Dialog{}, err
		}
		fields = append(fields, "", "")
		name, inner, opened := strings.Cut(strings.TrimSpace(fields[0]), "(")
		inner, closed := strings.CutSuffix(inner, ")")
		if name = strings.TrimPrefix(name, "?"); !opened || !closed || name == "" {
			return dialog.Dialog{}, fmt.Errorf("line %d: expected an act such as inform(name='x';area=y), found %.60q", record.Line, fields[0])
		}
		var args []dialog.Arg
		for pair := range strings.SplitSeq(inner, ";") {
			if slot, text, _ := strings.Cut(pair, "="); strings.TrimSpace(pair) != "" {
				args = append(args, dialog.Arg{Key: ontology.Key{Domain: "rnnlg", Slot: strings.TrimSpace(slot)}, Value: statedValue(unquoted(text))})
			}
		}
		return sentence(fields[0], fields[1], dialog.NewAction(dialog.Act(name), args...)), nil
	})
}

func sentence(id, text string, a dialog.Action) dialog.Dialog {
	return dialog.Dialog{ID: norm.NFC.String(id), Turns: []dialog.LabelledTurn{{Turn: dialog.SystemTurn(text, a)}}}
}

func unquoted(text string) string {
	if text = strings.TrimSpace(text); len(text) >= 2 && text[0] == text[len(text)-1] && (text[0] == '\'' || text[0] == '"') {
		return text[1 : len(text)-1]
	}
	return text
}

func statedValue(text string) ontology.Value {
	switch text = strings.TrimSpace(text); text {
	case "":
		return ontology.Value{}
	case "dontcare", "dont_care":
		return ontology.DontCare()
	case "none":
		return ontology.Of()
	case "yes":
		return ontology.Of("true")
	case "no":
		return ontology.Of("false")
	}
	return ontology.Of(text)
}

// afterComments puts blank lines in the place of those at the top that start with #.
func afterComments(in *bufio.Reader, limit int) iter.Seq2[textio.Record, error] {
	var blank []byte
	for comment := false; ; {
		next, err := in.Peek(1)
		if err != nil || !comment && !bytes.ContainsAny(next, "# \t\r\n") {
			return textio.ListItems(bufio.NewReader(io.MultiReader(bytes.NewReader(blank), in)), limit)
		}
		if comment = next[0] != '\n' && (comment || next[0] == '#'); next[0] == '\n' {
			blank = append(blank, '\n')
		}
		_, _ = in.Discard(1) // Peek has buffered it
	}
}
