package bot

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"slices"
	"time"

	"github.com/dialogkit/dialogkit/connector"
	"github.com/dialogkit/dialogkit/connector/internal/mask"
	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/text/suggest"
	"github.com/dialogkit/dialogkit/nlg"
	"github.com/dialogkit/dialogkit/ontology"
)

// Options are the settings of [New]. Nil or zero means the default.
type Options struct {
	// Database is the inventory. Without one the bot only gathers values for its handlers.
	Database ontology.Database
	// Handlers are by intent. Each intent needs one, unless it only searches the database.
	// That of "" serves those that have none, and a domain without intents.
	Handlers map[string]Handler
	// Validators check each value that a user gives.
	Validators []Validator
	// Prefill returns what is known of a user when a session starts, as made by [dialog.Inform].
	Prefill func(ctx context.Context, user string) (dialog.Actions, error)
	// Sensitive are slots to mask, beside those that the domain marks.
	Sensitive []ontology.Slot

	// Lang is the language until the user's script shows English or Chinese. The default is the domain's own.
	Lang string
	// Now is what "tomorrow" is relative to, in the zone that it is to be read in; [time.Now].
	Now func() time.Time
	// MaxMisses is how many turns in a row the bot fails to understand before it hands off; 4.
	MaxMisses int
	// Logger is told of faults, and at the debug level of each turn. Sensitive values are masked.
	Logger *slog.Logger

	// Model is by default trained, with Training.
	Model    *Model
	Training TrainOptions
	// Understander takes the place of the model's understanding.
	Understander dialog.Understander
	// Tracker takes the place of the model's tracking. It is given the user's words, and the actions of
	// an Understander if there is one. It must also apply the actions of a user's turn that has no text,
	// as those of package track do: that is how the bot prefills and reopens slots.
	Tracker dialog.Tracker[dialog.State]
	// Policy decides how a task goes on. The bot answers its queries, and fulfils the task when the user
	// agrees to a [dialog.ActReadBack]. Fixed answers, starting over and handing off stay with the bot.
	Policy dialog.Policy
	// Generator words the bot's turns. The default is [nlg.Templates], with Training.Phrases.
	Generator dialog.Generator
}

// A Bot answers users in one domain. It is safe for concurrent use.
type Bot struct {
	opts      Options
	domain    ontology.Domain
	forms     map[string]*form
	tracker   dialog.Tracker[dialog.State]
	sensitive map[ontology.Key]bool
	inventory inventory
}

// A Request is a user's turn.
type Request struct {
	// Session is that of the last reply. Without one a conversation starts.
	Session json.RawMessage `json:"session,omitempty"`
	User    string          `json:"user,omitempty"` // for Prefill and the handlers
	Text    string          `json:"text"`
	Lang    string          `json:"lang,omitempty"`
	Time    time.Time       `json:"time,omitzero"` // in the place of Options.Now
	// Confidence and Hypotheses are a recogniser's; see [dialog.Turn].
	Confidence float64             `json:"confidence,omitempty"`
	Hypotheses []dialog.Hypothesis `json:"hypotheses,omitempty"`
	// Actions are what the user did without words, as by pressing a button.
	Actions dialog.Actions `json:"actions,omitempty"`
	// Interrupted says that someone else has spoken to the user since the last reply, so that
	// a yes or no is not taken as an answer to it.
	Interrupted bool `json:"interrupted,omitempty"`
}

// A Reply is the bot's turn.
type Reply struct {
	Text    string          `json:"text"`
	Session json.RawMessage `json:"session"`
	// Heard is what the bot made of the user's turn, and Actions are what its text says.
	Heard   dialog.Actions `json:"heard,omitempty"`
	Actions dialog.Actions `json:"actions,omitempty"`
	// State has the values and the intent after the turn.
	State dialog.Frame `json:"state"`
	// Due says that the reply is to go through [Bot.Fulfil]. Until then its text offers to try again.
	Due bool `json:"due,omitempty"`
	// HandOff says that a person should take over.
	HandOff bool `json:"hand_off,omitempty"`
	// Sensitive are the sensitive values in this turn, and the words that gave them.
	Sensitive []string `json:"sensitive,omitempty"`
	// Fault is an error of the database, a validator or a handler, which the text apologises for.
	Fault error `json:"-"`
}

// Mask hides the turn's sensitive values in a text, such as the user's own.
func (r Reply) Mask(text string) string { return mask.New(r.Sensitive).Text(text) }

// New returns a bot for a domain. Unless it is given a model it trains one.
func New(ctx context.Context, d ontology.Domain, opts *Options) (*Bot, error) {
	if err := (ontology.Domains{d}).Check(); err != nil {
		return nil, err
	}
	b := &Bot{opts: *cmp.Or(opts, &Options{}), domain: d, sensitive: map[ontology.Key]bool{}}
	o := &b.opts
	o.Handlers, o.Validators = maps.Clone(o.Handlers), slices.Clone(o.Validators)
	o.Lang, o.MaxMisses, o.Logger = cmp.Or(o.Lang, d.Info().Lang, "en"), cmp.Or(o.MaxMisses, 4), cmp.Or(o.Logger, slog.New(slog.DiscardHandler))
	if o.Now == nil {
		o.Now = time.Now
	}
	b.forms = newForms(d, o.Database != nil)
	err := b.check()
	if err == nil && o.Generator == nil {
		o.Generator, err = nlg.NewTemplates(ontology.Domains{d}, &nlg.Options{Lang: o.Lang, Phrases: o.Training.Phrases})
	}
	if err == nil && o.Model == nil {
		o.Model, err = Train(ctx, d, &o.Training)
	}
	if err != nil {
		return nil, err
	}
	for _, s := range d.Slots() {
		b.sensitive[s.Key()] = s.Info().Sensitive || slices.ContainsFunc(o.Sensitive, func(marked ontology.Slot) bool { return marked.Key() == s.Key() })
	}
	if b.tracker = o.Tracker; b.tracker == nil {
		b.tracker = dialog.Erase(o.Model.rules)
	}
	b.inventory.open(ctx, b)
	return b, nil
}

func (b *Bot) check() error {
	var faults []error
	checkSlot := func(what string, key ontology.Key) {
		if _, err := (ontology.Domains{b.domain}).Slot(key); err != nil {
			faults = append(faults, fmt.Errorf("the option %s: %w", what, err))
		}
	}
	intents := slices.Sorted(maps.Keys(b.forms))
	for _, name := range slices.Sorted(maps.Keys(b.opts.Handlers)) {
		if name != "" && b.forms[name] == nil {
			faults = append(faults, fmt.Errorf("the option Handlers: %w", suggest.Unknown("intent", name, intents)))
		}
	}
	for _, name := range intents {
		if f := b.forms[name]; f.needsHandler() && b.handler(f) == nil {
			faults = append(faults, fmt.Errorf("the option Handlers: intent %q needs one, since it does more than search a database", name))
		}
	}
	for _, v := range b.opts.Validators {
		checkSlot("Validators", v.key)
	}
	for _, s := range b.opts.Sensitive {
		if s == nil {
			return errors.New("the option Sensitive: a slot is nil")
		}
		checkSlot("Sensitive", s.Key())
	}
	if m := b.opts.Model; m != nil && (m.domain == nil || m.domain.Name() != b.domain.Name()) {
		faults = append(faults, fmt.Errorf("the model was not trained or loaded for the domain %s", b.domain.Name()))
	}
	if b.opts.MaxMisses < 0 {
		faults = append(faults, errors.New("the option MaxMisses is negative"))
	}
	return errors.Join(faults...)
}

// Model returns the bot's model, to be saved.
func (b *Bot) Model() *Model { return b.opts.Model }

var _ connector.Connector[Request, Reply] = (*Bot)(nil)

// Call is [Bot.Respond] and then [Bot.Fulfil].
func (b *Bot) Call(ctx context.Context, r Request) (Reply, error) {
	reply, err := b.Respond(ctx, r)
	if err != nil {
		return Reply{}, err
	}
	return b.Fulfil(ctx, reply)
}

// Respond answers a turn. It reads the database and calls the validators, and no handler, so its reply may be thrown away.
func (b *Bot) Respond(ctx context.Context, r Request) (Reply, error) {
	t, err := b.open(ctx, r.Session)
	if err != nil {
		return Reply{}, err
	}
	return t.finish(t.respond(r))
}

func (b *Bot) key(slot string) ontology.Key { return ontology.Key{Domain: b.domain.Name(), Slot: slot} }
