package pipeline

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/dialogkit/dialogkit/connector/chat"
	"github.com/dialogkit/dialogkit/internal/guard"
)

// A phase is the graph, or one fallback. The application's code runs on goroutines of the phase and outside its
// lock, so none of it can hold up the caller, who only waits. A goroutine that ends a task schedules what
// follows and goes on with it, which spares a hand-over for each service.
type phase struct {
	*turn
	ctx  context.Context
	done chan struct{}

	mu    sync.Mutex
	ready []job
	// hurried says that some services may be overdue.
	hurried bool
}

// A job is a task of a service. Without any tasks it is the first, which runs the formatter too.
type job struct {
	ctx           context.Context
	service, task int
	dialog        *chat.Dialog
	tasks         []task
	defers        bool // its tasks must wait for the turn to be stored
}

// An event is the end of a task. A formatter that fails or makes no task counts as one.
type event struct {
	service, task, tasks int
	change               Change
	err                  error
	deferred             bool
}

// runPhase starts some services, and then those that follow. It is false if ctx ended first.
// When hurry fires, which may be never, it stops waiting for those that it can do without.
func (t *turn) runPhase(ctx context.Context, hurry <-chan time.Time, first ...int) bool {
	if len(first) == 0 {
		return true
	}
	p := &phase{turn: t, ctx: ctx, done: make(chan struct{})}
	p.mu.Lock()
	for _, i := range first {
		t.start(p, i)
	}
	go p.work(p.handOut())
	p.mu.Unlock()
	p.wait(hurry)
	p.mu.Lock()
	defer p.mu.Unlock()
	finished := t.active == 0
	if !finished {
		t.abandon(context.Cause(ctx))
	}
	return finished
}

func (p *phase) wait(hurry <-chan time.Time) {
	for {
		select {
		case <-hurry:
			p.hurry()
		case <-p.done:
			return
		case <-p.ctx.Done():
			return
		}
	}
}

// handOut returns one of the jobs that are ready, or else the zero job, and starts a goroutine for each other.
func (p *phase) handOut() (kept job) {
	for i, j := range p.ready {
		if i == 0 {
			kept = j
		} else {
			go p.work(j)
		}
	}
	p.ready = p.ready[:0]
	return kept
}

func (p *phase) work(j job) {
	growStack(0)
	for j.ctx != nil {
		guard.Report(func() (Change, error) { return p.call(&j) }, func(c Change, err error) {
			if j = p.report(event{j.service, j.task, len(j.tasks), c, err, j.defers && len(j.tasks) > 0}); errors.Is(err, guard.ErrExited) {
				go p.work(j)
				j = job{}
			}
		})
	}
}

func (p *phase) call(j *job) (Change, error) {
	if j.tasks == nil {
		tasks, err := p.nodes[j.service].tasks(j.ctx, j.dialog)
		if j.tasks = tasks; len(tasks) == 0 || j.defers {
			return Change{}, err
		}
		for k := 1; k < len(tasks); k++ {
			go p.work(job{ctx: j.ctx, service: j.service, task: k, tasks: tasks})
		}
	}
	return j.tasks[j.task](j.ctx)
}

func (p *phase) report(e event) job {
	p.mu.Lock()
	defer p.mu.Unlock()
	// After the deadline the turn belongs to the fallbacks, and a late reply must not race them.
	if p.ctx.Err() != nil || p.runs[e.service].Status != running {
		return job{}
	}
	p.receive(p, e)
	return p.proceed()
}

// proceed ends the phase, or hands out the jobs that have become ready.
func (p *phase) proceed() job {
	p.dropOverdue()
	if p.active == 0 {
		close(p.done)
	}
	return p.handOut()
}

// growStack has a new goroutine take a larger stack while there is next to nothing on it to move.
// Otherwise moving it twice, deep in a call, is a fifth of the cost of a turn.
//
//go:noinline
func growStack(at int) byte {
	var room [6 << 10]byte
	return room[at]
}
