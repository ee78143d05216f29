package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/dialogkit/dialogkit/connector/bot"
	"github.com/dialogkit/dialogkit/connector/bottest/missed"
	"github.com/dialogkit/dialogkit/connector/bottest/script"
	"github.com/dialogkit/dialogkit/connector/store"
	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/examples/internal/cli"
	"github.com/dialogkit/dialogkit/examples/internal/corpora"
	"github.com/dialogkit/dialogkit/examples/internal/serve"
	"github.com/dialogkit/dialogkit/ontology"
)

// scriptFlags choose the work with written and stored conversations.
type scriptFlags struct {
	script, store, draft, examples string
	missed                         bool
}

func (f *scriptFlags) declare(flags *flag.FlagSet) {
	flags.StringVar(&f.script, "script", "", "play the written conversations of this `file` or folder, and exit with status 1 if one fails")
	flags.StringVar(&f.store, "store", "", "`where` a served bot keeps its dialogs: sqlite:PATH or postgres://…")
	flags.StringVar(&f.draft, "draft", "", "print the dialog of -store that has this `id` as a written conversation")
	flags.BoolVar(&f.missed, "missed", false, "print the turns of -store that were not understood, as examples to label")
	flags.StringVar(&f.examples, "examples", "", "with those three, have the bot learn from this `file`, as examples/bot does")
}

func (f *scriptFlags) isChosen() bool { return *f != scriptFlags{} }

func (c *config) runScripts(ctx context.Context, stdout, stderr io.Writer) error {
	switch f := c.scripts; {
	case c.url != "":
		return cli.Usagef("-url is for simulated users: written conversations see inside the bot")
	case f.script != "" && f.store == "" && f.draft == "" && !f.missed:
		return c.play(ctx, stdout, stderr)
	case f.script == "" && f.store != "" && (f.draft != "") != f.missed:
		return c.review(ctx, stdout, stderr)
	}
	return cli.Usagef("give -script, or -store with either -draft or -missed")
}

func (c *config) play(ctx context.Context, stdout, stderr io.Writer) error {
	conversations, err := script.Load(c.scripts.script)
	if err != nil {
		return err
	}
	if c.desk.Today != "" {
		d, err := c.desk.Open(io.Discard)
		if err != nil {
			return err
		}
		for i := range conversations {
			conversations[i].Start = d.Now()
		}
	}
	report, err := script.Play(ctx, c.setup(stderr), conversations)
	switch {
	case err != nil:
	case c.json:
		err = cli.JSON(stdout, report)
	default:
		_, err = fmt.Fprint(stdout, report)
	}
	if err == nil && len(report.Failures) > 0 {
		err = fmt.Errorf("%d of %d conversations failed", len(report.Failures), report.Played)
	}
	return err
}

// setup gives a shop its own calls and handlers. In any other domain every task is taken as done.
func (c *config) setup(warnings io.Writer) script.Setup {
	models := map[string]*bot.Model{}
	return func(ctx context.Context, written script.Conversation, now func() time.Time) (ontology.Domain, bot.Options, error) {
		flags := c.desk
		flags.Domain, flags.Today = c.domainOf(written), now().Format(time.DateOnly)
		d, err := flags.Open(warnings)
		if err == nil && models[flags.Domain] == nil {
			models[flags.Domain], err = c.train(ctx, d.Domain, warnings)
		}
		opts := bot.Options{Database: d.Database, Lang: flags.Lang, Now: now, Model: models[flags.Domain]}
		if shop, isShop := flags.Shops[flags.Domain]; err == nil && isShop {
			err = shop.Serve(d.Domain, &opts)
		}
		return d.Domain, opts, err
	}
}

// domainOf looks for a conversation's domain in the file of -domain, then in a file of its name beside the
// conversation, and then among the bundled ones.
func (c *config) domainOf(written script.Conversation) string {
	if isFile(c.desk.Domain) {
		if d, err := corpora.Domain(c.desk.Domain); err != nil || d.Name() == written.Domain {
			return c.desk.Domain
		}
	}
	if beside := filepath.Join(filepath.Dir(written.File), written.Domain+".yaml"); written.File != "" && isFile(beside) {
		return beside
	}
	return written.Domain
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.IsDir()
}

func (c *config) train(ctx context.Context, d ontology.Domain, warnings io.Writer) (*bot.Model, error) {
	if c.scripts.examples == "" {
		return bot.Train(ctx, d, nil)
	}
	examples, err := corpora.Examples(c.scripts.examples, d, warnings)
	if err != nil {
		return nil, err
	}
	return bot.Train(ctx, d, &bot.TrainOptions{Examples: dialog.Stream(examples...)})
}

func (c *config) review(ctx context.Context, stdout, stderr io.Writer) (err error) {
	// Opening would make an empty one.
	if path, isSQLite := strings.CutPrefix(c.scripts.store, "sqlite:"); isSQLite && !isFile(path) {
		return fmt.Errorf("-store: there is no file %s", path)
	}
	d, err := c.desk.Open(stderr)
	if err != nil {
		return err
	}
	dialogs, err := (&serve.Flags{Store: c.scripts.store}).Open(ctx)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, dialogs.Close()) }()
	if c.scripts.draft != "" {
		return c.printDraft(ctx, d.Domain, dialogs, stdout, stderr)
	}
	model, err := c.train(ctx, d.Domain, stderr)
	if err != nil {
		return err
	}
	b, err := d.Bot(ctx, bot.Options{Model: model})
	if err != nil {
		return err
	}
	groups, err := missed.Find(ctx, b, dialogs, nil)
	switch {
	case err != nil:
		return err
	case c.json:
		return cli.JSON(stdout, groups)
	case groups == nil:
		_, err = fmt.Fprintln(stderr, "The store has no turn that was not understood.")
		return err
	}
	return missed.Write(stdout, groups)
}

func (c *config) printDraft(ctx context.Context, d ontology.Domain, dialogs store.Store, stdout, stderr io.Writer) error {
	stored, err := store.ExportDialog(ctx, dialogs, c.scripts.draft)
	if err != nil {
		return fmt.Errorf("-draft %s: %w", c.scripts.draft, err)
	}
	opts := script.DraftOptions{Zone: time.Local, StandIns: map[string]string{}}
	for _, known := range []map[string][]string{c.desk.Shops[c.desk.Domain].Values, c.opts.Values} {
		for name, values := range known {
			if s, ok := d.Slot(name); !ok || s.Info().Sensitive || s.Info().Secret {
				opts.StandIns[name] = values[0]
			}
		}
	}
	text, err := script.Draft(ctx, c.setup(stderr), d.Name(), stored, &opts)
	if err == nil {
		_, err = io.WriteString(stdout, text)
	}
	return err
}
