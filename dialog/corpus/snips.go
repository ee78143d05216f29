package corpus

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/file/textio"
	"github.com/dialogkit/dialogkit/ontology"
)

const snipsDomain = "snips"

// ReadSNIPS reads a folder in the layout of SNIPS and ATIS: seq.in, and unless it is unlabelled
// seq.out and label, each perhaps with .gz. A line becomes a dialog of one turn, whose text has
// single spaces. Its slots are in the domain "snips". The intent is an inform of [dialog.SlotPurpose],
// and each chunk of tags an inform.
func ReadSNIPS(folder fs.FS, opts *Options) iter.Seq2[dialog.Dialog, error] {
	o := opts.withDefaults()
	return func(yield func(dialog.Dialog, error) bool) {
		var names []string
		var files []io.Reader
		for _, name := range []string{"seq.in", "seq.out", "label"} {
			file, err := folder.Open(name)
			if errors.Is(err, fs.ErrNotExist) {
				file, err = folder.Open(name + ".gz")
			}
			if errors.Is(err, fs.ErrNotExist) && len(files) > 0 {
				continue
			} else if err != nil {
				yield(dialog.Dialog{}, fmt.Errorf("expected a folder with seq.in: %w", err))
				return
			}
			defer func() { _ = file.Close() }() // only read
			names, files = append(names, name), append(files, file)
		}
		number := 0
		for lines, err := range (textio.Abreast{Limit: o.MaxRecordBytes, Misaligned: errors.New("the files do not line up")}).Lines(files...) {
			var d dialog.Dialog
			if number++; err == nil && strings.TrimSpace(strings.Join(lines, "")) == "" {
				continue
			} else if err == nil {
				if d, err = o.snipsDialog(number, names, lines); err != nil {
					err = fmt.Errorf("line %d: %w", number, err)
				}
			}
			if !yield(d, err) || err != nil {
				return
			}
		}
	}
}

func (o Options) snipsDialog(number int, names, lines []string) (dialog.Dialog, error) {
	if strings.Contains(strings.TrimSpace(lines[0]), "\r") {
		return dialog.Dialog{}, errors.New("seq.in has a carriage return within a line; save it with LF or CRLF line ends")
	}
	tokens := strings.Fields(lines[0])
	t := dialog.LabelledTurn{Turn: dialog.UserTurn(strings.Join(tokens, " "))}
	for i, name := range names {
		switch line := strings.TrimSpace(lines[i]); {
		case name == "label" && line != "":
			intent := dialog.NewAction(dialog.ActInform, dialog.Arg{Key: ontology.Key{Domain: snipsDomain, Slot: dialog.SlotPurpose}, Value: ontology.Of(line)})
			t.Labels.Actions = append(dialog.Actions{intent}, t.Labels.Actions...)
		case name == "seq.out":
			args, err := chunks(tokens, strings.Fields(line))
			if err != nil {
				return dialog.Dialog{}, fmt.Errorf("seq.out: %w", err)
			}
			for _, arg := range args {
				arg.Text = arg.Span.In(t.Text)
				arg.Value = ontology.Of(arg.Text)
				t.Labels.Actions = append(t.Labels.Actions, dialog.NewAction(dialog.ActInform, arg))
			}
		}
	}
	d := dialog.Dialog{ID: strconv.Itoa(number), Turns: []dialog.LabelledTurn{t}}
	return d, o.finish(d)
}

// chunks reads BIO tags as conlleval does: a stray I opens a chunk.
func chunks(tokens, tags []string) (args []dialog.Arg, err error) {
	if len(tags) != len(tokens) {
		return nil, fmt.Errorf("there are %d tags for %d tokens", len(tags), len(tokens))
	}
	at, open := 0, ""
	for i, tag := range tags {
		end := at + utf8.RuneCountInString(tokens[i])
		letter, slot, _ := strings.Cut(tag, "-")
		switch {
		case tag == "O":
		case slot == "" || letter != "B" && letter != "I":
			return nil, fmt.Errorf("expected O, B-slot or I-slot, found %.40q", tag)
		case letter == "I" && slot == open:
			args[len(args)-1].Span.End = end
		default:
			args = append(args, dialog.Arg{Key: ontology.Key{Domain: snipsDomain, Slot: slot}, Span: dialog.Span{Start: at, End: end}})
		}
		at, open = end+1, slot
	}
	return args, nil
}
