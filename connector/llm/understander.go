package llm

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/dialogkit/dialogkit/connector/internal/mask"
	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/dialog/explain"
	"github.com/dialogkit/dialogkit/internal/file/textio"
	"github.com/dialogkit/dialogkit/ontology"
)

// An Understander has a model turn a message into actions: an intent, values, lines of a list, questions,
// a fixed answer, yes, no, cancelling, or none of the domain's business. It is safe for concurrent use.
//
// Rules read each message first. The model adds to what they are sure of, and settles what they doubt. A reply that
// does not fit the domain is an error. What does fit is believed only where a read-back will follow: an intent or
// a value that could reach a handler without one gets the score 0, so that a bot asks about it. The model's yes to such
// a question, or to a read-back, is only a [dialog.ActHedge].
type Understander struct {
	domain       ontology.Domain
	form         form
	instructions string
	endpoint     *endpoint
	privacy      privacy
	maxBytes     int
}

var (
	_ dialog.Understander = (*Understander)(nil)
	_ dialog.Reviser      = (*Understander)(nil)
)

// NewUnderstander returns an understander that posts to baseURL + "/chat/completions". It makes no request itself.
func NewUnderstander(d ontology.Domain, baseURL, model string, opts *Options) (*Understander, error) {
	o := cmp.Or(opts, &Options{})
	f, err := newForm(d)
	if err != nil {
		return nil, err
	}
	e, err := newEndpoint(baseURL, model, o, 5*time.Second)
	if err != nil {
		return nil, err
	}
	maxBytes := cmp.Or(o.MaxUtteranceBytes, textio.MaxUtteranceBytes)
	return &Understander{d, f, o.Instructions, e, newPrivacy(ontology.Domains{d}, o), maxBytes}, nil
}

// Understand implements [dialog.Understander]. It asks the model about every message, but for a plain yes and
// one that cannot be masked. An HTTP status of 400 or more is a [connector.StatusError].
func (u *Understander) Understand(ctx context.Context, t dialog.Turn) (dialog.Actions, error) {
	reader, err := u.privacy.reader()
	if err != nil {
		return nil, err
	}
	reading, err := reader.Understand(ctx, t)
	if err != nil || !mayAsk(t, reading) {
		return reading, err
	}
	hidden, err := u.hide(ctx, t, reading)
	if err != nil {
		return reading, err
	}
	return u.ask(ctx, t, reading, hidden)
}

// Revise implements [dialog.Reviser], and is the cascade: it asks the model only if the reading has left words
// unread, has found nothing, or doubts the intent. It takes at most half of the time that ctx has left.
// With an error it returns the reading as it was.
func (u *Understander) Revise(ctx context.Context, t dialog.Turn, reading dialog.Actions) (dialog.Actions, error) {
	if !mayAsk(t, reading) || !isInDoubt(reading) {
		return reading, nil
	}
	hidden, err := u.hide(ctx, t, reading)
	if err != nil {
		return reading, err
	}
	hasMaskedAllDoubt := len(reading) > 0 && !isInDoubt(withUnread(reading, hidden.showsAnyOf))
	hidden.withheld = hidden.withheld || hasMaskedAllDoubt
	if deadline, ok := ctx.Deadline(); ok {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, time.Until(deadline)/2)
		defer cancel()
	}
	return u.ask(ctx, t, reading, hidden)
}

// mayAsk keeps the model away from a turn that has a yes, so that it can neither spoil consent nor clear the way for it.
func mayAsk(t dialog.Turn, reading dialog.Actions) bool {
	return len(wordsOf(t)) > 0 && !reading.Has(dialog.ActConfirm) && !t.Actions.Has(dialog.ActConfirm)
}

func isInDoubt(reading dialog.Actions) bool {
	return len(reading) == 0 || reading.Has(dialog.ActUnread) || slices.ContainsFunc(reading, isDoubtfulIntent)
}

func (u *Understander) hide(ctx context.Context, t dialog.Turn, reading dialog.Actions) (hiding, error) {
	if err := t.CheckSize(u.maxBytes); err != nil {
		return hiding{}, err
	}
	return u.privacy.hide(ctx, t, slices.Concat(reading, informsOf(sceneOf(t).State)))
}

func (u *Understander) ask(ctx context.Context, t dialog.Turn, reading dialog.Actions, hidden hiding) (dialog.Actions, error) {
	if hidden.withheld {
		note(ctx, "the language model was not asked, since the words may be private")
		return reading, nil
	}
	p, err := u.propose(ctx, t, hidden)
	if err != nil {
		note(ctx, "the language model failed: "+mask.Quotes(err.Error()))
		return reading, fmt.Errorf("language model: %w", hidden.mask.Error(err))
	}
	merged := merge(u.domain, t, reading, p, hidden)
	if explain.From(ctx) != nil {
		note(ctx, fmt.Sprintf("the language model was shown %q, and added %s", hidden.words[0], addedTo(reading, merged)))
	}
	return merged, nil
}

func note(ctx context.Context, text string) {
	explain.From(ctx).Add(explain.Turn{Notes: []string{text}})
}

// addedTo names the acts and slots, and leaves the values to the rest of an explanation, which masks them by slot.
func addedTo(reading, merged dialog.Actions) string {
	var added []string
	for _, a := range merged {
		isSame := func(own dialog.Action) bool { return dialog.Actions{own}.Equal(dialog.Actions{a}) }
		if a.Act() == dialog.ActUnread || slices.ContainsFunc(reading, isSame) {
			continue
		}
		var slots []string
		for _, arg := range a.Args() {
			slots = append(slots, arg.Key.Slot)
		}
		added = append(added, fmt.Sprintf("%s(%s)", a.Act(), strings.Join(slots, ", ")))
	}
	return cmp.Or(strings.Join(added, " "), "nothing")
}

func (u *Understander) propose(ctx context.Context, t dialog.Turn, hidden hiding) (proposal, error) {
	f := u.form.without(hidden)
	schema, err := f.schema()
	if err != nil {
		return proposal{}, err
	}
	question, err := u.describe(t, hidden)
	if err != nil {
		return proposal{}, err
	}
	answer, err := u.endpoint.ask(ctx, systemPrompt(understandingTask, schema, u.instructions), question, schema)
	if err != nil {
		return proposal{}, err
	}
	p, err := f.read(answer, sceneOf(t), hidden)
	if err != nil {
		return p, fmt.Errorf("the reply does not fit the domain: %w", u.endpoint.key.withhold(err, answer))
	}
	return p, nil
}

func (u *Understander) describe(t dialog.Turn, hidden hiding) (string, error) {
	scene := sceneOf(t)
	known := knownState{Intent: intentIn(u.domain, scene), Slots: map[string]ontology.Value{}, Choices: map[string]ontology.Value{}}
	for _, s := range u.domain.Slots() {
		name, v := s.Key().Slot, hidden.value(s, scene.State.Value(s.Key()))
		if !v.IsUnset() {
			known.Slots[name] = v
		}
		source := ontology.Key{Domain: u.domain.Name(), Slot: sourceOf(u.domain, name)}
		if choices := scene.Choices[s.Key()]; choices != nil && !hidden.hides(s.Key()) && !hidden.hides(source) {
			known.Choices[name] = hidden.value(s, ontology.Of(choices...))
		}
	}
	q := newQuestion(t, hidden)
	q.State[u.domain.Name()] = known
	return q.text()
}

// intentIn returns the task in hand, or the search that has just been told.
func intentIn(d ontology.Domain, scene dialog.Scene) string {
	return cmp.Or(scene.Intent, scene.State.Summary().Intents[d.Name()])
}

// sourceOf returns the list that a slot's value is chosen from, or "".
func sourceOf(d ontology.Domain, slot string) string {
	for _, intent := range d.Info().Intents {
		for step := range intent.AllSteps() {
			if step.Source != "" && slices.Contains(step.Slots, slot) {
				return step.Source
			}
		}
	}
	return ""
}
