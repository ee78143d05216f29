// Package cli is the flag, error and terminal handling that the examples share.
package cli

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"iter"
	"os"
	"os/signal"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"text/tabwriter"

	"github.com/agnivade/levenshtein"
)

// A Program is an example's main function, with its surroundings handed in so that it can be tested.
type Program func(ctx context.Context, args []string, stdout, stderr io.Writer) error

// Main runs a program until it ends or is interrupted, and exits with its status.
func Main(run Program) {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	// A second signal ends a program that is slow to stop.
	context.AfterFunc(ctx, stop)
	status := Status(ctx, run, os.Args[1:], os.Stdout, os.Stderr)
	stop()
	os.Exit(status)
}

// Status runs a program and reports its error: the status is 2 for wrong usage and 1 for any other.
func Status(ctx context.Context, run Program, args []string, stdout, stderr io.Writer) int {
	err := run(ctx, args, stdout, stderr)
	if err == nil || errors.Is(err, flag.ErrHelp) {
		return 0
	}
	if _, ok := errors.AsType[usageError](err); ok {
		_, _ = fmt.Fprintf(stderr, "error: %v\nRun with -h for help.\n", err) // there is nowhere else to report to
		return 2
	}
	_, _ = fmt.Fprintln(stderr, "error:", err)
	return 1
}

type usageError struct{ error }

// Usage marks err as a fault in the command line.
func Usage(err error) error { return usageError{err} }

// Usagef returns an error about the command line.
func Usagef(format string, args ...any) error { return Usage(fmt.Errorf(format, args...)) }

// Unknown returns the error for a name that is none of those known. It offers the nearest, or else lists them.
func Unknown[S ~string](what, name string, known []S) error {
	distance := func(k S) int { return levenshtein.ComputeDistance(strings.ToLower(name), strings.ToLower(string(k))) }
	if len(known) > 0 {
		const mostEdits = 4
		near := slices.MinFunc(known, func(a, b S) int { return distance(a) - distance(b) })
		if distance(near) <= min(len(name)/3, mostEdits) {
			return fmt.Errorf("unknown %s %q; did you mean %q?", what, name, near)
		}
	}
	names := make([]string, len(known))
	for i, k := range known {
		names[i] = strconv.Quote(string(k))
	}
	return fmt.Errorf("unknown %s %.80q; expected one of %s", what, name, strings.Join(names, ", "))
}

// Stream returns items in the form in which the library takes a corpus.
func Stream[T any](items []T) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		for _, item := range items {
			if !yield(item, nil) {
				return
			}
		}
	}
}

// Parse parses flags and refuses any other argument. For -h it writes help and the flags to out.
func Parse(flags *flag.FlagSet, args []string, help string, out io.Writer) error {
	flags.SetOutput(io.Discard)
	switch err := flags.Parse(args); {
	case errors.Is(err, flag.ErrHelp):
		_, _ = fmt.Fprintf(out, "%s\n\nFlags:\n", strings.TrimSpace(help)) // as the flag package does
		flags.SetOutput(out)
		flags.PrintDefaults()
		return err
	case err != nil:
		return Usage(err)
	case flags.NArg() > 0:
		return Usagef("unexpected argument %q", flags.Arg(0))
	}
	return nil
}

// JSON prints v as one line.
func JSON[T any](w io.Writer, v T) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(v)
}

// Table prints rows in aligned columns. An empty row starts a new table.
func Table(w io.Writer, rows ...[]string) error {
	var text strings.Builder
	for _, row := range rows {
		text.WriteString(strings.Join(row, "\t") + "\n")
	}
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	_, err := io.WriteString(table, text.String())
	return errors.Join(err, table.Flush())
}

// Percent writes a share from 0 to 1 as a percentage.
func Percent(share float64) string { return fmt.Sprintf("%.1f", 100*share) }
