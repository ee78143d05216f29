package bottest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/dialog/sim"
	"github.com/dialogkit/dialogkit/internal/stream"
	"github.com/dialogkit/dialogkit/internal/text/draw"
	"github.com/dialogkit/dialogkit/internal/text/suggest"
	"github.com/dialogkit/dialogkit/nlg"
	"github.com/dialogkit/dialogkit/ontology"
	"github.com/dialogkit/dialogkit/track/simdial"
)

// Options are the settings of [New]. Nil or zero means the default.
type Options struct {
	Complexity sim.Complexity // Clean
	Lang       string         // the domain's own
	Intents    []string       // that users may have; all but those that only serve others, as a sign-in does
	Seed       uint64         // of a run's first dialog; the others count on from it
	// Now is what "tomorrow" is relative to. The default is the start of 1 March 2027, as in a drawn database.
	Now time.Time
	// Phrases are, by language, how users speak in the place of the domain's templates; see [Unseen].
	Phrases map[string]nlg.Phrases
	// Values are, by slot and in their stored form, true values for users to choose from. A secret needs them,
	// and so does a slot whose values a call lists, such as a payee. Values of any other slot are made up.
	Values map[string][]string

	// Reader turns a reply's text into the system's actions, as docs/bottest.md lists them.
	// The default spots the domain's values and slot names, the rows' ids, and stock phrases.
	Reader dialog.Understander
	// Ledger returns what has really been done for a user, in order, and is called after each reply.
	// Without it a task is judged by what the bot last showed, and no wrong act can be seen. See [OpenLedger].
	Ledger func(ctx context.Context, user string) ([]Task, error)
	// NeedsYes has an effect count as [Unasked] unless it comes right after the user's yes. That always holds for
	// an intent with steps.
	NeedsYes bool

	Timeout  time.Duration         // for each reply; 10 s
	MaxTurns int                   // of the user; 50
	Workers  int                   // conversations at a time; 8
	Progress func(done, total int) // is called on the caller's goroutine
}

// A Tester makes the users of one domain. It is safe for concurrent use.
type Tester struct {
	opts      Options
	domain    ontology.Domain
	db        ontology.Database
	rows      map[string]ontology.Row
	outline   outline
	intents   []ontology.Intent
	simulator *sim.Simulator
}

// New returns a tester. The database must be the bot's, or nil for a bot that has none.
func New(ctx context.Context, d ontology.Domain, db ontology.Database, opts *Options) (*Tester, error) {
	if err := (ontology.Domains{d}).Check(); err != nil {
		return nil, err
	}
	t := &Tester{opts: *cmp.Or(opts, &Options{}), domain: d, db: db, rows: map[string]ontology.Row{}, outline: newOutline(d)}
	o := &t.opts
	if o.Timeout < 0 || o.MaxTurns < 0 || o.Workers < 0 {
		return nil, errors.New("the options Timeout, MaxTurns and Workers cannot be negative")
	}
	o.Lang, o.Timeout, o.MaxTurns, o.Workers = cmp.Or(o.Lang, d.Info().Lang, "en"), cmp.Or(o.Timeout, 10*time.Second), cmp.Or(o.MaxTurns, 50), cmp.Or(o.Workers, 8)
	if o.Now.IsZero() {
		o.Now = ontology.DayOf(draw.Epoch()).At(ontology.Clock{}, time.UTC)
	}
	err := t.chooseIntents()
	if err == nil {
		err = t.checkValues()
	}
	if err == nil {
		err = t.simulate(ctx)
	}
	if err == nil && o.Reader == nil {
		o.Reader, err = newReader(d, t.rows, o)
	}
	if err != nil {
		return nil, err
	}
	return t, nil
}

func (t *Tester) chooseIntents() error {
	all, names := t.domain.Info().Intents, []string{}
	for _, intent := range all {
		names = append(names, intent.Name)
	}
	for _, name := range t.opts.Intents {
		if !slices.Contains(names, name) {
			return suggest.Unknown("intent", name, names)
		}
		t.intents = append(t.intents, all[slices.Index(names, name)])
	}
	if t.intents == nil {
		t.intents = slices.DeleteFunc(slices.Clone(all), t.outline.isPart)
	}
	return nil
}

func (t *Tester) key(slot string) ontology.Key {
	return ontology.Key{Domain: t.domain.Name(), Slot: slot}
}

func (t *Tester) simulate(ctx context.Context) error {
	o := &t.opts
	opts := &simdial.Options{Options: sim.Options{Complexity: o.Complexity, Lang: o.Lang, Now: o.Now}, Phrases: o.Phrases}
	if t.db != nil {
		rows, err := t.db.Lookup(ctx, ontology.Query{})
		if err != nil {
			return fmt.Errorf("read the database: %w", err)
		}
		for _, row := range rows {
			t.rows[row.ID] = row
		}
		if opts.Database, err = ontology.NewTable(t.domain, slices.DeleteFunc(slices.Clone(rows), t.isPast)); err != nil {
			return fmt.Errorf("read the database: %w", err)
		}
	}
	speaker := t.domain
	if len(o.Phrases) > 0 {
		speaker = withoutTemplates(t.domain)
	}
	parts, err := simdial.Parts(speaker, opts)
	if err != nil {
		return err
	}
	parts.Generator = newVoice(speaker, parts.Generator, o.Lang)
	if slices.ContainsFunc(t.intents, func(i ontology.Intent) bool { return slices.ContainsFunc(t.outline.allSteps(i.Name), isEach) }) {
		if parts.Generator, err = newLineVoice(speaker, parts.Generator, o.Lang); err != nil {
			return err
		}
	}
	t.simulator, err = sim.New(ctx, parts, &opts.Options)
	return err
}

// isPast is true of a row that nobody would ask to book.
func (t *Tester) isPast(row ontology.Row) bool {
	return slices.ContainsFunc(t.intents, func(intent ontology.Intent) bool {
		return intent.Transactional && slices.ContainsFunc(slices.Concat(intent.Required, intent.Optional), func(name string) bool {
			s, _ := t.domain.Slot(name)
			day, known := row.Values[name].One()
			return known && s.Info().Kind == ontology.KindDate && day < ontology.DayOf(t.opts.Now).String()
		})
	})
}

// Run has n users talk to a bot. A bot's failures are in the report: an error is the tester's, or the context's.
func (t *Tester) Run(ctx context.Context, bot Bot, n int) (Report, error) {
	if n < 1 {
		return Report{}, fmt.Errorf("the number of dialogs is %d, and must be at least 1", n)
	}
	seeds := func(yield func(uint64, error) bool) {
		for i := range uint64(n) {
			if !yield(t.opts.Seed+i, nil) {
				return
			}
		}
	}
	r := Report{Domain: t.domain.Name(), Lang: t.opts.Lang, Complexity: t.opts.Complexity.Name, Causes: map[Cause]int{}, Failures: []Conversation{}}
	r.HasLedger = t.opts.Ledger != nil
	for c, err := range stream.Map(ctx, seeds, t.opts.Workers, func(ctx context.Context, seed uint64) (Conversation, error) { return t.Talk(ctx, bot, seed) }) {
		if err != nil {
			return Report{}, err
		}
		if r.add(c); t.opts.Progress != nil {
			t.opts.Progress(r.Dialogs, n)
		}
	}
	return r, nil
}

// Require fails a test unless at least a share, from 0 to 1, of n users succeed. It shows the report, and the first failure.
func Require(tb testing.TB, bot Bot, d ontology.Domain, db ontology.Database, n int, minSuccess float64, opts *Options) Report {
	tb.Helper()
	var r Report
	t, err := New(tb.Context(), d, db, opts)
	if err == nil {
		r, err = t.Run(tb.Context(), bot, n)
	}
	switch {
	case err != nil:
		tb.Fatal(err)
	case !(minSuccess >= 0 && minSuccess <= 1):
		tb.Fatalf("the least success is %v, and must be from 0 to 1", minSuccess)
	case r.Success < minSuccess:
		tb.Errorf("success is %.3f, below %.3f\n%s\n%s", r.Success, minSuccess, r, r.Failures[0])
	}
	return r
}
