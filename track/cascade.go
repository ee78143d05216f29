package track

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"slices"
	"strings"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/guard"
)

// CascadeOptions are the settings of [NewCascade]. Nil or zero means the default.
type CascadeOptions struct {
	// Threshold is the score, up to 1, below which the fast tracker is unsure; 0.8.
	Threshold float64
	// Logger is told why the slow tracker failed. Without one nobody is.
	Logger *slog.Logger
}

// A Cascade is a tracker that gives every turn to a fast tracker, and a user's words also to a slow
// one, such as a language model, when the fast one is unsure of them:
//
//   - a slot that the turn changed has a score below the threshold, or
//   - the turn gave no value, intent or request, and confirmed no value.
//
// The slow tracker starts from the same previous state, and its values, intents and requests
// replace the fast one's. If it fails, panics or runs out of time, the fast result stands.
type Cascade struct {
	fast, slow dialog.Tracker[State]
	threshold  float64
	logger     *slog.Logger
}

// Under these names the two keep any states of their own.
const fastName, slowName = "fast", "slow"

var _ dialog.Tracker[State] = (*Cascade)(nil)

// NewCascade joins two trackers of the same domains. They may have any type of state; see [Adapt].
func NewCascade[F, S dialog.State](fast dialog.Tracker[F], slow dialog.Tracker[S], opts *CascadeOptions) (*Cascade, error) {
	o := cmp.Or(opts, &CascadeOptions{})
	if fast == nil || slow == nil {
		return nil, errors.New("a cascade needs a fast and a slow tracker")
	}
	if inRange := o.Threshold >= 0 && o.Threshold <= 1; !inRange {
		return nil, fmt.Errorf("the threshold is %v; expected 0 to 1", o.Threshold)
	}
	return &Cascade{adapt(fast, fastName), adapt(slow, slowName), cmp.Or(o.Threshold, 0.8), cmp.Or(o.Logger, slog.New(slog.DiscardHandler))}, nil
}

// Start implements [dialog.Tracker].
func (c *Cascade) Start() State { return c.fast.Start() }

// Update implements [dialog.Tracker]. Its errors are the fast tracker's.
func (c *Cascade) Update(ctx context.Context, prev State, t dialog.Turn) (State, error) {
	fast, err := c.fast.Update(ctx, prev, t)
	if err != nil {
		return prev, err
	}
	before := prev
	if t.NewSegment {
		before = State{}
	}
	hasWords := func(h dialog.Hypothesis) bool { return strings.TrimSpace(h.Text) != "" }
	if t.Speaker != dialog.User || !slices.ContainsFunc(t.Readings(), hasWords) || c.isSure(before, fast) {
		return fast, nil
	}
	slow, err := guard.Wait(ctx, func() (State, error) { return c.slow.Update(ctx, prev, t) })
	if err != nil {
		c.logger.WarnContext(ctx, "the slow tracker failed; keeping the fast result", "error", err)
		return fast, nil
	}
	return overrule(fast, slow), nil
}

func (c *Cascade) isSure(before, after State) bool {
	gotSomething := len(after.Requested) > 0 || !maps.Equal(before.Intents, after.Intents)
	for key := range before.All() {
		gotSomething = gotSomething || after.Value(key).IsUnset()
	}
	for key := range after.Candidates {
		was, is := dialog.Confidence(before, key), dialog.Confidence(after, key)
		// A learned tracker's scores sink a little on idle turns, which tells nothing.
		told := after.Value(key) != before.Value(key) || is > was
		if is < c.threshold && (told || was >= c.threshold) {
			return false
		}
		gotSomething = gotSomething || told
	}
	return gotSomething
}

// overrule keeps what the fast tracker records besides its belief, and its score where both agree
// and that is the higher: the slow one may not have seen a confirmation.
func overrule(fast, slow State) State {
	slow.ownMaps()
	for key, v := range fast.All() {
		if slow.Value(key) == v && dialog.Confidence(fast, key) > dialog.Confidence(slow, key) {
			slow.set(key, fast.Candidates[key]...)
			slow.Calibrated = slow.Calibrated && fast.Calibrated
		}
	}
	fast.Belief = slow.Belief
	if saved, ok := slow.Own[slowName]; ok {
		fast.Own = withOwn(fast.Own, slowName, saved)
	}
	return fast
}
