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

// dropOverdue ends the overdue services that stand between a hypothesis and an answer, or hold up a deferred service.
func (p *phase) dropOverdue() {
	if !p.hurried {
		return
	}
	deferred := p.hasDeferred()
	if !deferred && (p.draft.Answer != nil || len(p.draft.Message.Hypotheses) == 0) {
		return
	}
	for i := range p.runs {
		if r := &p.runs[i]; r.overdue && r.Status == running && (deferred || p.holdsUp(i)) {
			r.Reason, r.Err = errOverdue.Error(), errOverdue
			p.conclude(p, i, Cancelled, p.lostWith(i))
		}
	}
}

// lostWith returns the services that cannot run without an overdue one. A skill, which is what a service is if
// another of its group has proposed an answer, is passed over as if it had not been selected, and takes none along.
func (t *turn) lostWith(service int) []int {
	group := t.nodes[service].Group
	if group != "" && slices.ContainsFunc(t.draft.ranks, func(r rank) bool { return t.nodes[r[0]].Group == group }) {
		return nil
	}
	return t.nodes[service].dependants
}

// holdsUp says that a later service, which another has fed, would run without this one.
func (t *turn) holdsUp(service int) bool {
	isDone := func(i int) bool { return t.runs[i].Status == Done }
	later, lost := []int{service}, t.lostWith(service)
	for k := 0; k < len(later); k++ {
		for _, i := range t.nodes[later[k]].next {
			if t.runs[i].Status != waiting || slices.Contains(later, i) {
				continue
			}
			if !slices.Contains(lost, i) && slices.ContainsFunc(t.nodes[i].waitsFor, isDone) {
				return true
			}
			later = append(later, i)
		}
	}
	return false
}
