package parse

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/dialog/explain"
	"github.com/dialogkit/dialogkit/internal/file/textio"
	"github.com/dialogkit/dialogkit/internal/lang"
	"github.com/dialogkit/dialogkit/internal/scan"
	"github.com/dialogkit/dialogkit/ontology"
	"github.com/dialogkit/dialogkit/track/internal/reader"
)

// Options are the settings of [New]. Nil or zero means the default.
type Options struct {
	// Exact allows no typos, endings or parts of a value. Case, accents and spacing never count.
	Exact       bool
	Lang        string // of a turn that names none; the first domain's own
	Languages   []Language
	Recognisers []Recogniser
	Lessons     Lessons
	// Items are values that open slots are known to have, such as the doctors in an inventory.
	Items map[ontology.Key][]string
	// Intents is a learned model that goes before the intents' phrases. It returns the intent or fixed answer
	// that a turn asks for, two intents as [dialog.ActAmbiguous], or nothing.
	Intents           dialog.Understander
	MaxUtteranceBytes int // 64 KiB; a longer turn is an error, and a shorter one is read whole
}

// A Reader reads what users say in some domains. It is safe for concurrent use.
type Reader struct {
	domains ontology.Domains
	opts    Options
	byLang  map[string]func() *reader.Reader
}

var _ dialog.Understander = (*Reader)(nil)

// New returns a reader for domains.
func New(domains ontology.Domains, opts *Options) (*Reader, error) {
	if err := domains.Check(); err != nil {
		return nil, err
	}
	r := &Reader{domains: slices.Clone(domains), opts: *cmp.Or(opts, &Options{}), byLang: map[string]func() *reader.Reader{}}
	o := &r.opts
	o.Lang, o.MaxUtteranceBytes = cmp.Or(o.Lang, domains[0].Info().Lang, "en"), cmp.Or(o.MaxUtteranceBytes, textio.MaxUtteranceBytes)
	recognisers, recognisersErr := recognisersOf(domains, o.Recognisers)
	languages, languagesErr := listeners(o.Languages, o.Lessons.stockPhrases())
	if err := errors.Join(recognisersErr, languagesErr); err != nil {
		return nil, err
	}
	index := scan.New(domains, scan.Options{Tolerant: !o.Exact, AllRoles: true, Wordings: r.wordings(), Recognisers: recognisers})
	for tag, language := range languages {
		r.byLang[tag] = sync.OnceValue(func() *reader.Reader { return reader.New(index.In(language()), r.domains, o.Lessons.taught) })
	}
	r.in(o.Lang).Prepare()
	return r, nil
}

// wordings are those that the domains do not list themselves.
func (r *Reader) wordings() map[ontology.Key]map[string][]string {
	all := map[ontology.Key]map[string][]string{}
	for s := range r.domains.Slots() {
		own := map[string][]string{}
		for tag, w := range s.Info().Wording {
			maps.Copy(own, withoutEnding(w.Values, lang.Builtin(tag).List("ending")))
		}
		for _, item := range r.opts.Items[s.Key()] {
			own[item] = append(own[item], item)
		}
		for item, synonyms := range r.opts.Lessons.taught.Synonyms[s.Key()] {
			if s.Check(ontology.Of(item)) == nil {
				own[item] = append(own[item], synonyms...)
			}
		}
		all[s.Key()] = own
	}
	return all
}

// withoutEnding returns the wordings without an ending that most of them share, which users leave out.
func withoutEnding(wordings map[string][]string, endings []string) map[string][]string {
	for _, ending := range endings {
		stems := map[string][]string{}
		for item, own := range wordings {
			for _, wording := range own {
				if stem, ok := strings.CutSuffix(wording, ending); ok && len([]rune(stem)) > 1 {
					stems[item] = append(stems[item], stem)
				}
			}
		}
		if 2*len(stems) > len(wordings) {
			return stems
		}
	}
	return nil
}

// Domains returns those that the reader was made for.
func (r *Reader) Domains() ontology.Domains { return slices.Clone(r.domains) }

// in returns the reader of a language. English stands in for one that has no words.
func (r *Reader) in(tag string) *reader.Reader {
	if own, ok := r.byLang[lang.Base(cmp.Or(tag, r.opts.Lang))]; ok {
		return own()
	}
	return r.byLang["en"]()
}

// A Reading is what a user's turn does.
type Reading struct {
	// Actions are in the order of the words. A bare yes or no has no arguments. A score under 0.6,
	// or for an intent under 0.3, marks what should be asked about.
	Actions dialog.Actions
	// Unread has the wording and span of each run of words that may matter, and that no action accounts for.
	// Its slot is [dialog.SlotValue] for a value that went to no slot, and otherwise [dialog.SlotText].
	Unread []dialog.Arg

	explanation *explain.Turn
}

// Understand implements [dialog.Understander]. It gives the actions of [Reader.Read], and then any
// unread words as one [dialog.ActUnread]. It explains itself to a context of [explain.Record].
func (r *Reader) Understand(ctx context.Context, t dialog.Turn) (dialog.Actions, error) {
	recording := explain.From(ctx)
	reading, err := r.read(ctx, t, recording != nil)
	if len(reading.Unread) > 0 {
		reading.Actions = append(reading.Actions, dialog.NewAction(dialog.ActUnread, reading.Unread...))
	}
	if reading.explanation != nil {
		recording.Add(explain.Understood(reading.explanation.Text, reading.Actions, *reading.explanation))
	}
	return reading.Actions, err
}

// Read reads t as the user's answer to t.Previous, in t.Scene if it has one. Of an n-best list it takes
// the likeliest hypothesis that does anything, and spans count in that. An action's score is cut to the
// share of the hypotheses that have it, and to the recogniser's confidence.
func (r *Reader) Read(ctx context.Context, t dialog.Turn) (Reading, error) {
	return r.read(ctx, t, false)
}

func (r *Reader) read(ctx context.Context, t dialog.Turn, explains bool) (Reading, error) {
	const mostHypotheses = 5
	if err := r.check(ctx, t); err != nil {
		return Reading{}, err
	}
	own := r.in(t.Lang)
	c := contextOf(own, t)
	hypotheses := t.Readings()
	slices.SortStableFunc(hypotheses, func(a, b dialog.Hypothesis) int { return cmp.Compare(b.Score, a.Score) })
	readings, best := make([]Reading, min(len(hypotheses), mostHypotheses)), 0
	for i := range readings {
		var err error
		if t.Text = hypotheses[i].Text; explains {
			c.Explanation = &explain.Turn{}
		}
		if readings[i], err = r.readText(ctx, own, t, c); err != nil {
			return Reading{}, err
		}
		readings[i].explanation = c.Explanation
		if len(readings[best].Actions) == 0 && len(readings[i].Actions) > 0 {
			best = i
		}
	}
	if len(readings) == 1 && t.Confidence == 0 {
		return readings[0], nil
	}
	scored := Reading{Unread: readings[best].Unread, explanation: readings[best].explanation}
	for _, a := range readings[best].Actions {
		share := 0.0
		for i, reading := range readings {
			if slices.ContainsFunc(reading.Actions, func(other dialog.Action) bool { return agree(a, other) }) {
				share += hypotheses[i].Score
			}
		}
		scored.Actions = append(scored.Actions, dialog.WithScore(a, min(dialog.Score(a), share, cmp.Or(t.Confidence, 1))))
	}
	return scored, nil
}

func (r *Reader) check(ctx context.Context, t dialog.Turn) error {
	t.Speaker = dialog.User
	err := cmp.Or(ctx.Err(), t.Check(), t.CheckSize(r.opts.MaxUtteranceBytes))
	if t.Previous != nil {
		err = cmp.Or(err, t.Previous.CheckSize(r.opts.MaxUtteranceBytes))
	}
	for _, name := range t.Domains {
		_, unknown := r.domains.Domain(name)
		err = cmp.Or(err, unknown)
	}
	return err
}

func contextOf(own *reader.Reader, t dialog.Turn) reader.Context {
	scene := *cmp.Or(t.Scene, &dialog.Scene{})
	if scene.State == nil {
		scene.State = dialog.Frame{}
	}
	var prompt dialog.Turn
	if t.Previous != nil && t.Previous.Speaker == dialog.System {
		prompt = *t.Previous
	}
	var said *scan.Utterance
	if len(prompt.Actions) == 0 && prompt.Text != "" {
		said = own.Scan(prompt.Text, t.Time, t.Domains)
	}
	return own.NewContext(scene, t.Domains, prompt.Actions, said)
}

// readText asks the model of intents unless the rules have read an answer to the task in hand, and all of it.
func (r *Reader) readText(ctx context.Context, own *reader.Reader, t dialog.Turn, c reader.Context) (Reading, error) {
	u := own.Scan(t.Text, t.Time, t.Domains)
	reading := readingOf(u, own.Read(u, c))
	isAnswer := len(reading.Unread) == 0 && len(reading.Actions) > 0 && (c.Intent != "" || answersQuestion(c, reading))
	if r.opts.Intents == nil || isAnswer || len(u.Tokens) == 0 {
		return reading, nil
	}
	t.Hypotheses = nil
	guessed, err := r.opts.Intents.Understand(ctx, t)
	if err != nil {
		return Reading{}, fmt.Errorf("find the intent: %w", err)
	}
	c.Guess = &reader.Guess{}
	for arg := range guessed.Args(dialog.ActInform, dialog.ActRequest, dialog.ActAmbiguous) {
		for _, name := range arg.Value.Items() {
			if r.hasChoice(arg.Key, name) {
				c.Guess.Choices = append(c.Guess.Choices, dialog.Arg{Key: arg.Key, Value: ontology.Of(name)})
			}
		}
	}
	return readingOf(u, own.Read(u, c)), nil
}

func answersQuestion(c reader.Context, reading Reading) bool {
	asked := c.Prompt.Has(dialog.ActAskMore) || c.Prompt.Has(dialog.ActUnsettled)
	return asked && (reading.Actions.Has(dialog.ActConfirm) || reading.Actions.Has(dialog.ActDisconfirm))
}

// hasChoice is false of an intent or an answer that the domain has lost since a model was trained.
func (r *Reader) hasChoice(key ontology.Key, name string) bool {
	d, err := r.domains.Domain(key.Domain)
	switch {
	case err != nil:
		return false
	case key.Slot == dialog.SlotAnswer:
		return slices.ContainsFunc(d.Info().Answers, func(a ontology.Answer) bool { return a.Name == name })
	}
	return key.Slot == dialog.SlotPurpose && slices.ContainsFunc(d.Info().Intents, func(i ontology.Intent) bool { return i.Name == name })
}

func readingOf(u *scan.Utterance, found []reader.Finding) Reading {
	actions := reader.Actions(u, found)
	if last := len(actions) - 1; last >= 0 && actions[last].Act() == dialog.ActUnread {
		return Reading{Actions: actions[:last:last], Unread: actions[last].Args()}
	}
	return Reading{Actions: actions}
}

func agree(a, b dialog.Action) bool {
	return a.Act() == b.Act() && slices.EqualFunc(a.Args(), b.Args(), func(x, y dialog.Arg) bool { return x.Key == y.Key && x.Value == y.Value })
}
