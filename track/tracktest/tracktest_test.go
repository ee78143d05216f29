package tracktest_test

import (
	"context"
	"errors"
	"iter"
	"runtime"
	"sync/atomic"
	"testing"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/ontology"
	"github.com/dialogkit/dialogkit/track/tracktest"
)

type state struct {
	dialog.Belief
	Heard  []string
	Counts map[string]int
	Shy    bool // All yields nothing
	hidden int
}

func (s state) All() iter.Seq2[ontology.Key, ontology.Value] {
	if s.Shy {
		return dialog.Frame{}.All()
	}
	return s.Belief.All()
}

type tracker func(st *state, t dialog.Turn) error

func (tracker) Start() state { return state{Counts: map[string]int{}} }

func (update tracker) Update(_ context.Context, st state, t dialog.Turn) (state, error) {
	err := update(&st, t)
	return st, err
}

func TestCheckNamesTheBrokenRule(t *testing.T) {
	b := ontology.NewBuilder("shop")
	cup := ontology.Enum(b, "cup", "small", "large")
	domains := ontology.Domains{testenv.Must(b.Build())}
	believe := func(st *state, candidates ...dialog.Candidate) {
		st.Candidates = map[ontology.Key][]dialog.Candidate{cup.Key(): candidates}
	}
	small, large := dialog.Candidate{Value: ontology.Of("small"), Score: 0.4}, dialog.Candidate{Value: ontology.Of("large"), Score: 0.7}
	testenv.OK(t, tracktest.Check(t.Context(), tracker(func(st *state, _ dialog.Turn) error { believe(st, large, small); return nil }), domains, nil))

	var calls, running atomic.Int32
	for _, c := range []struct {
		rule   tracktest.Rule
		update tracker
	}{
		{tracktest.NoPanic, func(st *state, t dialog.Turn) error { st.Shy = t.Text[0] == 0; return nil }},
		{tracktest.AcceptsTurns, func(_ *state, t dialog.Turn) error {
			return map[dialog.Speaker]error{dialog.Tool: errors.New("who?")}[t.Speaker]
		}},
		{tracktest.LeavesState, func(st *state, t dialog.Turn) error { st.Counts[t.Text]++; return nil }},
		{tracktest.LeavesState, func(st *state, t dialog.Turn) error { st.Heard = append(st.Heard, t.Text); return nil }},
		{tracktest.LeavesTurn, func(_ *state, t dialog.Turn) error { clear(t.Hypotheses); return nil }},
		{tracktest.Repeatable, func(st *state, _ dialog.Turn) error { st.Counts = map[string]int{"": int(calls.Add(1))}; return nil }},
		{tracktest.SurvivesJSON, func(st *state, _ dialog.Turn) error { st.hidden++; st.Shy = st.hidden > 1; return nil }},
		{tracktest.ValidValues, func(st *state, _ dialog.Turn) error {
			believe(st, dialog.Candidate{Value: ontology.Of("tall")})
			return nil
		}},
		{tracktest.ConsistentView, func(st *state, _ dialog.Turn) error { st.Shy = true; believe(st, small); return nil }},
		{tracktest.SoundScores, func(st *state, _ dialog.Turn) error { believe(st, small, large); return nil }},
		{tracktest.SoundScores, func(st *state, _ dialog.Turn) error { st.Calibrated = true; believe(st, large, small); return nil }},
		{tracktest.Concurrent, func(st *state, _ dialog.Turn) error {
			defer running.Add(-1)
			st.Shy = running.Add(1) > 1
			runtime.Gosched()
			return nil
		}},
	} {
		err := tracktest.Check(t.Context(), c.update, domains, nil)
		if v, ok := errors.AsType[*tracktest.Violation](err); !ok || v.Rule != c.rule || v.Where == "" {
			t.Errorf("got %v; want a violation of %q", err, c.rule)
		}
	}
}
