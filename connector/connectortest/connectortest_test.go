package connectortest_test

import (
	"context"
	"errors"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/dialogkit/dialogkit/connector/connectortest"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
)

type custom func(context.Context, []int) ([]int, error)

func (c custom) Call(ctx context.Context, in []int) ([]int, error) { return c(ctx, in) }

func TestEachRuleCanFail(t *testing.T) {
	buffer := []int{0}
	var last atomic.Int64
	var poisoned atomic.Bool
	for want, c := range map[connectortest.Rule]custom{
		"":                           func(_ context.Context, in []int) ([]int, error) { return in, nil },
		"a connector does not panic": func(_ context.Context, in []int) ([]int, error) { return in[5:], nil },
		"Call gives the expected output, in time":                                                func(context.Context, []int) ([]int, error) { return nil, nil },
		"Call leaves its input as it was":                                                        func(_ context.Context, in []int) ([]int, error) { in[0]++; return []int{in[0] - 1}, nil },
		"a later call does not change an earlier output":                                         func(_ context.Context, in []int) ([]int, error) { buffer[0] = in[0]; return buffer, nil },
		"Call returns soon after its context ends, with the right output or the context's error": func(_ context.Context, in []int) ([]int, error) { time.Sleep(2 * time.Second); return in, nil },
		"calls may overlap, and each gets its own output": func(_ context.Context, in []int) ([]int, error) {
			last.Store(int64(in[0]))
			time.Sleep(time.Millisecond)
			return []int{int(last.Load())}, nil
		},
		"a cancelled call does not harm later ones": func(ctx context.Context, in []int) ([]int, error) {
			if poisoned.Swap(ctx.Err() != nil) {
				return nil, errors.New("the connection is closed")
			}
			return in, ctx.Err()
		},
	} {
		synctest.Test(t, func(t *testing.T) {
			defer time.Sleep(time.Minute)
			err := connectortest.Check(t.Context(), c, []connectortest.Case[[]int, []int]{{In: []int{1}, Want: []int{1}}, {In: []int{2}, Want: []int{2}}}, nil)
			got := &connectortest.Violation{}
			testenv.Equal(t, want != "", errors.As(err, &got))
			testenv.Equal(t, want, got.Rule)
		})
	}
}
