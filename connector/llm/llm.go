// Package llm tracks dialogs with a language model behind an OpenAI-compatible chat endpoint.
//
// The users' words and the state so far go to that endpoint, with the values of sensitive slots masked. Put the
// tracker behind a [track.Cascade] to ask it only about the turns that a fast tracker is unsure of.
package llm

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/dialogkit/dialogkit/connector"
	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/ontology"
	"github.com/dialogkit/dialogkit/track"
)

// ErrRefused is in the error of a turn that the model or the endpoint's content filter declined.
var ErrRefused = errors.New("the model refused")

// Options are the settings of [New]. Nil or zero means the default.
type Options struct {
	// APIKey is sent as a bearer token, and appears in no error. A local server may need none.
	APIKey string
	// Instructions are added to the prompt, such as what your users' jargon means.
	Instructions string
	// Temperature is not sent if nil, since some models refuse any but their own.
	Temperature       *float64
	Timeout           time.Duration // of a turn, with its retries; 15 s
	MaxUtteranceBytes int           // 64 KiB
	// SendSensitive shows the model the values of sensitive slots, and has it read them, as suits one on your own
	// machine. By default [track.NewFuzzy] reads those slots, and what it finds or the state holds is masked.
	// A secret slot is always read so.
	SendSensitive bool

	HTTP    connector.HTTPOptions
	Retry   connector.RetryOptions
	Breaker connector.BreakerOptions
}

// A Tracker shows a model the state so far, the system's last turn and the user's words, and asks
// for the next state in the form of [ontology.JSONSchema]. A reply that does not fit the domains
// is an error, and changes nothing. What the model changes has the score 1, which is no probability.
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
}

var _ dialog.Tracker[track.State] = (*Tracker)(nil)

// New returns a tracker that posts to baseURL + "/chat/completions". It makes no request itself.
func New(domains ontology.Domains, baseURL, model string, opts *Options) (*Tracker, error) {
	o := cmp.Or(opts, &Options{})
	rules, err := track.NewRules(domains, &track.Options{MaxUtteranceBytes: o.MaxUtteranceBytes})
	if err != nil {
		return nil, err
	}
	schema, err := ontology.JSONSchema(domains)
	if err != nil {
		return nil, err
	}
	e, err := newEndpoint(baseURL, model, o)
	if err != nil {
		return nil, err
	}
	private, err := newPrivacy(domains, o)
	if err != nil {
		return nil, err
	}
	return &Tracker{slices.Clone(domains), schema, o.Instructions, rules, e, private}, nil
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
	hidden, err := tr.privacy.hide(ctx, prev, next, t)
	if err != nil {
		return prev, err
	}
	if hidden.whole {
		return hidden.read, nil
	}
	heard, err := tr.hear(ctx, prev, t, hidden)
	if err != nil {
		return prev, fmt.Errorf("language model: %w", hidden.secrets.Error(err))
	}
	t.Actions = slices.Concat(heard, t.Actions)
	if next, err = tr.rules.Update(ctx, prev, t); err != nil {
		return prev, err
	}
	next.Calibrated = next.Calibrated && !heard.Has(dialog.ActInform)
	return hidden.restore(next), nil
}

// hear returns the actions that lead from prev to the model's state.
func (tr *Tracker) hear(ctx context.Context, prev track.State, t dialog.Turn, hidden hiding) (dialog.Actions, error) {
	if t.NewSegment {
		prev = track.State{Prompt: prev.Prompt}
	}
	domains, schema, err := tr.inPlay(t)
	if err != nil {
		return nil, err
	}
	question, err := describeTurn(domains, prev, t, hidden)
	if err != nil {
		return nil, err
	}
	answer, err := tr.endpoint.ask(ctx, systemPrompt(schema, tr.instructions), question, schema)
	if err != nil {
		return nil, err
	}
	actions, err := changes(domains, prev, answer, hidden)
	if err != nil {
		return nil, fmt.Errorf("the reply does not fit the schema: %w", tr.endpoint.key.withhold(err, answer))
	}
	return actions, nil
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
