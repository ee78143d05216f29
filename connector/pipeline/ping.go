package pipeline

import (
	"context"
	"fmt"
	"time"

	"github.com/dialogkit/dialogkit/connector/store"
	"github.com/dialogkit/dialogkit/internal/guard"
)

// pingLimit is shorter than load balancers usually wait for a health check.
const pingLimit = 2 * time.Second

// Ping says why a message would not be taken or stored now. It writes to a [store.Pinger], and reads from any
// other store. Calls that overlap share one attempt.
func (p *Pipeline) Ping(ctx context.Context) error {
	p.mu.Lock()
	stopping := p.drained != nil
	p.mu.Unlock()
	if stopping {
		return ErrShutDown
	}
	result := p.pings.DoChan("", func() (any, error) {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), pingLimit)
		defer cancel()
		return guard.Call(func() (any, error) { return nil, ping(ctx, p.opts.Store) })
	})
	select {
	case r := <-result:
		return r.Err
	case <-time.After(pingLimit):
		return fmt.Errorf("the store did not answer within %v", pingLimit)
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}

func ping(ctx context.Context, s store.Store) error {
	if pinger, ok := s.(store.Pinger); ok {
		return pinger.Ping(ctx)
	}
	_, err := s.List(ctx, store.Filter{Limit: 1})
	return err
}
