package corpus

import (
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/file/grid"
	"github.com/dialogkit/dialogkit/internal/file/textio"
	"github.com/dialogkit/dialogkit/ontology"
)

// ReadE2E reads a CSV file of the E2E challenge, with the column mr and perhaps ref. Each row
// becomes a dialog with one inform of the system, in the domain e2e, and its id is the mr. Yes and
// no become true and false. The file is held in memory, so MaxRecordBytes limits all of it.
func ReadE2E(r io.Reader, opts *Options) iter.Seq2[dialog.Dialog, error] {
	return func(yield func(dialog.Dialog, error) bool) {
		if err := readE2E(r, opts.withDefaults(), yield); err != nil {
			yield(dialog.Dialog{}, textio.InFile(r, err))
		}
	}
}

func readE2E(r io.Reader, o Options, yield func(dialog.Dialog, error) bool) error {
	named := func(want string) func(string) bool {
		return func(name string) bool { return strings.EqualFold(name, want) }
	}
	limits := grid.Limits{Bytes: o.MaxRecordBytes, Rows: o.MaxSentences, BytesSetting: "MaxRecordBytes", RowsSetting: "MaxSentences"}
	g, err := grid.Read(r, limits, func(name string) bool { return named("mr")(name) || named("ref")(name) })
	if err != nil {
		return fmt.Errorf("expected CSV with the columns mr and ref: %w", err)
	}
	input, output := slices.IndexFunc(g.Header, named("mr")), slices.IndexFunc(g.Header, named("ref"))
	if input < 0 {
		return errors.New("the column mr is missing")
	}
	for row := range g.Rows() {
		meaning, text := g.Columns[input].At(row), ""
		if output >= 0 {
			text = g.Columns[output].At(row)
		}
		args, err := readMeaning(meaning)
		d := sentence(meaning, text, dialog.NewAction(dialog.ActInform, args...))
		if err == nil {
			err = o.finish(d)
		}
		if err != nil {
			return fmt.Errorf("line %d: %w", g.Line(row), err)
		}
		if !yield(d, nil) {
			break
		}
	}
	return nil
}

func readMeaning(meaning string) (args []dialog.Arg, err error) {
	for rest := meaning; rest != "" || args == nil; {
		slot, after, opened := strings.Cut(rest, "[")
		text, after, closed := strings.Cut(after, "]")
		if slot = strings.TrimSpace(slot); !opened || !closed || slot == "" || strings.Contains(text, "[") {
			return nil, fmt.Errorf(`column "mr": expected slot[value], slot[value]; found %.60q`, meaning)
		}
		args, rest = append(args, dialog.Arg{Key: ontology.Key{Domain: "e2e", Slot: slot}, Value: statedValue(text)}), strings.TrimLeft(after, ", ")
	}
	return args, nil
}
