package bot

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"slices"
	"time"

	"github.com/dialogkit/dialogkit/connector/internal/inventory"
	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/dialog/flow"
	"github.com/dialogkit/dialogkit/internal/text/suggest"
	"github.com/dialogkit/dialogkit/nlg"
	"github.com/dialogkit/dialogkit/ontology"
	"github.com/dialogkit/dialogkit/track"
	"github.com/dialogkit/dialogkit/track/parse"
)

// Options are the settings of [New]. Nil or zero means the default.
type Options struct {
	// Database is the inventory. Without one the bot only gathers values for its handlers.
	Database ontology.Database
	// Handlers are by intent, or by the name in its do step. Each intent needs one, unless it only searches
	// the database or serves other tasks. That of "" serves those that have none, and a domain without intents.
	Handlers map[string]Handler
	// Calls are by the names in the domain's call steps.
	Calls map[string]Call
	// Validators check single values. All run again whenever any value of the task changes, and at the yes.
	Validators []Validator
	// Prefill returns what is known of a user when a session starts, as made by [dialog.Inform].
	Prefill func(ctx context.Context, user string) (dialog.Actions, error)
	// Sensitive are slots to mask, beside those that the domain marks.
	Sensitive []ontology.Slot

	// Lang is the language until a request names another, or the user's script shows English or Chinese.
	// The default is the domain's own.
	Lang        string
	Languages   []parse.Language // extend the built-in ones, or add others
	Recognisers []parse.Recogniser
	// Now is what "tomorrow" is relative to; [time.Now].
	Now func() time.Time
	// Zone is where days are counted. Without it that is the zone of Now, or the offset of a request's time if it has one.
	Zone *time.Location
	// MaxMisses is how many turns in a row the bot fails to understand before it hands off; 4.
	MaxMisses int
	Expiry    flow.Expiry
	// Logger is told of faults, and at the debug level of each turn. Sensitive values are masked.
	Logger *slog.Logger

	// Model is by default trained, with Training.
	Model    *Model
	Training TrainOptions
	// Understander takes the place of the model's. Its turn has the bot's last one, and a [dialog.Scene].
	Understander dialog.Understander
	// Fallback revises what the understander has read, as a language model from connector/llm does where that
	// is in doubt. If it fails, the reading stands and Logger is told.
	Fallback dialog.Reviser
	// Tracker takes the place of [track.Rules]; see [track.Adapt]. Its turn has the user's words, and the
	// understander's actions.
	Tracker dialog.Tracker[dialog.State]
	// Policy takes the place of each task's steps. The bot answers its queries, and fulfils the task when the user
	// agrees to a [dialog.ActReadBack]. The repairs, such as starting over and handing off, stay with the bot.
	Policy dialog.Policy
	// Generator words the bot's turns. The default is [nlg.Templates].
	Generator dialog.Generator
}

// A Bot answers users in one domain. It is safe for concurrent use.
type Bot struct {
	opts   Options
	domain ontology.Domain

	secrets      *parse.Reader // finds secrets before anything else sees the text; nil if the domain has none
	understander dialog.Understander
	tracker      dialog.Tracker[track.State]
	engine       *flow.Engine
	generator    dialog.Generator
}

// New returns a bot for a domain. Unless it is given a model it trains one.
func New(ctx context.Context, d ontology.Domain, opts *Options) (*Bot, error) {
	domains := ontology.Domains{d}
	if err := domains.Check(); err != nil {
		return nil, err
	}
	b := &Bot{opts: withDefaults(d, opts), domain: d}
	o := &b.opts
	var err error
	b.engine, err = flow.NewEngine(d, &flow.Options{
		Searches: o.Database != nil, Handlers: handlerNames(o.Handlers), Validates: len(o.Validators) > 0,
		Delegates: o.Policy != nil, MaxMisses: o.MaxMisses, Expiry: o.Expiry,
	})
	if err = errors.Join(err, b.checkOptions()); err != nil {
		return nil, err
	}
	if o.Model == nil {
		if o.Model, err = Train(ctx, d, &o.Training); err != nil {
			return nil, err
		}
	}
	b.generator = o.Generator
	if b.generator == nil {
		if b.generator, err = nlg.NewTemplates(domains, &nlg.Options{Lang: o.Lang, Phrases: repliesOf(o.Languages)}); err != nil {
			return nil, err
		}
	}
	rules, err := track.NewRules(domains, nil)
	if err != nil {
		return nil, err
	}
	b.tracker = track.Adapt(cmp.Or(o.Tracker, dialog.Erase(rules)))
	return b, b.makeReaders(ctx)
}

func withDefaults(d ontology.Domain, opts *Options) Options {
	o := *cmp.Or(opts, &Options{})
	o.Handlers, o.Calls, o.Validators = maps.Clone(o.Handlers), maps.Clone(o.Calls), slices.Clone(o.Validators)
	o.Lang, o.Logger = cmp.Or(o.Lang, d.Info().Lang, "en"), cmp.Or(o.Logger, slog.New(slog.DiscardHandler))
	if o.Now == nil {
		o.Now = time.Now
	}
	o.Languages = slices.Clone(o.Languages)
	for _, tag := range slices.Sorted(maps.Keys(o.Training.Phrases)) {
		o.Languages = append(o.Languages, parse.Language{Tag: tag, Replies: o.Training.Phrases[tag]})
	}
	return o
}

func handlerNames(handlers map[string]Handler) (names []string) {
	for name, h := range handlers {
		if h != nil {
			names = append(names, name)
		}
	}
	return names
}

func repliesOf(languages []parse.Language) map[string]nlg.Phrases {
	replies := map[string]nlg.Phrases{}
	for _, l := range languages {
		if len(l.Replies.Templates) == 0 {
			continue
		}
		own := nlg.Phrases{Unspaced: l.Replies.Unspaced || replies[l.Tag].Unspaced, Templates: ontology.Templates{}}
		maps.Copy(own.Templates, replies[l.Tag].Templates)
		maps.Copy(own.Templates, l.Replies.Templates)
		replies[l.Tag] = own
	}
	return replies
}

func (b *Bot) makeReaders(ctx context.Context) (err error) {
	o := &b.opts
	reading := parse.Options{Lang: o.Lang, Languages: o.Languages, Recognisers: o.Recognisers, Lessons: o.Model.lessons}
	if slices.ContainsFunc(b.domain.Slots(), func(s ontology.Slot) bool { return s.Info().Secret }) {
		if b.secrets, err = parse.New(ontology.Domains{b.domain}, &reading); err != nil {
			return err
		}
	}
	b.understander = o.Understander
	if b.understander == nil {
		reading.Intents = o.Model.intentFinder()
		b.understander, err = inventory.NewReader(ctx, b.domain, o.Database, reading, o.Logger)
	}
	return err
}

// checkOptions names every option that does not fit the domain.
func (b *Bot) checkOptions() error {
	o := &b.opts
	faults := []error{b.checkCalls()}
	checkSlot := func(option string, key ontology.Key) {
		if _, err := (ontology.Domains{b.domain}).Slot(key); err != nil {
			faults = append(faults, fmt.Errorf("the option %s: %w", option, err))
		}
	}
	names := b.stepNames(ontology.StepDo)
	for _, intent := range b.domain.Info().Intents {
		names = append(names, intent.Name)
	}
	for _, name := range slices.Sorted(maps.Keys(o.Handlers)) {
		if name != "" && !slices.Contains(names, name) {
			faults = append(faults, fmt.Errorf("the option Handlers: %w", suggest.Unknown("intent", name, names)))
		}
	}
	for _, v := range o.Validators {
		checkSlot("Validators", v.key)
	}
	for _, s := range o.Sensitive {
		if s == nil {
			return errors.New("the option Sensitive: a slot is nil")
		}
		checkSlot("Sensitive", s.Key())
	}
	if m := o.Model; m != nil && (m.domain == nil || m.domain.Name() != b.domain.Name()) {
		faults = append(faults, fmt.Errorf("the model was not trained or loaded for the domain %s", b.domain.Name()))
	}
	return errors.Join(faults...)
}

func (b *Bot) steps(kind ontology.StepKind) (steps []ontology.Step) {
	for _, intent := range b.domain.Info().Intents {
		for s := range intent.AllSteps() {
			if s.Kind == kind {
				steps = append(steps, s)
			}
		}
	}
	return steps
}

func (b *Bot) stepNames(kind ontology.StepKind) (names []string) {
	for _, s := range b.steps(kind) {
		names = append(names, s.Name)
	}
	return names
}

func (b *Bot) checkCalls() error {
	var faults []error
	for _, name := range slices.Sorted(maps.Keys(b.opts.Calls)) {
		if names := b.stepNames(ontology.StepCall); !slices.Contains(names, name) {
			faults = append(faults, fmt.Errorf("the option Calls: %w", suggest.Unknown("call", name, names)))
		}
	}
	for _, s := range b.steps(ontology.StepCall) {
		switch call := b.opts.Calls[s.Name]; {
		case call.run == nil:
			faults = append(faults, fmt.Errorf("the option Calls: a step needs the call %q", s.Name))
		case len(s.Slots) > 0 && call.into != b.key(s.Slots[0]):
			faults = append(faults, fmt.Errorf("the option Calls: %q must be a Compute for the slot %s", s.Name, b.key(s.Slots[0])))
		}
	}
	return errors.Join(faults...)
}

// Model returns the bot's model, to be saved.
func (b *Bot) Model() *Model { return b.opts.Model }

func (b *Bot) key(slot string) ontology.Key { return ontology.Key{Domain: b.domain.Name(), Slot: slot} }
