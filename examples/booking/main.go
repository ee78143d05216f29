// Booking goes from a conversation to a filled web form.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/dialogkit/dialogkit/dialog/sim"
	"github.com/dialogkit/dialogkit/examples/internal/browsing"
	"github.com/dialogkit/dialogkit/examples/internal/cli"
	"github.com/dialogkit/dialogkit/examples/internal/corpora"
	"github.com/dialogkit/dialogkit/wob/formwob"
)

const help = `
Booking has simulated users book a flight with a bot. What the bot has tracked becomes the instruction of a
FormWoB task, and a scripted agent that sees only observations fills the form in a browser. A dialog succeeds
if the submitted form has the user's true goal. The dialogs take the site's four layouts in turn.

  booking -picture booking.png`

type config struct {
	form                formwob.Options
	complexity, picture string
	n                   int
	seed                uint64
	json                bool
}

type score struct {
	Layout  string  `json:"layout,omitempty"`
	Dialogs int     `json:"dialogs"`
	Success float64 `json:"success"`
	wins    int
}

func (s *score) add(won bool) {
	if s.Dialogs++; won {
		s.wins++
	}
	s.Success = float64(s.wins) / float64(s.Dialogs)
}

type result struct {
	score
	Layouts  []score  `json:"layouts"`
	Failures []string `json:"failures"`
}

func main() { cli.Main(run) }

func parse(args []string, stdout io.Writer) (c config, err error) {
	flags := flag.NewFlagSet("booking", flag.ContinueOnError)
	browsing.Flags(flags, &c.form.Browser)
	flags.StringVar(&c.complexity, "complexity", "Mix", "a complexity `file`, or one of "+strings.Join(sim.Presets(), ", "))
	flags.IntVar(&c.n, "n", 50, "the `number` of dialogs")
	flags.Uint64Var(&c.seed, "seed", 0, "the `seed` of the first dialog")
	flags.StringVar(&c.picture, "picture", "", "draw the first dialog beside its form, in this PNG `file`")
	flags.BoolVar(&c.json, "json", false, "print the scores as JSON")
	if err = cli.Parse(flags, args, help, stdout); err == nil && c.n < 1 {
		err = cli.Usagef("-n must be at least 1")
	}
	return c, err
}

func run(ctx context.Context, args []string, stdout, stderr io.Writer) (err error) {
	c, err := parse(args, stdout)
	if err != nil {
		return err
	}
	users, err := corpora.NamedOrFile(c.complexity, sim.Preset, sim.ReadComplexity)
	if err != nil {
		return err
	}
	c.form.Screenshots = c.picture != ""
	a, err := newAgency(ctx, users, &c.form)
	defer func() { err = errors.Join(err, a.close()) }()
	if err != nil {
		return err
	}
	bar := cli.NewProgress(stderr, "dialogs")
	r, err := c.bookAll(ctx, a, bar)
	if bar.Close(); err != nil {
		return err
	}
	if c.json {
		return cli.JSON(stdout, r)
	}
	rows := [][]string{{"layout", "dialogs", "success"}}
	r.Layout = "all"
	for _, s := range append(r.Layouts, r.score) {
		if s.Dialogs > 0 {
			rows = append(rows, []string{s.Layout, strconv.Itoa(s.Dialogs), cli.Percent(s.Success)})
		}
	}
	for _, failure := range r.Failures {
		rows = append(rows, nil, []string{failure})
	}
	return cli.Table(stdout, rows...)
}

func (c config) bookAll(ctx context.Context, a *agency, bar cli.Progress) (result, error) {
	r := result{Failures: []string{}}
	for _, task := range a.tasks {
		r.Layouts = append(r.Layouts, score{Layout: task.Name})
	}
	for i := range c.n {
		b, err := a.book(ctx, c.seed+uint64(i))
		if err == nil && i == 0 && c.picture != "" {
			err = cli.WriteFile(c.picture, b.draw)
		}
		if err != nil {
			return r, fmt.Errorf("seed %d: %w", c.seed+uint64(i), err)
		}
		r.add(b.failure == "")
		if r.Layouts[b.layout].add(b.failure == ""); b.failure != "" {
			r.Failures = append(r.Failures, fmt.Sprintf("seed %d: %s", b.talk.Seed, b.failure))
		}
		bar.Set(i+1, c.n)
	}
	return r, nil
}
