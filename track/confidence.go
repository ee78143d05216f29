package track

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/ontology"
)

// Confidence is SimDial's tracker. It reads actions, each as sure as its score times the turn's
// confidence, and keeps for each value a score from 0 to 1.5 that is no probability:
//
//   - A new value gets the action's confidence, and a repeated one gains 0.2. Its rivals are halved.
//   - A yes or no moves a score by up to 0.8, and the system's implicit confirmation raises it by 0.8.
//   - A new search leaves each slot its best value at 0.4, for the system to confirm.
//
// It also keeps each [dialog.Goal], and drops a pending result that the user contradicts.
type Confidence struct {
	rules     *Rules
	reference bool
	goals     []dialog.Goal
	places    map[ontology.Key]map[string]int // of each listed value, for SimDial's ties
}

// ConfidenceOptions are the settings of [NewConfidence]. Nil or zero means the default.
type ConfidenceOptions struct {
	Options
	// Reference scores exactly as SimDial does. Scores then have no ceiling, repeating a value
	// leaves its rivals alone, rejected values stay and revive in a new search, and a
	// contradicted result is still told.
	Reference bool
}

var _ dialog.Tracker[State] = (*Confidence)(nil)

const (
	repeatGain  = 0.2
	groundGain  = 0.8
	topScore    = 1.5
	carriedOver = 0.4
	// A no first brings a score down to this, so that it outweighs the credit for earlier silence.
	deniedScore = 0.7
)

// NewConfidence returns a confidence tracker for domains.
func NewConfidence(domains ontology.Domains, opts *ConfidenceOptions) (*Confidence, error) {
	o := cmp.Or(opts, &ConfidenceOptions{})
	rules, err := NewRules(domains, &o.Options)
	if err != nil {
		return nil, err
	}
	c := &Confidence{rules: rules, reference: o.Reference, places: map[ontology.Key]map[string]int{}}
	for _, d := range domains {
		c.goals = append(c.goals, dialog.Goal{Key: ontology.Key{Domain: d.Name(), Slot: dialog.SlotDefault}, Score: 1})
		for _, s := range d.Slots() {
			if s.Info().Role.Has(ontology.Requestable) {
				c.goals = append(c.goals, dialog.Goal{Key: s.Key()})
			}
			c.places[s.Key()] = make(map[string]int, len(s.Values()))
			for i, item := range s.Values() {
				c.places[s.Key()][item] = i + 1
			}
		}
	}
	return c, nil
}

// Start implements [dialog.Tracker].
func (c *Confidence) Start() State { return State{Goals: c.goals} }

// Update implements [dialog.Tracker].
func (c *Confidence) Update(ctx context.Context, prev State, t dialog.Turn) (State, error) {
	next, err := updateShared(ctx, prev, t, c.rules.limit, c.hear)
	if err != nil {
		return prev, err
	}
	if next.Goals == nil {
		next.Goals = c.goals
	}
	switch {
	case t.Speaker == dialog.Tool:
		next.Goals = slices.Clone(next.Goals)
		next.storeAnswers(t.Actions)
	case t.Speaker == dialog.System && t.Actions.Has(dialog.ActImplicitConfirm):
		next.Candidates = maps.Clone(next.Candidates)
		for arg := range t.Actions.Args(dialog.ActImplicitConfirm) {
			c.ground(&next, arg, 1)
		}
	}
	return next, nil
}

func changesValues(a dialog.Action) bool {
	act := a.Act()
	return act == dialog.ActInform || act == dialog.ActConfirm || act == dialog.ActDisconfirm || act == dialog.ActNewSearch
}

func (c *Confidence) hear(st *State, t dialog.Turn) error {
	if slices.ContainsFunc(t.Actions, changesValues) {
		st.ownMaps()
	}
	if st.Goals = slices.Clone(st.Goals); st.Goals == nil {
		st.Goals = slices.Clone(c.goals)
	}
	if !c.reference && len(t.Actions) > 0 && !t.Actions.Has(dialog.ActInform) && !t.Actions.Has(dialog.ActDisconfirm) {
		// To go on without objecting is to accept the answers.
		for arg := range st.Prompt.Actions.Args(dialog.ActInform) {
			if goal := st.goal(arg.Key); goal != nil && arg.Role != dialog.RoleConstraint {
				goal.Delivered = true
			}
		}
	}
	for _, a := range t.Actions {
		act, args, sure := a.Act(), a.Args(), cmp.Or(t.Confidence, 1)*dialog.Score(a)
		switch {
		case act == dialog.ActNewSearch:
			c.startOver(st, len(args) > 0)
		case act == dialog.ActKBReturn:
			st.Pending = dialog.Actions{a}
			st.storeAnswers(st.Pending)
		case len(args) == 0 && (act == dialog.ActConfirm || act == dialog.ActDisconfirm):
			args = c.rules.answered(st.Prompt, act, t.Actions)
		}
		for _, arg := range args {
			if err := c.apply(st, act, arg, sure); err != nil {
				return fmt.Errorf("the user's %s: %w", act, err)
			}
		}
	}
	if !c.reference && st.contradictsPending(t.Actions) {
		st.Pending = nil
	}
	return nil
}

func (c *Confidence) apply(st *State, act dialog.Act, arg dialog.Arg, sure float64) error {
	switch act {
	case dialog.ActMoreRequest, dialog.ActSatisfy:
		if goal := st.goal(arg.Key); goal != nil {
			goal.Delivered = true
		}
		return nil
	case dialog.ActRequest, dialog.ActYesNoQuestion:
		if goal := st.goal(arg.Key); goal != nil {
			goal.Score, goal.Expected, goal.Delivered = max(goal.Score, sure)+repeatGain, arg.Value, goal.Delivered && c.reference
		}
	case dialog.ActInform, dialog.ActConfirm, dialog.ActDisconfirm:
		if !arg.IsBuiltIn() {
			return c.weigh(st, act, arg, sure)
		}
	}
	return c.rules.applyArg(st, act, arg, sure)
}

func (c *Confidence) weigh(st *State, act dialog.Act, arg dialog.Arg, sure float64) error {
	s, err := c.rules.domains.Slot(arg.Key)
	if err != nil {
		return err
	}
	if act != dialog.ActDisconfirm {
		if err := checkGiven(s, arg.Value); err != nil {
			return err
		}
	}
	before := st.Value(arg.Key)
	switch act {
	case dialog.ActInform:
		c.inform(st, arg, sure)
	case dialog.ActConfirm:
		c.ground(st, arg, sure)
	default:
		if !c.reference {
			c.rescore(st, arg, func(score float64) float64 { return min(score, deniedScore) })
		}
		c.ground(st, arg, 1-sure)
	}
	if item := st.goal(ontology.Key{Domain: arg.Key.Domain, Slot: dialog.SlotDefault}); item != nil && !c.reference && st.Value(arg.Key) != before {
		item.Delivered = false
	}
	return nil
}

func (c *Confidence) inform(st *State, arg dialog.Arg, sure float64) {
	if arg.Value.IsUnset() {
		st.set(arg.Key)
		return
	}
	earlier := st.Candidates[arg.Key]
	candidates := append(make([]dialog.Candidate, 0, len(earlier)+1), earlier...)
	at := slices.IndexFunc(candidates, func(known dialog.Candidate) bool { return known.Value == arg.Value })
	for i := range candidates {
		if i != at && (at < 0 || !c.reference) {
			candidates[i].Score /= 2
		}
	}
	if at < 0 {
		candidates = append(candidates, dialog.Candidate{Value: arg.Value, Score: sure})
	} else if candidates[at].Score = max(candidates[at].Score, sure) + repeatGain; !c.reference {
		candidates[at].Score = min(candidates[at].Score, topScore)
	}
	c.store(st, arg.Key, candidates)
}

// ground moves a score by how sure it is that the value is right.
func (c *Confidence) ground(st *State, arg dialog.Arg, right float64) {
	c.rescore(st, arg, func(score float64) float64 {
		return min(max(score+float64(groundGain*right)-float64(groundGain*(1-right)), 0), topScore)
	})
}

// rescore changes the score of the value named, or of the best if none is.
func (c *Confidence) rescore(st *State, arg dialog.Arg, change func(float64) float64) {
	candidates := slices.Clone(st.Candidates[arg.Key])
	if at := slices.IndexFunc(candidates, func(known dialog.Candidate) bool { return known.Value == arg.Value || arg.Value.IsUnset() }); at >= 0 {
		candidates[at].Score = change(candidates[at].Score)
		c.store(st, arg.Key, candidates)
	}
}

// store sorts candidates, which it owns. Of equal scores, the value listed later comes first.
func (c *Confidence) store(st *State, key ontology.Key, candidates []dialog.Candidate) {
	place := func(v ontology.Value) int {
		item, _ := v.One()
		return c.places[key][item]
	}
	slices.SortStableFunc(candidates, func(a, b dialog.Candidate) int {
		if a.Score != b.Score {
			return cmp.Compare(b.Score, a.Score)
		}
		return place(b.Value) - place(a.Value)
	})
	if !c.reference {
		candidates = slices.DeleteFunc(candidates[:min(len(candidates), maxCandidates)], func(known dialog.Candidate) bool { return known.Score < leastScore })
	}
	st.set(key, candidates...)
}

func (c *Confidence) startOver(st *State, keepValues bool) {
	for i, goal := range st.Goals {
		if st.Goals[i] = (dialog.Goal{Key: goal.Key, Value: goal.Value}); goal.Key.Slot == dialog.SlotDefault {
			st.Goals[i] = dialog.Goal{Key: goal.Key, Score: 1}
		}
	}
	if st.Pending = nil; !keepValues {
		c.rules.forgetConstraints(st)
		return
	}
	for key, candidates := range st.Candidates {
		if !c.reference {
			candidates = candidates[:min(len(candidates), 1)]
		}
		candidates = slices.Clone(candidates)
		for i := range candidates {
			candidates[i].Score = carriedOver
		}
		c.store(st, key, candidates)
	}
}
