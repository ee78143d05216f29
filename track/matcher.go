package track

import (
	"cmp"
	"context"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/ontology"
	"github.com/dialogkit/dialogkit/track/parse"
)

// A Matcher is a tracker that needs no training. It applies what a [parse.Reader] makes of the user's
// words, as [Rules] does. Actions that come with a user's turn are applied after its words.
type Matcher struct {
	rules  *Rules
	reader *parse.Reader
}

var (
	_ dialog.Tracker[State] = (*Matcher)(nil)
	_ dialog.Understander   = (*Matcher)(nil)
)

// NewExact returns a Matcher that ignores only case, accents and spacing.
func NewExact(domains ontology.Domains, opts *Options) (*Matcher, error) {
	return newMatcher(domains, opts, true)
}

// NewFuzzy returns a Matcher that also allows typos, endings, compounds and part of a long value.
func NewFuzzy(domains ontology.Domains, opts *Options) (*Matcher, error) {
	return newMatcher(domains, opts, false)
}

func newMatcher(domains ontology.Domains, opts *Options, exact bool) (*Matcher, error) {
	reader, err := parse.New(domains, &parse.Options{Exact: exact, MaxUtteranceBytes: opts.maxUtteranceBytes()})
	if err != nil {
		return nil, err
	}
	return NewMatcher(reader, opts), nil
}

// NewMatcher returns a Matcher over a reader of your own making, such as one with another language.
func NewMatcher(reader *parse.Reader, opts *Options) *Matcher {
	return &Matcher{&Rules{reader.Domains(), opts.maxUtteranceBytes()}, reader}
}

// Start implements [dialog.Tracker].
func (*Matcher) Start() State { return State{} }

// Update implements [dialog.Tracker].
func (m *Matcher) Update(ctx context.Context, prev State, t dialog.Turn) (State, error) {
	return update(ctx, prev, t, m.rules.limit, func(st *State, t dialog.Turn) error {
		t = t.After(dialog.SystemTurn(st.Prompt.Text, st.Prompt.Actions...))
		t.Scene = cmp.Or(t.Scene, &dialog.Scene{State: st})
		actions, err := m.Understand(ctx, t)
		if err != nil {
			return err
		}
		return m.rules.apply(st, append(actions, t.Actions...))
	})
}

// Understand implements [dialog.Understander]. It gives the actions of [parse.Reader.Read].
func (m *Matcher) Understand(ctx context.Context, t dialog.Turn) (dialog.Actions, error) {
	reading, err := m.reader.Read(ctx, t)
	return reading.Actions, err
}

// checkDomains keeps a misspelt name in a turn from silencing the tracker.
func (r *Rules) checkDomains(t dialog.Turn) error {
	for _, name := range t.Domains {
		if _, err := r.domains.Domain(name); err != nil {
			return err
		}
	}
	return nil
}
