package track

import (
	"cmp"
	"context"
	"slices"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/scan"
	"github.com/dialogkit/dialogkit/ontology"
)

// A Matcher is a tracker that needs no training. It finds the domain's values, synonyms and
// slot names in the user's words, in any language, and applies them as [Rules] does. In English
// and Chinese it also knows negation, don't-care, yes and no, numbers, dates, times and ranges.
//
// Of an n-best list it reads the best hypothesis. Actions that come with a user's turn are
// applied after its words.
type Matcher struct {
	rules   *Rules
	spotter *scan.Index
}

var (
	_ dialog.Tracker[State] = (*Matcher)(nil)
	_ dialog.Understander   = (*Matcher)(nil)
)

// NewExact returns a Matcher that ignores only case, accents and spacing.
func NewExact(domains ontology.Domains, opts *Options) (*Matcher, error) {
	return newMatcher(domains, opts, false)
}

// NewFuzzy returns a Matcher that also allows typos, endings, compounds and part of a long value.
func NewFuzzy(domains ontology.Domains, opts *Options) (*Matcher, error) {
	return newMatcher(domains, opts, true)
}

func newMatcher(domains ontology.Domains, opts *Options, tolerant bool) (*Matcher, error) {
	rules, err := NewRules(domains, opts)
	if err != nil {
		return nil, err
	}
	return &Matcher{rules, scan.New(domains, tolerant)}, nil
}

// Start implements [dialog.Tracker].
func (*Matcher) Start() State { return State{} }

// Update implements [dialog.Tracker].
func (m *Matcher) Update(ctx context.Context, prev State, t dialog.Turn) (State, error) {
	return update(ctx, prev, t, m.rules.limit, func(st *State, t dialog.Turn) error {
		actions, err := m.read(st, t)
		if err != nil {
			return err
		}
		return m.rules.apply(st, append(actions, t.Actions...))
	})
}

// Understand implements [dialog.Understander]. It reads t as the user's answer to t.Previous.
// Spans count in the text that was read, which may be a hypothesis.
func (m *Matcher) Understand(ctx context.Context, t dialog.Turn) (actions dialog.Actions, err error) {
	t.Speaker = dialog.User
	_, err = update(ctx, State{}, t, m.rules.limit, func(st *State, t dialog.Turn) (err error) {
		actions, err = m.read(st, t)
		return err
	})
	return actions, err
}

func (m *Matcher) read(st *State, t dialog.Turn) (dialog.Actions, error) {
	if err := m.rules.checkDomains(t); err != nil {
		return nil, err
	}
	var said *scan.Utterance
	if len(st.Prompt.Actions) == 0 {
		said = m.spotter.Spot(st.Prompt.Text, t.Time, t.Domains)
	}
	best := slices.MaxFunc(t.Readings(), func(a, b dialog.Hypothesis) int { return cmp.Compare(a.Score, b.Score) })
	u := m.spotter.Spot(best.Text, t.Time, t.Domains)
	return m.spotter.Actions(u, m.spotter.Read(u, m.spotter.NewContext(st, t.Domains, st.Prompt.Actions, said))), nil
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
