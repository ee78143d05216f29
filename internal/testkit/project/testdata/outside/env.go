package main

import (
	"context"

	"github.com/dialogkit/dialogkit/wob"
)

// dial is an environment: the agent sees how far a dial is from its mark, and turns it.
type dial struct{ left int }

func (d *dial) Reset(ctx context.Context, seed uint64) (int, error) {
	d.left = 1 + int(seed%5)
	return d.left, ctx.Err()
}

func (d *dial) Step(ctx context.Context, clicks int) (r wob.Result[int], err error) {
	if ctx.Err() != nil {
		return r, ctx.Err()
	}
	if d.left <= 0 {
		return r, wob.ErrNoEpisode
	}
	d.left -= clicks
	if r.Observation, r.Terminated = d.left, d.left <= 0; d.left == 0 {
		r.Reward, r.RawReward = 1, 1
	}
	return r, nil
}

func (d *dial) Close() error { return nil }

func turner(uint64) wob.Agent[int, int] {
	return wob.AgentFunc[int, int](func(context.Context, int) (int, error) { return 1, nil })
}
