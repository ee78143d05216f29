// Package desk is what the examples that run a bot share: its domain, its inventory and its handlers.
package desk

import (
	"context"
	"flag"
	"io"
	"maps"
	"slices"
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
	Zone                    *time.Location  // in which days are counted; nil leaves that to the bot
	Shops                   map[string]Shop // by name, beside the built-in domains
	table                   ontology.TableOptions
}

// A Shop is a domain file that has handlers of its own, and no inventory.
type Shop struct {
	File  string
	Serve func(d ontology.Domain, opts *bot.Options) error // sets the calls and the handlers
	// Values are, by slot, what its customers know: their secrets, their payees, where they live.
	Values map[string][]string
}

// Declare adds the flags.
func (f *Flags) Declare(flags *flag.FlagSet) {
	flags.StringVar(&f.Domain, "domain", "clinic", "a domain `file`, or one of "+strings.Join(f.names(), ", "))
	flags.StringVar(&f.DB, "db", "", "the inventory, a CSV or JSON `file`; by default one is drawn")
	corpora.DeclareTable(flags, &f.table)
	flags.Uint64Var(&f.DBSeed, "db-seed", 0, "the `seed` of the drawn inventory")
	flags.StringVar(&f.Lang, "lang", "", "the `language` to start in, en or zh (default the domain's)")
	flags.StringVar(&f.Today, "today", "", "take this `date` as today's, such as 2027-03-01")
}

func (f *Flags) names() []string {
	return slices.Concat(builtin.Names(), slices.Sorted(maps.Keys(f.Shops)))
}

// A Desk is a domain with its inventory.
type Desk struct {
	Domain   ontology.Domain
	Database ontology.Database // as it was before any booking
	Now      func() time.Time
	// TakesOpenings has a booking take its opening out of what the bot offers, and a cancellation put it back.
	TakesOpenings bool
	// Journal, if it is set, gets a line of JSON for each task that is done.
	Journal io.Writer

	flags  Flags
	shop   Shop
	ledger *ledger
}

// Open loads the domain, and loads or draws its inventory. It warns of what it leaves out of a file.
func (f *Flags) Open(warnings io.Writer) (d Desk, err error) {
	d.flags, d.shop, d.ledger = *f, f.Shops[f.Domain], newLedger()
	if d.Now, err = f.clock(); err != nil {
		return d, err
	}
	if d.shop.Serve != nil {
		d.Domain, err = f.readShop(d.shop)
		return d, err
	}
	if d.Domain, err = corpora.Domain(f.Domain); err != nil {
		return d, err
	}
	if f.DB == "" {
		d.Database, err = ontology.DrawTableFrom(d.Domain, f.DBSeed, ontology.DayOf(d.Now()))
	} else {
		d.Database, err = corpora.Table(f.DB, d.Domain, &f.table, warnings)
	}
	return d, err
}

func (f *Flags) readShop(s Shop) (ontology.Domain, error) {
	if f.DB != "" {
		return nil, cli.Usagef("-db: the domain %s has no inventory", f.Domain)
	}
	domains, err := ontology.Read(strings.NewReader(s.File), nil)
	if err != nil {
		return nil, err
	}
	return domains[0], nil
}

func (f *Flags) clock() (func() time.Time, error) {
	switch day, err := time.Parse(time.DateOnly, f.Today); {
	case f.Today == "" && f.Zone == nil:
		return time.Now, nil
	case f.Today == "":
		return func() time.Time { return time.Now().In(f.Zone) }, nil
	case err != nil:
		return nil, cli.Usagef("-today: expected a date such as 2027-03-01, found %q", f.Today)
	case f.Zone != nil:
		return func() time.Time { return ontology.DayOf(day).At(ontology.Clock{}, f.Zone) }, nil
	default:
		return func() time.Time { return day }, nil
	}
}

// Bot returns a bot with the shop's handlers, or else with some that keep a diary in memory.
func (d Desk) Bot(ctx context.Context, opts bot.Options) (*bot.Bot, error) {
	opts.Now, opts.Zone, opts.Lang = d.Now, d.flags.Zone, d.flags.Lang
	if d.shop.Serve == nil {
		bookings := newDiary(d)
		opts.Database, opts.Handlers = bookings, bookings.handlers()
	} else if err := d.shop.Serve(d.Domain, &opts); err != nil {
		return nil, err
	}
	for name, handler := range opts.Handlers {
		opts.Handlers[name] = d.once(handler)
	}
	return bot.New(ctx, d.Domain, &opts)
}
