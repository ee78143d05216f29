// Simulate writes labelled dialogs for a domain.
package main

import (
	"context"
	"flag"
	"fmt"
	"io"
	"maps"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"

	"github.com/dialogkit/dialogkit/dialog/corpus"
	"github.com/dialogkit/dialogkit/dialog/sim"
	"github.com/dialogkit/dialogkit/examples/internal/cli"
	"github.com/dialogkit/dialogkit/examples/internal/corpora"
	"github.com/dialogkit/dialogkit/nlg"
	"github.com/dialogkit/dialogkit/ontology"
	"github.com/dialogkit/dialogkit/ontology/builtin"
	"github.com/dialogkit/dialogkit/track/simdial"
)

const help = `Simulate writes labelled dialogs between a simulated user and a slot-filling system.

  simulate -domain flight -lang zh -complexity Clean
  simulate -domain clinic.yaml -db rooms.csv -n 5000 -format jsonl -out train.jsonl

With -out it prints the corpus's statistics. The same flags always give the same bytes.`

func main() {
	// Little stays alive, so by default the collector would run hundreds of times a second.
	debug.SetGCPercent(400)
	cli.Main(run)
}

type job struct {
	domainName, complexity, database, phrases, out string
	format                                         format
	n                                              int
	table                                          ontology.TableOptions
	asJSON                                         bool
	options                                        simdial.Options

	domain ontology.Domain
	rows   int
}

func run(ctx context.Context, args []string, stdout, stderr io.Writer) error {
	var j job
	flags := flag.NewFlagSet("simulate", flag.ContinueOnError)
	flags.StringVar(&j.domainName, "domain", "restaurant", "a domain `file`, or one of "+strings.Join(builtin.Names(), ", "))
	flags.StringVar(&j.complexity, "complexity", "Mix", "a complexity `file`, or one of "+strings.Join(sim.Presets(), ", "))
	flags.StringVar(&j.options.Lang, "lang", "", "the `language`: en, zh, es, de, fr, or that of -phrases (default: the domain's own)")
	flags.StringVar(&j.phrases, "phrases", "", "a `file` of phrases for -lang, in the place of the built-in ones")
	flags.IntVar(&j.n, "n", 3, "the `number` of dialogs")
	flags.Uint64Var(&j.options.Seed, "seed", 0, "the seed of the dialogs")
	flags.Uint64Var(&j.options.DatabaseSeed, "db-seed", 0, "the seed of the drawn database")
	flags.StringVar(&j.database, "db", "", "a CSV or JSON `file` with the database, in the place of a drawn one")
	corpora.DeclareTable(flags, &j.table)
	flags.Var(&j.format, "format", "the `format`: simdial, text, jsonl, sgd, rasa or chat (default: by the ending of -out, or text)")
	flags.StringVar(&j.out, "out", "", "the `file` to write, or for sgd a folder, which also gets the schema (default: standard output)")
	flags.IntVar(&j.options.MaxTurns, "max-turns", 103, "the `number` of turns at which the user gives up")
	flags.BoolVar(&j.options.Reference, "reference", false, "keep the defects of SimDial that its statistics depend on")
	flags.BoolVar(&j.asJSON, "json", false, "print the statistics as JSON; without -out, in the place of the dialogs")
	if err := cli.Parse(flags, args, help, stdout); err != nil {
		return err
	}
	if j.n < 1 {
		return cli.Usagef("-n is %d; expected at least 1", j.n)
	}
	if err := j.load(ctx, stderr); err != nil {
		return err
	}
	simulator, err := simdial.New(ctx, j.domain, &j.options)
	if err != nil {
		return err
	}
	if j.out == "" {
		// A bar would mingle with the dialogs.
		stderr = io.Discard
	}
	var stats corpus.Stats
	bar := cli.NewProgress(stderr, "simulating")
	err = j.save(stats.Count(simulator.Generate(ctx, j.n, &sim.GenerateOptions{Progress: bar.Set})), stdout)
	bar.Close()
	switch {
	case err != nil, j.out == "" && !j.asJSON:
		return err
	case j.asJSON:
		return cli.JSON(stdout, stats)
	}
	return printStats(stdout, stats)
}

func (j *job) load(ctx context.Context, stderr io.Writer) (err error) {
	if j.domain, err = corpora.Domain(j.domainName); err != nil {
		return err
	}
	if j.options.Complexity, err = corpora.NamedOrFile(j.complexity, sim.Preset, sim.ReadComplexity); err != nil {
		return err
	}
	if j.phrases != "" {
		if j.options.Lang == "" {
			return cli.Usagef("-phrases needs -lang")
		}
		j.options.Phrases = map[string]nlg.Phrases{}
		if j.options.Phrases[j.options.Lang], err = corpora.ReadFile(j.phrases, nlg.ReadPhrases); err != nil {
			return err
		}
	}
	if j.database == "" {
		return nil
	}
	table, err := corpora.Table(j.database, j.domain, &j.table, stderr)
	if err != nil {
		return err
	}
	rows, err := table.Lookup(ctx, ontology.Query{})
	j.options.Database, j.rows = table, len(rows)
	return err
}

func printStats(w io.Writer, stats corpus.Stats) error {
	rows := [][]string{
		{"dialogs", strconv.Itoa(stats.Dialogs)},
		{"turns a dialog", fmt.Sprintf("%.2f, at most %d", stats.MeanTurns, stats.MaxTurns)},
		{"turns with a query, %", cli.Percent(stats.QueryShare)},
		{"the same, mean of the dialogs", cli.Percent(stats.MeanQueryShare)},
	}
	for _, outcome := range slices.Sorted(maps.Keys(stats.Outcomes)) {
		rows = append(rows, []string{string(outcome) + ", %", cli.Percent(float64(stats.Outcomes[outcome]) / float64(stats.Dialogs))})
	}
	return cli.Table(w, rows...)
}
