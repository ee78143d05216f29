package wobtest_test

import (
	"context"
	"fmt"
	"math"
	"testing"

	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/wob"
	"github.com/dialogkit/dialogkit/wob/wobtest"
)

// walk lasts three steps, and has the fault that it is given.
type walk struct {
	fault    string
	at       []int
	left     int
	episodes int
}

func (w *walk) Reset(_ context.Context, seed uint64) ([]int, error) {
	w.at, w.left = []int{int(seed)}, 3
	if w.episodes++; w.fault == "remembers" {
		w.at[0] += w.episodes
	}
	return w.at, nil
}

func (w *walk) Step(_ context.Context, by int) (r wob.Result[[]int], _ error) {
	if w.left == 0 && (w.fault != "goes on" || w.at == nil) {
		return r, wob.ErrNoEpisode
	}
	if w.left--; w.fault == "reuses" {
		w.at[0] += by
	} else {
		w.at = []int{w.at[0] + by}
	}
	r.Observation, r.Terminated = w.at, w.left == 0
	r.Truncated = r.Terminated && w.fault == "both"
	r.Reward = map[string]float64{"nan": math.NaN(), "drifts": float64(w.episodes)}[w.fault]
	return r, nil
}

func (w *walk) Close() error { return nil }

func check(fault string) error {
	open := func(context.Context) (*walk, error) { return &walk{fault: fault}, nil }
	return wobtest.Check(context.Background(), open, func(uint64) wob.Agent[[]int, int] {
		return wob.AgentFunc[[]int, int](func(context.Context, []int) (int, error) { return 1, nil })
	}, nil)
}

func ExampleCheck() {
	fmt.Println(check(""))
	fmt.Println(check("goes on"))
	// Output:
	// <nil>
	// seed 0: a Step after the end must give wob.ErrNoEpisode, and gave no error
}

func TestEachFaultIsNamed(t *testing.T) {
	for fault, rule := range map[string]string{
		"remembers": "same first observation", "reuses": "must not change an observation", "both": "not as both", "nan": "finite", "drifts": "same outcome",
	} {
		testenv.WantError(t, check(fault), rule)
	}
}
