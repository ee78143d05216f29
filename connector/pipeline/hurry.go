package pipeline

import (
	"context"
	"fmt"
	"slices"
	"time"
)

// maxReserve is the most time that is kept back from slow services, for the choice of an answer and what follows it.
const maxReserve = 5 * time.Second

var errOverdue = fmt.Errorf("no reply in time, and a skill has an answer: %w", context.DeadlineExceeded)

// patience returns how long the graph may wait for all of its services.
func patience(limited context.Context) time.Duration {
	deadline, _ := limited.Deadline()
	left := time.Until(deadline)
	return left - min(left/4, maxReserve)
}

// hurry marks the services that are running as overdue.
func (p *phase) hurry() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.active == 0 || p.ctx.Err() != nil {
		return
	}
	for i := range p.runs {
		p.runs[i].overdue = p.runs[i].Status == running
	}
	p.hurried = true
	go p.work(p.proceed())
}

// dropOverdue fails the overdue services that stand between a hypothesis and an answer.
func (p *phase) dropOverdue() {
	if !p.hurried || p.draft.Answer != nil || len(p.draft.Message.Hypotheses) == 0 {
		return
	}
	for i := range p.runs {
		if r := &p.runs[i]; r.overdue && r.Status == running && p.holdsUp(i) {
			r.Reason, r.Err = errOverdue.Error(), errOverdue
			p.conclude(p, i, Cancelled)
		}
	}
}

// holdsUp says that a later service, which another has fed, would run if this one failed.
func (t *turn) holdsUp(service int) bool {
	isDone := func(i int) bool { return t.runs[i].Status == Done }
	later := []int{service}
	for k := 0; k < len(later); k++ {
		for _, i := range t.nodes[later[k]].next {
			if t.runs[i].Status != waiting || slices.Contains(later, i) {
				continue
			}
			if !slices.Contains(t.nodes[service].dependants, i) && slices.ContainsFunc(t.nodes[i].waitsFor, isDone) {
				return true
			}
			later = append(later, i)
		}
	}
	return false
}
