// Package desk is what the examples that run a bot share: its domain, its inventory and its handlers.
package desk

import (
	"context"
	"flag"
	"io"
	"strings"
	"time"

	"github.com/dialogkit/dialogkit/connector/bot"
	"github.com/dialogkit/dialogkit/examples/internal/cli"
	"github.com/dialogkit/dialogkit/examples/internal/corpora"
	"github.com/dialogkit/dialogkit/ontology"
	"github.com/dialogkit/dialogkit/ontology/builtin"
)

// Flags say what a bot is about.
type Flags struct {
	Domain, DB, Lang, Today string
	DBSeed                  uint64
	table                   ontology.TableOptions
}

// Declare adds the flags.
func (f *Flags) Declare(flags *flag.FlagSet) {
	flags.StringVar(&f.Domain, "domain", "clinic", "a domain `file`, or one of "+strings.Join(builtin.Names(), ", "))
	flags.StringVar(&f.DB, "db", "", "the inventory, a CSV or JSON `file`; by default one is drawn")
	corpora.DeclareTable(flags, &f.table)
	flags.Uint64Var(&f.DBSeed, "db-seed", 0, "the `seed` of the drawn inventory")
	flags.StringVar(&f.Lang, "lang", "", "the `language` to start in, en or zh (default the domain's)")
	flags.StringVar(&f.Today, "today", "", "take this `date` as today's, such as 2027-03-01")
}

// A Desk is a domain with its inventory.
type Desk struct {
	Domain   ontology.Domain
	Database ontology.Database
	Now      func() time.Time
	lang     string
	diary    *diary
}

// Open loads the domain, and loads or draws its inventory. It warns of what it leaves out of a file.
func (f *Flags) Open(warnings io.Writer) (d Desk, err error) {
	d.Now, d.lang = time.Now, f.Lang
	if f.Today != "" {
		day, err := time.Parse(time.DateOnly, f.Today)
		if err != nil {
			return d, cli.Usagef("-today: expected a date such as 2027-03-01, found %q", f.Today)
		}
		d.Now = func() time.Time { return day }
	}
	if d.Domain, err = corpora.Domain(f.Domain); err != nil {
		return d, err
	}
	if d.diary = newDiary(d.Domain); f.DB == "" {
		d.Database, err = ontology.DrawTableFrom(d.Domain, f.DBSeed, ontology.DayOf(d.Now()))
	} else {
		d.Database, err = corpora.Table(f.DB, d.Domain, &f.table, warnings)
	}
	return d, err
}

// Bot returns a bot whose tasks go into a diary in memory. It takes no row out of the inventory.
func (d Desk) Bot(ctx context.Context, opts bot.Options) (*bot.Bot, error) {
	opts.Database, opts.Now, opts.Lang = d.Database, d.Now, d.lang
	opts.Handlers = d.diary.handlers()
	return bot.New(ctx, d.Domain, &opts)
}
