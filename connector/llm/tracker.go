package llm

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/ontology"
	"github.com/dialogkit/dialogkit/track"
)

// A Tracker shows a model the state so far, the system's last turn and the user's words, and asks
// for the next state in the form of [ontology.JSONSchema]. A reply that does not fit the domains
// is an error, and changes nothing. What the model changes has the score 1, which is no probability.
// In a bot, it is believed only where a read-back will follow, as an [Understander] is.
//
// Actions that come with a user's turn are applied after its words, as [track.Rules] does. Only a
// user's turn with words makes a request. It is as repeatable as the model is.
type Tracker struct {
	domains      ontology.Domains
	schema       json.RawMessage // of all domains
	instructions string
	rules        *track.Rules
	endpoint     *endpoint
	privacy      privacy
	matcher      func() (*track.Matcher, error) // reads the sensitive slots, in the model's place
}

var _ dialog.Tracker[track.State] = (*Tracker)(nil)

// New returns a tracker that posts to baseURL + "/chat/completions". It makes no request itself.
func New(domains ontology.Domains, baseURL, model string, opts *Options) (*Tracker, error) {
	o := cmp.Or(opts, &Options{})
	domains, limits := slices.Clone(domains), &track.Options{MaxUtteranceBytes: o.MaxUtteranceBytes}
	rules, err := track.NewRules(domains, limits)
	if err != nil {
		return nil, err
	}
	schema, err := ontology.JSONSchema(domains)
	if err != nil {
		return nil, err
	}
	e, err := newEndpoint(baseURL, model, o, 15*time.Second)
	if err != nil {
		return nil, err
	}
	matcher := sync.OnceValues(func() (*track.Matcher, error) { return track.NewFuzzy(domains, limits) })
	return &Tracker{domains, schema, o.Instructions, rules, e, newPrivacy(domains, o), matcher}, nil
}

// Start implements [dialog.Tracker].
func (*Tracker) Start() track.State { return track.State{} }

// Update implements [dialog.Tracker]. An HTTP status of 400 or more is a [connector.StatusError].
func (tr *Tracker) Update(ctx context.Context, prev track.State, t dialog.Turn) (track.State, error) {
	// The rules go first, so that a bad turn costs no request.
	next, err := tr.rules.Update(ctx, prev, t)
	if err != nil || t.Speaker != dialog.User || len(wordsOf(t)) == 0 {
		return next, err
	}
	if prev.Prompt.Text != "" || prev.Prompt.Actions != nil {
		t = t.After(dialog.SystemTurn(prev.Prompt.Text, prev.Prompt.Actions...))
	}
	hidden, err := tr.hide(ctx, prev, next, t)
	if err != nil {
		return prev, err
	}
	if hidden.withheld {
		return hidden.read, nil
	}
	heard, err := tr.hear(ctx, prev, t, hidden)
	if err != nil {
		return prev, fmt.Errorf("language model: %w", hidden.mask.Error(err))
	}
	t.Actions = slices.Concat(heard, t.Actions)
	if next, err = tr.rules.Update(ctx, prev, t); err != nil {
		return prev, err
	}
	next.Calibrated = next.Calibrated && !heard.Has(dialog.ActInform)
	return hidden.restore(next), nil
}

// hear returns the actions that lead from prev to the model's state.
func (tr *Tracker) hear(ctx context.Context, prev track.State, t dialog.Turn, hidden hiddenState) (dialog.Actions, error) {
	if t.NewSegment {
		prev = track.State{}
	}
	domains, schema, err := tr.inPlay(t)
	if err != nil {
		return nil, err
	}
	question, err := describeState(domains, prev, t, hidden.hiding)
	if err != nil {
		return nil, err
	}
	answer, err := tr.endpoint.ask(ctx, systemPrompt(trackingTask, schema, tr.instructions), question, schema)
	if err != nil {
		return nil, err
	}
	actions, err := changes(domains, prev, sceneOf(t), answer, hidden)
	if err != nil {
		return nil, fmt.Errorf("the reply does not fit the schema: %w", tr.endpoint.key.withhold(err, answer))
	}
	return actions, nil
}

func describeState(domains ontology.Domains, prev track.State, t dialog.Turn, hidden hiding) (string, error) {
	q := newQuestion(t, hidden)
	for _, d := range domains {
		q.State[d.Name()] = knownState{Intent: prev.Intents[d.Name()], Slots: map[string]ontology.Value{}}
	}
	for s := range domains.Slots() {
		if key := s.Key(); s.Info().Role.Informable() {
			q.State[key.Domain].Slots[key.Slot] = hidden.value(s, prev.Value(key))
		}
	}
	return q.text()
}

func (tr *Tracker) inPlay(t dialog.Turn) (ontology.Domains, json.RawMessage, error) {
	if len(t.Domains) == 0 {
		return tr.domains, tr.schema, nil
	}
	var domains ontology.Domains
	for _, name := range slices.Compact(slices.Sorted(slices.Values(t.Domains))) {
		d, err := tr.domains.Domain(name)
		if err != nil {
			return nil, nil, err
		}
		domains = append(domains, d)
	}
	schema, err := ontology.JSONSchema(domains)
	return domains, schema, err
}
