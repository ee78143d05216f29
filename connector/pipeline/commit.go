package pipeline

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/dialogkit/dialogkit/connector/chat"
	"github.com/dialogkit/dialogkit/connector/store"
)

// maxPendingAge is how long a repeated request can finish its turn. Later the user may no longer want it done.
const maxPendingAge = 5 * time.Minute

var errNothingToCommit = errors.New("a service that runs after the commit must be in the graph, and follow the answer")

// AfterCommit returns s as a service whose tasks change something outside, and so must leave a record first.
// If its formatter makes any task, the turn is stored with the answer that it has by then, which must be true
// whether the tasks run or not. The service and those that follow it then run, and a second write replaces the turn.
//
// If the process dies in between, the first answer stays, with [chat.Answer.Pending] set. A repeat of the request's
// key within five minutes runs the service again, unless the dialog has gone on, so its tasks must be safe to repeat.
func (s Service) AfterCommit() Service {
	s.afterCommit = true
	return s
}

func (t *turn) hasDeferred() bool {
	return slices.ContainsFunc(t.runs, func(r run) bool { return r.Status == Deferred })
}

// unfinished returns the names of the deferred services, and of those that wait for them.
func (t *turn) unfinished() (names []string) {
	for i, n := range t.nodes {
		if status := t.runs[i].Status; n.Role == InGraph && (status == Deferred || status == waiting) {
			names = append(names, n.name)
		}
	}
	return names
}

// complete runs the pending services of a stored turn. It starts from the store, since another replica may have
// finished the turn or taken the user's next message meanwhile.
func (t *turn) complete(ctx, limited context.Context, user string, reply Reply) (Reply, error) {
	request := store.Request{User: user, Dialog: reply.DialogID, Window: t.window}
	if t.window != All {
		request.Window++
	}
	err := t.opts.Store.Update(limited, request, func(s store.Snapshot) (*store.Change, error) {
		if s.Dialog == nil {
			return nil, store.ErrConflict
		}
		for i, e := range slices.Backward(s.Dialog.History) {
			message, answer, err := e.Decode()
			if err != nil {
				return nil, err
			}
			if message.ID != reply.Message.ID {
				continue
			}
			reply.Message, reply.Answer = &message, &answer
			isLatest := i == len(s.Dialog.History)-1 && !s.Dialog.Closed
			if !isLatest || len(answer.Pending) == 0 || time.Since(message.Time) > maxPendingAge {
				break
			}
			t.reopen(*s.Dialog, message, answer)
			if err := t.play(ctx, limited, t.rearm(answer.Pending)); err != nil {
				return nil, err
			}
			reply = t.reply()
			return t.draft.finish(), nil
		}
		return nil, nil
	})
	return reply, err
}

// reopen makes a dialog's last turn the one under way again.
func (t *turn) reopen(d chat.Dialog, message chat.Message, answer chat.Answer) {
	answer.Pending = nil
	d.Turns, d.History, d.Message, d.Answer = d.Turns-1, d.History[:len(d.History)-1], &message, &answer
	t.draft, t.committed = &draft{Dialog: d}, true
	for i := range message.Hypotheses {
		t.draft.ranks = append(t.draft.ranks, rank{0, -1, i})
	}
}

// rearm has the pending services wait again, and returns those that wait for no other of them.
func (t *turn) rearm(pending []string) (first []int) {
	isPending := func(i int) bool { return slices.Contains(pending, t.nodes[i].name) }
	for i, n := range t.nodes {
		switch r := &t.runs[i]; {
		case isPending(i):
			*r = run{}
			if !slices.ContainsFunc(n.waitsFor, isPending) {
				first = append(first, i)
			}
		case n.Role == InGraph && r.Status == waiting:
			r.Status, r.Reason = Skipped, "it ended in the first request with this key"
		}
	}
	return first
}
