// Bottest sends simulated users to a bot, and reports their success and why the others failed.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/dialogkit/dialogkit/connector"
	"github.com/dialogkit/dialogkit/connector/bot"
	"github.com/dialogkit/dialogkit/connector/bottest"
	"github.com/dialogkit/dialogkit/dialog/sim"
	"github.com/dialogkit/dialogkit/examples/internal/cli"
	"github.com/dialogkit/dialogkit/examples/internal/corpora"
	"github.com/dialogkit/dialogkit/examples/internal/desk"
	"github.com/dialogkit/dialogkit/examples/internal/shops"
	"github.com/dialogkit/dialogkit/ontology"
)

const help = `
Bottest sends simulated users to a bot, and reports their success and why the others failed.
Without -url it tests a bot of our own, and judges it by what its handlers were given.
With -url, give the bot's own -domain, its -db or -db-seed, and the -ledger that it writes. Without a ledger it is
judged by its text alone, as a search always is. With -n 1 it prints a failure's transcript.

  bottest -complexity Mix -html report.html
  bottest -domain my.yaml -db inventory.csv -url http://localhost:4242 -ledger done.jsonl -min-success 0.95
  bottest -domain bank -value pin=4821 -value payee=Priya -value payee=Tom
  bottest -complexity Mix -seed 17 -n 1

It also plays written conversations, drafts one from a stored dialog, and lists the stored turns that were not understood.

  bottest -script conversations
  bottest -domain pizza -store sqlite:dialogs.db -draft 3f2a… > conversations/slip.txt
  bottest -domain pizza -store sqlite:dialogs.db -missed > examples.yaml`

type config struct {
	desk                  desk.Flags
	scripts               scriptFlags
	opts                  bottest.Options
	url, complexity, html string
	ledger                string
	n                     int
	minSuccess            float64
	unseen, json          bool
}

func main() { cli.Main(run) }

func parse(args []string, stdout io.Writer) (c config, err error) {
	flags := flag.NewFlagSet("bottest", flag.ContinueOnError)
	c.desk.Shops, c.opts.Values = shops.All(), map[string][]string{}
	c.desk.Declare(flags)
	c.scripts.declare(flags)
	flags.StringVar(&c.url, "url", "", "the `address` of a bot that speaks the agent's HTTP API")
	flags.StringVar(&c.ledger, "ledger", "", "judge the bot at -url by this `file`, to which it appends each task as examples/bot does")
	flags.Func("value", "give the users a true value, as `slot=value`, such as a secret or a payee; it may be repeated", c.addValue)
	flags.Func("intent", "have the users want only this `intent`; it may be repeated", func(name string) error {
		c.opts.Intents = append(c.opts.Intents, name)
		return nil
	})
	flags.StringVar(&c.complexity, "complexity", "Clean", "a complexity `file`, or one of "+strings.Join(sim.Presets(), ", "))
	flags.IntVar(&c.n, "n", 200, "the `number` of dialogs")
	flags.Uint64Var(&c.opts.Seed, "seed", 0, "the `seed` of the first dialog")
	flags.BoolVar(&c.unseen, "unseen", false, "have the users speak from phrases that our bot is not trained on")
	flags.DurationVar(&c.opts.Timeout, "timeout", 10*time.Second, "how long a reply may take")
	flags.IntVar(&c.opts.Workers, "workers", 8, "the `number` of conversations at a time")
	flags.Float64Var(&c.minSuccess, "min-success", 0, "exit with status 1 below this `share`, from 0 to 1")
	flags.StringVar(&c.html, "html", "", "write the report, with the failures' transcripts, to this `file`")
	flags.BoolVar(&c.json, "json", false, "print the report as JSON")
	switch err = cli.Parse(flags, args, help, stdout); {
	case err != nil:
	case c.ledger != "" && c.url == "":
		err = cli.Usagef("-ledger needs -url: a bot of our own keeps its ledger in memory")
	case c.n < 1 || c.opts.Workers < 1 || c.opts.Timeout <= 0:
		err = cli.Usagef("-n, -workers and -timeout must be above 0")
	case !(c.minSuccess >= 0 && c.minSuccess <= 1):
		err = cli.Usagef("-min-success: expected a share from 0 to 1, found %v", c.minSuccess)
	}
	return c, err
}

func (c *config) addValue(text string) error {
	slot, value, ok := strings.Cut(text, "=")
	if !ok {
		return errors.New("expected slot=value")
	}
	c.opts.Values[slot] = append(c.opts.Values[slot], value)
	return nil
}

func run(ctx context.Context, args []string, stdout, stderr io.Writer) error {
	c, err := parse(args, stdout)
	if err != nil {
		return err
	}
	if c.scripts.isChosen() {
		return c.runScripts(ctx, stdout, stderr)
	}
	bar := cli.NewProgress(stderr, "dialogs")
	c.opts.Progress = bar.Set
	tester, target, err := c.prepare(ctx, stderr)
	if err != nil {
		return err
	}
	report, err := tester.Run(ctx, target, c.n)
	if bar.Close(); err == nil && c.html != "" {
		err = cli.WriteFile(c.html, report.WriteHTML)
	}
	switch {
	case err != nil:
		return err
	case c.json:
		err = cli.JSON(stdout, report)
	case c.n == 1 && len(report.Failures) == 1:
		_, err = fmt.Fprintf(stdout, "%s\n%s", report.Failures[0], report)
	default:
		_, err = fmt.Fprint(stdout, report)
	}
	if err == nil && report.Success < c.minSuccess {
		err = fmt.Errorf("success is %.3f, below -min-success %v", report.Success, c.minSuccess)
	}
	return err
}

func (c *config) prepare(ctx context.Context, stderr io.Writer) (*bottest.Tester, bottest.Bot, error) {
	d, err := c.desk.Open(stderr)
	if err == nil {
		c.opts.Complexity, err = corpora.NamedOrFile(c.complexity, sim.Preset, sim.ReadComplexity)
	}
	if err == nil && c.unseen {
		c.opts.Phrases, err = bottest.Unseen()
	}
	if err != nil {
		return nil, nil, err
	}
	target, err := c.connect(ctx, d)
	if err != nil {
		return nil, nil, err
	}
	c.opts.Lang, c.opts.Now = c.desk.Lang, ontology.DayOf(d.Now()).At(ontology.Clock{}, time.UTC)
	for slot, known := range c.desk.Shops[c.desk.Domain].Values {
		if c.opts.Values[slot] == nil {
			c.opts.Values[slot] = known
		}
	}
	tester, err := bottest.New(ctx, d.Domain, d.Database, &c.opts)
	return tester, target, err
}

func (c *config) connect(ctx context.Context, d desk.Desk) (bottest.Bot, error) {
	c.opts.NeedsYes = true
	if c.ledger != "" {
		file, err := bottest.OpenLedger(c.ledger, d.Domain)
		if err != nil {
			return nil, fmt.Errorf("-ledger: %w", err)
		}
		c.opts.Ledger = file.Tasks
	}
	if c.url != "" {
		return bottest.URL(c.url, &connector.HTTPOptions{Client: connector.NewHTTPClient()})
	}
	b, err := d.Bot(ctx, bot.Options{})
	if err != nil {
		return nil, err
	}
	c.opts.Ledger = d.Ledger
	p, err := b.Pipeline(nil)
	return bottest.Pipeline(p), err
}
