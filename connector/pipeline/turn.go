package pipeline

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/dialogkit/dialogkit/connector/chat"
)

// A turn schedules the services for one message. While a phase runs, its lock guards the turn.
type turn struct {
	*Pipeline
	arrival  time.Time
	draft    *draft
	runs     []run
	active   int
	timedOut bool
	// committed says that the turn has been stored once, so that no service is deferred any more.
	committed bool
}

// A run is a service's part in the turn.
type run struct {
	Step
	saw                []rank
	pending, succeeded int
	overdue            bool
	observed           func(Step)
	unredacted         *chat.Message // if the service has found a secret in it
}

// play gives the draft an answer, or says why it has none. The graph runs under limited, and the fallbacks under ctx.
func (t *turn) play(ctx, limited context.Context, first []int) error {
	hurry := time.NewTimer(patience(limited))
	defer hurry.Stop()
	if t.opts.BestSoFar {
		hurry.Stop()
	}
	t.timedOut = !t.runPhase(limited, hurry.C, first...)
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	if t.hasDeferred() {
		t.draft = new(*t.draft) // a cancelled service may still be reading it
		t.draft.editAnswer().Pending = t.unfinished()
		return nil
	}
	if t.timedOut && t.opts.BestSoFar && t.draft.Answer == nil {
		t.answerBestSoFar()
	}
	if t.timedOut && (!t.opts.BestSoFar || t.draft.Answer == nil) {
		t.runFallback(ctx, Timeout)
	}
	if t.draft.Answer == nil || !t.timedOut && !t.anEndSucceeded() {
		t.runFallback(ctx, LastChance)
	}
	switch {
	case ctx.Err() != nil:
		return context.Cause(ctx)
	case t.draft.Answer != nil:
		return nil
	}
	return t.explainSilence()
}

func (t *turn) anEndSucceeded() bool {
	for i := range t.nodes {
		if t.nodes[i].isEnd() && t.runs[i].Status == Done {
			return true
		}
	}
	return false
}

func (t *turn) answerBestSoFar() {
	usable := slices.DeleteFunc(slices.Clone(t.draft.Message.Hypotheses), func(h chat.Hypothesis) bool { return h.Text == "" || !h.HasConfidence() })
	if best, err := chat.MostConfident(usable); err == nil {
		if change, err := AddAnswer(best); err == nil {
			_ = t.apply(change, origin{}) // if it fails, the fallbacks answer
		}
	}
}

func (t *turn) runFallback(ctx context.Context, role Role) {
	if i := slices.IndexFunc(t.nodes, func(n node) bool { return n.Role == role }); i >= 0 {
		ctx, cancel := context.WithTimeout(ctx, t.opts.FallbackLimit)
		defer cancel()
		t.runPhase(ctx, nil, i)
	}
}

func (t *turn) explainSilence() error {
	causes := []error{ErrNoAnswer}
	if t.timedOut {
		causes = append(causes, t.late)
	}
	for i, r := range t.runs {
		if r.Status == Failed || errors.Is(r.Err, errOverdue) {
			causes = append(causes, fmt.Errorf("%s: %w", t.nodes[i].name, r.Err))
		}
	}
	return errors.Join(causes...)
}

func (t *turn) abandon(cause error) {
	for i := range t.runs {
		switch r := &t.runs[i]; {
		case r.Status == running:
			r.Reason, r.Err = cause.Error(), cause
			t.end(i, Cancelled)
		case r.Status == Deferred, r.Status == waiting && t.nodes[i].Role == InGraph:
			r.Status, r.Reason = Skipped, "the turn ended first"
		}
	}
}

func (t *turn) start(p *phase, i int) {
	r, n, ctx := &t.runs[i], &t.nodes[i], p.ctx
	r.Service, r.Status, r.Start, r.saw, r.pending = n.name, running, time.Since(t.arrival), t.draft.ranks, -1
	t.active++
	t.meters[n.Label].begin()
	if t.opts.Observer != nil {
		ctx, r.observed = t.opts.Observer.Service(ctx, n.name)
	}
	p.ready = append(p.ready, job{ctx: ctx, service: i, dialog: t.dialogFor(r), defers: n.afterCommit && !t.committed})
}

func (t *turn) receive(p *phase, e event) {
	r, n := &t.runs[e.service], &t.nodes[e.service]
	switch {
	case e.deferred && t.draft.Answer != nil && n.Role == InGraph:
		t.end(e.service, Deferred)
		return
	case e.deferred:
		e.tasks, e.err = 0, errNothingToCommit
	case e.err != nil && r.unredacted != nil:
		e.err = maskOf(r.unredacted).Error(e.err)
	}
	if r.pending < 0 {
		r.Tasks, r.pending = e.tasks, max(e.tasks, 1)
	}
	if e.err == nil {
		e.err = t.apply(e.change, origin{n.Label, e.service, e.task, r.saw})
	}
	if e.err == nil {
		r.succeeded++
		t.deselect(p, n, e.change.selected)
	} else if r.Err == nil {
		r.Reason, r.Err = e.err.Error(), e.err
	}
	if r.pending--; r.pending > 0 {
		return
	}
	t.conclude(p, e.service, Failed, n.dependants)
}

// conclude ends a service, and goes on to those that follow. Unless one of its tasks has succeeded, it gets the
// status of that failure, and the lost ones are skipped.
func (t *turn) conclude(p *phase, i int, failure Status, lost []int) {
	n := &t.nodes[i]
	if t.runs[i].succeeded > 0 {
		t.end(i, Done)
	} else {
		t.end(i, failure)
		t.skip(p, lost, "it requires "+n.name+", which failed")
	}
	t.advance(p, n)
}

func (t *turn) apply(c Change, from origin) error {
	if c.apply == nil {
		return nil
	}
	next := *t.draft
	err := c.apply(&next, from)
	if err == nil {
		t.draft = &next
	}
	return err
}

func (t *turn) end(i int, status Status) {
	r, at := &t.runs[i], time.Now()
	r.Status, r.Took = status, at.Sub(t.arrival)-r.Start
	t.active--
	t.meters[t.nodes[i].Label].end(at, r.Took)
	if r.observed != nil {
		r.observed(r.Step)
	}
}

func (t *turn) deselect(p *phase, selector *node, labels []string) {
	if len(labels) > 0 {
		left := slices.DeleteFunc(slices.Clone(selector.next), func(i int) bool { return slices.Contains(labels, t.nodes[i].Label) })
		t.skip(p, left, selector.name+" did not select it")
	}
}

// skip marks all before it advances, so that none of them starts on the way.
func (t *turn) skip(p *phase, services []int, reason string) {
	for _, i := range services {
		if r := &t.runs[i]; r.Status == waiting {
			r.Status, r.Reason = Skipped, reason
		}
	}
	for _, i := range services {
		t.advance(p, &t.nodes[i])
	}
}

// advance starts or skips those that were waiting only for a service that has ended.
func (t *turn) advance(p *phase, ended *node) {
	for _, i := range ended.next {
		ready, fed := t.runs[i].Status == waiting, false
		for _, earlier := range t.nodes[i].waitsFor {
			status := t.runs[earlier].Status
			ready, fed = ready && status != waiting && status != running && status != Deferred, fed || status == Done
		}
		if ready && fed {
			t.start(p, i)
		} else if ready {
			t.skip(p, []int{i}, "nothing that it waits for succeeded")
		}
	}
}

func (t *turn) steps() []Step {
	steps := make([]Step, 0, len(t.runs))
	for i, r := range t.runs {
		if r.Service = t.nodes[i].name; r.Status != waiting {
			steps = append(steps, r.Step)
		}
	}
	return steps
}
