// Bot makes a bot from a domain, and chats in the terminal or serves the agent's HTTP API.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"log/slog"
	"os"
	"time"

	"github.com/dialogkit/dialogkit/connector/bot"
	"github.com/dialogkit/dialogkit/connector/httpapi"
	"github.com/dialogkit/dialogkit/connector/pipeline"
	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/examples/internal/cli"
	"github.com/dialogkit/dialogkit/examples/internal/corpora"
	"github.com/dialogkit/dialogkit/examples/internal/desk"
	"github.com/dialogkit/dialogkit/examples/internal/serve"
	"github.com/dialogkit/dialogkit/examples/internal/shops"
	"github.com/dialogkit/dialogkit/track/encoder"
)

const help = `
Bot makes a bot from a domain, with no training data, and chats in the terminal until the input ends.
There /why explains the last reply.
With -addr it serves the agent's HTTP API. Its bookings go into a diary in memory, and take their opening
out of the inventory. The clinic starts with the bookings K20481 and R77310. At the bank the PIN is 4821,
and the code for a large transfer is 135790.

  bot
  bot -domain pizza -ledger orders.jsonl
  bot -domain my.yaml -db inventory.csv -addr localhost:4242 -store sqlite:dialogs.db`

type config struct {
	desk                 desk.Flags
	serve                serve.Flags
	llm                  llmFlags
	examples, save, load string
	ledger, encoder      string
	trace, explain       bool
}

func main() { cli.Main(program(os.Stdin)) }

func program(stdin io.Reader) cli.Program {
	return func(ctx context.Context, args []string, stdout, stderr io.Writer) error {
		c, err := parse(args, stdout)
		if err != nil {
			return err
		}
		return c.run(ctx, stdin, stdout, stderr)
	}
}

func parse(args []string, stdout io.Writer) (config, error) {
	c, flags := config{serve: serve.Flags{Store: "memory"}}, flag.NewFlagSet("bot", flag.ContinueOnError)
	c.desk.Shops = shops.All()
	c.desk.Declare(flags)
	c.serve.Declare(flags)
	c.llm.declare(flags)
	flags.StringVar(&c.examples, "examples", "", "also learn from this `file` of real examples: our JSON Lines, or Rasa's YAML, also as a folder or a pattern")
	flags.StringVar(&c.save, "save", "", "write the model to this `file`")
	flags.StringVar(&c.load, "load", "", "read the model from this `file` instead of training")
	flags.StringVar(&c.ledger, "ledger", "", "append a line of JSON to this `file` for each task that is done")
	flags.StringVar(&c.encoder, "encoder", "", "find intents with this sentence `model`: a Hugging Face name, or a folder")
	flags.Func("zone", "count days in this time `zone`, such as Europe/Oslo (default the machine's)", func(name string) (err error) {
		c.desk.Zone, err = time.LoadLocation(name)
		return err
	})
	flags.BoolVar(&c.trace, "trace", false, "log what the bot made of each turn, with sensitive values masked")
	flags.BoolVar(&c.explain, "explain", false, "in the terminal, say after each reply why the bot gave it, as /why does for one")
	switch err := cli.Parse(flags, args, help, stdout); {
	case err != nil:
		return c, err
	case c.load != "" && c.examples != "":
		return c, cli.Usagef("give -examples or -load, not both")
	case c.serve.Addr != "":
		err = c.serve.Check()
		return c, err
	}
	return c, nil
}

func (c config) run(ctx context.Context, stdin io.Reader, stdout, stderr io.Writer) (err error) {
	level := map[bool]slog.Level{false: slog.LevelWarn, true: slog.LevelDebug}[c.trace]
	logger := slog.New(slog.NewTextHandler(stderr, &slog.HandlerOptions{Level: level}))
	d, err := c.desk.Open(stderr)
	if err != nil {
		return err
	}
	d.TakesOpenings = true
	if c.ledger != "" {
		file, openErr := os.OpenFile(c.ledger, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
		if openErr != nil {
			return fmt.Errorf("-ledger: %w", openErr)
		}
		defer func() { err = errors.Join(err, file.Close()) }()
		d.Journal = file
	}
	b, err := c.build(ctx, d, logger, stderr)
	if err != nil {
		return err
	}
	dialogs, err := c.serve.Open(ctx)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, dialogs.Close()) }()
	p, err := b.Pipeline(&pipeline.Options{Store: dialogs, Logger: logger})
	switch {
	case err != nil:
		return err
	case c.serve.Addr != "":
		return c.serve.Serve(ctx, p, httpapi.Options{Logger: logger}, stdout)
	}
	return terminal{p, stdout, stderr, c.explain}.chat(ctx, stdin)
}

func (c config) openEncoder(ctx context.Context, stderr io.Writer) (dialog.Encoder, error) {
	if c.encoder == "" {
		return nil, nil
	}
	downloads := cli.NewDownloads(stderr)
	defer downloads.Close()
	return encoder.Open(ctx, c.encoder, &encoder.Options{Progress: downloads.Set})
}

func (c config) build(ctx context.Context, d desk.Desk, logger *slog.Logger, stderr io.Writer) (*bot.Bot, error) {
	sentences, err := c.openEncoder(ctx, stderr)
	if err != nil {
		return nil, err
	}
	opts := bot.Options{Logger: logger, Training: bot.TrainOptions{Encoder: sentences}}
	if opts.Fallback, err = c.llm.open(d.Domain); err != nil {
		return nil, err
	}
	if c.load != "" {
		opts.Model, err = corpora.ReadFile(c.load, func(r io.Reader) (*bot.Model, error) {
			return bot.Load(r, d.Domain, &bot.LoadOptions{Encoder: sentences})
		})
	} else if c.examples != "" {
		var examples []dialog.Dialog
		examples, err = corpora.Examples(c.examples, d.Domain, stderr)
		opts.Training.Examples = dialog.Stream(examples...)
	}
	if err != nil {
		return nil, err
	}
	b, err := d.Bot(ctx, opts)
	if err == nil && c.save != "" {
		err = cli.WriteFile(c.save, b.Model().Save)
	}
	return b, err
}
