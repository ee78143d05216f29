// Package pipeline is an embeddable DeepPavlov Agent. It runs annotators, skills and selectors as a graph,
// and gives each message exactly one answer or one error, whatever they do.
//
// A [Service] has three parts. Its [Formatter] makes tasks from the dialog, its connector is called with each, and its
// [Effect] writes each reply into the dialog. By their effects, services are annotators, which note something about the
// message; skills, which propose an answer, called a hypothesis; and selectors, which choose the skills to run or the answer.
//
// Build the services with [NewService], or load them from a pipeline_conf.json with package config.
// Package httpapi serves a [Pipeline] over HTTP.
package pipeline

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"math"
	"sync"
	"time"

	"golang.org/x/sync/singleflight"

	"github.com/dialogkit/dialogkit/connector/chat"
	"github.com/dialogkit/dialogkit/connector/internal/graph"
	"github.com/dialogkit/dialogkit/connector/internal/turnstile"
	"github.com/dialogkit/dialogkit/connector/store"
	"github.com/dialogkit/dialogkit/internal/file/textio"
)

// The kinds of error. Any other comes from the store or the context. After an error from the store the
// turn may have been stored or not; a retry with the same key is safe.
var (
	ErrInvalid    = errors.New("invalid request")
	ErrUserBusy   = errors.New("the user has too many messages waiting")
	ErrOverloaded = errors.New("the agent has too many messages under way")
	ErrShutDown   = errors.New("the agent is shutting down")
	ErrKeyReused  = errors.New("the idempotency key was used before, with another text")
	// ErrNoAnswer comes with the errors of the services, and with [context.DeadlineExceeded] if time ran out.
	ErrNoAnswer = errors.New("no service gave an answer")
)

// Options are the settings of a pipeline. Nil or zero means the default.
type Options struct {
	Store store.Store // a new [store.Memory]
	// TimeLimit is the deadline of a turn, counted from the message's arrival; 30 s. Its last quarter, but at most
	// 5 s, is for choosing an answer: if a skill has proposed one, the services that hold the choice up are then cancelled.
	TimeLimit time.Duration
	// FallbackLimit is the further time that each fallback service has; 1 s.
	FallbackLimit time.Duration
	// BestSoFar instead waits for all until the deadline, and then answers with the most confident hypothesis, which
	// no selector has seen. Only without any does the timeout service run.
	BestSoFar bool

	MaxPending        int // messages under way or waiting, of all users; 1,024
	MaxPendingPerUser int // 16
	MaxUtteranceBytes int // 64 KiB

	Observer Observer
	// Logger is told of each service and each turn that fails, without the user's words or what a service replied.
	Logger *slog.Logger
}

// A Pipeline answers messages: one user's in the order of arrival, and different users' at once.
type Pipeline struct {
	opts       Options
	nodes      []node
	roots      []int
	window     int
	attributes chat.Object // of a new dialog
	meters     map[string]*meter
	late       error
	pings      singleflight.Group
	// users keeps a user's next message from coming between the two writes of a turn.
	users turnstile.Set

	mu       sync.Mutex
	admitted map[string]int // by user
	total    int
	// drained is nil until a shutdown starts, and is closed when the last turn has ended.
	drained chan struct{}
}

// New returns a pipeline, or all the faults of its services.
func New(services []Service, opts *Options) (*Pipeline, error) {
	nodes, err := link(services)
	p := &Pipeline{opts: *cmp.Or(opts, &Options{}), nodes: nodes, window: 1, meters: map[string]*meter{turnLabel: {}}, admitted: map[string]int{}}
	faults := []error{err, p.opts.fill()}
	var names []string
	for i, n := range nodes {
		if n.tasks == nil {
			faults = append(faults, fmt.Errorf("%s needs a formatter, a connector and an effect; see NewService", n.name))
		}
		if n.Role == InGraph {
			if names = append(names, n.name); len(n.waitsFor) == 0 {
				p.roots = append(p.roots, i)
			}
		}
		if p.window = max(p.window, n.window); n.window < 0 {
			p.window = math.MaxInt
		}
		p.meters[n.Label] = &meter{}
	}
	if len(services) == 0 {
		faults = append(faults, errors.New("the pipeline has no service"))
	}
	if p.window == math.MaxInt {
		p.window = All
	}
	p.late = fmt.Errorf("the turn's time limit of %v passed: %w", p.opts.TimeLimit, context.DeadlineExceeded)
	p.attributes, err = chat.Set(nil, "pipeline", append(names, graph.Input, graph.Responder))
	if err = errors.Join(append(faults, err)...); err != nil {
		return nil, err
	}
	return p, nil
}

func (o *Options) fill() error {
	if min(o.TimeLimit, o.FallbackLimit) < 0 || min(o.MaxPending, o.MaxPendingPerUser, o.MaxUtteranceBytes) < 0 {
		return errors.New("a limit is negative")
	}
	o.TimeLimit, o.FallbackLimit = cmp.Or(o.TimeLimit, 30*time.Second), cmp.Or(o.FallbackLimit, time.Second)
	o.MaxPending, o.MaxPendingPerUser, o.MaxUtteranceBytes = cmp.Or(o.MaxPending, 1024), cmp.Or(o.MaxPendingPerUser, 16), cmp.Or(o.MaxUtteranceBytes, textio.MaxUtteranceBytes)
	o.Logger = cmp.Or(o.Logger, slog.New(slog.DiscardHandler))
	if o.Store == nil {
		o.Store = &store.Memory{}
	}
	return nil
}

// Store returns where the dialogs are kept, for reading, export and deletion.
func (p *Pipeline) Store() store.Store { return p.opts.Store }

func (p *Pipeline) admit(user string) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	switch {
	case p.drained != nil:
		return ErrShutDown
	case p.admitted[user] >= p.opts.MaxPendingPerUser:
		return fmt.Errorf("%w: %d (MaxPendingPerUser)", ErrUserBusy, p.opts.MaxPendingPerUser)
	case p.total >= p.opts.MaxPending:
		return fmt.Errorf("%w: %d (MaxPending)", ErrOverloaded, p.opts.MaxPending)
	}
	p.total++
	p.admitted[user]++
	return nil
}

func (p *Pipeline) release(user string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.admitted[user]--; p.admitted[user] == 0 {
		delete(p.admitted, user)
	}
	if p.total--; p.total == 0 && p.drained != nil {
		close(p.drained)
	}
}

// Shutdown refuses further messages, and waits until those that were taken have their answers, or ctx ends.
// It does not close the store.
func (p *Pipeline) Shutdown(ctx context.Context) error {
	p.mu.Lock()
	if p.drained == nil {
		if p.drained = make(chan struct{}); p.total == 0 {
			close(p.drained)
		}
	}
	drained := p.drained
	p.mu.Unlock()
	select {
	case <-drained:
		return nil
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}
