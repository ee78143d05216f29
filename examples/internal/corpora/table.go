package corpora

import (
	"flag"
	"fmt"
	"io"

	"github.com/dialogkit/dialogkit/ontology"
)

// DeclareTable adds the flags that say how to read the file of the flag -db.
func DeclareTable(flags *flag.FlagSet, opts *ontology.TableOptions) {
	flags.StringVar(&opts.ID, "db-id", "", "the `column` of -db that identifies a row (default: id, a unique name, or the row's number)")
	flags.BoolVar(&opts.SkipUnknown, "db-skip-unknown", false, "do not warn of the columns of -db that are no slot")
	flags.IntVar(&opts.MaxRows, "db-max-rows", 0, "refuse a -db of more `rows` than this (default 1048576)")
}

// Table reads a database, and warns of what it leaves out.
func Table(path string, d ontology.Domain, opts *ontology.TableOptions, warnings io.Writer) (*ontology.Table, error) {
	table, err := ReadFile(path, func(r io.Reader) (*ontology.Table, error) { return ontology.ReadTable(r, d, opts) })
	if err != nil {
		return nil, err
	}
	warnSkipped(warnings, path, table.Skipped())
	return table, nil
}

func warnSkipped(w io.Writer, path string, skipped []string) {
	for _, what := range skipped {
		_, _ = fmt.Fprintf(w, "warning: %s: skipped: %s\n", path, what) // there is nowhere else to report to
	}
}
